"""Replays the service's own policy over a history, beside two simpler ones.

A history does not say what was running, so an app counts as running until it has been unused for
two hours. Every app takes the same memory and saves the same wait.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from foreapp.act import policy
from foreapp.act.chances import chances
from foreapp.act.gains import TRIAL_MIB, TRIAL_SECONDS
from foreapp.act.policy import Held, Option, Situation
from foreapp.evaluate.recency import MOST_COLD_APPS, Recency
from foreapp.history import Focus, Visit
from foreapp.history.apps import is_shell_surface
from foreapp.history.clock import HOUR
from foreapp.history.visit import arrival, departure
from foreapp.models.markov import Markov
from foreapp.predict import Predictor

ASLEEP_AFTER = 900.0  # in a longer gap nothing is decided, and no memory is counted
LOADING = 5.0  # seconds from a decision until the app is ready
DECIDE_EVERY = 300.0  # and after a switch, once the last decision is `SOONEST` old
SOONEST = 30.0

# The chance at which the policy makes an app ready. The service's own is among them.
SERVICE_THRESHOLD = policy.PRICE * TRIAL_MIB / TRIAL_SECONDS
THRESHOLDS = tuple(SERVICE_THRESHOLD * 2**step for step in range(4, -4, -1))
SLOTS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)  # apps that a simpler policy keeps ready


@dataclass(frozen=True)
class Point:
    ready: int  # launches that found the app ready
    missed: int
    wasted: int  # loads that were let go, or left over, unused
    gib_hours: float


@dataclass(frozen=True)
class Preloading:
    launches: int
    hours: float  # for which the machine was awake
    as_set: Point  # with the service's own threshold
    curves: dict[str, list[Point]]  # by policy, from the least memory to the most

    def missed_at(self, name: str, gib_hours: float) -> float:
        """A policy's missed launches at this much memory, between its two nearest points."""
        points = sorted(self.curves[name], key=lambda point: point.gib_hours)
        memory = [0.0, *(point.gib_hours for point in points)]
        return float(np.interp(gib_hours, memory, [self.launches, *(p.missed for p in points)]))


class _Decision(NamedTuple):
    at: float
    awake: float  # seconds of the test so far
    ready_at: float
    options: list[Option]
    rankings: dict[str, list[str]]  # of each simpler policy


class _Launch(NamedTuple):
    at: float
    awake: float
    app: str


_Chooser = Callable[[_Decision, dict[str, Held], dict[str, float]], Iterable[str]]


def replay(learned: Sequence[Visit], tested: Sequence[Visit]) -> Preloading:
    """Each policy learns from the first visits, and is then run over the others."""
    timeline = _Timeline(learned)
    events, end = list(timeline.events(tested)), timeline.awake
    ours = [_run(events, end, _foreapp(threshold)) for threshold in THRESHOLDS]
    curves = {"foreapp": ours} | {
        name: [_run(events, end, _top(name, slots)) for slots in SLOTS]
        for name in ("most frequent", "markov")
    }
    launches = sum(isinstance(event, _Launch) for event in events)
    return Preloading(launches, end / HOUR, ours[THRESHOLDS.index(SERVICE_THRESHOLD)], curves)


def _foreapp(threshold: float) -> _Chooser:
    def choose(now: _Decision, held: dict[str, Held], let_go: dict[str, float]) -> list[str]:
        hopeless = threshold / policy.KEEPING_BONUS  # left out only to save time
        options = [each for each in now.options if each.chance > hopeless or each.app in held]
        situation = Situation(now.at, math.inf, held, let_go)
        price = threshold * TRIAL_SECONDS / TRIAL_MIB
        return [option.app for option in policy.choose(options, situation, price)]

    return choose


def _top(name: str, slots: int) -> _Chooser:
    return lambda now, held, let_go: now.rankings[name][:slots]


def _run(events: Sequence[_Decision | _Launch], end: float, choose: _Chooser) -> Point:
    held: dict[str, Held] = {}
    ready_at: dict[str, float] = {}
    let_go: dict[str, float] = {}
    outcomes: Counter[str] = Counter()
    awake = app_seconds = 0.0
    for event in events:
        app_seconds += len(held) * (event.awake - awake)
        awake = event.awake
        if isinstance(event, _Launch):
            is_ready = held.pop(event.app, None) and ready_at[event.app] <= event.at
            outcomes["ready" if is_ready else "missed"] += 1
            continue
        chosen = set(choose(event, held, let_go))
        for app in held.keys() - chosen:
            del held[app]
            let_go[app] = event.at
            outcomes["wasted"] += 1
        for app in chosen - held.keys():
            held[app], ready_at[app] = Held("launch", event.at), event.ready_at
    gib_hours = (app_seconds + len(held) * (end - awake)) / HOUR * TRIAL_MIB / 1024
    return Point(outcomes["ready"], outcomes["missed"], outcomes["wasted"] + len(held), gib_hours)


class _Timeline:
    """Asks every model at the same moments, each time before it sees what happened next."""

    def __init__(self, learned: Sequence[Visit]) -> None:
        self.awake = 0.0
        self._predictor, self._markov = Predictor().fit(learned), Markov().fit(learned)
        self._recency = Recency()
        self._launches: Counter[str] = Counter()
        for visit in learned:
            self._note(visit)
        self._previous = learned[-1]
        self._now = self._decided = learned[-1].end
        self._returned = -math.inf

    def events(self, tested: Sequence[Visit]) -> Iterator[_Decision | _Launch]:
        for visit in tested:
            previous, self._previous = self._previous, visit
            gap = visit.start - previous.end
            if gap > 0:
                self._observe(departure(previous))
            if gap > ASLEEP_AFTER:  # logging in or unlocking gives the time to load
                self._now = self._returned = visit.start
                yield self._decide(visit.offset, loading=0.0)
            yield from self._pass_until(visit.start, previous.offset)
            if self._note(visit):
                yield _Launch(visit.start, self.awake, visit.app)
            self._observe(arrival(visit, previous))
            is_news = visit.app != previous.app and self._now - self._decided >= SOONEST
            if is_news or gap > ASLEEP_AFTER:
                yield self._decide(visit.offset)
            yield from self._pass_until(visit.end, visit.offset)

    def _pass_until(self, end: float, offset: int) -> Iterator[_Decision]:
        while self._now < end:
            due = self._decided + DECIDE_EVERY
            self.awake += min(due, end) - self._now
            self._now = min(due, end)
            if due < end:
                yield self._decide(offset)

    def _decide(self, offset: int, loading: float = LOADING) -> _Decision:
        now = self._decided = self._now
        cold = self._recency.cold_apps(now, MOST_COLD_APPS)
        soon = chances(self._predictor, cold, now, offset, self._returned) if cold else []
        likely = zip(cold, soon, strict=True)
        options = [
            Option(app, "launch", chance, TRIAL_SECONDS, TRIAL_MIB) for app, chance in likely
        ]
        rankings = {
            "most frequent": sorted(cold, key=self._launches.__getitem__, reverse=True),
            "markov": [each.app for each in self._markov.next_apps(len(cold), cold)],
        }
        return _Decision(now, self.awake, now + loading, options, rankings)

    def _observe(self, focus: Focus) -> None:
        for model in (self._predictor, self._markov):
            model.observe_at(*focus)

    def _note(self, visit: Visit) -> bool:
        """Whether the visit is a launch."""
        if is_shell_surface(visit.app):
            return False
        is_launch = self._recency.is_cold(visit.app, visit.start)
        self._recency.note(visit)
        self._launches[visit.app] += is_launch
        return is_launch
