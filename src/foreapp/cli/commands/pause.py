import click

from foreapp.cli.commands.status import describe
from foreapp.cli.options import examples
from foreapp.history.clock import DAY
from foreapp.history.words import read_duration

_LONGEST = 3650 * DAY


def _seconds(text: str) -> float:
    seconds = read_duration(text)
    if not seconds or seconds > _LONGEST:
        raise ValueError(f"{text!r} is not a length of time. Use, for example, 90s, 15m or 1h30m.")
    return seconds


@click.command(epilog=examples("foreapp pause 15m", "foreapp pause 1h30m", "foreapp pause"))
@click.argument("duration", type=_seconds, required=False)
def command(duration: float | None) -> None:
    """Record nothing for DURATION, or until `foreapp resume`. A pause outlasts a restart."""
    from foreapp.record import remote

    remote.pause(duration)
    click.echo(describe(remote.status()))
