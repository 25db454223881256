"""Which apps are cold: unused for so long that a switch to one counts as a launch."""

from collections.abc import Iterable
from itertools import islice
from math import inf

from foreapp.history import Visit
from foreapp.history.clock import HOUR

COLD_AFTER = 2 * HOUR
MOST_COLD_APPS = 200  # that are asked about at once, which bounds the cost


class Recency:
    def __init__(self, visits: Iterable[Visit] = ()) -> None:
        self._last_used: dict[str, float] = {}  # the most recent last
        for visit in visits:
            self.note(visit)

    def __contains__(self, app: str) -> bool:
        return app in self._last_used

    def note(self, visit: Visit) -> None:
        self._last_used.pop(visit.app, None)
        self._last_used[visit.app] = visit.end

    def is_cold(self, app: str, at: float) -> bool:
        """An app never seen is cold too."""
        return self._last_used.get(app, -inf) <= at - COLD_AFTER

    def cold_apps(self, at: float, most: int | None = None) -> list[str]:
        """The most recently used first."""
        cold = (app for app in reversed(self._last_used) if self.is_cold(app, at))
        return list(islice(cold, most))
