"""CSV and its kin, with any usual separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.tables.grid import check_size, of_rows, schema, trimmed

_BINARY = re.compile(rb"[\x01-\x08\x0e-\x1a]")


def read_delimited(text: bytes) -> pl.DataFrame:
    if len(_BINARY.findall(text, 0, 4096)) > min(len(text), 4096) // 50:
        raise ForeappError("this is no table that foreapp reads. Save it as CSV, xlsx or Parquet.")
    if b"\0" in text:  # a power cut leaves a run of them, perhaps in the middle of a line
        text = re.sub(rb"\0{16,}", b"\n", text).replace(b"\0", b"")
    old_ends = text.count(b"\r") - text.count(b"\r\n") if b"\r" in text else 0
    lines = text.count(b"\n") + old_ends + (not text.endswith(b"\n"))
    separator, width = _dialect(text[:65_536].decode(errors="replace"))
    check_size(lines, width)
    # polars is far the faster, and is right wherever it finds one row on each line.
    if not (old_ends or (b'"' in text and f'{separator} "'.encode() in text)):
        with suppress(pl.exceptions.PolarsError):
            grid = pl.read_csv(text, has_header=False, separator=separator, schema=schema(width))
            if grid.height == lines:
                return trimmed(grid)
    return trimmed(_from_rows(_lenient_rows(text.decode(), separator), width, separator))


def _dialect(head: str) -> tuple[str, int]:
    """The separator that gives the most rows of one width, and the width of the table's top row."""

    def fit(separator: str) -> tuple[int, int]:
        widths = [len(row) for row in islice(_lenient_rows(head, separator), 200) if len(row) > 1]
        rows, usual = max(((n, width) for width, n in Counter(widths).items()), default=(0, 1))
        return rows, next((width for width in widths if width >= usual), 1)

    separator = max("\t;,|", key=lambda candidate: fit(candidate)[0])
    return separator, fit(separator)[1]


def _lenient_rows(text: str, separator: str) -> Iterator[list[str]]:
    """A line whose quotes do not pair up is taken as it stands, so that it swallows no other."""
    lines, done = io.StringIO(text, newline="").readlines(), 0
    spaced = f'{separator} "' in text
    while done < len(lines):
        first, rest = done, (lines[index] for index in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=spaced, strict=True)
        try:
            for row in reader:
                yield row
                done = first + reader.line_num
        except csv.Error:
            yield lines[done].rstrip("\r\n").split(separator)
            done += 1


def _from_rows(rows: Iterator[list[str]], width: int, separator: str) -> pl.DataFrame:
    def fitted(row: list[str]) -> list[str]:
        if len(row) > width:  # an unquoted separator, most likely in a title
            return [*row[: width - 1], separator.join(row[width - 1 :]).rstrip(separator)]
        return row + [""] * (width - len(row))

    return of_rows(map(fitted, rows), width)
