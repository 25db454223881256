"""Readers for what Rico, Monkey and DroidBot write."""

import re
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from foreapp.errors import ForeappError
from foreapp.files.json_text import read_json
from foreapp.files.opening import blaming
from foreapp.traces.trace import Report, Trace, on_screen

_Share = Annotated[float, msgspec.Meta(ge=-1, le=2)]  # a swipe may leave the screen
_Pixel = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
_NUMBER = r"(-?\d{1,6}\.\d+)"
_PRESS = re.compile(
    rf":Sending (?:Touch \(ACTION_DOWN\): \d+:\({_NUMBER},{_NUMBER}\)"
    rf"|Pointer ACTION_DOWN x={_NUMBER} y={_NUMBER})"
)


class _View(msgspec.Struct):
    bounds: tuple[tuple[_Pixel, _Pixel], tuple[_Pixel, _Pixel]]


class _Event(msgspec.Struct):
    event_type: str
    x: _Pixel | None = None
    y: _Pixel | None = None
    view: _View | None = None


class _EventFile(msgspec.Struct):
    event: _Event


def read_rico(path: Path) -> Trace:
    gestures = read_json(path, dict[str, list[tuple[_Share, _Share]]])
    taps = np.array([points[0] for points in gestures.values() if points]).reshape(-1, 2)
    folder = path.absolute().parent
    app = folder.parent.name if folder.name.startswith("trace_") else ""
    return Trace(taps.clip(0, 1), str(path), source="rico", app=app)


def read_monkey(path: Path, text: str) -> Trace | None:
    """None, if the file is no Monkey log."""
    presses = [(x or old_x, y or old_y) for x, y, old_x, old_y in _PRESS.findall(text)]
    if presses:
        return Trace(on_screen(np.array(presses, float)), str(path), source="monkey")
    if ":Monkey: seed=" in text:
        raise ForeappError("this Monkey log has no touches. Run `adb shell monkey` with -v -v.")
    return None


def read_droidbot(run: Path, events: list[Path], report: Report) -> Trace:
    """The touches of one run. An event file that cannot be read is reported and left out."""
    taps = []
    for path in events:
        try:
            with blaming(path):
                event = read_json(path, _EventFile).event
        except ForeappError as error:
            report(str(error))
            continue
        if event.event_type != "touch":
            continue
        if event.x is not None and event.y is not None:
            taps.append((event.x, event.y))
        elif event.view:
            (left, top), (right, bottom) = event.view.bounds
            taps.append(((left + right) / 2, (top + bottom) / 2))
        else:
            report(f"{path}: this touch has no position.")
    return Trace(on_screen(np.array(taps, float).reshape(-1, 2)), str(run), source="droidbot")
