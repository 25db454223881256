"""Rows in JSON."""

from itertools import chain
from typing import Any

import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.json_text import decode_json
from foreapp.files.tables.grid import check_size, of_rows


def read_records(text: bytes) -> pl.DataFrame:
    """A JSON array of objects, or one object a line."""
    if not text.lstrip().startswith(b"["):
        check_size(text.count(b"\n"), 1)
        lines = [line for line in text.splitlines() if line.strip()]
        if lines[0].strip() == b"{":
            raise ForeappError("this JSON is neither ActivityWatch's export nor a list of rows.")
        text = b"[%b]" % b",".join(lines)
    records = decode_json(text, list[dict[str, Any]])
    for record in records:
        if isinstance(record.get("data"), dict):  # as in a list of ActivityWatch's events
            record.update(record.pop("data"))
    names = list(dict.fromkeys(chain.from_iterable(records)))
    check_size(len(records), len(names))
    rows = ([_cell(record.get(name)) for name in names] for record in records)
    return of_rows(chain([names], rows), len(names))


def _cell(value: object) -> str | None:
    return None if value in (None, "") or isinstance(value, dict | list) else str(value)
