"""Rules of thumb. A model that cannot beat them has learned nothing."""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Self

import numpy as np

from foreapp.history import Focus, Stay, Visit
from foreapp.history.clock import DAY, HOUR, from_datetime, local_day, local_hour
from foreapp.models.contract import Learner
from foreapp.models.diary import Diary, StayModel, day_bounds, summarise
from foreapp.network import Array
from foreapp.predict import Candidate, Estimate
from foreapp.predict.candidates import ranked

USUAL_DAYS = 14
_EARLIER_DAYS = DAY * np.arange(1, USUAL_DAYS + 1)[:, None]


class MostRecent(Learner):
    """Alt-Tab's order. An app's chance is how often the person went back that far."""

    def forget(self) -> None:
        self._current: str | None = None
        self._order: list[str] = []
        self._jumps: Counter[int] = Counter()
        self._switches = 0

    def begin(self, focus: Focus) -> None:
        self._current = app = focus.app
        if app is None or self._order[:1] == [app]:
            return
        self._switches += 1
        if app in self._order:
            self._jumps[self._order.index(app)] += 1
            self._order.remove(app)
        self._order.insert(0, app)

    def next_apps(self, k: int = 5, among: Iterable[str] | None = None) -> list[Candidate]:
        others = [app for app in self._order if app != self._current]
        # The counts in falling order, so that chance never contradicts recency.
        jumps = sorted(self._jumps.values(), reverse=True) + [0] * len(others)
        chances = {app: n / self._switches for app, n in zip(others, jumps, strict=False)}
        return ranked(chances, k, among)


class MostFrequent(Learner):
    """The apps visited most often."""

    def forget(self) -> None:
        self._current: str | None = None
        self._visits: Counter[str] = Counter()

    def begin(self, focus: Focus) -> None:
        self._current = focus.app
        if focus.app is not None:
            self._visits[focus.app] += 1

    def next_apps(self, k: int = 5, among: Iterable[str] | None = None) -> list[Candidate]:
        return _by_share(self._visits, self._current, k, among)


class AppRate(Learner):
    """The share of the last two weeks' hours in which the app was opened."""

    def forget(self) -> None:
        self._hours: dict[str, list[int]] = defaultdict(list)

    def begin(self, focus: Focus) -> None:
        app, hour = focus.app, local_hour(focus.at, focus.offset)
        if app is not None and self._hours[app][-1:] < [hour]:
            self._hours[app].append(hour)

    def open_probability(self, app: str, now: datetime, within: timedelta) -> float:
        hour, hours, span = local_hour(*from_datetime(now)), self._hours[app], 24 * USUAL_DAYS
        rate = (bisect_left(hours, hour) - bisect_left(hours, hour - span) + 0.5) / (span + 1)
        return float(1 - (1 - rate) ** (within.total_seconds() / HOUR))


class AppMedian(StayModel):
    """The app's earlier stays, or every app's where it has none."""

    def forget(self) -> None:
        super().forget()
        self._lengths: dict[str | None, array[float]] = defaultdict(lambda: array("d"))

    def end_stay(self, stay: Stay) -> None:
        # A cut stay counts too: all that a median needs of it is that it was long.
        for key in (stay.app, None):
            self._lengths[key].append(stay.end - stay.start)

    def likely_lengths(self, stay: Stay) -> Array:
        return self._lengths[stay.app] or self._lengths[None]


class Zero(Diary):
    """No use at all, which is right for most hours."""

    def hour_usage(self, app: str, now: datetime) -> Estimate:
        return Estimate.exactly(0.0)


class LastHour(Diary):
    """As much as in the hour just gone."""

    def hour_usage(self, app: str, now: datetime) -> Estimate:
        at = now.timestamp()
        return Estimate.exactly(self.used(app, np.array([at - HOUR, at]), at).item())


class Usual(Diary):
    """The same hour of the last two weeks' days. For a day: so far, plus the usual rest."""

    def hour_usage(self, app: str, now: datetime) -> Estimate:
        at = now.timestamp()
        return summarise(self.used(app, np.array([at, at + HOUR]) - _EARLIER_DAYS, at)[:, 0])

    def day_usage(self, app: str, now: datetime) -> Estimate:
        midnight, at, end = day_bounds(now)
        rests = self.used(app, np.array([at, end]) - _EARLIER_DAYS, at)[:, 0]
        return summarise(self.used(app, np.array([midnight, at]), at) + rests)


class Constant(StayModel):
    """One list of apps, one stay length and one day's total, whatever is asked.

    It shows how much of a measure is earned by doing nothing.
    """

    def forget(self) -> None:
        super().forget()
        self._switches: Counter[str] = Counter()
        self._stay = self._day = 0.0

    def fit(self, history: Iterable[Visit]) -> Self:
        super().fit(history)
        self._switches.update(stay.app for stay in self.stays)
        if apps := self.main_apps():
            self._stay = float(np.median([stay.end - stay.start for stay in self.stays]))
            days = {local_day(stay.start, stay.offset): stay.offset for stay in self.stays}
            edges = np.array([day * DAY - offset for day, offset in days.items()])[:, None]
            totals = [self.used(app, edges + np.array([0, DAY]), 0) for app in apps]
            self._day = float(np.median(totals))
        return self

    def next_apps(self, k: int = 5, among: Iterable[str] | None = None) -> list[Candidate]:
        return _by_share(self._switches, self.current and self.current.app, k, among)

    def likely_lengths(self, stay: Stay) -> Array:
        return [self._stay]

    def day_usage(self, app: str, now: datetime) -> Estimate:
        return Estimate.exactly(self._day)


def _by_share(
    counts: Counter[str], current: str | None, k: int, among: Iterable[str] | None
) -> list[Candidate]:
    others = {app: count for app, count in counts.items() if app != current}
    total = sum(others.values())
    return ranked({app: count / total for app, count in others.items()}, k, among)
