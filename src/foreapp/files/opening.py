"""A file's contents, whatever its packing and encoding."""

import gzip
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import chardet

from foreapp.errors import ForeappError

MIB = 2**20
MOST_BYTES = 1024 * MIB
MOST_EXPANSION = 200  # of a packed file, once it passes the size below
ALWAYS_UNPACKED = 32 * MIB
PARQUET, WORKBOOK, _GZIP = b"PAR1", b"PK\x03\x04", b"\x1f\x8b"  # how these files begin
# What spreadsheets and editors save. Rarer encodings only add ways to guess wrong.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1252", "cp1250", "cp1251", "cp932", "cp949", "gb18030", "big5"]


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Name the file in any failure to read it."""
    try:
        yield
    except ForeappError as error:
        raise ForeappError(f"{path}: {error}") from error
    except (sqlite3.Error, gzip.BadGzipFile, zlib.error, EOFError, UnicodeDecodeError) as error:
        raise ForeappError(f"{path}: the file is damaged or cut short ({error}).") from error
    except OSError as error:
        raise ForeappError(f"{path}: {error.strerror or error}.") from error


def contents(path: Path) -> bytes:
    """A Parquet file or a workbook as it is, and anything else as UTF-8. It may be gzipped."""
    data = unpacked(path)
    if data.startswith((PARQUET, WORKBOOK)):
        return data
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(guess["encoding"] or "utf-8", errors="replace").encode()


def unpacked(path: Path) -> bytes:
    size = path.stat().st_size
    if size > MOST_BYTES:
        raise ForeappError(f"the file is over the limit of {MOST_BYTES // MIB:,} MiB. Split it.")
    data = path.read_bytes()
    if data.startswith(_GZIP):
        with gzip.open(BytesIO(data)) as packed:
            data = packed.read(_unpacked_limit(size) + 1)
        check_unpacked(size, len(data))
    if not data or data.isspace():
        raise ForeappError("the file is empty.")
    return data


def check_unpacked(packed: int, whole: int) -> None:
    if whole > (limit := _unpacked_limit(packed)):
        raise ForeappError(
            f"the file unpacks to over {limit // MIB:,} MiB, the limit for one of its size."
            " If you trust it, unpack it or save it as CSV first."
        )


def _unpacked_limit(packed: int) -> int:
    return min(max(packed * MOST_EXPANSION, ALWAYS_UNPACKED), MOST_BYTES)


def as_text(path: str | Path) -> str:
    """A file's name may hold bytes that are not text, and so cannot be stored."""
    return os.fsencode(path).decode(errors="replace")


def starts_with(path: Path, magic: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(magic)) == magic
