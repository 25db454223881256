"""How commands print. Results go to standard output, and progress to standard error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from foreapp.progress import OnProgress, unwatched

# Any web page can set a window title, so none may carry a terminal's escape codes.
_CONTROL_CODES = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


def plain(text: object) -> str:
    return str(text).translate(_CONTROL_CODES)


def print_json(result: Any) -> None:
    """Dataclasses and structs become objects, and dates ISO 8601. A named tuple becomes a list."""
    import msgspec

    click.echo(msgspec.json.format(msgspec.json.encode(result, enc_hook=str)))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """A column whose name starts with `>` is aligned right."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="dim")
    for name in columns:
        table.add_column(
            name.lstrip(">"), justify="right" if name.startswith(">") else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 1000  # a pipe has no edge to wrap at
    if title:
        console.print(Text(plain(title), style="bold"))
    with console.capture() as drawn:
        console.print(table)
    click.echo("\n".join(map(str.rstrip, drawn.get().splitlines())))


@contextmanager
def progress(label: str) -> Iterator[OnProgress]:
    """A bar on a terminal, and nothing in a pipe. Call what it yields with (done, total)."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(plain(label)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
