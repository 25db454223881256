"""Writing the history out, a piece at a time."""

from collections.abc import Iterator

from foreapp.errors import ForeappError
from foreapp.exporters import activitywatch, tables
from foreapp.exporters.rows import frames
from foreapp.history.clock import ALL_DAYS, Days
from foreapp.store import Store, devices

__all__ = ["export"]

_TABLES = {"csv": tables.as_csv, "jsonl": tables.as_json_lines, "parquet": tables.as_parquet}


def export(
    store: Store, device: int, days: Days = ALL_DAYS, format: str = "csv", signal: str = "visits"
) -> Iterator[bytes]:
    """The pieces of one file. Take them while the store is open, on the thread that opened it."""
    rows = frames(store, device, days, signal)
    if format in _TABLES:
        return _TABLES[format](rows)
    if format == "activitywatch" and signal == "visits":
        return activitywatch.as_buckets(rows, devices.names(store)[device])
    raise ForeappError(f"{signal} cannot be exported as {format}. Use {', '.join(_TABLES)}.")
