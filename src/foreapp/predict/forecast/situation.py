"""How things stand with an app at a moment, in features that name no app.

Nothing here looks past its moment. So the same code describes one moment for many apps, to
forecast, and many moments of a finished history, to train. Arrays run over apps, then moments.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from foreapp.history.clock import DAY, HOUR, weekday
from foreapp.network import Array
from foreapp.predict.forecast.timeline import MEMORY_DAYS, Timeline, Track, stays_in

USUAL_DAYS = 14
_SPANS = np.array([60, 300, 900, HOUR, 3 * HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY, 28 * DAY])
_NOW_AND_SPANS = np.array([0, *_SPANS])
INSTANT = 1e-3  # spans start this much early, so that a stay which is due right now falls inside
_HOURS = HOUR * np.arange(25) - INSTANT
_FADING = 0.85 ** np.arange(USUAL_DAYS)
_AWAY_SCALES = np.array([600, 6 * HOUR, 2 * DAY])
# Where visits are cut at an hour, a longer view would teach that use stops there.
_LONGEST_STAY_SEEN = 900


class Moments:
    """Times of asking, each with its usual days: the last on which anyone was there."""

    def __init__(self, timeline: Timeline, at: Array, offset: Array) -> None:
        self.at, self.offset = at, offset
        self.today = (at + offset) // DAY
        days, offsets = np.array([(-(10**7), 0), *sorted(timeline.days.items())]).T
        chosen = (days.searchsorted(self.today)[:, None] - 1 - np.arange(USUAL_DAYS)).clip(0)
        self.days, self.exists = days[chosen], chosen > 0
        self._midnights = self.days * DAY - offsets[chosen]
        self._likeness_to_today = self._likeness(self.today[:, None])

    def on_usual_days(self, start: Array, steps: Array) -> Array:
        """For each usual day, the time when its clock read as at `start`, plus each step."""
        alike = self._midnights + ((start + self.offset) % DAY)[:, None]
        return np.minimum(alike[..., None] + steps, self.at[:, None, None])

    def likeness(self, start: Array) -> Array:
        """How much each usual day says about the day of `start`. The weights sum to 1, or to 0."""
        return self._likeness_to_today if start is self.at else self._likeness(self.day_of(start))

    def day_of(self, times: Array) -> Array:
        return ((times + self.offset) // DAY)[:, None]

    def _likeness(self, day: Array) -> Array:
        same_kind = (weekday(self.days) >= 5) == (weekday(day) >= 5)
        same_weekday = (day - self.days) % 7 == 0
        weights = self.exists * _FADING * (0.15 + 0.85 * same_kind) * (1 + same_weekday)
        return weights / (weights.sum(-1, keepdims=True) + 1e-12)

    @cached_property
    def attendance(self) -> Array:
        """The share of the last week's days on which anyone was there."""
        ago = (self.today[:, None] - self.days) * self.exists
        return ((ago <= 7) & self.exists).sum(-1) / ago.max(-1).clip(1, 7)


