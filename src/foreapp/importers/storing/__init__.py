"""Importing: read and clean everything, apply the privacy rules, then write it all at once."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from foreapp.files.opening import as_text
from foreapp.importers import finding
from foreapp.importers.formats import check_usable, read_sources
from foreapp.importers.source import Options, Report, Source
from foreapp.importers.storing import adding, placing
from foreapp.importers.storing.screening import permitted
from foreapp.progress import OnProgress
from foreapp.settings.privacy import PrivacySettings
from foreapp.store import Store, imports, names, visits


@dataclass
class Outcome:
    """What one source added to one device."""

    path: str
    format: str
    files: int
    rows: int
    dropped: Mapping[str, int]
    notes: list[str]
    id: int | None = None  # None if nothing was new
    device: str | None = None
    visits: int = 0
    seconds: float = 0
    already_stored: int = 0
    signals: int = 0


def prepare(
    paths: Sequence[Path], options: Options, privacy: PrivacySettings, on_progress: OnProgress
) -> list[Source]:
    """All that may be stored of these files and folders."""
    found = [finding.find(path) for path in paths]
    readable = list(dict.fromkeys(file for known, _ in found for file in known))
    sources = list(read_sources(readable, options, on_progress))
    check_usable(sources)
    if others := [file.name for _, unknown in found for file in unknown]:
        listed = ", ".join(others[:5]) + (" and more" if len(others) > 5 else "")
        sources[0].report.notes.append(
            f"Files that are empty or of no known kind were not read: {listed}."
        )
    # Files of one name, such as ann/log.csv and bob/log.csv, are told apart by their folders.
    given = {path for path in paths if path.is_file()}
    together = given if len({path.name for path in given}) == len(given) else set()
    for source in sources:
        source.rows = permitted(source.rows, privacy, source.report)
        if source.report.format == "table" and source.person is None:
            (file,) = source.report.files
            source.batch = "given" if file in together else str(file.absolute().parent)
    return sources


def write(
    store: Store, sources: Sequence[Source], device: str | None, on_progress: OnProgress
) -> list[Outcome]:
    """Add what is new in the sources, to the named device if there is one."""
    outcomes: list[Outcome] = []
    wholes = {} if device else placing.whole_batches(sources)
    placed: dict[str | None, str] = {}
    with store.writing():
        for _, of_one_file in groupby(sources, lambda source: source.report.files):
            people = list(of_one_file)
            barred: set[str] = set()
            for source in people:
                on_progress(len(outcomes), len(sources))
                outcome = _unwritten(source.report)
                if source.rows.height:
                    name = device and (f"{device}/{source.person}" if people[1:] else device)
                    name = name or placed.get(source.batch)
                    name = name or placing.device_name(
                        store, wholes.get(source.batch, source), barred
                    )
                    if source.batch in wholes:
                        placed[source.batch] = name
                    outcome = _write_one(store, source, name, outcome)
                    barred.add(name)
                outcomes.append(outcome)
    return outcomes


def _unwritten(report: Report) -> Outcome:
    path = as_text(os.path.commonpath([file.absolute() for file in report.files]))
    return Outcome(
        path, report.format, len(report.files), report.rows, report.dropped, report.notes
    )


def _write_one(store: Store, source: Source, name: str, outcome: Outcome) -> Outcome:
    device, number = names.numbers(store, "devices", [name])[name], imports.next_number(store)
    added = adding.add(store, device, source, number)
    if added.visits or added.signals:
        imports.add(store, number, device, outcome.format, outcome.path, source.origin)
        visits.mark_past_changed(store)
        outcome = replace(outcome, id=number)
    return replace(outcome, device=name, **added._asdict())
