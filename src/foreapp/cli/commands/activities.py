import click

from foreapp.cli.device import device_option, open_device
from foreapp.cli.options import examples, json_option
from foreapp.cli.output import print_json, print_table
from foreapp.history.words import percent


@click.command(epilog=examples("foreapp activities", "foreapp activities --count 10 --json"))
@click.option("--count", type=click.IntRange(1, 50), default=6, metavar="N", help="At most N (6).")
@device_option
@json_option
def command(count: int, device: str | None, as_json: bool) -> None:
    """Show the groups of apps that you use together."""
    from foreapp.models.hmm.activities import MOST_VISITS, activities
    from foreapp.store import visits

    with open_device(device) as (store, chosen):
        recent = visits.latest(store, chosen, MOST_VISITS)
    found = activities(recent, count)
    if as_json:
        return print_json(found)
    rows = [
        (
            percent(activity.share),
            f"{activity.hours.index(max(activity.hours)):02}:00",
            ", ".join(f"{app} {percent(share)}" for app, share in activity.apps.items()),
        )
        for activity in found
    ]
    return print_table((">Switches", "Busiest at", "Apps"), rows)
