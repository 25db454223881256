"""Reading other programs' histories. A format yields rows, and `cleaning` makes them visits."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path

import polars as pl

from foreapp.errors import ForeappError
from foreapp.history import History
from foreapp.importers import finding, overlap
from foreapp.importers.cleaning import FAULTS, as_visits, respell
from foreapp.importers.formats import check_usable, make_options, read_sources
from foreapp.importers.source import DateOrder, Source
from foreapp.importers.spans import END, START

__all__ = ["read_history", "read_people"]


def read_history(
    path: str | PathLike[str],
    *,
    person: str | None = None,
    timezone: str | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
) -> History:
    """One person's visits, from any file or folder that `foreapp import` takes.

    `person` picks one of several people or hosts. The rest are as for `foreapp import`.
    """
    people = _sources_by_person(Path(path), timezone, columns, date_order)
    if person is None and len(people) == 1:
        return _history(*people.values())
    if person is None or str(person) not in people:
        problem = (
            f"holds {len(people):,} people or devices" if person is None else "has no such person"
        )
        raise ForeappError(
            f"{path} {problem}. Choose among {', '.join(map(repr, list(people)[:10]))}"
            f"{' and more' if len(people) > 10 else ''}: in Python with person=, or read them all"
            " with read_people; on the command line, `foreapp import` it and use --device."
        )
    return _history(people[str(person)])


def read_people(
    path: str | PathLike[str],
    *,
    timezone: str | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
) -> Iterator[tuple[str, History]]:
    """The name and history of each person or host, such as those in a table's person column."""
    for name, sources in _sources_by_person(Path(path), timezone, columns, date_order).items():
        yield name, _history(sources)


def _sources_by_person(
    path: Path,
    timezone: str | None,
    columns: Mapping[str, str] | None,
    date_order: DateOrder | None,
) -> dict[str, list[Source]]:
    """Files that name nobody are one person's if they lie in one folder."""
    options = make_options(timezone, columns or {}, date_order)
    sources = list(read_sources(finding.find(path)[0], options))
    check_usable(sources)
    people: dict[str, list[Source]] = {}
    for source in sources:
        folder = source.report.files[0].parent.relative_to(path.parent)
        unnamed = folder.as_posix() if path.is_dir() else source.name
        people.setdefault(source.person or unnamed, []).append(source)
    return people


def _history(sources: Sequence[Source]) -> History:
    visits = sources[0].rows
    for source in sources[1:]:
        new = source.rows
        near = (
            visits.filter(new["start"].min() <= END, new["end"].max() >= START)
            if new.height
            else new
        )
        if overlap.agree(new, near) is False:
            raise ForeappError(
                f"{source.report.files[0]} covers the same time as another file beside it, with"
                " other visits. They are two people's or two devices'. Read one at a time."
            )
        visits = pl.concat([visits, overlap.beyond(new, near)])
    for report in (source.report for source in sources):
        for fault in filter(report.dropped.get, FAULTS):
            message = f"{report.files[0]}: left out {report.dropped[fault]:,} of its rows, {fault}."
            warnings.warn(message, stacklevel=3)
    return History(as_visits(respell(visits.sort(START, END, maintain_order=True))))
