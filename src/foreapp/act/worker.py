"""A thread for slow jobs, so that none holds up the recorder."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    """Not an executor, whose thread would hold up the exit until a long read was done."""

    def __init__(self, prepare: Callable[[], None] = lambda: None) -> None:
        self._jobs: SimpleQueue[tuple[int, Callable[[], Any], Callable[[Any], None]] | None]
        self._results: SimpleQueue[tuple[int, Callable[[Any], None], Any]]
        self._jobs, self._results, self._era = SimpleQueue(), SimpleQueue(), 0
        threading.Thread(target=self._run, args=(prepare,), daemon=True).start()

    def submit(self, job: Callable[[], T], then: Callable[[T], None] = lambda _: None) -> None:
        self._jobs.put((self._era, job, then))

    def deliver(self) -> None:
        """Hand each finished job's result to its `then`, on the calling thread."""
        with suppress(Empty):
            while True:
                era, then, result = self._results.get_nowait()
                if era == self._era:
                    then(result)

    def drop_pending(self) -> None:
        self._era += 1

    def close(self) -> None:
        self.drop_pending()
        self._jobs.put(None)

    def _run(self, prepare: Callable[[], None]) -> None:
        prepare()
        for era, job, then in iter(self._jobs.get, None):
            try:
                if era == self._era:
                    self._results.put((era, then, job()))
            except Exception:
                logging.getLogger(__name__).exception("A background job failed.")
