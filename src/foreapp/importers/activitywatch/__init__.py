"""ActivityWatch: window events, less the time away and private tabs, a host at a time."""

import socket
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from pathlib import Path

import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.databases import MAGIC
from foreapp.files.opening import starts_with
from foreapp.importers import spans, times, zones
from foreapp.importers.activitywatch.buckets import (
    AWAY,
    TAB,
    WINDOW,
    Bucket,
    Data,
    local_databases,
)
from foreapp.importers.activitywatch.tabs import with_sites
from foreapp.importers.cleaning import UNREADABLE
from foreapp.importers.source import SECOND, Options, Report, Source
from foreapp.importers.spans import END, LENGTH, START

POLLING_GAP = 5 * SECOND  # the watchers poll, which leaves a little time between events
_ANY_HOST = "unknown"  # as browser extensions often call theirs
_PAGE = ("title", "url", "incognito")  # on macOS, the window watcher reports these too
_FIELDS = {WINDOW: ("app", *_PAGE), AWAY: ("status",), TAB: _PAGE}

Files = Mapping[Path, Mapping[str, Bucket]]


def belonging_together(files: Files) -> Sequence[Files]:
    """Databases, which repeat each other, and exports of single buckets, which need each other.

    A whole export stands alone, since two people's machines may have the same name.
    """
    whole = [
        path
        for path, buckets in files.items()
        if not starts_with(path, MAGIC) and {b.type for b in buckets.values()} >= {WINDOW, AWAY}
    ]
    rest = {path: buckets for path, buckets in files.items() if path not in whole}
    return [{path: files[path]} for path in whole] + ([rest] if rest else [])


def by_host(files: Files, options: Options) -> Iterator[Source]:
    here = socket.gethostname()
    found: defaultdict[tuple[str, str], list[Bucket]] = defaultdict(list)
    for path, buckets in files.items():
        own_host = _own_host(path, buckets) or here
        for bucket in buckets.values():
            host = bucket.hostname or _ANY_HOST
            is_here = _same_host(host, here) or host == own_host
            found[here if is_here else host, bucket.type].append(bucket)
    hosts = [host for host, kind in found if kind == WINDOW]
    if not hosts:
        raise ForeappError(f"there is no window bucket (of type {WINDOW}). Export all buckets.")
    for host in hosts:
        report = Report("ActivityWatch", list(files))
        away, tabs = (
            _events(found.get((host, kind), []) + found.get((_ANY_HOST, kind), []), kind)
            for kind in (AWAY, TAB)
        )
        rows, observed = _visits(_events(found[host, WINDOW], WINDOW), away, tabs, report)
        rows = rows.with_columns(pl.col("offset").replace(0, None))  # the servers keep only UTC
        yield Source(
            zones.with_offsets(rows, options.zone),
            report,
            name=host,
            origin=f"activitywatch:{host}",
            person=host,
            local=host == here,
            observed=observed,
        )


def _same_host(one: str, other: str) -> bool:
    return one.lower().removesuffix(".local") == other.lower().removesuffix(".local")


def _own_host(path: Path, buckets: Mapping[str, Bucket]) -> str | None:
    """The only host in this machine's database is this machine, whatever it was called then."""
    hosts = {
        bucket.hostname or _ANY_HOST
        for name, bucket in buckets.items()
        if bucket.type == WINDOW and "-synced-from-" not in name
    }
    return hosts.pop() if len(hosts) == 1 and any(map(path.samefile, local_databases())) else None


def _events(buckets: Sequence[Bucket], kind: str) -> pl.DataFrame:
    """In order, with the number of the `bucket` that each came from."""
    frames = (
        _frame(bucket).with_columns(bucket=number)
        for number, bucket in enumerate(buckets or [Bucket(kind)])
    )
    return pl.concat(frames).sort(START, END, maintain_order=True)


def _frame(bucket: Bucket) -> pl.DataFrame:
    def text(values: Iterable[object]) -> pl.Series:
        return pl.Series(
            [value if value is None else str(value) for value in values], dtype=pl.String
        )

    data = [event.data or Data() for event in bucket.events]
    stamps = times.parse(text(event.timestamp for event in bucket.events), None)
    seconds = pl.Series([event.duration for event in bucket.events], dtype=pl.Float64, strict=False)
    length = (seconds.fill_nan(0).fill_null(0).clip(0, 1e9) * SECOND).round().cast(pl.Int64)
    rows = stamps.select("offset", start=pl.col("clock") - pl.col("offset").fill_null(0) * SECOND)
    return spans.oldest_first(
        rows.with_columns(
            end=START + length,
            end_known=pl.Series([item.end_known is not False for item in data], dtype=pl.Boolean),
            **{name: text(map(attrgetter(name), data)) for name in _FIELDS[bucket.type]},
        ),
        START.diff(),
    )


def _visits(
    windows: pl.DataFrame, away: pl.DataFrame, tabs: pl.DataFrame, report: Report
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows, and the spans in which the watchers ran."""
    report.rows = windows.height
    away, tabs = away.drop_nulls("start"), tabs.drop_nulls("start")
    rows = report.drop(windows, UNREADABLE, START.is_null())
    if rows["bucket"].n_unique() > 1:  # the newer server copies the older one's events
        bucket = pl.col("bucket")
        copied = bucket != bucket.last().over(START // 1000, "app", "title")
        rows = report.drop(rows, "held twice", copied)
    ran = spans.union(pl.concat([rows.select(START, END), away.select(START, END)]), POLLING_GAP)
    present = spans.union(away.filter(status="not-afk"))
    if away.is_empty():
        report.notes.append("There is no away bucket, so time away from the machine is included.")
        present = ran
    rows = with_sites(_while_present(rows, present, report), tabs, report)
    return rows, ran.filter(START.is_between(zones.EARLIEST, zones.LATEST), LENGTH > 0)


def _while_present(rows: pl.DataFrame, present: pl.DataFrame, report: Report) -> pl.DataFrame:
    """The parts of the rows with someone there, and with the gaps between polls filled."""
    rows = rows.with_row_index("row")
    parts = spans.within(rows, present).sort(START, END, "row")
    report.drop(rows, "while away", ~pl.col("row").is_in(parts["row"].implode()))
    following = START.shift(-1)
    leaves = present["end"].gather(present["end"].search_sorted(parts["end"]))
    close = (following - END).is_between(0, POLLING_GAP)
    filled = pl.when(close).then(pl.min_horizontal(following, leaves))
    return parts.with_columns(end=filled.otherwise(END)).drop("row")
