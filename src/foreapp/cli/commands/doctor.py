import click

from foreapp.cli.options import examples, json_option
from foreapp.cli.output import print_json, print_table
from foreapp.errors import ForeappError


@click.command(epilog=examples("foreapp doctor", "foreapp doctor --repair"))
@click.option("--repair", is_flag=True, help="Set a damaged history aside and recover what it can.")
@json_option
def command(repair: bool, as_json: bool) -> None:
    """Say what works here, what does not, and what to do. Exits with 1 if something is broken."""
    from foreapp.doctor import all_checks
    from foreapp.record import remote
    from foreapp.store import recovery

    if repair:
        if remote.status().running:
            raise ForeappError("foreapp is running. Run `foreapp stop` first.")
        click.echo(recovery.repair_if_damaged() or "There is nothing to repair.", err=True)
    checks = all_checks()
    if as_json:
        print_json(checks)
    else:
        rows = (
            ("ok" if check.ok else "FAIL", check.name, f"{check.detail} {check.advice}".strip())
            for check in checks
        )
        print_table(("", "Check", "Finding"), rows)
    if not all(check.ok for check in checks):
        raise SystemExit(1)
