"""The recent past, laid out so that the use in any span of time is two look-ups."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from foreapp.history.clock import DAY, local_day
from foreapp.history.visit import Stay
from foreapp.network import Array

MEMORY_DAYS = 56
MOST_STAYS, _SLACK = 28_000, 2000  # the oldest go each time that this many more have come
_LONG_AGO = -1e12


def stays_in(edges: Array) -> Array:
    """The stays begun in this many edges. It stands apart so as to run once for many tracks."""
    return (edges - 1) >> 1


class Track:
    """Stays in order, as a curve of seconds used that rises during each and is level between."""

    def __init__(self, edges: Sequence[float] | Array = ()) -> None:
        """`edges` are each stay's start and then its end."""
        # A stay of no length, long ago, gives every moment a stay before it.
        self._edges = np.concatenate([[_LONG_AGO, _LONG_AGO], edges])
        rises = np.diff(self._edges, prepend=_LONG_AGO)
        rises[::2] = 0
        self._seconds = rises.cumsum()
        self._size = len(self._edges)

    @property
    def starts(self) -> Array:
        return self._edges[2 : self._size : 2]

    def begin(self, at: float) -> None:
        if self._size == len(self._edges):
            room = np.empty(max(min(self._size, 2 * _SLACK), self._size // 32 * 2))
            self._edges, self._seconds = (np.append(a, room) for a in (self._edges, self._seconds))
        new = slice(self._size, self._size + 2)
        self._edges[new], self._seconds[new] = at, self._seconds[self._size - 1]
        self._size += 2

    def end(self, at: float) -> None:
        """Set or move the end of the last stay."""
        last = self._size - 1
        self._edges[last] = at
        self._seconds[last] = self._seconds[last - 1] + (at - self._edges[last - 1])

    def since(self, at: float) -> "Track":
        """The stays that end at or after `at`."""
        edges = self._edges[: self._size]
        return Track(edges[edges.searchsorted(at) // 2 * 2 :])

    def seconds_until(self, times: Array) -> Array:
        return np.interp(times, self._edges[: self._size], self._seconds[: self._size])

    def edges_until(self, times: Array) -> Array:
        return self._edges[: self._size].searchsorted(times, "right")

    def stays_until(self, times: Array) -> Array:
        return stays_in(self.edges_until(times))

    def last_stay(self, times: Array) -> tuple[Array, Array]:
        """The start and end of the last stay to have begun by each time."""
        first = 2 * self.stays_until(times)
        return self._edges[first], self._edges[first + 1]


class Timeline:
    """A track for each app, one for them all, and the local days on which anyone was there."""

    def __init__(self, stays: Iterable[Stay] = ()) -> None:
        edges, all_edges = defaultdict[str, Array](lambda: array("d")), array("d")
        self.days: dict[int, int] = {}  # each with its offset
        for start, end, offset, app, _ in stays:
            edges[app].extend((start, end))
            all_edges.extend((start, end))
            self.days[local_day(start, offset)] = offset
        self.apps = {app: Track(its_edges) for app, its_edges in edges.items()}
        self.anyone, self._count = Track(all_edges), len(all_edges) // 2

    def track(self, app: str) -> Track:
        return self.apps.get(app) or Track()

    def begin(self, app: str, at: float, offset: int) -> None:
        day = local_day(at, offset)
        is_new_day, self.days[day] = day not in self.days, offset
        self.apps[app] = self.track(app)
        self.apps[app].begin(at)
        self.anyone.begin(at)
        self._count += 1
        if is_new_day or not self._count % _SLACK:
            self.forget_the_distant_past()

    def end(self, app: str, at: float) -> None:
        """Set or move the end of the last stay, which is in `app`."""
        self.apps[app].end(at)
        self.anyone.end(at)

    def forget_the_distant_past(self) -> None:
        today = max(self.days, default=0)
        crowded_out = self.anyone.starts[: -MOST_STAYS - self._count % _SLACK]
        limit = max([(today - MEMORY_DAYS) * DAY, *crowded_out[-1:]])
        self.anyone = self.anyone.since(limit)
        for app in list(self.apps):  # one at a time, so that no two copies of it all are held
            self.apps[app] = self.apps[app].since(limit)
        self.apps = {app: track for app, track in self.apps.items() if len(track.starts)}
        first_day = min(limit // DAY, today)
        self.days = {day: offset for day, offset in self.days.items() if day >= first_day}
