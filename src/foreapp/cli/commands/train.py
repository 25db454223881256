from pathlib import Path

import click

from foreapp.cli.device import device_option, open_device
from foreapp.cli.options import examples, json_option
from foreapp.cli.output import plain, print_json, print_table, progress
from foreapp.errors import require_extra
from foreapp.models.registry import DEFAULT, MODELS

_TRAINABLE = [DEFAULT, *(name for name, entry in MODELS.items() if entry.learns_weights)]


@click.command(
    epilog=examples(
        "foreapp train",
        "foreapp train --model hmm",
        "foreapp train --histories histories/ --output weights.npz",
    )
)
@click.option(
    "--model", type=click.Choice(_TRAINABLE), default=DEFAULT, help=f"Default: {DEFAULT}."
)
@click.option("--reset", is_flag=True, help="Go back to the shipped weights.")
@click.option(
    "--histories",
    "folder",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Train afresh on other people's histories, one file or folder each.",
)
@click.option(
    "--share",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="SHARE",
    help="With --histories: use only this much of each history, from its start.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="With --histories: the new file.",
)
@click.option("--ship", is_flag=True, help="With --histories: replace the package's own weights.")
@device_option
@json_option
def command(
    model: str,
    reset: bool,
    folder: Path | None,
    share: float | None,
    output: Path | None,
    ship: bool,
    device: str | None,
    as_json: bool,
) -> None:
    """Fine-tune the predictions on your own history.

    The result is used from then on, but only where it beats the shipped weights on your most
    recent weeks.
    """
    if folder:
        if bool(output) == ship or reset or device or model != DEFAULT:
            raise click.UsageError(
                "--histories needs either --output or --ship, and no --model, --reset or --device."
            )
        _rebuild(folder, share or 1, output, as_json)
    elif share or output or ship:
        raise click.UsageError("--share, --output and --ship need --histories.")
    elif reset:
        if model != DEFAULT:
            raise click.UsageError(f"{model} has no shipped weights to go back to.")
        _reset(device, as_json)
    elif model == DEFAULT:
        _personalise(device, as_json)
    else:
        _train_reference(model, device, as_json)


def _personalise(device: str | None, as_json: bool) -> None:
    from foreapp.models.training.personal import personalise_stored

    require_extra("train", "optax")
    with open_device(device) as (store, chosen), progress("Fine-tuning") as advance:
        result = personalise_stored(store, chosen, advance)
    if as_json:
        return print_json(result)
    rows: list[tuple[str, ...]] = []
    for verdict in result.verdicts:
        losses = verdict.shipped_loss, verdict.personal_loss
        outcome = "personal" if verdict.kept else "shipped"
        if None in losses:
            rows.append((verdict.part, "", "", "shipped (too little history to judge)"))
        else:
            rows.append((verdict.part, *(f"{loss:.4f}" for loss in losses), outcome))
    title = f"Loss on your latest {result.judged_on:,} visits (lower is better)"
    return print_table(["Part", ">Shipped", ">Personal", "Now in use"], rows, title)


def _reset(device: str | None, as_json: bool) -> None:
    from foreapp.models.training.personal import use_weights

    with open_device(device) as (store, chosen):
        use_weights(store, chosen, None)
    _report(as_json, {"path": None}, "The shipped weights are in use.")


def _train_reference(model: str, device: str | None, as_json: bool) -> None:
    from foreapp.models.stored import train_stored

    with open_device(device) as (store, chosen), progress(f"Training {model}") as advance:
        result = train_stored(model, store, chosen, advance)
    summary = (
        f"Trained {model} on {result.examples:,} examples for {result.epochs} epochs, to a"
        f" loss of {result.validation_loss:.4g}. Select it with --model {model}."
    )
    _report(as_json, result, summary)


def _rebuild(folder: Path, share: float, output: Path | None, as_json: bool) -> None:
    from foreapp.importers import read_history
    from foreapp.importers.finding import histories_in
    from foreapp.models import training
    from foreapp.predict.weights import SHIPPED, ship_weights, write_weights

    require_extra("train", "optax")
    if output and not output.parent.is_dir():
        raise click.UsageError(f"There is no folder {output.parent} to write {output.name} in.")
    sources, people = histories_in(folder), []
    with progress("Reading histories") as advance:
        for source in sources:
            visits = read_history(source).visits
            people.append(training.examples(visits[: int(share * len(visits))], len(sources)))
            advance(len(people), len(sources))
    with progress("Training") as advance:
        weights = training.train(people, advance)
    if output:
        write_weights(output, weights)
    else:
        ship_weights(weights)
    written = [output] if output else list(SHIPPED.values())
    summary = f"Trained on {len(people):,} histories. Wrote {' and '.join(map(str, written))}."
    _report(as_json, {"histories": len(people), "paths": written}, summary)


def _report(as_json: bool, result: object, summary: str) -> None:
    if as_json:
        print_json(result)
    else:
        click.echo(plain(summary))
