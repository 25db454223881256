"""Stored rows as frames, and their times as text."""

from collections.abc import Iterator
from typing import get_args, get_type_hints

import polars as pl

from foreapp.history import Visit
from foreapp.history.clock import Days
from foreapp.history.frames import chunks
from foreapp.history.signals import SIGNALS
from foreapp.store import Store, signals, visits
from foreapp.store.connection import MICRO

TIMES = pl.selectors.by_name("start", "end", "at", require_all=False).as_expr()
OFFSET = pl.col("offset")

_TYPES = {float: pl.Float64, int: pl.Int64, bool: pl.Boolean}


def frames(store: Store, device: int, days: Days, signal: str) -> Iterator[pl.DataFrame]:
    """The fields of a signal's type, with times in microseconds."""
    if signal == "visits":
        rows = chunks(visits.rows_on_days(store, device, days), _schema(Visit))
    else:
        kind = SIGNALS[signal]
        rows = chunks(signals.on_days(store, device, kind, days), _schema(kind))
    return (frame.with_columns((TIMES * MICRO).round().cast(pl.Int64)) for frame in rows)


def _schema(kind: type) -> dict[str, type[pl.DataType]]:
    return {
        name: _TYPES.get(next(iter(get_args(hint)), hint), pl.String)
        for name, hint in get_type_hints(kind).items()
    }


def iso(name: str, finer: pl.Expr | None = None) -> pl.Expr:
    """A time in ISO 8601 with its offset. `finer` holds any digits past the microseconds."""
    minutes = OFFSET // 60
    local = (pl.col(name) + minutes * 60 * MICRO).cast(pl.Datetime("us")).dt.to_string("iso:strict")
    clock = pl.when(pl.col(name) % 1000 == 0).then(local.str.head(-3)).otherwise(local)
    if finer is not None:
        clock = pl.coalesce(local + finer, clock)
    sign = pl.when(minutes < 0).then(pl.lit("-")).otherwise(pl.lit("+"))
    hours, rest = (
        part.cast(pl.String).str.zfill(2) for part in (minutes.abs() // 60, minutes.abs() % 60)
    )
    return pl.concat_str(clock, sign, hours, pl.lit(":"), rest).alias(name)
