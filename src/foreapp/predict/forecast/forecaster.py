"""One person's recent past, and the forecasts made from it."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from foreapp.history import Visit
from foreapp.history.clock import DAY, HOUR, day_start
from foreapp.history.visit import LONGEST_UNWATCHED_VISIT, Stay, stays
from foreapp.network import Array, Weights
from foreapp.predict.forecast import dwell, opening, usage
from foreapp.predict.forecast.estimate import Estimate
from foreapp.predict.forecast.situation import Activity, Apps, all_use
from foreapp.predict.forecast.timeline import Timeline

# A question that comes later than this after the last observation is about the future, and the
# app in front is not taken to stay there until then.
LONGEST_SILENCE = 4 * HOUR


class _Moment(NamedTuple):
    """What has been worked out for one time of asking, since questions come in runs."""

    time: tuple[float, int]
    anyone: Activity
    hazards: dict[str, Array]


class Forecaster:
    """Times are Unix seconds, and those observed never go back."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.fit(())

    def fit(self, visits: Iterable[Visit]) -> None:
        """Start afresh from a history. Its last visit has ended, so nobody is there afterwards."""
        self.current: str | None = None
        self._stay: Stay | None = None
        self._moment: _Moment | None = None
        self._past = dwell.PastStays()
        self._timeline = Timeline(map(self._make_last, stays(visits)))
        self._timeline.forget_the_distant_past()
        self.latest = self._stay.end if self._stay else -math.inf

    def observe(self, at: float, offset: int, app: str | None, end_known: bool = True) -> None:
        """`app` came to the front, or nobody is there. `end_known` is of the visit before."""
        stay = self._stay
        if stay and self.current is not None:
            cut = app is None and abs(at - self.latest - LONGEST_UNWATCHED_VISIT) < 1e-4
            stay = self._stay = stay._replace(end=at, end_known=end_known and not cut)
            self._timeline.end(stay.app, at)
        if app is not None and not (stay and (stay.app, stay.end) == (app, at)):
            self._make_last(Stay(at, at, offset, app, True))
            self._timeline.begin(app, at, offset)
        self.current, self.latest, self._moment = app, at, None

    def main_apps(self) -> list[str]:
        """By their use in the last four weeks of the history, most first."""
        span = np.array([self.latest - 28 * DAY, self.latest])
        use = {
            app: (np.ptp(track.seconds_until(span)), len(track.starts))
            for app, track in self._timeline.apps.items()
        }
        return sorted(use, key=use.__getitem__, reverse=True)

    def lasted(self, at: float | None = None) -> float:
        """How long the stay under way has lasted."""
        if not self._stay or self.current is None:
            return 0.0
        return max(self.latest, self.latest if at is None else at) - self._stay.start

    def dwell(self, at: float | None = None) -> Estimate:
        """The whole length of the stay under way, which is nothing while nobody is there."""
        if not self._stay or self.current is None:
            return Estimate.exactly(0.0)
        bins = dwell.chances(self.weights, *self._past.features(self._stay))
        return dwell.estimate(bins, self.lasted(at))

    def hour_usage(self, app: str, at: float, offset: int) -> Estimate:
        return self.usage(app, at, offset, at, at + HOUR)

    def day_usage(self, app: str, at: float, offset: int) -> Estimate:
        midnight = day_start(at, offset)
        return self.usage(app, at, offset, midnight, midnight + DAY)

    def usage(self, app: str, at: float, offset: int, start: float, end: float) -> Estimate:
        """The use of `app` from `start` to `end`, up to a day later, as seen at `at`.

        Whatever part of that has been observed is counted, and only the rest is forecast.
        """
        at = max(at, self.latest)
        anyone, track = self._at(at, offset).anyone, self._timeline.track(app)
        if not track.seconds_until(math.inf):  # never seen, or only in a log of launches
            return Estimate.exactly(0.0)
        activity = Apps(anyone, [track])
        split = min(max(at, start), end)
        so_far = activity.seconds(start, split).item()
        if split == end:
            return Estimate.exactly(so_far)
        return usage.estimate(self.weights, activity, split, end).plus(so_far)

    def open_probability(self, app: str, at: float, offset: int, within: float) -> float:
        return float(self.open_probabilities([app], at, offset, within)[0])

    def open_probabilities(
        self, apps: Sequence[str], at: float, offset: int, within: float
    ) -> Array:
        """For each app, the chance that a new stay in it begins in the next `within` seconds."""
        _, anyone, hazards = self._at(at, offset)
        if missing := [app for app in apps if app not in hazards]:
            if hazards:  # whoever asks about a second app will ask about the rest
                missing = sorted({*missing, *self._timeline.apps} - hazards.keys())
            activity = Apps(anyone, [self._timeline.track(app) for app in missing])
            hazards.update(zip(missing, opening.hazards(self.weights, activity)[:, 0], strict=True))
        rows = np.array([hazards[app] for app in apps]).reshape(-1, len(opening.WIDTHS))
        return opening.probability(rows, within)

    def _make_last(self, stay: Stay) -> Stay:
        """The last stay joins the past only now, since until now it could be continued."""
        if self._stay:
            self._past.add(self._stay)
        self._stay = stay
        return stay

    def _at(self, at: float, offset: int) -> _Moment:
        if not self._moment or self._moment.time != (at, offset):
            if self.current is not None:
                in_front = at - self.latest <= LONGEST_SILENCE
                cut = self.latest + LONGEST_UNWATCHED_VISIT
                self._timeline.end(self.current, max(at, self.latest) + 1 if in_front else cut)
            anyone = all_use(self._timeline, np.array([at]), np.array([offset]))
            self._moment = _Moment((at, offset), anyone, {})
        return self._moment
