"""A replay in a process of its own, where it takes another core and holds up no thread of ours.

A pool would wait for ever on a worker that was killed, and an executor's worker on its parent.
"""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from typing import Any, TypeVar, cast

from foreapp.errors import ForeappError

T = TypeVar("T")


@contextmanager
def apart(replay: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Begin it, and give what waits for its result. The process ends with the block."""
    context = get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_answer, args=(replay, theirs), daemon=True)
    with theirs:
        process.start()

    def result() -> T:
        try:
            outcome = ours.recv()
        except EOFError:
            raise ForeappError("The replay's process ended before it was done.") from None
        if isinstance(outcome, ForeappError):
            raise outcome
        return cast(T, outcome)

    try:
        yield result
    finally:
        process.terminate()
        process.join()
        ours.close()


def _answer(replay: Callable[[], object], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too
    with suppress(BrokenPipeError):
        try:
            pipe.send(replay())
        except ForeappError as refusal:
            pipe.send(refusal)
