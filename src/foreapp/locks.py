"""Locks between processes, which the system releases however their holder ends."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from foreapp.errors import ForeappError


class Taken(ForeappError):
    """Another process holds the lock."""


@contextmanager
def exclusive(path: Path, patience: float = 60, refusal: str = "") -> Iterator[None]:
    """Hold the lock that `path` names, or raise `Taken` after `patience` seconds.

    It is SQLite's lock on an empty file: that works on every system, and is loaded already. A
    locking library would add a fifth to the recorder's memory.
    """
    with closing(sqlite3.connect(path, timeout=patience, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Taken(refusal or f"Another foreapp process holds {path}.") from None
        yield
