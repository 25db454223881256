"""The questions that a history poses, with their true answers, in the order that they arise."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice, pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from foreapp.errors import ForeappError
from foreapp.evaluate.recency import MOST_COLD_APPS, Recency
from foreapp.history import Focus, Stay, Visit, continues, stays
from foreapp.history.clock import DAY, HOUR, local_day, local_hour, to_datetime
from foreapp.history.visit import arrival, departure
from foreapp.history.words import count
from foreapp.models.diary import Diary, day_bounds

Topic = Literal["next", "launch", "open", "dwell", "hour", "day"]

FEWEST_VISITS = 100
LEARNED_SHARE = 0.8
DEPTH = 15  # of a ranking
DAY_QUESTION_HOURS = (0, 6, 12, 18)

# These bound the cost on a history of any size.
MOST_VISITS = 25_000
MOST_TESTED_DAYS = 60  # with a visit
HOURLY_QUESTIONS_FOR = 90 * DAY


class Ask(NamedTuple):
    topic: Topic
    at: float
    offset: int
    app: str  # that is asked about, or is in front. One `open` asks about many.
    arguments: tuple[Any, ...]
    truth: Any


class Exam:
    """A history cut in two: models learn from the earlier part, and are tested on the rest."""

    def __init__(self, visits: Sequence[Visit], most_visits: int = MOST_VISITS) -> None:
        self.learned, self.tested = split(visits, most_visits)
        visits = [*self.learned, *self.tested]
        past = Diary().fit(self.learned)
        lengths = [stay.end - stay.start for stay in past.stays]
        self.stay_range = max(lengths) - min(lengths)
        self._main_apps = past.main_apps()  # none in a log of launches, whose visits have no length
        self._whole = Diary().fit(visits)
        self._cut_short = [visit for visit in visits if not visit.end_known]
        self._opened = {(visit.app, local_hour(visit.start, visit.offset)) for visit in self.tested}
        self._recency = Recency(self.learned)
        self.steps = list(self._steps())

    def _steps(self) -> Iterator[Focus | Ask]:
        before, after = [self.learned[-1], *self.tested[:-1]], [*self.tested[1:], None]
        tested_stays = islice(stays(self.tested), int(continues(before[0], self.tested[0])), None)
        for previous, visit, following in zip(before, self.tested, after, strict=True):
            yield arrival(visit, previous)
            self._recency.note(visit)
            if not continues(previous, visit):
                yield from self._as_a_stay_begins(next(tested_stays))
            if following and following.app != visit.app:
                yield from self._at_a_switch(visit, following.app)
            yield from self._on_the_hours(visit.start, visit.end, visit.offset)
            if following and following.start > visit.end:
                yield departure(visit)
                yield from self._on_the_hours(visit.end, following.start, visit.offset)

    def _as_a_stay_begins(self, stay: Stay) -> Iterator[Ask]:
        if self._main_apps and stay.end_known and self._is_known(stay.start, stay.end):
            yield Ask("dwell", stay.start, stay.offset, stay.app, (), stay.end - stay.start)

    def _at_a_switch(self, visit: Visit, answer: str) -> Iterator[Ask]:
        here = visit.start, visit.offset, visit.app
        yield Ask("next", *here, (DEPTH,), answer)
        if answer in self._recency and self._recency.is_cold(answer, visit.start):
            yield Ask("launch", *here, (DEPTH, self._recency.cold_apps(visit.start)), answer)

    def _on_the_hours(self, after: float, until: float, offset: int) -> Iterator[Ask]:
        """The questions of each whole hour in a span, if the history outlasts that hour."""
        last = min(until, self.tested[-1].end - HOUR, self.tested[0].start + HOURLY_QUESTIONS_FOR)
        hours = range(local_hour(after, offset) + 1, local_hour(last, offset) + 1)
        for hour in hours if self._main_apps else ():
            at = hour * HOUR - offset
            now = to_datetime(at, offset)
            if cold := self._recency.cold_apps(at, MOST_COLD_APPS):
                opened = [(app, hour) in self._opened for app in cold]
                yield Ask("open", at, offset, "", (cold, now, timedelta(hours=1)), opened)
            midnight, _, days_end = day_bounds(now)
            if self._is_known(at, at + HOUR):
                yield from self._usage("hour", at, offset, at, at + HOUR)
            if now.hour in DAY_QUESTION_HOURS and days_end <= self.tested[-1].end:
                yield from self._usage("day", at, offset, midnight, days_end)

    def _usage(self, topic: Topic, at: float, offset: int, *span: float) -> Iterator[Ask]:
        for app in self._main_apps:
            truth = self._whole.used(app, np.array(span), at).item()
            yield Ask(topic, at, offset, app, (app, to_datetime(at, offset)), truth)

    def _is_known(self, start: float, end: float) -> bool:
        """Whether a span is clear of the visits whose true end was not recorded."""
        started = bisect_left(self._cut_short, end, key=lambda visit: visit.start)
        return not started or self._cut_short[started - 1].end <= start


def split(
    visits: Sequence[Visit], most_visits: int = MOST_VISITS
) -> tuple[Sequence[Visit], Sequence[Visit]]:
    """Cut four fifths of the way in, or later if that leaves too many days to test."""
    visits = visits[-most_visits:]
    if len(visits) < FEWEST_VISITS:
        raise ForeappError(
            f"Too little history to evaluate: {count(len(visits), 'visit')}, and at least"
            f" {FEWEST_VISITS} are needed. That is a few hours at the computer."
        )
    cut = int(LEARNED_SHARE * len(visits))
    days = (local_day(visit.start, visit.offset) for visit in visits[cut - 1 :])
    firsts = [cut + i for i, (before, day) in enumerate(pairwise(days)) if day != before]
    if len(firsts) >= MOST_TESTED_DAYS:
        cut = firsts[-MOST_TESTED_DAYS]
    return visits[:cut], visits[cut:]
