"""Decoding JSON that other programs wrote."""

import json
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from foreapp.errors import ForeappError
from foreapp.files.opening import unpacked

T = TypeVar("T")

# A title cut in the middle of an emoji leaves half of a surrogate pair, which is not text.
_SURROGATES = re.compile(rb"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)


def read_json(path: Path, shape: type[T]) -> T:
    """JSON's encodings need no guessing, which would double the time for many small files."""
    data = unpacked(path)
    return decode_json(data.decode(json.detect_encoding(data), "replace").encode(), shape)


def decode_json(data: bytes, shape: type[T]) -> T:
    data = _SURROGATES.sub(lambda found: found[1] or rb"\ufffd", data)
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise ForeappError(f"the JSON cannot be read ({error}).") from error
    except RecursionError:
        raise ForeappError("the JSON is nested too deeply.") from None
