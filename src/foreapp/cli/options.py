"""Options that several commands share, so that each is spelled one way."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import wraps
from typing import Any

import click

from foreapp.history.clock import ALL_DAYS, Days

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def top_option(default: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    kind, text = click.IntRange(1, 1_000_000), f"How many to list. Default: {default}."
    return click.option("-n", "--top", type=kind, default=default, metavar="N", help=text)


def examples(*lines: str) -> str:
    """An epilog for `--help`, which click leaves unwrapped."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


def _day(text: str) -> date:
    days_ago = {"today": 0, "yesterday": 1}.get(text.lower())
    if days_ago is not None:
        return datetime.now().astimezone().date() - timedelta(days=days_ago)
    try:
        return min(max(date.fromisoformat(text), ALL_DAYS.first), ALL_DAYS.last)
    except ValueError:
        raise ValueError(f"{text!r} is not a day. Use YYYY-MM-DD, today or yesterday.") from None


def days_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add `--from`, `--to` and `--days`, which reach the command as one `days: Days`."""

    @click.option("--from", "first", type=_day, metavar="DAY", help="First day, as YYYY-MM-DD.")
    @click.option("--to", "last", type=_day, metavar="DAY", help="Last day, included.")
    @click.option(
        "--days", "count", type=click.IntRange(1, 20_000), metavar="N", help="Last N days."
    )
    @wraps(function)
    def with_days(first: date | None, last: date | None, count: int | None, **rest: Any) -> None:
        if count and first:
            raise click.UsageError("Give --from or --days, not both.")
        days = Days(first or ALL_DAYS.first, last or ALL_DAYS.last)
        if count:
            days = Days.ending(last or _day("today"), count)
        if days.first > days.last:
            raise click.UsageError(f"--from {days.first} is after --to {days.last}.")
        function(days=days, **rest)

    return with_days
