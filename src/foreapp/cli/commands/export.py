import sys
from pathlib import Path

import click

from foreapp.cli.device import device_option, open_device
from foreapp.cli.options import days_options, examples
from foreapp.cli.output import plain, progress
from foreapp.errors import ForeappError
from foreapp.history.clock import Days
from foreapp.history.signals import SIGNALS

_FORMATS = {".csv": "csv", ".jsonl": "jsonl", ".parquet": "parquet", ".json": "activitywatch"}


@click.command(
    epilog=examples(
        "foreapp export > history.csv",
        "foreapp export --days 30 --output month.parquet",
        "foreapp export --format activitywatch --output buckets.json",
        "foreapp export --signal pointer --format jsonl",
    )
)
@click.option(
    "--format",
    type=click.Choice(list(_FORMATS.values()), case_sensitive=False),
    help="Default: by the ending of --output, else csv.",
)
@click.option(
    "--signal",
    type=click.Choice(["visits", *SIGNALS], case_sensitive=False),
    default="visits",
    help="What to export (visits).",
)
@click.option(
    "--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."
)
@days_options
@device_option
def command(
    format: str | None, signal: str, output: Path | None, days: Days, device: str | None
) -> None:
    """Print the history as CSV (start,end,app,title), or in another format."""
    from foreapp.exporters import export
    from foreapp.paths import replacing

    format = format or _FORMATS.get(output.suffix.lower() if output else "", "csv")
    with open_device(device) as (store, chosen):
        pieces = export(store, chosen, days, format, signal)
        if output:
            with progress("Exporting"), replacing(output) as file:
                file.writelines(pieces)
        elif not sys.stdout.isatty():
            sys.stdout.buffer.writelines(pieces)
            sys.stdout.buffer.flush()
        elif format == "parquet":
            raise ForeappError("Parquet is not text. Give --output FILE.")
        else:
            for piece in pieces:
                click.echo("\n".join(map(plain, piece.decode().split("\n"))), nl=False)
