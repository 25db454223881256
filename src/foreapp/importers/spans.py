"""Arithmetic on spans of time: frames with a `start` and an `end`, sorted by start."""

import polars as pl

START, END = pl.col("start"), pl.col("end")
LENGTH = END - START
FOREVER = 2**61


def of(*spans: tuple[int, int]) -> pl.DataFrame:
    return pl.DataFrame(spans, {"start": pl.Int64, "end": pl.Int64}, orient="row")


def oldest_first(rows: pl.DataFrame, step: pl.Expr) -> pl.DataFrame:
    """Turn round a file that runs backwards, so that rows which start together sort rightly.

    `step` is the time from the row before, where that is known.
    """
    return rows.reverse() if rows.select((step < 0).sum() > (step > 0).sum()).item() else rows


def union(spans: pl.DataFrame, bridge: int = 0) -> pl.DataFrame:
    """Disjoint spans that cover the same time, and any gap of up to `bridge`. Takes any order."""
    reach = END.cum_max().shift()
    return (
        spans.select(START, END)
        .sort(START)
        .with_columns(reach=reach, last=END.max())
        .filter((START - pl.col("reach") > bridge).fill_null(True))
        .select(START, end=pl.col("reach").shift(-1).fill_null(pl.col("last")))
    )


def pairs(rows: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
    """Each row, once for each span that it touches, with that span's columns as `other_*`."""
    first = spans["end"].cum_max().search_sorted(rows["start"], "left")
    past = spans["start"].search_sorted(rows["end"], "right")
    found = rows.with_columns(span=pl.int_ranges(first, past)).filter(first < past).explode("span")
    others = spans[found["span"]].rename(lambda name: f"other_{name}")
    return found.drop("span").hstack(others).filter(pl.col("other_end") >= START)


def within(rows: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
    """The parts of each row that lie in the disjoint `spans`."""
    low, high = pl.max_horizontal(START, "other_start"), pl.min_horizontal(END, "other_end")
    return (
        pairs(rows, spans)
        .filter((low < high) | (LENGTH == 0))
        .with_columns(start=low, end=high)
        .select(rows.columns)
    )


def outside(rows: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
    """The parts of each row that lie in none of `spans`. A span holds its start, not its end."""
    edges = union(pl.concat([spans.select(START, END), of((-FOREVER, -FOREVER), (FOREVER,) * 2)]))
    gaps = edges.select(start=END, end=START.shift(-1)).drop_nulls()
    lengthy = edges.filter(LENGTH > 0)
    covered = (LENGTH == 0) & START.is_in(lengthy["start"].implode())
    parts = within(rows.remove(covered).with_row_index("whole"), gaps)
    # An instant on a span of no length touches the gaps on both sides of it.
    return parts.filter((LENGTH > 0) | pl.col("whole").is_first_distinct()).drop("whole")
