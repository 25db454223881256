"""Find the traces in files and folders. A bad file is reported, and the rest go on."""

import os
import warnings
from fnmatch import fnmatch
from pathlib import Path

from foreapp.errors import ForeappError
from foreapp.files.opening import blaming, contents
from foreapp.traces.formats import read_droidbot, read_monkey, read_rico
from foreapp.traces.tables import read_tap_table
from foreapp.traces.trace import Report, Trace

# What Rico and DroidBot keep beside their traces.
_OTHER_OUTPUT = {"screenshots", "view_hierarchies", "states", "views", "stylesheets", "temp"}


def read_traces(path: str | os.PathLike[str], report: Report = warnings.warn) -> list[Trace]:
    """Every trace in a file, or in a folder and those below it. It is an error to find none."""
    path = Path(path)
    traces = _read_folder(path, report) if path.is_dir() else _read_file(path, report)
    if not traces:
        raise ForeappError(
            f"{path}: no traces found. foreapp reads Rico's gestures.json, Monkey logs, DroidBot"
            " output folders, and tables with the columns trace, x and y."
        )
    return traces


def _read_folder(top: Path, report: Report) -> list[Trace]:
    traces = []
    for parent, folders, names in os.walk(top):
        folder = Path(parent)
        folders[:] = sorted(set(folders) - _OTHER_OUTPUT)
        if "events" in folders and (events := _events(folder / "events")):
            traces.append(read_droidbot(folder, events, report))
            folders.remove("events")
            continue  # the other files here are DroidBot's logs
        if any(fnmatch(name, "event_*.json") for name in names):
            traces.append(read_droidbot(folder, _events(folder), report))
            continue
        for name in sorted(names):
            try:
                traces += _read_file(folder / name, report)
            except ForeappError as error:
                report(str(error))
    return traces


def _events(folder: Path) -> list[Path]:
    """By time, or by number: event_9 comes before event_10."""
    return sorted(folder.glob("event_*.json"), key=lambda path: (len(path.name), path.name))


def _read_file(path: Path, report: Report) -> list[Trace]:
    with blaming(path):
        if path.name.startswith("._"):
            raise ForeappError("this is macOS's record of another file, not a trace.")
        if path.exists() and not path.is_file():
            raise ForeappError("this is not a regular file.")
        if path.suffix.lower() == ".json":
            return [read_rico(path)]
        data = contents(path)
        if log := read_monkey(path, data.decode(errors="replace")):
            return [log]
        return read_tap_table(path, data, report)
