from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from foreapp.cli.device import device_option, open_device
from foreapp.cli.options import days_options, examples
from foreapp.cli.output import progress
from foreapp.cli.reading import reading_options
from foreapp.errors import ForeappError
from foreapp.history.clock import Days


@click.command(
    epilog=examples(
        "foreapp report -o report.html",
        "foreapp report --days 30 --titles -o month.html",
        "foreapp report activitywatch-export.json -o report.html",
    )
)
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="report.html",
    help="Default: report.html.",
)
@click.option("--titles", is_flag=True, help="Include tabs and sites, from window titles.")
@reading_options
@days_options
@device_option
def command(
    path: Path | None, output: Path, titles: bool, days: Days, device: str | None, **reading: Any
) -> None:
    """Write the dashboard's charts as one HTML file.

    It covers your history or, without keeping it, any PATH that `foreapp import` takes.
    """
    from foreapp import paths
    from foreapp.insight.subject import Subject
    from foreapp.settings import load_settings
    from foreapp.store import open_store
    from foreapp.web.report import report

    if output.exists() and output.suffix.lower() not in (".html", ".htm"):
        raise ForeappError(f"{output} exists and is not a web page. Choose another --output.")
    settings = load_settings()
    with ExitStack() as cleanup, progress("Writing the report") as advance:
        if path:
            from foreapp.importers import storing
            from foreapp.importers.formats import make_options

            options = make_options(**reading, signals=True)
            sources = storing.prepare([path], options, settings.privacy, advance)
            cleanup.enter_context(paths.temporary_home())
            with open_store() as store:
                storing.write(store, sources, None, advance)
        store, chosen = cleanup.enter_context(open_device(device))
        subject = Subject(store, chosen, settings=settings, show_titles=titles)
        html = report(subject, days)
    with paths.replacing(output) as file:
        file.write(html.encode())
    click.echo(f"Wrote {output}{'' if titles else ', without window titles'}.")
