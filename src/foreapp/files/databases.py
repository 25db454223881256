"""Reading another program's SQLite file, which may be in use, without touching it."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from foreapp.errors import ForeappError

MAGIC = b"SQLite format 3\0"
MOST_GIB = 8
_ATTEMPTS = 10

T = TypeVar("T")


def read(path: Path, reader: Callable[[sqlite3.Connection], T]) -> T:
    """What `reader` makes of the file, as it stood at one moment."""
    path = path.resolve()
    if path.stat().st_size > MOST_GIB * 2**30:
        raise ForeappError(f"the database is over the limit of {MOST_GIB} GiB.")
    for _ in range(_ATTEMPTS):
        before = path.stat().st_mtime_ns
        try:
            result = _read_once(path, reader)
        except sqlite3.DatabaseError:
            if path.stat().st_mtime_ns == before:
                raise
        else:
            if path.stat().st_mtime_ns == before:  # a journal may grow, but not be merged
                return result
    raise ForeappError("the file kept changing while it was read. Stop its program and try again.")


def tables(database: sqlite3.Connection) -> set[str]:
    """Views are left out, since one can run for ever."""
    rows = database.execute("SELECT lower(name) FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in rows}


def _read_once(path: Path, reader: Callable[[sqlite3.Connection], T]) -> T:
    journals = [file for end in ("-wal", "-journal") if (file := Path(f"{path}{end}")).exists()]
    if not journals:
        return _read_at(f"{path.as_uri()}?immutable=1", reader)
    # Even a read-only connection writes beside a file that has a journal.
    with TemporaryDirectory() as folder:
        for file in (path, *journals):
            with suppress(FileNotFoundError):  # a journal goes when its writer has done
                shutil.copyfile(file, Path(folder, file.name))
        return _read_at(Path(folder, path.name).as_uri(), reader)


def _read_at(address: str, reader: Callable[[sqlite3.Connection], T]) -> T:
    with closing(sqlite3.connect(address, uri=True)) as database:
        database.text_factory = lambda text: text.decode(errors="replace")
        return reader(database)
