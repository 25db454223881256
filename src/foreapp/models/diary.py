"""The plain record of stays that the baselines and reference models keep."""

from abc import abstractmethod
from collections import defaultdict
from datetime import datetime

import numpy as np

from foreapp.history import Focus, Stay
from foreapp.history.clock import DAY, day_start, from_datetime
from foreapp.models.contract import Learner
from foreapp.network import Array
from foreapp.predict import Estimate
from foreapp.predict.forecast.estimate import LEVELS
from foreapp.predict.forecast.timeline import Track

MAIN_APPS = 5


class Diary(Learner):
    """A model that answers nothing: it notes each stay, and can add up any span of them."""

    def forget(self) -> None:
        self.stays: list[Stay] = []  # those that have ended
        self.stays_in: dict[str, list[Stay]] = defaultdict(list)
        self.current: Stay | None = None
        self._tracks: dict[str, Track] = defaultdict(Track)

    def begin(self, focus: Focus) -> None:
        at, offset, app, _, end_known = focus
        if stay := self.current:
            if app == stay.app:
                return
            self.end_stay(Stay(stay.start, max(at, stay.start), stay.offset, stay.app, end_known))
        self.current = None if app is None else Stay(at, at, offset, app, False)

    def end_stay(self, stay: Stay) -> None:
        self.stays.append(stay)
        self.stays_in[stay.app].append(stay)
        self._tracks[stay.app].begin(stay.start)
        self._tracks[stay.app].end(stay.end)

    def used(self, app: str, edges: Array, now: float) -> Array:
        """The seconds of `app` between each edge and the next, as known at `now`."""
        totals = self._tracks[app].seconds_until(edges)
        if self.current and self.current.app == app:
            totals += np.maximum(np.minimum(edges, now) - self.current.start, 0)
        return (totals[..., 1:] - totals[..., :-1]).round(4)

    def main_apps(self, count: int = MAIN_APPS) -> list[str]:
        """The apps used for longest."""
        totals = {app: track.seconds_until(np.inf) for app, track in self._tracks.items()}
        return sorted(filter(totals.get, totals), key=lambda app: -totals[app])[:count]


class StayModel(Diary):
    """Forecasts the stay under way from a sample of lengths, less those that it has outlasted."""

    @abstractmethod
    def likely_lengths(self, stay: Stay) -> Array: ...

    def dwell(self, now: datetime | None = None) -> Estimate:
        if not self.current:
            return Estimate.exactly(0.0)
        lasted = max(now.timestamp() - self.current.start, 0.0) if now else 0.0
        # A copy: a view that a profiler kept alive would stop the array behind it from growing.
        lengths = np.array(self.likely_lengths(self.current))
        longer = lengths[lengths >= lasted]
        return summarise(longer) if len(longer) else Estimate.exactly(lasted)


def day_bounds(now: datetime) -> tuple[float, float, float]:
    """The start of the local day, now, and the day's end."""
    at, offset = from_datetime(now)
    midnight = day_start(at, offset)
    return midnight, at, midnight + DAY


def summarise(outcomes: Array) -> Estimate:
    """The estimate that takes these outcomes as equally likely."""
    ordered = np.sort(outcomes)  # and then a look-up, which is many times quicker than np.quantile
    places = LEVELS * (len(ordered) - 1)
    median, low, high = np.interp(places, np.arange(len(ordered)), ordered).tolist()
    return Estimate(mean=float(ordered.mean()), median=median, low=low, high=high)
