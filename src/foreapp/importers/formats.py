"""Recognising what a file holds, and handing it to its format."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import get_args

from foreapp.errors import ForeappError
from foreapp.files import databases
from foreapp.files.opening import blaming, contents, starts_with
from foreapp.importers import activitywatch, esrv, tables
from foreapp.importers.activitywatch import buckets
from foreapp.importers.activitywatch.buckets import Bucket
from foreapp.importers.cleaning import FAULTS, NO_APP, clean
from foreapp.importers.esrv import run
from foreapp.importers.finding import DATABASES
from foreapp.importers.source import DateOrder, Options, Source
from foreapp.importers.tables.columns import ROLES
from foreapp.importers.zones import named_zone
from foreapp.progress import OnProgress, unwatched

_ACTIVITYWATCH_EXPORT = re.compile(rb'\s*\{.*"buckets"\s*:', re.DOTALL)


def read_sources(
    paths: Sequence[Path], options: Options, on_progress: OnProgress = unwatched
) -> Iterator[Source]:
    """Each person's clean visits in these files."""
    runs: defaultdict[Path, dict[Path, run.Run]] = defaultdict(dict)
    watched: dict[Path, dict[str, Bucket]] = {}
    for done, path in enumerate(paths):
        on_progress(done, len(paths))
        with blaming(path):
            if starts_with(path, databases.MAGIC):
                found = databases.read(path, lambda database: _read_database(database, options))
                if isinstance(found, run.Run):
                    runs[path.parent][path] = found
                else:
                    watched[path] = found
            elif path.suffix.lower() in DATABASES:
                raise ForeappError("this is not a SQLite database. It may be empty or damaged.")
            elif _ACTIVITYWATCH_EXPORT.match(data := contents(path), 0, 4096):
                watched[path] = buckets.from_export(data)
            else:
                yield from map(clean, tables.by_person(path, data, options))
    for folder, own in runs.items():
        with blaming(folder if len(own) > 1 else next(iter(own))):
            yield clean(esrv.merge(own, options))
    for group in activitywatch.belonging_together(watched):
        with blaming(next(iter(group))):
            yield from map(clean, activitywatch.by_host(group, options))


def _read_database(database: sqlite3.Connection, options: Options) -> run.Run | dict[str, Bucket]:
    names = databases.tables(database)
    if names >= run.TABLES:
        return run.read_run(database, names, options)
    if buckets.is_server_database(names):
        return buckets.from_database(database, names)
    raise ForeappError("this SQLite file is neither ESRV's nor ActivityWatch's.")


def check_usable(sources: Sequence[Source]) -> None:
    """Faulty rows among good ones are reported. With no good ones, the reading has failed."""
    if any(source.rows.height for source in sources):
        return
    for report in (source.report for source in sources):
        counts = report.dropped
        faults = [f"{counts[fault]:,} {fault}" for fault in (*FAULTS, NO_APP) if counts[fault]]
        if faults:
            raise ForeappError(f"{report.files[0]}: no row can be used: {'; '.join(faults)}.")
        if report.format == "ESRV" and not report.rows:
            raise ForeappError(
                f"{report.files[0]}: no input holds the foreground app."
                " If one does, give its number: --column app=NUMBER."
            )


def make_options(
    timezone: str | None,
    columns: Mapping[str, str],
    date_order: DateOrder | None,
    signals: bool = False,
) -> Options:
    roles = [*dict.fromkeys([*ROLES, *run.ROLES]), "busy"]
    if unknown := [role for role in columns if role not in roles]:
        raise ForeappError(f"{unknown[0]!r} is no column's role. Use one of {', '.join(roles)}.")
    if date_order not in (None, *get_args(DateOrder)):
        raise ForeappError(f"{date_order!r} is not a date order. Use dmy or mdy.")
    zone = named_zone(timezone) if timezone else None
    return Options(zone, {role: str(name) for role, name in columns.items()}, date_order, signals)
