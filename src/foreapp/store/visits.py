"""Reading and writing visits."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from foreapp.errors import ForeappError
from foreapp.history import Visit
from foreapp.history.clock import ALL_DAYS, Days
from foreapp.store import hours, names
from foreapp.store.clauses import VISIT_NEAR_DAYS, VISIT_ON_DAYS, began_on_days, start_before
from foreapp.store.connection import MICRO, Store, micros

_SELECT = f"""
    SELECT start / {MICRO}.0, (start + length) / {MICRO}.0, offset,
        apps.name, titles.name, end_known
    FROM visits CROSS JOIN apps ON apps.id = app LEFT JOIN titles ON titles.id = title
    WHERE device = :device"""


def add(store: Store, device: int, visits: Sequence[Visit], source: int | None = None) -> None:
    """Add visits, which are in order and overlap neither each other nor any stored visit."""
    if not visits:
        return
    with store.writing():
        apps = names.numbers(store, "apps", (visit.app for visit in visits))
        titles = names.numbers(store, "titles", (visit.title for visit in visits))
        rows = (
            (micros(start), micros(end), offset, apps[app], titles.get(title), known)
            for start, end, offset, app, title, known in visits
        )
        add_numbered(store, device, rows, (visits[0].start, visits[-1].end), source)


def add_numbered(
    store: Store,
    device: int,
    visits: Iterable[tuple[Any, ...]],
    extent: tuple[float, float],
    source: int | None,
) -> None:
    """`add`, with times in microseconds and names as numbers. `extent` is in seconds."""
    next_place = dict(
        store.execute(
            "SELECT start, max(place) + 1 FROM visits"
            " WHERE device = ? AND start BETWEEN ? AND ? GROUP BY start",
            (device, *map(micros, extent)),
        )
    )

    def rows() -> Iterator[tuple[Any, ...]]:
        previous, place = None, 0
        for start, end, offset, app, title, known in visits:
            place = place + 1 if start == previous else next_place.get(start, 0)
            previous = start
            yield device, start, place, end - start, offset, app, title, int(known), source

    store.insert("visits", rows())
    hours.refresh(store, device, *extent)


def set_end(store: Store, device: int, start: float, end: float) -> None:
    """Move the end of the last visit that began at `start`, if it is still stored."""
    with store.writing():
        key = {"device": device, "start": micros(start)}
        row = store.execute(
            "SELECT place, length FROM visits WHERE device = :device AND start = :start"
            " ORDER BY place DESC",
            key,
        ).fetchone()
        if row:
            store.execute(
                "UPDATE visits SET length = :length"
                " WHERE device = :device AND start = :start AND place = :place",
                {**key, "place": row[0], "length": micros(end) - micros(start)},
            )
            hours.refresh(store, device, *sorted((end, start + row[1] / MICRO)))


def on_days(store: Store, device: int, days: Days = ALL_DAYS) -> Iterator[Visit]:
    """The visits that touch these local days, whole and in order."""
    return _visits(rows_on_days(store, device, days))


def rows_on_days(store: Store, device: int, days: Days) -> Iterator[tuple[Any, ...]]:
    """`on_days` as plain tuples, which is twice as quick."""
    low, high = days.local_bounds
    return store.execute(
        f"{_SELECT} AND {VISIT_NEAR_DAYS} AND {VISIT_ON_DAYS} ORDER BY start, place",
        {"device": device, "low": low, "high": high},
    )


def between(store: Store, device: int, start: float, end: float) -> Iterator[Visit]:
    """The visits that touch a span of Unix time, ends included, whole and in order."""
    rows = store.execute(
        f"{_SELECT} AND start BETWEEN {start_before(':start')} AND :end"
        " AND start + length >= :start ORDER BY start, place",
        {"device": device, "start": micros(start), "end": micros(end)},
    )
    return _visits(rows)


def latest(store: Store, device: int, count: int, days: Days = ALL_DAYS) -> list[Visit]:
    """The last `count` visits that began on these local days, in order."""
    low, high = days.local_bounds
    query = f"{_SELECT} AND {began_on_days('start')} ORDER BY start DESC, place DESC LIMIT :count"
    values = {"device": device, "count": count, "low": low, "high": high}
    return list(_visits(store.execute(query, values)))[::-1]


def revision(store: Store) -> int:
    """A number that changes whenever the past does, as by an import or by `forget`."""
    return int(store.execute("SELECT number FROM revision").fetchone()[0])


def mark_past_changed(store: Store) -> None:
    store.execute("UPDATE revision SET number = number + 1")


def last(store: Store, device: int) -> Visit:
    """For commands, which have nothing to say about an empty history."""
    for visit in latest(store, device, 1):
        return visit
    raise ForeappError(
        "There is no history yet. Record one with `foreapp start`, bring one in with"
        " `foreapp import PATH`, or see a simulated one with `foreapp demo`."
    )


def _visits(rows: Iterable[tuple[Any, ...]]) -> Iterator[Visit]:
    for start, end, offset, app, title, known in rows:
        yield Visit(start, end, offset, app, title, known == 1)
