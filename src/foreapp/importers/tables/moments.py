"""A table's starts and ends, from text to UTC."""

import re
from collections.abc import Mapping
from datetime import tzinfo

import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.tables import simplified
from foreapp.history.clock import DAY
from foreapp.history.plain import EXCEPTION_DIGITS
from foreapp.importers import spans, times, zones
from foreapp.importers.cleaning import CAP
from foreapp.importers.source import SECOND, DateOrder
from foreapp.importers.spans import END, LENGTH, START
from foreapp.importers.tables.columns import is_plain, kind_of, seconds_per_unit

_DAY = DAY * SECOND
_UNCLEAR = r"^\d+:\d\d$|,\d{3}$"  # as a duration, and so never taken for one unasked
_SAMPLE = 1000  # rows
OFFSET, END_OFFSET = pl.col("offset"), pl.col("end_offset")


def read_clocks(
    cells: pl.DataFrame, roles: Mapping[str, str], order: DateOrder | None
) -> pl.DataFrame:
    """Each row's `start` and `end` by its own clock, with their offsets where they are known."""
    texts = [_with_date(cells, roles, role) for role in ("start", "end") if role in roles]
    if kind_of(texts[0]) == "date":
        raise ForeappError(
            f"{roles['start']!r} holds days with no time, as in daily totals. Visits need a time."
        )
    # An end is most often the next row's start, and is then read only once.
    repeats = (texts[-1] == texts[0].shift(-1)).fill_null(False) | ("end" not in roles)
    both = _parse(pl.concat([texts[0], texts[-1].filter(~repeats)]), order, roles)
    in_utc = pl.col("utc") | bool(re.search("utc$|^measurementtime$", simplified(roles["start"])))
    both = both.select("clock", OFFSET.fill_null(pl.when(in_utc).then(0)), local=~in_utc)
    rows = both.head(cells.height).rename({"clock": "start"})
    _check_readable(rows["start"], texts[0], roles["start"])
    if "end" in roles:
        unrepeated = (~repeats).cum_sum() + cells.height - 1
        places = pl.int_range(1, cells.height + 1, eager=True).zip_with(repeats, unrepeated)
        ends = both[places].select(end="clock", end_offset=OFFSET)
        _check_readable(ends["end"], texts[1], roles["end"])
        rows = rows.hstack(ends)
        if kind_of(cells[roles["end"]]) == "clock" and "end_date" not in roles:
            rows = rows.with_columns(END + (LENGTH < -_DAY // 2) * _DAY)  # past midnight
    else:
        rows = rows.with_columns(end=pl.lit(None, pl.Int64), end_offset=OFFSET)
    return rows.with_columns(**_stated(cells, roles))


def read_ends(
    cells: pl.DataFrame, roles: Mapping[str, str], order: DateOrder | None
) -> pl.DataFrame:
    """For a table with ends and durations but no starts. `in_utc` counts back from the ends."""
    as_starts = {role.replace("end_date", "date"): name for role, name in roles.items()}
    as_starts["start"] = as_starts.pop("end")
    rows = read_clocks(cells, as_starts, order)
    return rows.with_columns(length=read_lengths(cells[roles["duration"]]), counts_back=True)


def _with_date(cells: pl.DataFrame, roles: Mapping[str, str], role: str) -> pl.Series:
    texts = cells[roles[role]]
    dates = roles.get("end_date" if role == "end" else "date", roles.get("date"))
    if not dates or kind_of(texts) != "clock":
        return texts.alias("text")
    day = cells[dates].str.replace(r"[ T]\d+:.*", "")  # a spreadsheet adds midnight to a date
    return (day + " " + texts.str.replace(r"^1899-12-3[01] ", "")).alias("text")


def _parse(texts: pl.Series, order: DateOrder | None, roles: Mapping[str, str]) -> pl.DataFrame:
    try:
        return times.parse(texts, order)
    except times.AmbiguousDate:
        # Tockler's header with Tockler's unpadded dates: it puts the day first.
        tockler = [simplified(roles.get(role)) for role in ("app", "start")] == ["app", "begin"]
        if tockler and texts.str.contains(r"^(\d-\d\d?|\d\d-\d)-\d{4}").any():
            return times.parse(texts, "dmy")
        raise


def _check_readable(values: pl.Series, texts: pl.Series, column: str) -> None:
    """A few lines of a footer are no fault of the column."""
    unread = texts.filter(values.is_null()).drop_nulls()
    if unread.len() and (not values.count() or unread.len() > max(values.count(), 10)):
        raise ForeappError(
            f"the column {column!r} holds values such as {unread[0][:60]!r}, which cannot be read"
            " as times. Use ISO 8601, or pick another column with --column."
        )


def find_duration(others: pl.DataFrame, starts: pl.Series) -> str | None:
    """The column, if any, whose values follow the time from each row to the next."""
    for column in others.head(_SAMPLE):
        if kind_of(column) in ("number", "clock") and not column.str.contains(_UNCLEAR).any():
            paced = _beside_steps(times.parse_lengths(column, 1), starts.head(_SAMPLE))
            follows = paced.select(pl.corr("length", "step", method="spearman")).item()
            if paced.height > 2 and 0.5 < follows <= 1.01 and 0.3 <= _share_filled(paced) <= 1.1:
                return column.name
    return None


def read_lengths(texts: pl.Series) -> pl.Series:
    lengths = times.parse_lengths(texts, seconds_per_unit(texts.name))
    _check_readable(lengths, texts, texts.name)
    return lengths


def check_unit(rows: pl.DataFrame, column: str) -> None:
    """Of one person's durations."""
    if _share_filled(_beside_steps(rows["length"], rows["start"])) > 100:
        raise ForeappError(
            f"the durations in {column!r} are far longer than the time between rows."
            " If they are not seconds, put the unit in the column's name, as in duration_ms."
        )


def _beside_steps(lengths: pl.Series, starts: pl.Series) -> pl.DataFrame:
    step = pl.max_horizontal(START.shift(-1) - START, START.shift() - START)  # in either order
    rows = pl.DataFrame({"length": lengths, "start": starts}).with_columns(step=step)
    return rows.filter(pl.col("length") > 0, pl.col("step") > 0)


def _share_filled(paced: pl.DataFrame) -> float:
    return float(paced.select((pl.col("length") / pl.col("step")).median()).item() or 0)


def _stated(cells: pl.DataFrame, roles: Mapping[str, str]) -> dict[str, pl.Expr]:
    """What foreapp's own exports say of offsets and unknown ends."""
    stated = {"own_offset": pl.lit(None, pl.Int64), "end_known": pl.lit(True)}
    if "offset" in roles:
        offset = pl.lit(cells[roles["offset"]].cast(pl.Int64, strict=False))
        stated["own_offset"] = pl.when(offset.abs() < DAY).then(offset)
    if "end_known" in roles:
        word = cells[roles["end_known"]].str.to_lowercase()
        stated["end_known"] = pl.lit(~word.is_in(["false", "0"]).fill_null(False))
    elif is_plain(roles):
        start, end = pl.lit(cells[roles["start"]]), pl.lit(cells[roles["end"]])
        marked = end.str.contains(rf"\.\d{{6}}{EXCEPTION_DIGITS}") & ~start.str.contains(r"\.\d{7}")
        shift = ((END_OFFSET - OFFSET) * SECOND).fill_null(0)
        stated["end_known"] = ((LENGTH - shift == CAP) == marked).fill_null(True)
    return stated


def in_utc(rows: pl.DataFrame, zone: tzinfo | None) -> pl.DataFrame:
    """One person's rows, oldest first, with times in UTC and the local offset of each."""
    if rows.select((OFFSET.is_null() | (END.is_not_null() & END_OFFSET.is_null())).any()).item():
        rows = _with_zone_offsets(rows, zone)
    else:
        rows = spans.oldest_first(rows, (START - OFFSET * SECOND).diff())
    rows = rows.with_columns(START - OFFSET * SECOND, END - END_OFFSET * SECOND)
    if "counts_back" in rows:
        rows = rows.with_columns(START - pl.col("length"))
    own = pl.coalesce("own_offset", pl.when("local").then(OFFSET))
    rows = rows.with_columns(END.fill_null(START + pl.col("length")), offset=own)
    return zones.with_offsets(rows, zone)


def _with_zone_offsets(rows: pl.DataFrame, zone: tzinfo | None) -> pl.DataFrame:
    """A repeated hour is in its second pass once the rows have stepped back in it."""
    first, second = (zones.offsets_of_clock(rows["start"], zone, fold) for fold in (0, 1))
    rows = rows.with_columns(first=first, second=second)
    is_repeated = pl.col("first") > pl.col("second")
    # A step within the repeated hour says nothing of which way the file runs.
    rows = spans.oldest_first(
        rows, pl.when(~(is_repeated & is_repeated.shift())).then(START.diff())
    )
    repeated = pl.when(is_repeated).then(START)
    went_back = (repeated < repeated.cum_max()).fill_null(False)
    again = pl.when(went_back).then(START // _DAY).forward_fill() == START // _DAY
    rows = rows.with_columns(OFFSET.fill_null(pl.when(again).then("second").otherwise("first")))
    first, second = (zones.offsets_of_clock(rows["end"], zone, fold) for fold in (0, 1))
    too_early = END - pl.lit(first) * SECOND < START - OFFSET * SECOND
    return rows.with_columns(END_OFFSET.fill_null(pl.when(too_early).then(second).otherwise(first)))
