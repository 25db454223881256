"""Who is in a fleet, in a form that is cheap to send to a worker."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from foreapp.errors import ForeappError
from foreapp.history import History, Visit
from foreapp.importers import read_history, read_people
from foreapp.importers.finding import histories_in

Reading = Mapping[str, Any]  # options of `read_history`


class Person(NamedTuple):
    name: str
    source: Path | bytes  # their own file or folder, or their packed visits from a shared table

    def history(self, reading: Reading) -> History:
        if isinstance(self.source, Path):
            return read_history(self.source, **reading)
        return History(msgspec.msgpack.decode(self.source, type=list[Visit]))

    def stamp(self) -> bytes:
        """Changes whenever their data does."""
        if isinstance(self.source, bytes):
            return self.source
        files = filter(Path.is_file, [self.source, *sorted(self.source.rglob("*"))])
        return repr(
            [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        ).encode()


def find_people(path: Path, reading: Reading) -> list[Person]:
    """From a folder with a file or folder for each, or from one table, alone in a folder or not."""
    sources = histories_in(path.absolute()) if path.is_dir() else [path]
    if len(sources) == 1 and not sources[0].is_dir():
        people = [
            Person(name, msgspec.msgpack.encode(history.visits))
            for name, history in read_people(sources[0], **reading)
        ]
        if not people:
            raise ForeappError(f"{sources[0]} holds nobody's history.")
        return people
    stems = [source.name if source.is_dir() else _stem(source) for source in sources]
    uses = Counter(stems)
    return [
        Person(stem if uses[stem] == 1 else source.name, source)
        for stem, source in zip(stems, sources, strict=True)
    ]


def _stem(file: Path) -> str:
    return Path(file.name.removesuffix(".gz")).stem
