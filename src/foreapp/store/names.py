"""Text that repeats is stored once, and referred to by number."""

from collections.abc import Iterable
from typing import Literal

from foreapp.errors import ForeappError
from foreapp.store.connection import Store

Table = Literal["apps", "titles", "labels", "devices"]


def numbers(store: Store, table: Table, names: Iterable[str | None]) -> dict[str | None, int]:
    """The number of each name, which is added if it is new. None is left out."""
    add = f"INSERT OR IGNORE INTO {table} (name) VALUES (?)"
    find = f"SELECT id FROM {table} WHERE name = ?"
    found: dict[str | None, int] = {}
    cursor = store.cursor()
    for name in sorted({name for name in names if name is not None}):  # the index's order is quick
        is_new = cursor.execute(add, (name,)).rowcount
        found[name] = (is_new and cursor.lastrowid) or cursor.execute(find, (name,)).fetchone()[0]
    return found


def known(store: Store, table: Table) -> list[str]:
    return [name for (name,) in store.execute(f"SELECT name FROM {table} ORDER BY id")]


def known_app(store: Store, typed: str) -> str:
    """The stored name of an app, which may be typed in any case and without its `.exe`."""
    apps = known(store, "apps")
    spellings = {app.casefold().removesuffix(".exe"): app for app in apps}
    wanted = typed.strip().casefold().removesuffix(".exe")
    if wanted in spellings:
        return typed if typed in apps else spellings[wanted]
    from difflib import get_close_matches

    close = " or ".join(repr(spellings[name]) for name in get_close_matches(wanted, spellings))
    hint = f"Did you mean {close}?" if close else "`foreapp stats` lists them."
    raise ForeappError(f"No app named {typed!r} is in the history. {hint}")
