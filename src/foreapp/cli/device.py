"""Whose history a command is about."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from foreapp.cli.completion import stored_names

if TYPE_CHECKING:
    from foreapp.store import Store

device_option = click.option(
    "--device",
    metavar="NAME",
    shell_complete=stored_names("devices"),
    help="Whose history. Default: this machine's, else the latest.",
)


@contextmanager
def open_device(name: str | None) -> Iterator[tuple["Store", int]]:
    """The store, and the device's number. If it was not named, the command ends by naming it."""
    from foreapp.store import devices, open_store

    with open_store() as store:
        if not name and len(known := list(devices.with_visits(store))) > 1:
            click.get_current_context().call_on_close(lambda: _mention(*known))
        yield store, devices.choose(store, name)


def _mention(shown: str, *others: str) -> None:
    listed = ", ".join(map(repr, others[:10])) + (" and more" if others[10:] else "")
    click.echo(f"\nThis was the device {shown!r}. For --device, there is also {listed}.", err=True)
