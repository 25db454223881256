from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from foreapp.cli.completion import stored_names
from foreapp.cli.options import examples, json_option
from foreapp.cli.output import plain, print_json, print_table, progress
from foreapp.cli.reading import reading_options
from foreapp.errors import ForeappError
from foreapp.history.words import count, duration

if TYPE_CHECKING:
    from foreapp.importers.source import DateOrder
    from foreapp.importers.storing import Outcome


@click.command(
    "import",
    epilog=examples(
        "foreapp import                      # this machine's ActivityWatch data",
        "foreapp import esrv-logs/",
        "foreapp import usage.xlsx --column app=Program --timezone Europe/Paris",
        "foreapp import march.csv --device laptop",
        "foreapp import --list",
        "foreapp import --undo 2",
    ),
)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--device",
    metavar="NAME",
    shell_complete=stored_names("devices"),
    help="Add to this device. This machine is 'local'.",
)
@reading_options
@click.option("--yes", "-y", is_flag=True, help="With no PATH, import what is found unasked.")
@click.option("--list", "listing", is_flag=True, help="List the imports made.")
@click.option("--undo", type=int, metavar="ID", help="Take an import out again.")
@json_option
def command(
    paths: Sequence[Path],
    device: str | None,
    columns: dict[str, str],
    timezone: str | None,
    date_order: "DateOrder | None",
    yes: bool,
    listing: bool,
    undo: int | None,
    as_json: bool,
) -> None:
    """Add history from ActivityWatch, Intel ESRV or a table.

    A PATH is a file or a folder, and its format is recognised. Only what is new is added.
    """
    if bool(paths) + listing + (undo is not None) > 1:
        raise click.UsageError("Give only one of PATH, --list and --undo.")
    if listing:
        return list_imports(as_json)
    if undo is not None:
        return undo_import(undo, as_json)

    from foreapp.importers import storing
    from foreapp.importers.formats import make_options
    from foreapp.settings import load_settings
    from foreapp.store import devices, open_store

    options = make_options(timezone, columns, date_order, signals=True)
    paths = paths or offer_activitywatch(yes)
    with progress("Reading") as advance:
        sources = storing.prepare(paths, options, load_settings().privacy, advance)
    with open_store() as store, progress("Storing") as advance:
        outcomes = storing.write(store, sources, device, advance)
        default = next(iter(devices.with_visits(store)), None)
    return print_json(outcomes) if as_json else print_outcomes(outcomes, default)


def offer_activitywatch(yes: bool) -> list[Path]:
    from foreapp.importers.activitywatch.buckets import local_databases

    found = local_databases()
    if not found:
        raise ForeappError("No ActivityWatch data is on this machine. Give a PATH to import.")
    click.echo("Found ActivityWatch's data:" + "".join(f"\n  {path}" for path in found), err=True)
    if not yes:
        click.confirm("Import it? (--yes skips this question)", default=True, abort=True, err=True)
    return found


def print_outcomes(outcomes: "Sequence[Outcome]", default_device: str | None) -> None:
    for outcome in outcomes:
        files = f" in {outcome.files:,} files" if outcome.files > 1 else ""
        click.echo(
            plain(f"{outcome.path} ({outcome.format}): read {count(outcome.rows, 'row')}{files}.")
        )
        lines = [f"Dropped {count(n, 'row')} {reason}." for reason, n in outcome.dropped.items()]
        lines += outcome.notes
        if outcome.already_stored:
            lines.append(
                f"Already in {outcome.device!r}: {count(outcome.already_stored, 'visit')}."
            )
        signals = f" and {count(outcome.signals, 'other reading')}" if outcome.signals else ""
        lines.append(
            f"Added {count(outcome.visits, 'visit')} ({duration(outcome.seconds)}){signals}"
            f" to the device {outcome.device!r}, as import {outcome.id}."
            if outcome.id
            else "Nothing was added."
        )
        click.echo("\n".join(f"  {plain(line)}" for line in lines))
    others = [o.device for o in outcomes if o.id and o.device != default_device]
    if others:
        click.echo(
            f"\nCommands show {default_device!r} unless given, for example, --device {others[0]!r}."
        )


def list_imports(as_json: bool) -> None:
    from foreapp.store import imports, open_store

    with open_store() as store:
        made = imports.listing(store)
    if as_json:
        print_json(made)
    elif made:
        print_table(
            (">ID", "Made", "Device", ">Visits", "From", "To", "Path"),
            (
                (
                    *(one.id, f"{one.made:%Y-%m-%d %H:%M}", one.device, f"{one.visits:,}"),
                    *(one.first_day or "", one.last_day or "", one.path),
                )
                for one in made
            ),
        )
    else:
        click.echo("Nothing has been imported.")


def undo_import(number: int, as_json: bool) -> None:
    from foreapp.store import imports, open_store

    with open_store() as store, progress("Undoing"):
        undone = imports.undo(store, number)
    if as_json:
        print_json(undone)
    else:
        click.echo(f"Took {count(undone.visits, 'visit')} out of the device {undone.device!r}.")
