"""Adding one source to one device: only what is new, and never the same time twice."""

import time
from typing import NamedTuple

import polars as pl

from foreapp.history import Visit
from foreapp.history.signals import Observed, Signal
from foreapp.importers import overlap, spans
from foreapp.importers.cleaning import respell
from foreapp.importers.source import MINUTE, SECOND, Source
from foreapp.importers.spans import END, LENGTH, START
from foreapp.importers.storing import placing
from foreapp.store import Store, covered, names, signals, visits
from foreapp.store.connection import micros
from foreapp.store.devices import LOCAL

_RECORDER_LAG = 5 * MINUTE  # a running recorder has written up to no longer ago than this


class Added(NamedTuple):
    visits: int
    seconds: float
    already_stored: int
    signals: int


def add(store: Store, device: int, source: Source, number: int) -> Added:
    """`number` is the import's."""
    spellings, recorded = covered.apps_of(store, device), spans.of()
    if device == LOCAL:
        # The recorder spells Windows programs in lower case.
        spellings += [a.lower() for a in source.rows["app"].unique() if a.lower().endswith(".exe")]
        recorded = _recorded_time(store)
    rows = respell(source.rows, spellings)
    stored = placing.stored_near(store, device, rows)
    new = overlap.beyond(rows.with_row_index(), stored, recorded)
    _add_visits(store, device, new, number)

    found = [
        _signal_rows(kind, frame, spans.outside(rows, recorded))
        for kind, frame in source.signals.items()
    ]
    if source.observed is not None and new.height:
        known = pl.concat(
            [spans.of(*covered.observed(store, device, recorded_only=False)), recorded]
        )
        found.append(_observed_rows(spans.outside(source.observed, known), rows))
    return Added(
        visits=new.height,
        seconds=new.select(LENGTH.sum()).item() / SECOND,
        already_stored=rows.height - new["index"].n_unique(),
        signals=sum(signals.add(store, device, own, number) for own in found),
    )


def _add_visits(store: Store, device: int, new: pl.DataFrame, number: int) -> None:
    def numbered(column: str, table: names.Table) -> pl.Expr:
        numbers = names.numbers(store, table, new[column].unique())
        return pl.col(column).replace_strict(numbers, default=None, return_dtype=pl.Int64)

    if new.height:
        rows = new.with_columns(numbered("app", "apps"), numbered("title", "titles"))
        extent = new["start"][0] / SECOND, new["end"][-1] / SECOND
        visits.add_numbered(store, device, rows.select(Visit._fields).iter_rows(), extent, number)


def _recorded_time(store: Store) -> pl.DataFrame:
    """What foreapp's own recorder saw stands, and the time to come is the recorder's too."""
    seen, now = covered.observed(store, LOCAL, recorded_only=True), micros(time.time())
    latest = max((end for _, end in seen), default=0)
    unwritten = min(latest, now) if now - latest < _RECORDER_LAG else now
    return spans.of(*seen, (unwritten, spans.FOREVER))


def _signal_rows(kind: type[Signal], frame: pl.DataFrame, rows: pl.DataFrame) -> list[Signal]:
    """A signal is kept only within a visit, whose app it takes. So privacy rules cover it too."""
    placed = frame.sort("at").join_asof(
        rows.select(START, END, "offset", "app"), left_on="at", right_on="start"
    )
    placed = placed.filter((pl.col("at") < END) | (pl.col("at") == START))
    fields = (
        pl.col(name) if name in placed else pl.lit(kind._field_defaults[name]).alias(name)
        for name in kind._fields
    )
    return [kind(at / SECOND, *rest) for at, *rest in placed.select(*fields).iter_rows()]


def _observed_rows(observed: pl.DataFrame, rows: pl.DataFrame) -> list[Signal]:
    placed = observed.filter(LENGTH >= SECOND).join_asof(
        rows.select(START, "offset"), on="start", strategy="nearest"
    )
    return [
        Observed(start / SECOND, offset, (end - start) / SECOND)
        for start, end, offset in placed.select(START, END, "offset").iter_rows()
    ]
