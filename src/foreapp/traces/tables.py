"""Tables with the columns trace, x and y, in shares of the screen or in pixels."""

from pathlib import Path

import numpy as np
import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.tables import read_table, simplified
from foreapp.traces.trace import Report, Trace, on_screen

_NAMES = {
    "trace": ("trace", "traceid", "episode", "episodeid", "session", "sessionid", "run", "user"),
    "x": ("x", "xpx", "xcoordinate"),
    "y": ("y", "ypx", "ycoordinate"),
}
_LARGEST_SHARE = 3  # a table with a larger value is in pixels


def read_tap_table(path: Path, data: bytes, report: Report) -> list[Trace]:
    cells = read_table(data, {name for names in _NAMES.values() for name in names}).cells
    columns = _columns(cells.columns)
    rows = cells.select(
        # A spreadsheet's merged cells name only the first row of each trace.
        trace=pl.lit(cells.get_column(columns.get("trace", ""), default=None), pl.String)
        .forward_fill()
        .fill_null(""),
        x=_number(columns["x"]),
        y=_number(columns["y"]),
    )
    taps = rows.filter(pl.col("x").abs() < 1e6, pl.col("y").abs() < 1e6)
    if taps.is_empty():
        raise ForeappError("the table has no row with numbers for x and y.")
    if lost := rows.height - taps.height:
        report(f"{path}: rows left out for want of numbers in x and y: {lost:,}.")
    if "trace" not in columns and cells.width > 2:
        report(f"{path}: no column is called trace, so all rows are read as one trace.")
    groups = taps.group_by("trace", maintain_order=True).agg("x", "y", count=pl.len())
    points = groups.select(pl.col("x", "y").explode()).to_numpy()
    if points.max() > _LARGEST_SHARE:
        points = on_screen(points)
    runs = np.split(points, groups["count"].cum_sum().to_list()[:-1])
    return [
        Trace(run, str(path), name, source=path.name)
        for name, run in zip(groups["trace"], runs, strict=True)
    ]


def _columns(header: list[str]) -> dict[str, str]:
    """The column of each role. With no header, they are taken in the usual order."""
    if header in (["1", "2"], ["1", "2", "3"]):
        return dict(zip(reversed(_NAMES), reversed(header), strict=False))
    present = {simplified(name): name for name in reversed(header)}
    found = {
        role: present[name]
        for role, names in _NAMES.items()
        for name in reversed(names)
        if name in present
    }
    if not {"x", "y"} <= found.keys():
        raise ForeappError("this is no Monkey log, and no table with the columns trace, x and y.")
    return found


def _number(column: str) -> pl.Expr:
    text = pl.selectors.by_name(column).as_expr().str.normalize("NFKC").str.strip_chars("% ")
    # Among whole pixels, 1,080 and 1.080 are over a thousand. Anywhere else a comma is a point.
    grouped = text.str.contains(r"^-?(\d{1,3}|[1-9]\D\d{3})$").all()
    pixels = grouped & text.str.contains(r"^\d{2,3}$").any()
    plain = pl.when(pixels).then(text.str.replace(r"[^-\d]", "")).otherwise(text)
    return plain.str.replace(",", ".").cast(pl.Float64, strict=False)
