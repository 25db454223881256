from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from foreapp.cli.completion import stored_names
from foreapp.cli.options import days_options, examples, json_option
from foreapp.cli.output import plain, print_json, print_table, progress
from foreapp.history.clock import ALL_DAYS, Days
from foreapp.history.words import count, duration

if TYPE_CHECKING:
    from foreapp.record.forget import Preview

_NOTHING = "Nothing matches. `foreapp stats` lists the apps by name."


@click.command(
    epilog=examples(
        "foreapp forget --app signal",
        'foreapp forget --title "my bank"',
        "foreapp forget --from yesterday --to yesterday",
        "foreapp forget --all --yes",
    )
)
@click.option(
    "--app",
    metavar="NAME",
    shell_complete=stored_names("apps"),
    help="This app, in any letter case. * stands for any text.",
)
@click.option("--title", metavar="PATTERN", help="Visits whose title contains this. * as above.")
@days_options
@click.option(
    "--device",
    metavar="NAME",
    shell_complete=stored_names("devices"),
    help="Only this device's history. Default: every one's.",
)
@click.option("--all", "everything", is_flag=True, help="The whole history.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@json_option
def command(
    app: str | None,
    title: str | None,
    days: Days,
    device: str | None,
    everything: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Delete history for good. It first shows what would go, and asks.

    Conditions narrow one another. With --json and without --yes, it only shows.
    """
    from foreapp.record.forget import Selection, forget, preview

    if any(text is not None and not text.strip() for text in (app, title)):
        raise click.UsageError("--app and --title need some text.")
    if everything == bool(app or title or device or days != ALL_DAYS):
        raise click.UsageError("Say what to forget: either --all, or an app, title, day or device.")
    selection = Selection(app, title, days, device)
    if as_json:
        return print_json(asdict((forget if yes else preview)(selection)) | {"deleted": yes})
    if not yes and (chosen := preview(selection)):
        _show(chosen)
        click.confirm("Delete this for good?", abort=True)
    elif not yes:
        return click.echo(_NOTHING)
    with progress("Forgetting"):
        gone = forget(selection)
    if not gone:
        return click.echo(_NOTHING)
    if yes:
        _show(gone)
    return click.echo("Forgotten.")


def _show(chosen: "Preview") -> None:
    if chosen.apps:
        rows = ((app.app, f"{app.visits:,}", duration(app.seconds)) for app in chosen.apps)
        print_table(("App", ">Visits", ">Time"), rows)
    if chosen.titles:
        click.echo("\nTitles such as:\n" + "\n".join(f"  {plain(t)}" for t in chosen.titles))
    click.echo(
        f"\nIn all, {count(chosen.visits, 'visit')} ({duration(chosen.seconds)}) and"
        f" {count(chosen.other_rows, 'other row')}. What `foreapp train` learned and the lists of"
        " files to prefetch go too."
    )
    for copy in chosen.copies:
        click.echo(f"So does this old copy of the history, whole: {copy}")
