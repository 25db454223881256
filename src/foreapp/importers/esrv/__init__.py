"""Databases of Intel's ESRV collector: one file for each run, and a numbered input a signal."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from foreapp.files.opening import as_text
from foreapp.importers import zones
from foreapp.importers.cleaning import program_names
from foreapp.importers.esrv.run import ROLES, Run
from foreapp.importers.esrv.samples import AT, NO_TEXT, beside, parse_time, samples_of
from foreapp.importers.esrv.signals import pointer_moves, signals_of
from foreapp.importers.source import Options, Report, Source
from foreapp.importers.spans import END, START


def merge(runs: Mapping[Path, Run], options: Options) -> Source:
    """The runs in one folder, which are one person's."""
    report = Report("ESRV", list(runs))
    samples = {role: samples_of(list(runs.values()), role) for role in ROLES}
    rows = beside(samples["app"], samples["title"], "title").rename({"value": "app"})
    report.rows = rows.height
    extents = _extents(list(runs.values()), rows)
    rows = rows.join(extents.drop("start"), "run", maintain_order="left").with_columns(start=AT)
    rows = report.drop(rows, "from a run that overlaps another", pl.col("taken") > START)
    rows = zones.with_offsets(rows, options.zone).select(
        START,
        "offset",
        program_names(rows["app"]),
        pl.col("title").replace(NO_TEXT, None),
        until=END,
        end_known=pl.col("closed") | ~pl.col("run").is_last_distinct(),
    )
    report.note(sum(not run.closed for run in runs.values()), "Runs never closed")
    report.note(sum("app" not in run.samples for run in runs.values()), "Runs with no app input")
    moves = pointer_moves(samples["x"], samples["y"])
    folder = report.files[0].resolve().parent
    return Source(
        rows,
        report,
        name=as_text(folder.name),
        origin=f"esrv:{as_text(folder)}",
        observed=extents.filter(START.is_between(zones.EARLIEST, END) & (END < zones.LATEST)),
        activity=moves.filter(~pl.col("run").is_first_distinct())["at"],
        signals=signals_of(samples, moves, options, report) if options.signals else {},
    )


def _extents(runs: Sequence[Run], rows: pl.DataFrame) -> pl.DataFrame:
    """When each run with an app input began and ended, and how long earlier runs went on."""
    schema = {"start": pl.String, "end": pl.String, "closed": pl.Boolean, "offset": pl.Int64}
    stated = [(run.opened, run.closed or run.latest, bool(run.closed), run.offset) for run in runs]
    return (
        pl.DataFrame(stated, schema, orient="row")
        .with_row_index("run")
        .join(rows.group_by("run").agg(first=AT.min(), last=AT.max()), "run")
        .with_columns(
            start=pl.min_horizontal(parse_time(START), "first"),
            end=pl.max_horizontal(parse_time(END), "last"),
        )
        .sort(START, -END, "run")
        .with_columns(taken=(pl.col("last") + 1).cum_max().shift())
    )
