import click

from foreapp.cli.completion import stored_names
from foreapp.cli.options import examples, json_option
from foreapp.cli.output import plain, print_json, progress
from foreapp.history.words import count, duration


@click.command(epilog=examples("foreapp warm gimp", "foreapp warm libreoffice-writer --json"))
@click.argument("app", shell_complete=stored_names("apps"))
@json_option
def command(app: str, as_json: bool) -> None:
    """Read an app's launch files into the system's cache now."""
    from foreapp.act.warming import warm

    with progress(f"Reading {app}") as on_progress:
        result = warm(app, on_progress)
    if as_json:
        return print_json(result)
    line = f"{plain(result.app)}: {count(result.files, 'file')}, {result.mib:,.0f} MiB"
    if result.mib_from_disk is not None:
        line += f" ({result.mib_from_disk:,.0f} MiB were not cached)"
    click.echo(f"{line}, in {duration(result.seconds)}.")
    if not result.learned:
        click.echo(
            "Those are its install folders. Open it once while `foreapp start` is running, and"
            " foreapp learns which files it needs."
        )
    return None
