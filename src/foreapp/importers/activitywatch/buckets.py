"""ActivityWatch's buckets of events, from its JSON export or either server's database."""

import sqlite3
from pathlib import Path

import msgspec
import platformdirs

from foreapp.files.json_text import decode_json

WINDOW, AWAY, TAB = "currentwindow", "afkstatus", "web.tab.current"


class Data(msgspec.Struct, gc=False):
    app: object = None
    title: object = None
    status: object = None
    url: object = None
    incognito: object = None
    end_known: object = True  # foreapp's own export sets it


class Event(msgspec.Struct, gc=False):
    timestamp: str | float | None = None
    duration: float | None = None
    data: Data | None = None


class Bucket(msgspec.Struct):
    type: str
    events: list[Event] = []
    hostname: str | None = None


class _Export(msgspec.Struct):
    buckets: dict[str, Bucket]


# By the tables that mark a server: its buckets, and one bucket's events.
_QUERIES = {
    frozenset({"bucketmodel", "eventmodel"}): (
        "SELECT key, id, type, hostname FROM bucketmodel",
        "SELECT timestamp, duration, CAST(datastr AS BLOB) FROM eventmodel WHERE bucket_id = ?"
        " ORDER BY id",
    ),
    frozenset({"buckets", "events"}): (
        "SELECT id, name, type, hostname FROM buckets",
        "SELECT starttime / 1000, (endtime - starttime) / 1e9, CAST(data AS BLOB) FROM events"
        " WHERE bucketrow = ? ORDER BY id",
    ),
}


def is_server_database(tables: set[str]) -> bool:
    return any(marks <= tables for marks in _QUERIES)


def from_database(database: sqlite3.Connection, tables: set[str]) -> dict[str, Bucket]:
    buckets, events = next(queries for marks, queries in _QUERIES.items() if marks <= tables)
    return {
        str(name): Bucket(
            kind,
            [_event(*row) for row in database.execute(events, (key,))],
            hostname and str(hostname),
        )
        for key, name, kind, hostname in database.execute(buckets).fetchall()
        if kind in (WINDOW, AWAY, TAB)
    }


def _event(timestamp: str | float, duration: object, data: bytes | None) -> Event:
    seconds = duration if isinstance(duration, int | float) else None
    return Event(timestamp, seconds, decode_json(data or b"{}", Data))


def from_export(data: bytes) -> dict[str, Bucket]:
    return decode_json(data, _Export).buckets


def local_databases() -> list[Path]:
    """Where the two servers keep this machine's data."""
    folder = platformdirs.user_data_path("activitywatch", appauthor=False)
    names = ("aw-server-rust/sqlite.db", "aw-server/peewee-sqlite.v2.db")
    # On Windows, the Python server names the folder twice.
    places = (base / name for name in names for base in (folder, folder / "activitywatch"))
    return [place for place in places if place.is_file()]