class Activity:
    """What some tracks did up to the moments: of late, and hour by hour on the usual days."""

    def __init__(self, moments: Moments, tracks: Sequence[Track]) -> None:
        self.moments, self.tracks = moments, tracks
        lately = moments.at[:, None] - _NOW_AND_SPANS
        seconds = self._each(Track.seconds_until, lately)
        self.recent_seconds = np.maximum(seconds[..., :1] - seconds[..., 1:], 0)
        stays = self._stays_until(lately)
        self.recent_stays = stays[..., :1] - stays[..., 1:]
        hours = moments.on_usual_days(moments.at, _HOURS)
        self.hourly_seconds = self.seconds_between(hours)
        self.busy_hours = (self.stays_between(hours) > 0) | (self.hourly_seconds > 0)
        self.last_start, end = self._each(Track.last_stay, moments.at).swapaxes(0, 1)
        self.in_front = end > moments.at
        self.unused_for = (moments.at - end).clip(0, MEMORY_DAYS * DAY)
        self.last_length = np.minimum(end, moments.at) - self.last_start

    def _each(self, look_up: Callable[[Track, Array], Array], times: Array) -> Array:
        return np.array([look_up(track, times) for track in self.tracks])

    def _stays_until(self, times: Array) -> Array:
        return stays_in(self._each(Track.edges_until, times))

    def seconds(self, start: Array, end: Array) -> Array:
        until = Track.seconds_until
        return np.maximum(self._each(until, end) - self._each(until, start), 0)

    def seconds_between(self, times: Array) -> Array:
        until = self._each(Track.seconds_until, times)
        return np.maximum(until[..., 1:] - until[..., :-1], 0)

    def stays_between(self, times: Array) -> Array:
        until = self._stays_until(times)
        return until[..., 1:] - until[..., :-1]

    @cached_property
    def features(self) -> Array:
        likeness = self.moments.likeness(self.moments.at)[..., None]
        busy = (self.busy_hours * likeness).sum(-2)
        return columns(
            np.sqrt(self.recent_seconds / _SPANS),
            np.log1p(self.recent_stays) / 4,
            np.exp(-self.unused_for[..., None] / _AWAY_SCALES),
            np.sqrt(busy[..., [-1, 0, 1]]),
            np.sqrt(busy.mean(-1)),
            np.sqrt((self.hourly_seconds * likeness).sum((-1, -2)) / DAY) * 2,
            (self.busy_hours.any(-1) * likeness[..., 0]).sum(-1),
            np.log1p(self.busy_hours.sum((-1, -2))) / 4,
            self.in_front,
            np.log1p(self.unused_for) / 10,
            np.log1p(np.minimum(self.last_length, _LONGEST_STAY_SEEN)) / 5,
        )

    def routine(self, start: Array) -> Array:
        """From 0 to 1: how far the usual days alone can be trusted for the day of `start`.

        The networks learn from people of loose habits, and would doubt a timetable. This is near
        1 only if the same hours are busy day after day, and nothing unusual is going on.
        """
        moments = self.moments
        days, likeness = moments.exists.sum(-1), moments.likeness(start)
        busy = (self.busy_hours * likeness[..., None]).sum(-2)
        # The chance that an hour which is busy on one day is busy on another.
        itself = (self.busy_hours * likeness[..., None] ** 2).sum((-1, -2))
        recurs = ((busy**2).sum(-1) - itself) / (busy.sum(-1) - itself + 1e-6)
        expected = np.where(self.in_front, np.maximum(busy[..., 0], busy[..., -1]), 1)
        came_a_week_before = (moments.day_of(start) - moments.days == 7).any(-1)
        comes = np.where((days < 5) | came_a_week_before, 1, moments.attendance**4)
        return recurs.clip(0, 1) ** 4 * expected * comes * days / (days + 1)


def all_use(timeline: Timeline, at: Array, offset: Array) -> Activity:
    return Activity(Moments(timeline, at, offset), [timeline.anyone])


class Apps(Activity):
    """Some apps' activity, beside `all_use` at the same moments."""

    def __init__(self, anyone: Activity, tracks: Sequence[Track]) -> None:
        super().__init__(anyone.moments, tracks)
        self.anyone = anyone

    @cached_property
    def situation(self) -> Array:
        """The tracks' own features, those of all use, and how the two compare."""
        moments, anyone = self.moments, self.anyone
        (every_stay,) = anyone.tracks
        switches = every_stay.stays_until(moments.at) - every_stay.stays_until(self.last_start)
        return columns(
            self.features,
            anyone.features,
            np.sqrt(self.recent_seconds / (anyone.recent_seconds + 1))[..., 2::2],
            np.log((self.recent_stays + 0.3) / (anyone.recent_stays + 10))[..., 4::2] / 6 + 1,
            np.log1p(switches) / 6,
            switches == 1,
            1 / (1 + moments.exists.sum(-1)),
            moments.attendance,
        )


def clock(local_time: Array) -> Array:
    """The time of day, as waves with no seam at midnight."""
    turn = (local_time % DAY / DAY * 2 * np.pi)[None, :, None]
    return np.cos(turn * [1, 1, 2, 2] + [0, np.pi / 2, 0, np.pi / 2]) / 2


def columns(first: Array, *others: Array) -> Array:
    """Side by side. `first` runs over apps, moments and features; the rest are spread to fit."""
    parts = [part if part.ndim == 3 else part[..., None] for part in (first, *others)]
    table = np.empty((*first.shape[:2], sum(part.shape[-1] for part in parts)), np.float32)
    filled = 0
    for part in parts:
        table[..., filled : (filled := filled + part.shape[-1])] = part
    return table
