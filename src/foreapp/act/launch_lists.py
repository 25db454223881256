"""Each app's launch files: learning them, and keeping them on disk."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import msgspec

from foreapp import paths
from foreapp.desktop.machine import MIB
from foreapp.desktop.prefetch import LaunchFiles, files_in_use, launch_files
from foreapp.history.clock import DAY

FRESH_FOR = 30 * DAY  # libraries and plug-ins change while the program does not.
PAUSES = (0.0, 0.3, 0.7, 2.0)  # before each look at an app that is starting


class LaunchList(msgspec.Struct):
    """One that cannot be read, as from another release, is learned again."""

    app: str
    stamp: str
    learned: float
    mib: float
    files: list[bytes]  # a file's name need not be text
    folders: list[bytes]

    def sizes(self) -> Iterator[tuple[str, int]]:
        return LaunchFiles(
            [*map(os.fsdecode, self.files)], [*map(os.fsdecode, self.folders)]
        ).sizes()

    def describes(self, executable: str) -> bool:
        return self.stamp == _stamp(executable) and time.time() - self.learned < FRESH_FOR


def learn(
    app: str, executable: str, pid: int | None, pauses: Sequence[float] = PAUSES
) -> LaunchList:
    """Watch a running app. With no process to watch, take all that is installed."""
    in_use: set[str] = set()
    for pause in pauses if pid else ():
        time.sleep(pause)
        in_use |= files_in_use(pid or 0)
    found = launch_files(app, executable, in_use)
    mib = sum(size for _, size in found.sizes()) / MIB
    files, folders = ([*map(os.fsencode, names)] for names in found)
    return LaunchList(app, _stamp(executable), time.time() if in_use else 0, mib, files, folders)


def save(learned: LaunchList) -> None:
    with paths.replacing(_file(learned.app)) as file:
        file.write(msgspec.msgpack.encode(learned))


def load(app: str) -> LaunchList | None:
    return _read(_file(app))


def sizes_in_mib() -> dict[str, float]:
    lists = map(_read, paths.learned_dir().glob("*.launch-files"))
    return {learned.app: learned.mib for learned in lists if learned}


def _read(path: Path) -> LaunchList | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(path.read_bytes(), type=LaunchList)
    return None


def _file(app: str) -> Path:
    return paths.learned_dir() / f"{quote(app.lower(), safe='')[:200]}.launch-files"


def _stamp(executable: str) -> str:
    """Changes with each update."""
    with suppress(OSError):
        status = Path(executable).stat()
        return f"{executable!a} {status.st_size} {status.st_mtime_ns}"
    return ""
