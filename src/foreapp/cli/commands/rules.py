from typing import TYPE_CHECKING

import click

from foreapp.cli.completion import stored_names
from foreapp.cli.options import days_options, examples, json_option, top_option
from foreapp.cli.output import plain, print_json, print_table
from foreapp.history.clock import Days, to_datetime
from foreapp.history.words import count, duration, percent

if TYPE_CHECKING:
    from foreapp.act.rules import Overview

close_option = click.option(
    "--close", is_flag=True, help="The rule to close it when idle, not to launch it ahead."
)


@click.group(
    invoke_without_command=True,
    epilog=examples(
        "foreapp rules",
        "foreapp rules allow gimp",
        "foreapp rules allow --close slack",
        "foreapp rules log --days 7",
    ),
)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Show what foreapp may open or close, and the rules it suggests."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"as_json": as_json}}
        return
    from foreapp.act.rules import overview
    from foreapp.store import open_store

    with open_store() as store:
        result = overview(store)
    (print_json if as_json else _print_overview)(result)


@command.command(epilog=examples("foreapp rules allow gimp", "foreapp rules allow --close slack"))
@click.argument("app", shell_complete=stored_names("apps"))
@close_option
def allow(app: str, close: bool) -> None:
    """Let foreapp launch an app ahead, or ask it to close."""
    from foreapp.act import rules
    from foreapp.store import open_store

    with open_store() as store:
        app = plain(rules.allow(store, "close" if close else "launch", app))
    if close:
        click.echo(f"{app} will be asked to close when it is idle and unlikely to be needed.")
    else:
        click.echo(f"{app} will be started, minimised, when you are likely to open it.")


@command.command(epilog=examples("foreapp rules remove gimp", "foreapp rules remove --close slack"))
@click.argument("app", shell_complete=stored_names("apps"))
@close_option
def remove(app: str, close: bool) -> None:
    """Remove an app's rule."""
    from foreapp.act import rules

    app = plain(rules.remove("close" if close else "launch", app))
    click.echo(f"{app} will no longer be {'asked to close' if close else 'launched ahead'}.")


@command.command(epilog=examples("foreapp rules log", "foreapp rules log --days 1 --json"))
@days_options
@top_option(50)
@json_option
def log(days: Days, top: int, as_json: bool) -> None:
    """List what foreapp did, why, and what came of it."""
    from foreapp.act import status
    from foreapp.store import open_store

    with open_store() as store:
        actions = status.log(store, days, top)
    if as_json:
        print_json(actions)
    elif not actions:
        click.echo("No actions yet. They are taken while `foreapp start` is running.")
    else:
        print_table(
            ("When", "Action", "App", "Outcome", ">Saved", "Why"),
            (
                (
                    f"{to_datetime(action.at, action.offset):%Y-%m-%d %H:%M}",
                    *(action.kind, action.app, action.outcome or "under way"),
                    *(duration(action.saved) if action.saved else "", action.reason),
                )
                for action in actions
            ),
        )


@command.command(epilog=examples("foreapp rules uninstall"))
def uninstall() -> None:
    """Remove every launch-ahead rule, and the launcher entries that foreapp made."""
    from foreapp.act.rules import remove_launchers

    removed = remove_launchers()
    click.echo(f"Removed {count(len(removed), 'launcher entry', 'launcher entries')}.")


def _print_overview(rules: "Overview") -> None:
    if rules.dry_run:
        click.echo("Dry run: actions are logged, and not done.")
    click.echo(f"May launch ahead: {plain(', '.join(rules.launch)) or 'no app'}")
    click.echo(f"May ask to close: {plain(', '.join(rules.close)) or 'no app'}")
    click.echo(f"Pop-ups to close: {len(rules.popup)} (see `foreapp popups`)\n")
    if rules.suggested_launch:
        print_table(
            ("App", ">Wait", ">MiB", ">Launches in 30 days"),
            (
                (gain.app, duration(gain.seconds), f"{gain.mib:,.0f}", gain.launches)
                for gain in rules.suggested_launch[:10]
            ),
            "Worth launching ahead: foreapp rules allow APP",
        )
    if rules.suggested_close:
        print_table(
            ("App", ">MiB", ">Unused for", ">Needed within the hour"),
            (
                (idle.app, f"{idle.mib:,.0f}", duration(idle.unused_seconds), percent(idle.chance))
                for idle in rules.suggested_close
            ),
            "Worth closing: foreapp rules allow --close APP",
        )
    if not rules.suggested_launch and not rules.suggested_close:
        click.echo("No suggestions. They come from launches measured while `foreapp start` runs.")
