"""Tables whose rows are not visits as they stand: events, polls, launches and ESRV samples."""

from collections.abc import Mapping

import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.tables import simplified
from foreapp.history.apps import is_lock_screen
from foreapp.history.clock import DAY, HOUR
from foreapp.importers.esrv.samples import NO_TEXT
from foreapp.importers.source import MINUTE, SECOND, Report
from foreapp.importers.spans import END, START

_EVENTS = {
    "opens": "opened open movetoforeground activityresumed resumed foreground focus launch start",
    "closes": "closed close movetobackground activitypaused activitystopped paused background"
    " blur stop end",
    "breaks": "broken",
    "goes on": "userinteraction interaction",
    "is no app": "statustrackitem logtrackitem",  # Tockler's presence and tasks
}
_MEANINGS = {word: meaning for meaning, words in _EVENTS.items() for word in words.split()}
_PRESENCE = ["Active", "Away", "Session lock", "Power off"]  # ManicTime's computer usage
_PROGRAM = r"(?i)\.exe$"
APP, EVENT = pl.col("app"), pl.col("event")


def meanings(events: pl.Series) -> pl.Series:
    known = {word: _MEANINGS.get(simplified(word)) for word in events.unique().drop_nulls()}
    return events.replace_strict(known, default=None, return_dtype=pl.String)


def as_visits(rows: pl.DataFrame, report: Report) -> pl.DataFrame:
    """One person's timed rows, oldest first."""
    apps = rows["app"].unique().drop_nulls()
    only_presence = "Active" in apps and apps.is_in(_PRESENCE).all()
    rows = report.drop(rows, "about presence or tasks", (EVENT == "is no app") | only_presence)
    if rows.is_empty() or (rows["end"].count() and not lengths_overrun_polls(rows)):
        return rows
    rows = rows.sort(START, maintain_order=True)
    events = rows["event"]
    if events.is_in(["closes", "breaks"]).any() and ("opens" in events or not events.has_nulls()):
        return _from_events(rows, report)
    if period := _polling_period(rows):
        return _from_polls(rows, period, report)
    if apps.str.contains(r"^com\.(\w+\.)?android\.").any() and not any(map(is_lock_screen, apps)):
        report.notes.append(
            "A phone's launches do not say when use ended, so visits have no length."
        )
        return rows.with_columns(end=START)
    if _are_daily_totals(rows):
        raise ForeappError(
            "its times look like each app's total for a day. foreapp needs the time of each visit."
        )
    return rows


def _are_daily_totals(rows: pl.DataFrame) -> bool:
    """Read as clocks, totals would have the same apps opened once each, night after night."""
    local = START // SECOND + pl.col("offset")
    once_a_day = pl.struct(APP, local // DAY).is_unique().all() & APP.is_duplicated().any()
    at_night = (local % DAY < 4 * HOUR).mean() >= 0.75
    return rows.height >= 4 and bool(rows.select(once_a_day & at_night).item())


def lengths_overrun_polls(rows: pl.DataFrame) -> bool:
    """A poller's column such as `elapsed` or `usage` is no length of its rows."""
    usual = rows.select(pl.col("length").median()).item()
    period = usual and _polling_period(rows.select(START, APP).sort(START, maintain_order=True))
    return bool(period and usual > 1.5 * period)


def _from_events(rows: pl.DataFrame, report: Report) -> pl.DataFrame:
    """A visit runs from an opening to its app's closing. An interaction opens a closed app."""
    rows = report.drop(rows, "of another kind of event", EVENT.is_null())
    ending = EVENT.is_in(["closes", "breaks"])
    in_front = pl.when(~ending).then(APP).forward_fill()
    rows = report.drop(rows, "closing an app that was not open", ending & APP.ne_missing(in_front))
    begins = ~ending & ((EVENT == "opens") | ending.shift() | APP.ne_missing(APP.shift()))
    edges = rows.filter(begins | ending)
    visits = edges.with_columns(
        end=pl.when(ending.shift(-1)).then(START.shift(-1)),
        end_known=EVENT.shift(-1).ne_missing("breaks"),
    ).remove(ending)
    report.note(rows.height - visits.height, "Events that continue or close a visit")
    return visits


def _polling_period(rows: pl.DataFrame) -> int | None:
    """A poller writes at a steady pace, whether or not anything has changed."""
    steps = rows["start"].diff().drop_nulls()
    period = steps.quantile(0.5, "lower")
    if period == 0 and (steps == SECOND).any():  # several polls a second, timed to the second
        steps, period = steps.filter(steps > 0), SECOND
    if not period or period > 5 * MINUTE:
        return None
    steady = steps.is_between(period / 2, period * 1.5).sum() >= 0.7 * steps.len()
    repeats = rows.select(_repeats("app").mean()).item()
    return int(period) if steady and repeats >= 0.5 else None


def _repeats(name: str) -> pl.Expr:
    return pl.col(name).eq_missing(pl.col(name).shift())


def _from_polls(rows: pl.DataFrame, period: int, report: Report) -> pl.DataFrame:
    """Time is credited only between close polls, so that sleep becomes a gap."""
    following = START.shift(-1)
    close = following - START <= max(3 * period, 5 * SECOND)
    rows = rows.with_columns(end=pl.when(close).then(following).otherwise(START + period))
    begins = ~(_repeats("app") & _repeats("title") & (END.shift() == START)).fill_null(False)
    last = pl.when(begins.shift(-1, fill_value=True)).then(END).backward_fill()
    visits = rows.with_columns(end=last, begins=begins).filter("begins")
    report.note(rows.height - visits.height, "Polls that continue a visit")
    return visits


def from_esrv_dump(
    cells: pl.DataFrame, given: Mapping[str, str], report: Report
) -> pl.DataFrame | None:
    """If this is ESRV's table of samples, its app rows with their titles, and any person column."""
    columns = {simplified(column): column for column in cells.columns}
    if not columns.keys() >= {"measurementtime", "idinput", "value"}:
        return None
    time, number, value = (columns[name] for name in ("measurementtime", "idinput", "value"))
    if cells[number].str.contains(_PROGRAM).any():
        number, value = value, number  # the two names were swapped
    text = pl.col(value)
    inputs = cells.group_by(pl.col(number).alias("input"), maintain_order=True).agg(
        programs=text.str.contains(_PROGRAM).mean().fill_null(0),
        phrases=text.str.contains(" ").mean().fill_null(0),
    )
    apps = inputs.filter(pl.col("programs") >= 0.5)["input"].to_list()
    titles = inputs.filter(pl.col("programs") < 0.5, pl.col("phrases") > 0.3).top_k(1, by="phrases")
    apps = given["app"].split(",") if "app" in given else apps
    title = given.get("title") or next(iter(titles["input"]), None)
    if cells.height and not cells[number].is_in(apps).any():
        raise ForeappError("no input holds programs' names. Give its number: --column app=NUMBER.")
    keys = [time, "nth"]
    cells = cells.with_columns(nth=pl.int_range(pl.len()).over(time, number))
    beside = cells.filter(pl.col(number) == pl.lit(title))
    beside = beside.select(*keys, text.replace(NO_TEXT, None).alias("title"))
    rows = report.drop(cells, "of another input", ~pl.col(number).is_in(apps).fill_null(False))
    rows = rows.drop("app", "title", strict=False).join(beside, keys, "left", maintain_order="left")
    return rows.drop(number, "nth").rename({value: "app"})
