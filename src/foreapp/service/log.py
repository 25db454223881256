"""The service's log, which is capped in size and names no app or title."""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from foreapp import paths

LARGEST = 256 * 1024  # bytes, in each of two files


class _Discreet(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:
        """Where it happened, without its message, which might quote a title or a path."""
        kind, _, trace = exc_info
        frames = reversed(traceback.extract_tb(trace))
        places = ", from ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
        return f"\tA bug in foreapp: {kind.__name__} at {places}."


def log_file() -> Path:
    return paths.data_dir() / "service.log"


def open_log() -> logging.Logger:
    log = logging.getLogger("foreapp")
    handler = RotatingFileHandler(log_file(), maxBytes=LARGEST, backupCount=1, encoding="utf-8")
    handler.setFormatter(_Discreet("%(asctime)s\t%(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    return log


def last_words() -> str:
    lines = log_file().read_text("utf-8", "replace").splitlines() if log_file().exists() else []
    return lines[-1].partition("\t")[2] if lines else ""
