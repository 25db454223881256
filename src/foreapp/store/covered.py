"""What a device holds already, which an import must recognise and never add again."""

from collections.abc import Iterator

from foreapp.store.clauses import APP, start_before
from foreapp.store.connection import MICRO, Store


def apps_of(store: Store, device: int) -> list[str]:
    query = "SELECT name FROM apps WHERE id IN (SELECT app FROM hours WHERE device = ?)"
    return [name for (name,) in store.execute(query, (device,))]


def samples(store: Store, start: int, end: int) -> list[tuple[int, int, str]]:
    """Device, start and app of the first and last few visits of each device between two times."""
    edge = (
        f"SELECT devices.id, start, {APP} FROM devices CROSS JOIN visits"
        " WHERE device = devices.id AND start IN (SELECT start FROM visits"
        " WHERE device = devices.id AND start BETWEEN :start AND :end ORDER BY start {} LIMIT 5)"
    )
    query = f"{edge.format('ASC')} UNION ALL {edge.format('DESC')}"
    return store.execute(query, {"start": start, "end": end}).fetchall()


def visits(store: Store, device: int, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """Start, end and app of the visits that may touch a span. All times are microseconds."""
    return store.execute(
        f"SELECT start, start + length, {APP} FROM visits"
        f" WHERE device = :device AND start BETWEEN {start_before(':start')} AND :end"
        " ORDER BY start, place",
        {"device": device, "start": start, "end": end},
    )


def observed(store: Store, device: int, *, recorded_only: bool) -> list[tuple[int, int]]:
    """Start and end of each span in which a collector ran, or foreapp's own recorder did."""
    return store.execute(
        f"SELECT at, at + CAST(round(seconds * {MICRO}) AS INTEGER) FROM observed"
        " WHERE device = ? AND (source IS NULL OR NOT ?)",
        (device, recorded_only),
    ).fetchall()
