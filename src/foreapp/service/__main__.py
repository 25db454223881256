"""What `foreapp start` runs."""

import os
import sqlite3
import sys
from importlib import import_module

from foreapp.errors import ForeappError
from foreapp.record.run import record
from foreapp.service.log import open_log


def main() -> int:
    log = open_log()
    try:
        _load_numpy_with_one_thread()
        from foreapp.service.brain import Brain

        record(log.info, Brain)
    except (ForeappError, OSError, sqlite3.DatabaseError) as error:
        log.error("%s", error)
    except Exception:
        log.exception("Recording failed.")
    else:
        log.info("Stopped.")
        return 0
    return 1


def _load_numpy_with_one_thread() -> None:
    """More would only cost memory. The apps that the service launches must not inherit this."""
    chosen = "OPENBLAS_NUM_THREADS" in os.environ
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import_module("numpy")
    if not chosen:
        del os.environ["OPENBLAS_NUM_THREADS"]


sys.exit(main())
