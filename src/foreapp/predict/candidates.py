"""An answer to "which app comes next?"."""

from collections.abc import Iterable
from typing import NamedTuple


class Candidate(NamedTuple):
    app: str
    probability: float


def ranked(
    chances: dict[str, float], k: int, among: Iterable[str] | None = None
) -> list[Candidate]:
    """The `k` likeliest apps. Ties keep their order, and `among` rescales nothing."""
    wanted = chances if among is None else set(among)
    apps = sorted(filter(wanted.__contains__, chances), key=chances.__getitem__, reverse=True)
    return [Candidate(app, chances[app]) for app in apps[:k]]
