"""Prefetching one app now, at the user's word."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from foreapp.act import launch_lists
from foreapp.act.launch_lists import LaunchList
from foreapp.desktop import launchers, open_sensor
from foreapp.desktop.interface import NoDesktop
from foreapp.desktop.prefetch import lower_priority, read_ahead
from foreapp.errors import ForeappError
from foreapp.progress import OnProgress, unwatched


@dataclass(frozen=True)
class Warmed:
    app: str
    files: int
    mib: float
    mib_from_disk: float | None  # None where the system does not say
    seconds: float
    learned: bool  # whether the files are those of a launch, or all that is installed


def warm(typed: str, on_progress: OnProgress = unwatched) -> Warmed:
    lower_priority()
    app = launchers.app_named(typed) or typed
    known = launch_lists.load(app) or _find_now(app)
    sizes = list(known.sizes())

    def reported() -> Iterator[tuple[str, int]]:
        for done, file in enumerate(sizes):
            on_progress(done, len(sizes))
            yield file

    return Warmed(known.app, *read_ahead(reported()), learned=bool(known.learned))


def _find_now(app: str) -> LaunchList:
    with suppress(NoDesktop), closing(open_sensor()) as sensor:
        for window in sensor.windows():
            if window.app.lower() == app.lower() and window.executable:
                return launch_lists.learn(window.app, window.executable, window.pid, pauses=[0])
    if program := launchers.program_of(app):
        return launch_lists.learn(app, program, None)
    raise ForeappError(
        f"No app named {app!r} is installed or running, and its files have not been learned."
        " `foreapp stats` shows the names. Open it once while `foreapp start` is running."
    )
