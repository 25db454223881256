import click

from foreapp.cli.completion import stored_names
from foreapp.cli.device import device_option, open_device
from foreapp.cli.options import examples, json_option, top_option
from foreapp.cli.output import plain, print_json, print_table
from foreapp.history.words import percent
from foreapp.models.registry import DEFAULT, names


@click.command(
    epilog=examples(
        "foreapp predict",
        "foreapp predict --after chrome.exe --top 8",
        "foreapp predict --model markov --json",
    )
)
@top_option(5)
@click.option(
    "--after",
    metavar="APP",
    shell_complete=stored_names("apps"),
    help="Suppose that this app has just come to the front.",
)
@click.option(
    "--model", type=click.Choice(names("next")), default=DEFAULT, help=f"Default: {DEFAULT}."
)
@device_option
@json_option
def command(top: int, after: str | None, model: str, device: str | None, as_json: bool) -> None:
    """Show the apps that you are likeliest to open next, and why."""
    from foreapp.predict.stored import is_under_way, stored_ranker
    from foreapp.predict.suggest import suggestions
    from foreapp.store import visits
    from foreapp.store.names import known_app

    with open_device(device) as (store, chosen):
        last = visits.last(store, chosen)
        if model == DEFAULT:
            ranker = stored_ranker(store, chosen)
        else:
            from foreapp.models.stored import stored_model

            ranker = stored_model(model, store, chosen)
        current = last.app if is_under_way(last) else None
        if after is not None:
            current = known_app(store, after)
            ranker.observe_at(last.end, last.offset, current, None)

    apps = suggestions(ranker, top)
    if as_json:
        print_json({"model": model, "current": current, "apps": apps})
    elif not apps:
        click.echo(plain(f"No app to suggest yet: only {last.app} has been seen lately."))
    else:
        why = "Why" if any(app.reason for app in apps) else ""
        tab = "Likely tab" if any(app.tab for app in apps) else ""
        print_table(
            ["App", ">Chance", why, tab],
            [(a.app, percent(a.probability), a.reason or "", a.tab or "") for a in apps],
            f"After {current}" if current else "When you come back",
        )
