"""The format version. Folder N of `migrations/` holds the scripts that lead to version N."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from foreapp.errors import ForeappError
from foreapp.locks import exclusive

MIGRATIONS = Path(__file__).with_name("migrations")
APPLICATION_ID = int.from_bytes(b"fore")


def upgrade(store: sqlite3.Connection, path: Path) -> None:
    steps = sorted(MIGRATIONS.iterdir())
    if _version(store, path, len(steps)) == len(steps):
        return
    # Not the store's own lock: a change of journal mode fails at once where a write would wait.
    with exclusive(path.with_suffix(".upgrade.lock")):
        version = _version(store, path, len(steps))
        if 0 < version < len(steps):
            _back_up(store, path.with_name(f"{path.name}.v{version}.backup"))
        store.execute("PRAGMA journal_mode = WAL")
        with store:
            store.executescript(
                f"BEGIN IMMEDIATE; {''.join(_scripts(steps[version:]))}"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(steps)};"
            )


def backups(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.name}.v*.backup"))


def _version(store: sqlite3.Connection, path: Path, newest: int) -> int:
    version, application, tables = store.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise ForeappError(f"{path} is another program's database. Move it, or set FOREAPP_HOME.")
    if version > newest:
        raise ForeappError(
            f"{path} was written by a newer foreapp (format {version}; this one reads up to"
            f" {newest}). It was left untouched. Upgrade foreapp to open it."
        )
    return int(version)


def _scripts(steps: list[Path]) -> Iterator[str]:
    for step in steps:
        for script in sorted(step.glob("*.sql")):
            yield script.read_text(encoding="utf-8")


def _back_up(store: sqlite3.Connection, backup: Path) -> None:
    backup.touch(mode=0o600)
    with closing(sqlite3.connect(backup)) as copy:
        store.backup(copy)
