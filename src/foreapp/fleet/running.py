"""Run one job for each person. Results go to disk as they come, so that a run can resume."""

import hashlib
import os
import pickle
import shutil
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

from foreapp import paths
from foreapp.errors import ForeappError, require_extra
from foreapp.fleet.cluster import connect
from foreapp.fleet.people import Person, Reading
from foreapp.history import History
from foreapp.locks import exclusive
from foreapp.progress import OnProgress

Job = Callable[[History], Any]  # a module's function, or a partial of one, so that it can be sent
_QUEUED = 3  # people for each worker thread: enough to keep it busy


@dataclass(frozen=True)
class Run:
    """Where and how to run."""

    scheduler: str | None = None  # a Dask address; by default, a cluster on this machine
    workers: int | None = None  # of that local cluster; by default, one for each core
    reading: Reading = field(default_factory=dict)


@dataclass
class Outcome:
    people: int = 0  # who were done, in this run or in the one that it resumed
    resumed: int = 0
    failures: dict[str, str] = field(default_factory=dict)  # why, by person
    notes: list[str] = field(default_factory=list)  # on rows that were left out


def check_output(source: Path, output: Path) -> None:
    """Refuse now what would otherwise go wrong after hours of work."""
    require_extra("fleet", "distributed")
    if output.resolve().is_relative_to(source.resolve()):
        raise ForeappError(f"{output} is among the histories. Choose an --output elsewhere.")
    if output.is_dir() or not os.access(output.parent, os.W_OK):
        raise ForeappError(f"A file cannot be written at {output}. Choose another --output.")


@contextmanager
def results(
    job: Job, people: Sequence[Person], run: Run, output: Path, on_progress: OnProgress
) -> Iterator[tuple[Iterator[tuple[str, Any]], Outcome]]:
    """Each person's name and result, in order. They are kept until the block has ended well."""
    with _checkpoints(output) as folder:
        recipe = pickle.dumps((version("foreapp"), job, run.reading))
        files = {p: folder / _digest(recipe + repr(p.name).encode() + p.stamp()) for p in people}
        pending = [person for person in people if not files[person].exists()]
        outcome = Outcome(resumed=len(people) - len(pending))
        for done, (person, result) in enumerate(_spread(job, pending, run), outcome.resumed + 1):
            if isinstance(result, BaseException):
                outcome.failures[person.name] = _explain(result)
            else:
                with paths.replacing(files[person]) as file:
                    file.write(result)
            on_progress(done, len(people))
        outcome.people = len(people) - len(outcome.failures)
        outcome.failures = dict(sorted(outcome.failures.items()))
        if not outcome.people:
            name, cause = next(iter(outcome.failures.items()))
            raise ForeappError(f"No history could be used. The first, {name}: {cause}")
        yield _load(files, outcome), outcome


@contextmanager
def _checkpoints(output: Path) -> Iterator[Path]:
    """In foreapp's private folder, since they name apps, and are unpickled."""
    folder = paths.learned_dir() / f"fleet-{_digest(bytes(output.resolve()))}"
    with exclusive(folder.with_suffix(".lock"), 0, f"Another run is making {output}."):
        folder.mkdir(exist_ok=True)
        yield folder
        shutil.rmtree(folder)


def _spread(
    job: Job, people: Sequence[Person], run: Run
) -> Iterator[tuple[Person, bytes | BaseException]]:
    """Each person's result, as it comes. Few are under way at once, so memory stays flat."""
    from dask.system import CPU_COUNT
    from distributed import as_completed

    if not people:
        return
    with connect(run.scheduler, min(run.workers or CPU_COUNT, len(people))) as client:
        waiting, ending = iter(people), as_completed(loop=client.loop)
        under_way: dict[Any, Person] = {}

        def top_up() -> None:
            room = _QUEUED * max(sum(client.nthreads().values()), 1) - len(under_way)
            for person in islice(waiting, max(room, 0)):
                future = client.submit(_Task(job, person, run.reading), pure=False)
                under_way[future] = person
                ending.add(future)

        top_up()
        for future in ending:
            yield under_way.pop(future), future.exception() or future.result()
            top_up()


@dataclass(frozen=True)
class _Task:
    """An object, because Dask would search a function's arguments for other tasks."""

    job: Job
    person: Person
    reading: Reading

    def __call__(self) -> bytes:
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as notes:
            history = self.person.history(self.reading)
        return pickle.dumps((self.job(history), [str(note.message) for note in notes]))


def _load(files: Mapping[Person, Path], outcome: Outcome) -> Iterator[tuple[str, Any]]:
    for person, file in files.items():
        if person.name not in outcome.failures:
            result, notes = pickle.loads(file.read_bytes())
            outcome.notes += notes
            yield person.name, result


def _explain(error: BaseException) -> str:
    from distributed import KilledWorker

    if isinstance(error, KilledWorker):
        return "Every worker that took this history died, most likely for want of memory."
    return str(error) if isinstance(error, ForeappError) else f"{type(error).__name__}: {error}"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
