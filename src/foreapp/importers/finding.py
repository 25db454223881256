"""Which files to read, at a path that the user gave."""

from pathlib import Path

from foreapp.errors import ForeappError

DATABASES = {".db", ".sqlite", ".sqlite3"}
SUFFIXES = {".csv", ".tsv", ".gz", ".parquet", ".xlsx", ".json", ".jsonl", ".ndjson", *DATABASES}


def find(path: Path) -> tuple[list[Path], list[Path]]:
    """The files to read at a path, and those in a folder that are empty or of no known kind."""
    if path.is_file():
        return [path], []
    if not path.is_dir():
        raise ForeappError(f"{path}: there is no such file or folder.")
    files = [
        file
        for file in sorted(path.rglob("*"))
        if not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        and not file.name.endswith(("-wal", "-shm", "-journal"))
        and file.is_file()
    ]
    known = [file for file in files if file.suffix.lower() in SUFFIXES and file.stat().st_size]
    if not known:
        raise ForeappError(
            f"{path} holds no file with data that ends in {', '.join(sorted(SUFFIXES))}."
        )
    return known, sorted(set(files) - set(known))


def histories_in(folder: Path) -> list[Path]:
    """Each file or folder in it is one person's."""
    if found := sorted(path for path in folder.iterdir() if not path.name.startswith(".")):
        return found
    raise ForeappError(f"{folder} is empty. It should hold one file or folder for each person.")
