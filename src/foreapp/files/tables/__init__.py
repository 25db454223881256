"""Finding the table in a file, below any title and with or without a header."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.opening import PARQUET, WORKBOOK
from foreapp.files.tables.delimited import read_delimited
from foreapp.files.tables.parquet import read_parquet
from foreapp.files.tables.records import read_records
from foreapp.files.tables.sheets import read_sheets

_CLOCK = re.compile(r"\d:\d\d")
_FIGURES = re.compile(rf"{_CLOCK.pattern}|^[-+]?\d[-\d.,/T]*$")
_SEARCHED_ROWS = 100

Row = Sequence[str | None]


class Table(NamedTuple):
    cells: pl.DataFrame  # all text; a column with no name is called by its number, from 1
    rows_above: int
    empty_rows: int
    other_sheets: int


def simplified(name: str | None) -> str:
    """A column's name, whatever its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", (name or "").lower())


def read_table(data: bytes, usual_names: Collection[str]) -> Table:
    """The table in a file. Its header is the row with the most `usual_names`, which are simplified,
    or failing that the row above the first that holds figures."""

    def familiar(row: Row) -> int:
        if any(_CLOCK.search(cell or "") for cell in row):
            return 0
        return sum(simplified(cell) in usual_names for cell in row)

    sheets = [grid for grid in _grids(data) if grid.width]
    filled = [grid.filter(pl.any_horizontal(pl.all().is_not_null())) for grid in sheets]
    heads = [grid.head(_SEARCHED_ROWS).rows() for grid in filled]
    if not any(heads):
        raise ForeappError("the file is empty.")
    best = max(
        range(len(sheets)),
        key=lambda n: (max(map(familiar, heads[n]), default=0) > 1, filled[n].height),
    )
    grid, head = filled[best], heads[best]
    named = max(head, key=familiar)
    first = head.index(named) + 1 if familiar(named) > 1 else _first_of_data(head)
    headed = familiar(named) > 1 or (first > 0 and _width(head[first - 1]) >= _width(head[first]))
    names: list[str] = []
    for number, name in enumerate(head[first - 1] if headed else [None] * grid.width, 1):
        name = name or str(number)
        while name in names:
            name += f" {number}"
        names.append(name)
    cells = grid.slice(first).rename(dict(zip(grid.columns, names, strict=True)))
    return Table(cells, first - headed, sheets[best].height - grid.height, len(sheets) - 1)


def _grids(data: bytes) -> list[pl.DataFrame]:
    """One for each sheet."""
    if data.startswith(PARQUET):
        return [read_parquet(data)]
    if data.startswith(WORKBOOK):
        return read_sheets(data)
    is_json = re.match(rb'((//|```).*\n)?\s*(\[\s*)?\{\s*"', data)
    return [read_records(data) if is_json else read_delimited(data)]


def _width(row: Row) -> int:
    return sum(cell is not None for cell in row)


def _first_of_data(head: Sequence[Row]) -> int:
    """Where figures start to run down the column that has the most of them."""
    columns = zip(*head, strict=True)
    figures = max(([bool(_FIGURES.search(cell or "")) for cell in c] for c in columns), key=sum)
    runs = (n for n, row in enumerate(head) if all(figures[n : n + 2]) and _width(row) > 1)
    return next(runs, 0)
