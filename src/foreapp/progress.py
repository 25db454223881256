"""How long work tells its caller how far it has got."""

from collections.abc import Callable

OnProgress = Callable[[float, float], None]  # done, total


def unwatched(done: float, total: float) -> None:
    """For work whose progress nobody is shown."""
