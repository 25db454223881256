"""Deleting part of the history from every table, and then from the file's free space."""

import shutil
from collections.abc import Callable, Iterator

from foreapp import paths
from foreapp.errors import ForeappError
from foreapp.history.clock import DAY, Days
from foreapp.store import hours, recovery, schema, visits
from foreapp.store.clauses import (
    APP,
    HIGH,
    LOCAL_END,
    LOCAL_START,
    LOW,
    SUM_ON_DAYS,
    TITLE,
    VISIT_ON_DAYS,
)
from foreapp.store.connection import MICRO, Store
from foreapp.store.devices import LOCAL

Wanted = Callable[[str], bool]


class Rows:
    """The rows on some local days, and of a device, of some apps and of some titles if given."""

    def __init__(
        self,
        store: Store,
        days: Days,
        device: int | None = None,
        app: Wanted | None = None,
        title: Wanted | None = None,
    ) -> None:
        low, high = days.local_bounds
        self._store, self._values = store, {"low": low, "high": high, "device": device}
        self._tests = {} if device is None else {"device": "device = :device"}
        for column, wanted in {"app": app, "title": title}.items():
            if wanted:
                store.create_function(f"wanted_{column}", 1, wanted)
                names = f"SELECT id FROM {schema.NUMBERED[column]} WHERE wanted_{column}(name)"
                self._tests[column] = f"{column} IN ({names})"
        self._visits = " AND ".join([VISIT_ON_DAYS, *self._tests.values()])

    def by_app(self) -> list[tuple[str, int, float]]:
        """App, visits and seconds, the longest first."""
        return self._store.execute(
            f"SELECT {APP}, count(*), {SUM_ON_DAYS}"
            f" FROM visits WHERE {self._visits} GROUP BY app ORDER BY 3 DESC",
            self._values,
        ).fetchall()

    def titles(self, most: int) -> list[str]:
        """The commonest titles of the visits."""
        rows = self._store.execute(
            f"SELECT {TITLE} FROM visits WHERE {self._visits}"
            f" AND title NOT NULL GROUP BY title ORDER BY count(*) DESC LIMIT {most}",
            self._values,
        )
        return [title for (title,) in rows]

    def count_others(self) -> int:
        """How many rows there are besides visits."""
        counts = (f"SELECT count(*) {rows}" for rows in self._others())
        return sum(self._store.execute(count, self._values).fetchone()[0] for count in counts)

    def delete(self) -> None:
        store = self._store
        with store.writing():
            before = store.total_changes
            self._delete_visits()
            for rows in self._others():
                store.execute(f"DELETE {rows}", self._values)
            if store.total_changes > before:
                drop_unused_names(store)
                visits.mark_past_changed(store)

    def _others(self) -> Iterator[str]:
        within = f"at + offset * {MICRO} BETWEEN {LOW} AND {HIGH} - 1"
        for table, columns in schema.tables(self._store).items():
            tests = dict(self._tests)
            if "device" not in columns and self._values["device"] == LOCAL:
                del tests["device"]  # such a table is about this machine
            if {"at", "offset", *tests} <= set(columns):
                yield f"FROM {table} WHERE {' AND '.join([within, *tests.values()])}"

    def _delete_visits(self) -> None:
        """A visit that runs over an end of the days keeps its part outside them."""
        store, values, chosen = self._store, self._values, self._visits
        spans = store.execute(
            f"SELECT device, min(start) / {MICRO}.0, max(start + length) / {MICRO}.0 FROM visits"
            f" WHERE {chosen} GROUP BY device, start / {7 * DAY * MICRO}",
            values,
        ).fetchall()
        store.execute(
            f"INSERT INTO visits SELECT device, {HIGH} - offset * {MICRO}, 0, {LOCAL_END} - {HIGH},"
            " offset, app, title, end_known, source"
            f" FROM visits WHERE {chosen} AND {LOCAL_END} > {HIGH}",
            values,
        )
        store.execute(
            f"UPDATE visits SET length = {LOW} - {LOCAL_START}"
            f" WHERE {chosen} AND {LOCAL_START} < {LOW}",
            values,
        )
        store.execute(f"DELETE FROM visits WHERE {chosen}", values)
        for span in spans:
            hours.refresh(store, *span)


def purge(store: Store) -> None:
    """Remove the traces of deleted rows: in learned state, old copies, free pages and the WAL."""
    drop_learned()
    for copy in recovery.old_copies():
        copy.unlink()
    scrub(store)


def drop_learned() -> None:
    """The folder stays, since the service may be writing in it."""
    for path in paths.learned_dir().iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def scrub(store: Store) -> None:
    """Rewrite the file and empty its WAL."""
    store.execute("VACUUM")
    if not empty_wal(store):
        raise ForeappError(
            "The rows are deleted, but another program is reading the history, so traces of them"
            " remain in its file. Close that program and run this again with --yes."
        )


def empty_wal(store: Store) -> bool:
    """False if a reader was in the way."""
    blocked, _, _ = store.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not blocked


def drop_unused_names(store: Store) -> None:
    """Also of the imports and devices of which nothing is left."""
    for names in ("apps", "titles", "labels", "imports", "devices"):
        used = " UNION ALL ".join(
            f"SELECT {column} FROM {table} WHERE {column} NOT NULL"
            for table, column in schema.references(store, names)
        )
        kept = f" AND id != {LOCAL}" if names == "devices" else ""
        store.execute(f"DELETE FROM {names} WHERE id NOT IN ({used}){kept}")
