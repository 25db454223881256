"""New shared weights from everyone. Workers make the examples, and this process learns them."""

from functools import partial
from os import PathLike
from pathlib import Path

from foreapp.errors import require_extra
from foreapp.fleet.people import find_people
from foreapp.fleet.running import Outcome, Run, check_output, results
from foreapp.history import History
from foreapp.models import training
from foreapp.predict.weights import write_weights
from foreapp.progress import OnProgress, unwatched


def train_fleet(
    path: str | PathLike[str],
    output: str | PathLike[str],
    *,
    run: Run | None = None,
    on_progress: OnProgress = unwatched,
) -> Outcome:
    """Write a file that `Predictor(weights=output)` loads."""
    path, output, run = Path(path), Path(output), run or Run()
    check_output(path, output)
    require_extra("fleet", "optax")
    people = find_people(path, run.reading)
    job = partial(_examples, len(people))
    with results(job, people, run, output, on_progress) as (found, outcome):
        write_weights(output, training.train([examples for _, examples in found]))
    return outcome


def _examples(people: int, history: History) -> training.Examples:
    return training.examples(history.visits, people)
