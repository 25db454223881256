"""A grid: cells as text, in which any header is a row like the others and an empty cell is null."""

from collections.abc import Iterable, Sequence

import polars as pl

from foreapp.errors import ForeappError
from foreapp.history.frames import stack
from foreapp.history.plain import GUARD, NEEDS_GUARD

MOST_ROWS = 20_000_000
MOST_COLUMNS = 1000
MOST_CELLS = 200_000_000


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise ForeappError(
            f"the table has {rows:,} rows of {columns:,} columns. The limits are {MOST_ROWS:,}"
            f" rows, {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells."
        )


def trimmed(grid: pl.DataFrame) -> pl.DataFrame:
    cells = pl.all().str.strip_chars(" \xa0").replace("", None)
    guarded = pl.all().str.contains(f"^{GUARD}{NEEDS_GUARD}")
    return grid.select(cells).select(
        pl.when(guarded).then(pl.all().str.slice(1)).otherwise(pl.all())
    )


def of_rows(rows: Iterable[Sequence[str | None]], width: int) -> pl.DataFrame:
    return stack(rows, schema(width))


def schema(width: int) -> dict[str, type[pl.String]]:
    return dict.fromkeys(map(str, range(width)), pl.String)
