"""What one history has to teach the forecasts. It needs only NumPy."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from foreapp.history import Visit
from foreapp.history.clock import DAY, HOUR
from foreapp.history.visit import stays
from foreapp.network import Array
from foreapp.network.training import Examples
from foreapp.predict.forecast import dwell, opening, usage
from foreapp.predict.forecast.situation import Apps, all_use
from foreapp.predict.forecast.timeline import Timeline, Track

_ROWS_A_STAY = 8  # the room that a stay's example takes


def questions_of(visits: Sequence[Visit], rows: int, first: int = 0) -> dict[str, Examples]:
    """By question, up to about that many examples.

    Visits before `first` are only background. Questions with no examples are left out.
    """
    if len(visits) <= first:
        return {}
    questions = _Questions(visits, first, rows)
    batches = {"open": questions.openings()}
    if any(visit.end > visit.start for visit in visits):  # some logs give launches only
        batches |= {
            "dwell": questions.stays(),
            "hour": questions.next_hours(),
            "later": questions.later_hours(),
            "day": questions.days(),
        }
    found = {name: joined(list(batch)) for name, batch in batches.items()}
    return {name: rows for name, rows in found.items() if rows and len(rows[0])}


def joined(batches: Sequence[Examples]) -> Examples:
    return tuple(np.concatenate(column) for column in zip(*batches, strict=True))


class _Questions:
    """Questions put at random moments of a history, with the answers that it went on to give."""

    def __init__(self, visits: Sequence[Visit], first: int, rows: int) -> None:
        self._stays = list(stays(visits))
        self._timeline = Timeline(self._stays)
        self._offsets = np.array([self._stays[0].offset, *(stay.offset for stay in self._stays)])
        self._cut = Track([edge for visit in visits if not visit.end_known for edge in visit[:2]])
        self._start, self._end = visits[first].start, visits[-1].end
        self._rows, self._rng = rows, np.random.default_rng(0)

    def stays(self) -> Iterator[Examples]:
        asked = [stay.start >= self._start for stay in self._stays]
        share = self._rows / _ROWS_A_STAY / max(sum(asked), 1)
        past = dwell.PastStays()
        for stay, is_asked in zip(self._stays, asked, strict=True):
            if is_asked and self._rng.random() < share:
                own, likeness, outcomes = past.features(stay)
                row = own, likeness.astype(np.float16), outcomes, np.array(dwell.outcome(stay))
                yield tuple(column[None] for column in row)
            past.add(stay)

    def openings(self) -> Iterator[Examples]:
        """Every app seen so far, with fewer questions during long absences."""
        anyone = self._timeline.anyone
        any_time = self._any_time(every=HOUR / 2)
        away = any_time - anyone.last_stay(any_time)[1]
        any_time = any_time[(away < DAY) | (self._rng.random(len(away)) < 0.5)]
        at = np.concatenate([any_time, self._near_switches(600)])
        for app in self._asked(at, lambda track: track.stays_until(at) > 0):
            (track,), now = app.tracks, app.moments.at
            wait = (np.append(track.starts, np.inf)[track.stays_until(now)] - now)[:, None]
            opened = (opening.WAITS[:-1] < wait) & (wait <= opening.WAITS[1:])
            # A wait that outlasts the history is censored there.
            waited = np.minimum(wait, self._end - now[:, None])
            survived = ((waited - opening.WAITS[:-1]) / opening.WIDTHS).clip(0, 1) * ~opened
            yield opening.features(app)[0], opened, survived.astype(np.float32)

    def next_hours(self) -> Iterator[Examples]:
        """The hour from now, and sometimes less, as is left at the end of a day."""
        at = np.concatenate([self._any_time(every=300), self._near_switches(500)])
        for app in self._asked_by_use(at):
            kind, share = self._rng.random((2, len(app.moments.at)))
            yield self._known_use(
                app, app.moments.at, np.where(kind < 0.05, 1 + share * HOUR, HOUR)
            )

    def later_hours(self) -> Iterator[Examples]:
        at = np.concatenate([self._any_time(every=600), self._near_switches(500)])
        for app in self._asked_by_use(at):
            now = app.moments.at
            start = now + HOUR + self._rng.random(len(now)) ** 2 * (DAY - HOUR)
            yield self._known_use(app, start, np.full(len(now), HOUR))

    def days(self) -> Iterator[Examples]:
        """The rest of today, or tomorrow. A day's total is what gets recorded, as in `stats`."""
        at = np.concatenate([self._any_time(every=1200), self._near_switches(100)])
        for app in self._asked_by_use(at):
            now = app.moments.at
            midnight = (app.moments.today + 1) * DAY - app.moments.offset
            tomorrow = self._rng.random(len(now)) < 0.25
            start = np.where(tomorrow, midnight, now)
            length = np.where(tomorrow, DAY, midnight - now)
            yield self._use(app, start, length, length > HOUR)

    def _known_use(self, app: Apps, start: Array, length: Array) -> Examples:
        """Only the spans that are clear of cut visits."""
        clear = self._cut.seconds_until(start + length) == self._cut.seconds_until(start)
        return self._use(app, start, length, clear)

    def _use(self, app: Apps, start: Array, length: Array, usable: Array) -> Examples:
        share = (app.seconds(start, start + length)[0] / length).clip(0, 1)
        rows = usage.features(app, start, length)[0], share.astype("f4"), length.astype("f4")
        return tuple(column[usable & (start + length <= self._end)] for column in rows)

    def _any_time(self, every: float) -> Array:
        count = min(int((self._end - self._start) / every), self._rows // 2)
        return self._rng.uniform(self._start, self._end, count)

    def _near_switches(self, count: int) -> Array:
        """Half at a switch and half a little after one, which is when questions mostly come."""
        starts = self._timeline.anyone.starts
        at = self._rng.permutation(starts[starts >= self._start])[:count]
        at[::2] += np.exp(self._rng.uniform(0, 7, len(at[::2])))
        return at

    def _asked_by_use(self, at: Array) -> Iterator[Apps]:
        """People ask most about the apps that they have used most."""

        def use(track: Track) -> Array:
            return track.seconds_until(at) - track.seconds_until(at - 28 * DAY)

        total = use(self._timeline.anyone) + 1
        return self._asked(at, lambda track: np.minimum(3 * np.sqrt(use(track) / total), 1) ** 1.5)

    def _asked(self, at: Array, chance: Callable[[Track], Array]) -> Iterator[Apps]:
        """Each app at some of the moments, drawn by its chances and thinned to fit the rows."""
        tracks = self._timeline.apps.values()
        thinning = min(self._rows / (sum(chance(track).sum() for track in tracks) + 1), 1)
        for track in tracks:
            now = at[(self._rng.random(len(at)) < thinning * chance(track)) & (at < self._end)]
            if len(now):
                offsets = self._offsets[self._timeline.anyone.stays_until(now)]
                yield Apps(all_use(self._timeline, now, offsets), [track])
