"""From any format's rows to visits that are in order, never overlap and hold no sleep."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import tee
from typing import Any

import polars as pl

from foreapp.errors import ForeappError
from foreapp.history import Visit
from foreapp.history.apps import is_lock_screen, is_placeholder
from foreapp.history.clock import DAY
from foreapp.history.visit import LONGEST_UNWATCHED_VISIT
from foreapp.importers import spans
from foreapp.importers.source import MINUTE, SECOND, Report, Source
from foreapp.importers.spans import END, LENGTH, START
from foreapp.importers.zones import EARLIEST, LATEST

LONGEST_TEXT = 32_767  # characters: the most that a spreadsheet's cell holds
CAP = int(LONGEST_UNWATCHED_VISIT) * SECOND
LONGEST_STATED_VISIT = 7 * DAY * SECOND
LONGEST_STILLNESS = 15 * MINUTE  # of the pointer, in a visit too long to be taken on trust

UNREADABLE = "with no readable time"
UNSET_CLOCK = "dated before 1990 or after 2099, as by an unset clock"
BACKWARDS = "ending before they start"
NO_APP = "with no app, or a placeholder for one"
FAULTS = (UNREADABLE, UNSET_CLOCK, BACKWARDS)

_DEFAULTS = {
    "title": pl.lit(None, pl.String),
    "bare_title": pl.lit(None, pl.String),
    "end": pl.lit(None, pl.Int64),
    "until": pl.lit(None, pl.Int64),
    "end_known": pl.lit(True),
}
APP, KNOWN = pl.col("app"), pl.col("end_known")


def clean(source: Source) -> Source:
    """The source with visits for rows. Its report gains all that was left out or changed."""
    report = source.report
    missing = {name: value for name, value in _DEFAULTS.items() if name not in source.rows}
    rows = _tidy_text(source.rows.with_columns(**missing))
    rows = report.drop(rows, UNREADABLE, START.is_null())
    rows = report.drop(rows, UNSET_CLOCK, ~START.is_between(EARLIEST, LATEST))
    rows = report.drop(rows, BACKWARDS, LENGTH < 0)
    rows = _with_ends(rows.sort(START, END, nulls_last=True, maintain_order=True), report)
    # Only now, since such a row still ends the visit before it.
    rows = report.drop(rows, NO_APP, _app(rows, is_placeholder))
    rows = report.drop(rows, "of a lock screen or a screen state", _app(rows, is_lock_screen))
    visits, unseen = _without_sleep(rows, source.activity, report)
    observed = source.observed
    if observed is not None:
        observed = spans.outside(spans.union(observed), unseen)
    return replace(
        source, rows=respell(visits.select(*Visit._fields, "bare_title")), observed=observed
    )


def respell(visits: pl.DataFrame, known: Sequence[str] = ()) -> pl.DataFrame:
    """Give names that differ only in letter case one spelling: a known one, or the commonest."""
    uses = visits.group_by(APP, maintain_order=True).len()
    names = uses.sort("len", descending=True, maintain_order=True)["app"].to_list()
    best = {name.lower(): name for name in reversed([*known, *names])}
    changes = {name: best[name.lower()] for name in names if name != best[name.lower()]}
    return visits.with_columns(APP.replace(changes)) if changes else visits


def program_names(names: pl.Series) -> pl.Series:
    """A Windows program by its file's name alone, and with its ending in lower case."""
    found = names.unique()
    tidy = found.str.replace(r"(?i)^(?:.*[\\/])?(.+)\.exe$", "${1}.exe")
    return names if tidy.equals(found) else names.replace_strict(found, tidy)


def _app(rows: pl.DataFrame, test: Callable[[str], bool]) -> pl.Expr:
    return APP.is_in(list(filter(test, rows["app"].unique())))


def _tidy_text(rows: pl.DataFrame) -> pl.DataFrame:
    for name in ("app", "title"):
        texts = rows[name].unique()
        if (texts.str.len_chars() > LONGEST_TEXT).any():
            raise ForeappError(f"one {name} is over the limit of {LONGEST_TEXT:,} characters.")
        tidy = texts.str.strip_chars(" ").str.normalize("NFC")
        if not tidy.equals(texts):
            rows = rows.with_columns(pl.col(name).replace_strict(texts, tidy))
    return rows.with_columns(APP.fill_null(""), pl.col("title").replace("", None))


