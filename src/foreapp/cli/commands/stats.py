from typing import TYPE_CHECKING

import click

from foreapp.cli.device import device_option, open_device
from foreapp.cli.options import days_options, examples, json_option, top_option
from foreapp.cli.output import print_json, print_table
from foreapp.history.clock import ALL_DAYS, Days
from foreapp.history.words import count, duration, percent

if TYPE_CHECKING:
    from foreapp.insight.totals import Totals


@click.command(
    epilog=examples(
        "foreapp stats",
        "foreapp stats --days 7",
        "foreapp stats --from 2026-03-01 --to 2026-03-31 --top 20 --json",
    )
)
@days_options
@top_option(10)
@device_option
@json_option
def command(days: Days, top: int, device: str | None, as_json: bool) -> None:
    """Show where the time went: totals and the top apps."""
    from foreapp.insight.subject import Subject
    from foreapp.insight.totals import totals

    with open_device(device) as (store, chosen):
        subject = Subject(store, chosen)
        result, extent = totals(subject, days, top), subject.sums(ALL_DAYS).extent()
    if as_json:
        print_json(result)
    elif result.first_day:
        print_totals(result)
    elif extent:
        click.echo(f"Nothing on these days. The history runs from {extent.first} to {extent.last}.")
    else:
        click.echo("No history yet. Run `foreapp start` to record, or `foreapp import PATH`.")


def print_totals(result: "Totals") -> None:
    click.echo(
        f"{result.first_day} to {result.last_day}: {duration(result.seconds)} in"
        f" {count(result.apps, 'app')} on {count(result.recorded_days, 'recorded day')},"
        f" with {count(result.switches, 'switch', 'switches')}."
    )
    if result.uncertain_seconds:
        click.echo(
            f"{duration(result.uncertain_seconds)} of that is uncertain: visits whose end the"
            " source did not record."
        )
    click.echo()
    print_table(
        ("By time", ">Time", ">Share", "", "By switches", ">Switches", ">Share"),
        (
            (
                *(long.app, duration(long.seconds), percent(long.seconds / (result.seconds or 1))),
                " ",
                *(
                    often.app,
                    f"{often.switches:,}",
                    percent(often.switches / (result.switches or 1)),
                ),
            )
            for long, often in zip(result.by_time, result.by_switches, strict=True)
        ),
    )
