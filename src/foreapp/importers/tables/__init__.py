"""Tables of any layout: CSV and its kin, Parquet, xlsx and JSON Lines."""

import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.opening import as_text
from foreapp.files.tables import read_table, simplified
from foreapp.history.signals import SIGNALS
from foreapp.importers.cleaning import UNREADABLE, program_names
from foreapp.importers.source import Options, Report, Source
from foreapp.importers.spans import END, START
from foreapp.importers.tables import logs, moments
from foreapp.importers.tables.columns import USUAL_NAMES, find_roles, is_plain

MOST_PEOPLE = 100_000
PERSON = pl.col("person")
_NO_VALUE = ["NA", "N/A", "NaN", "nan", "NaT", "None", "NULL", "null", "-"]
_DATE_IN_NAME = re.compile(r"(19|20)\d\d[-_.\d]*| \(\d+\)")


def by_person(path: Path, data: bytes, options: Options) -> Iterator[Source]:
    report = Report("table", [path])
    rows = _read_rows(data, options, report)
    if rows["person"].n_unique() > MOST_PEOPLE:
        raise ForeappError(f"the table is over the limit of {MOST_PEOPLE:,} people.")
    people = rows.partition_by("person") if rows["person"].n_unique() > 1 else [rows]
    stem = as_text(path.name).partition(".")[0]
    series = as_text(path.resolve().parent / _DATE_IN_NAME.sub("#", path.name))
    report.rows -= rows.height
    for own in people:
        # The first person's report also holds the rows that are nobody's.
        own_report, report = report, Report("table", [path])
        person: str | None = own["person"][0] if own.height else None
        own_report.rows += own.height
        visits = logs.as_visits(moments.in_utc(own, options.zone), own_report)
        yield Source(
            visits.select("start", "end", "offset", "app", "title", "end_known"),
            own_report,
            name=person if person and len(people) > 1 else stem,
            origin=f"table:{series}:{person or ''}",
            person=person,
        )


def _read_rows(data: bytes, options: Options, report: Report) -> pl.DataFrame:
    given = options.columns
    table = read_table(data, USUAL_NAMES | set(map(simplified, filter(None, given.values()))))
    cells, report.rows = table.cells, table.cells.height
    report.note(table.rows_above, "Lines above the table")
    report.note(table.empty_rows, "Empty lines")
    report.note(table.other_sheets, "Other sheets, which were not read")
    if any(cells.columns[1:] == list(kind._fields[2:]) for kind in SIGNALS.values()):
        raise ForeappError("this is an export of a signal other than visits.")
    if (samples := logs.from_esrv_dump(cells, given, report)) is not None:
        cells, given = samples, {k: v for k, v in given.items() if k not in ("app", "title")}
    roles = find_roles(cells, given)
    optional = (cells[roles[role]] for role in roles.keys() & {"end", "duration"})
    cells = cells.with_columns(texts.set(texts.is_in(_NO_VALUE), None) for texts in optional)
    rows = _read_times(cells, roles, options)
    if any(role != column for role, column in roles.items()):
        report.notes.append(f"Columns: {', '.join(map('='.join, roles.items()))}.")

    def column(role: str) -> pl.Expr:
        return pl.lit(cells[roles[role]] if role in roles else None, pl.String)

    whose = pl.concat_str(column("person"), column("device"), separator="/", ignore_nulls=True)
    apps = cells[roles["app"]]
    events = logs.meanings(cells[roles["event"]]) if "event" in roles else None
    rows = rows.with_columns(
        app=apps if is_plain(roles) else program_names(apps),
        title=column("title"),
        event=pl.lit(events, pl.String),
        person=whose.replace("", None),
    )
    says_end = column("end").is_not_null() | column("duration").is_not_null()
    unreadable = START.is_null() | (says_end & END.is_null() & pl.col("length").is_null())
    rows = report.drop(rows, UNREADABLE, unreadable)
    if "duration" in roles:
        one_persons = rows.filter(PERSON.eq_missing(PERSON.first()))
        if not logs.lengths_overrun_polls(one_persons):
            moments.check_unit(one_persons, roles["duration"])
    unzoned = pl.col("own_offset").is_null() & (pl.col("offset").is_null() | ~pl.col("local"))
    if not options.zone and rows.select(unzoned.any()).item():
        report.notes.append("Local time is taken to be this machine's. --timezone changes that.")
    return rows


def _read_times(cells: pl.DataFrame, roles: dict[str, str], options: Options) -> pl.DataFrame:
    """Also finds a duration with no usual name, which only the times can show."""
    if "start" not in roles:
        return moments.read_ends(cells, roles, options.date_order)
    rows = moments.read_clocks(cells, roles, options.date_order)
    if not {*roles, *options.columns} & {"end", "duration"} and (
        found := moments.find_duration(cells.drop(roles.values()), rows["start"])
    ):
        roles["duration"] = found
    if "duration" in roles and rows["end"].has_nulls():
        return rows.with_columns(length=moments.read_lengths(cells[roles["duration"]]))
    return rows.with_columns(length=pl.lit(None, pl.Int64))