def _with_ends(rows: pl.DataFrame, report: Report) -> pl.DataFrame:
    following = START.shift(-1)
    report.note(rows.select((following < END).sum()).item(), "Rows cut where the next one starts")
    rows = _with_resumptions(rows, report)
    end = pl.min_horizontal(END, following, "until")
    return rows.with_columns(
        end=pl.max_horizontal(end, START),
        end_known=KNOWN & end.is_not_null(),
        longest=pl.when(END.is_null()).then(CAP).otherwise(LONGEST_STATED_VISIT),
    )


def _with_resumptions(rows: pl.DataFrame, report: Report) -> pl.DataFrame:
    """A row that holds a shorter one goes on after it."""
    reach, following = END.cum_max(), START.shift(-1)
    outer = pl.when(reach <= END).then(pl.int_range(pl.len())).forward_fill()
    gaps = rows.select(outer=outer, start=END, end=pl.min_horizontal(reach, following))
    gaps = gaps.filter(LENGTH >= SECOND)  # less is only rounding
    if gaps.is_empty():
        return rows
    resumed = rows[gaps["outer"]].with_columns(gaps["start"], gaps["end"])
    resumed = resumed.remove(_app(resumed, is_placeholder) | _app(resumed, is_lock_screen))
    report.note(resumed.height, "Visits added where a row goes on after a shorter one")
    return pl.concat([rows, resumed]).sort(START, END, nulls_last=True, maintain_order=True)


def _without_sleep(
    rows: pl.DataFrame, activity: pl.Series | None, report: Report
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Shorten the visits that are too long to believe. Also gives the time that was cut blindly."""
    too_long = pl.col("longest") < LENGTH
    if activity is not None:
        long = rows.with_row_index("row").filter(too_long)
        parts = _active_parts(long, activity.sort())
        report.note(parts["row"].n_unique(), "Visits over an hour, ended by the pointer")
        others = rows.with_row_index("row").join(parts, "row", how="anti")
        parts = parts.with_columns(longest=LENGTH)
        rows = pl.concat([others, parts], how="vertical_relaxed").sort("row", START)
    unseen = rows.filter(too_long).select(START + CAP, END)
    report.note(unseen.height, "Visits with no sign of life, cut at an hour and marked uncertain")
    end = pl.when(too_long).then(START + CAP).otherwise(END)
    return rows.with_columns(end=end, end_known=KNOWN & ~too_long), unseen


def _active_parts(rows: pl.DataFrame, activity: pl.Series) -> pl.DataFrame:
    """The stretches of each row with someone there. A row with no activity at all has none."""
    parts = []
    for row in rows.iter_slices(1):
        start, end = row["start"][0], row["end"][0]
        inside = activity[activity.search_sorted(start, "right") : activity.search_sorted(end)]
        if inside.len():
            moments = pl.concat([row["start"], inside, row["end"]])
            stretches = spans.union(
                pl.DataFrame({"start": moments, "end": moments}), LONGEST_STILLNESS
            )
            # Waking the machine and moving on is no use of the app that was left in front.
            stretches = stretches.filter((start == START) | (LENGTH >= MINUTE))
            parts.append(row.drop("start", "end").join(stretches, how="cross").select(rows.columns))
    return pl.concat([rows.clear(), *parts])


def as_visits(visits: pl.DataFrame) -> list[Visit]:
    # Not polars' division, which multiplies by the inverse and so can miss the nearest float.
    times = (pl.Series(visits[name].to_numpy() / SECOND) for name in ("start", "end"))
    return list(map(Visit, *times, *map(_shared, visits.select(Visit._fields[2:]))))


def _shared(column: pl.Series) -> Iterator[Any]:
    """One object for each distinct value, which halves the memory of a long history."""
    seen: dict[Any, Any] = {}
    return map(seen.setdefault, *tee(column))
