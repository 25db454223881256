import os
from functools import partial
from pathlib import Path
from typing import Any

import click

from foreapp.cli.device import device_option, open_device
from foreapp.cli.options import examples, json_option
from foreapp.cli.output import print_json, progress
from foreapp.cli.reading import reading_options
from foreapp.cli.scoring import added_models_option, models_to_score
from foreapp.models.registry import MODELS


@click.command(
    epilog=examples(
        "foreapp evaluate",
        "foreapp evaluate person.csv --json",
        "foreapp evaluate --model lstm --model bilstm",
        "foreapp evaluate --all",
    )
)
@click.argument("path", type=click.Path(exists=True, path_type=Path), required=False)
@added_models_option
@click.option("--all", "every", is_flag=True, help="Score every model. Needs the train extra.")
@reading_options
@device_option
@json_option
def command(
    path: Path | None,
    added: tuple[str, ...],
    every: bool,
    device: str | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Score the models against simple baselines.

    Each learns from the first four fifths of your history, or of the one at PATH, and is tested on
    the rest in time order. Nothing is saved.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # more would only contend for the cores
    from foreapp import read_history
    from foreapp.cli.scorecard import print_scorecard
    from foreapp.evaluate import evaluate, preload
    from foreapp.evaluate.apart import apart
    from foreapp.evaluate.exam import MOST_VISITS, split
    from foreapp.store import visits

    if path:
        history = read_history(path, person=device, **reading).visits
    else:
        with open_device(device) as (store, chosen):
            history = visits.latest(store, chosen, MOST_VISITS)
    parts = split(history)
    names = models_to_score(MODELS if every else added)
    # Replaying the launch policy takes as long as all the rest.
    with apart(partial(preload.replay, *parts)) as replayed, progress("Replaying") as on_progress:
        result = evaluate(history, names, on_progress=on_progress)
        preloading = replayed()
    if as_json:
        print_json(vars(result) | {"preloading": preloading})
    else:
        print_scorecard(result, preloading)
