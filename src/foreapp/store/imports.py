"""The record of imports, and undoing one."""

import time
from dataclasses import dataclass
from datetime import date, datetime

from foreapp.errors import ForeappError
from foreapp.history.clock import DAY, day_date
from foreapp.store import forget, hours, signals, visits
from foreapp.store.connection import MICRO, Store, micros


@dataclass(frozen=True)
class Import:
    id: int
    made: datetime
    device: str
    format: str
    path: str
    visits: int  # that are still stored
    first_day: date | None
    last_day: date | None


def next_number(store: Store) -> int:
    """The `source` for the rows of an import, which is recorded only if it adds any."""
    last = store.execute("SELECT seq FROM sqlite_sequence WHERE name = 'imports'").fetchone()
    return last[0] + 1 if last else 1


def add(store: Store, number: int, device: int, format: str, path: str, origin: str) -> None:
    row = (number, device, micros(time.time()), format, path, origin)
    store.execute("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?)", row)


def listing(store: Store) -> list[Import]:
    day = f"(start / {MICRO} + offset) / {DAY}"
    rows = store.execute(
        "SELECT imports.id, made, name, format, path, coalesce(number, 0), first, last"
        " FROM imports JOIN devices ON devices.id = device LEFT JOIN"
        f" (SELECT source, count(*) AS number, min({day}) AS first, max({day}) AS last"
        " FROM visits GROUP BY source) ON source = imports.id ORDER BY imports.id"
    )
    return [
        Import(
            *(number, datetime.fromtimestamp(made // MICRO).astimezone(), device, format, path),
            *(count, first and day_date(first), last and day_date(last)),
        )
        for number, made, device, format, path, count, first, last in rows
    ]


def undo(store: Store, number: int) -> Import:
    """Take out all that an import added, with any text that nothing else uses."""
    with store.writing():
        undone = next((made for made in listing(store) if made.id == number), None)
        if not undone:
            raise ForeappError(f"There is no import {number}. See `foreapp import --list`.")
        (device,) = store.execute("SELECT device FROM imports WHERE id = ?", (number,)).fetchone()
        own, key = "WHERE device = ? AND source = ?", (device, number)
        start, end = store.execute(
            f"SELECT min(start), max(start + length) FROM visits {own}", key
        ).fetchone()
        for table in ("visits", *signals.TABLES.values()):
            store.execute(f"DELETE FROM {table} {own}", key)
        if undone.visits:
            hours.refresh(store, device, start / MICRO, end / MICRO)
        forget.drop_unused_names(store)  # and the import's own record
        visits.mark_past_changed(store)
    forget.purge(store)
    return undone


def devices_from(store: Store, origin: str) -> list[int]:
    """The devices that earlier imports from this place went to, the latest first."""
    rows = store.execute("SELECT device FROM imports WHERE origin = ? ORDER BY id DESC", (origin,))
    return list(dict.fromkeys(device for (device,) in rows))
