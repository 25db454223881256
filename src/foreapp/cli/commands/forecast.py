from datetime import datetime
from typing import TYPE_CHECKING

import click

from foreapp.cli.completion import stored_names
from foreapp.cli.device import device_option, open_device
from foreapp.cli.options import examples, json_option, top_option
from foreapp.cli.output import plain, print_json, print_table
from foreapp.history.words import duration, percent
from foreapp.models.registry import DEFAULT, names

if TYPE_CHECKING:
    from foreapp.predict import Estimate
    from foreapp.predict.outlook import Outlook


@click.command(
    epilog=examples(
        "foreapp forecast",
        "foreapp forecast firefox --hours 12",
        "foreapp forecast --model bilstm --json",
    )
)
@click.argument("app", required=False, shell_complete=stored_names("apps"))
@top_option(5)
@click.option(
    "--hours", type=click.IntRange(1, 24), default=6, metavar="N", help="Hours ahead. Default: 6."
)
@click.option(
    "--model",
    type=click.Choice(names("dwell", "hour", "day")),
    default=DEFAULT,
    help=f"Answers what it can, and {DEFAULT} (the default) the rest.",
)
@device_option
@json_option
def command(
    app: str | None, top: int, hours: int, model: str, device: str | None, as_json: bool
) -> None:
    """Show how long you are likely to use your main apps, or APP.

    Each forecast is a median, with a range that should hold the truth four times out of five.
    """
    from foreapp.models.registry import MODELS
    from foreapp.models.stored import stored_model
    from foreapp.predict.outlook import answered_by, outlook, vantage
    from foreapp.predict.stored import stored_predictor
    from foreapp.store import visits
    from foreapp.store.names import known_app

    now = datetime.now().astimezone()
    with open_device(device) as (store, chosen):
        last = visits.last(store, chosen)
        apps = None if app is None else [known_app(store, app)]
        predictor = stored_predictor(store, chosen)
        result = outlook(predictor, vantage(last, now), apps, top, hours)
        if model != DEFAULT:
            other = stored_model(model, store, chosen)
            result = answered_by(other, MODELS[model].questions, result)

    if as_json:
        return print_json({"model": model, **vars(result)})
    if result.now != now:
        click.echo(f"As of {result.now:%Y-%m-%d %H:%M}, where the history ends.\n")
    print_outlook(result)
    if model != DEFAULT:
        parts = {"dwell": "the stay", "hour": "the next hour", "day": "today"}
        answered = " and ".join(parts[name] for name in MODELS[model].questions if name in parts)
        click.echo(f"\n{model} forecast {answered}, and {DEFAULT} the rest.")
    return None


def print_outlook(result: "Outlook") -> None:
    if stay := result.stay:
        lasted, whole = duration(stay.lasted), _range(stay.length)
        click.echo(plain(f"In {stay.app} for {lasted}. The whole stay: {whole}.") + "\n")
    print_table(
        ("App", ">Opened in 1 h", ">Used today", "Today in all", "Tomorrow"),
        (
            (
                *(app.app, percent(app.open_probability), duration(app.used_today)),
                *(_range(app.today), _range(app.tomorrow)),
            )
            for app in result.apps
        ),
        "Likely use, with 80% ranges",
    )
    click.echo()
    print_table(
        ("Hour from", *(app.app for app in result.apps)),
        (
            (f"{hour[0].start:%H:%M}", *(_minutes(each.use) for each in hour))
            for hour in zip(*(app.hours for app in result.apps), strict=True)
        ),
        "Minutes in the hours ahead",
    )


def _range(estimate: "Estimate") -> str:
    median, low, high = map(duration, (estimate.median, estimate.low, estimate.high))
    return median if low == high else f"{median} ({low} to {high})"


def _minutes(estimate: "Estimate") -> str:
    median, low, high = (round(s / 60) for s in (estimate.median, estimate.low, estimate.high))
    return str(median) if low == high else f"{median} ({low}-{high})"
