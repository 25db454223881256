"""Parquet files."""

import io
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.tables.grid import check_size, of_rows

_STDERR_MOVED = threading.Lock()


def read_parquet(data: bytes) -> pl.DataFrame:
    with _blaming_parquet():
        table = pl.scan_parquet(io.BytesIO(data))
        kinds = {n: kind for n, kind in table.collect_schema().items() if not kind.is_nested()}
        check_size(table.select(pl.len()).collect().item(), len(kinds))
        cells = table.select(
            _as_text(pl.selectors.by_name(name).as_expr(), kind).alias(str(index))
            for index, (name, kind) in enumerate(kinds.items())
        ).collect()
    return pl.concat([of_rows([list(kinds)], len(kinds)), cells])


@contextmanager
def _blaming_parquet() -> Iterator[None]:
    """Damage can make polars panic, which it writes straight to the process's standard error."""
    with _STDERR_MOVED, Path(os.devnull).open("wb") as nowhere, os.fdopen(os.dup(2)) as stderr:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise ForeappError("the Parquet file is damaged or cut short.") from error
        finally:
            os.dup2(stderr.fileno(), 2)


def _as_text(column: pl.Expr, kind: pl.DataType) -> pl.Expr:
    if isinstance(kind, pl.Datetime) and kind.time_zone == "UTC":
        return column.dt.replace_time_zone(None).cast(pl.String) + "Z"
    if isinstance(kind, pl.Duration):
        return (column.dt.total_microseconds() / 1e6).cast(pl.String) + "s"
    return column.cast(pl.String, strict=False)
