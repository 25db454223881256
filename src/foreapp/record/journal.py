"""What has been seen and not yet saved. It waits here while the store cannot be written."""

import math
from collections import defaultdict, deque
from collections.abc import Callable

from foreapp.history import Visit
from foreapp.history.clock import local_day, system_offset
from foreapp.history.signals import Observed, Signal
from foreapp.store import Store, names, recorded, signals, visits
from foreapp.store.devices import LOCAL

Write = Callable[[Store], object]

_MOST_WAITING = 50_000  # of signals; visits are few, and none is given up
_MANY_VISITS = 500


class Journal:
    def __init__(self) -> None:
        self._visits: list[Visit] = []
        self._under_way = False  # the last of them has not ended
        self._carried = False  # the first of them goes on from a saved one
        self._taken_back: list[tuple[float, float]] = []
        self._signals: deque[Signal] = deque(maxlen=_MOST_WAITING)
        self._writes: deque[Write] = deque(maxlen=_MOST_WAITING)
        self._span: Observed | None = None
        self._saved_until = -math.inf
        self._revision: int | None = None
        self._saved_apps: set[str] = set()
        self._forgotten_apps: set[str] = set()

    def __bool__(self) -> bool:
        """Whether it holds more than that the recorder is still running."""
        return bool(self._visits or self._taken_back or self._signals or self._writes)

    @property
    def is_long(self) -> bool:
        """After a burst of switches. Left to grow, it would leave the process larger for good."""
        return len(self._visits) > _MANY_VISITS

    def begin(self, at: float, app: str, title: str | None) -> None:
        self._visits.append(Visit(at, at, system_offset(at), app, title))
        self._under_way = True
        self._forgotten_apps.discard(app)

    def extend(self, at: float) -> None:
        if self._under_way and at > self._visits[-1].end:
            self._visits[-1] = self._visits[-1]._replace(end=at)

    def end(self, at: float) -> None:
        self.extend(at)
        self._under_way = False

    def take_back(self, since: float, now: float) -> None:
        """Nobody was there after all, so no visit has lasted beyond `since`."""
        self.end(since)
        while self._visits and self._visits[-1].start >= since:
            self._visits.pop()
        self._carried &= bool(self._visits)
        if self._visits and self._visits[-1].end > since:
            self._visits[-1] = self._visits[-1]._replace(end=since)
        self._taken_back.append((since, now))

    def note(self, signal: Signal) -> None:
        self._signals.append(signal)

    def write(self, write: Write) -> None:
        """Have `write` called within the next save."""
        self._writes.append(write)

    def observe(self, at: float) -> None:
        """The recorder has been watching until now. A span keeps to one local day."""
        span, offset = self._span, system_offset(at)
        if span:
            self._span = span._replace(seconds=at - span.at)
            if local_day(span.at, span.offset) == local_day(at, offset):
                return
            self.stop_observing()
        self._span = Observed(at, offset, 0.0)

    def stop_observing(self) -> None:
        if self._span:
            self.note(self._span)
        self._span = None

    def save(self, store: Store) -> bool:
        """Write it all, or raise and keep it all. True if the past changed since the last save."""
        with store.writing():
            revision = visits.revision(store)
            past_changed = self._revision not in (None, revision)
            if past_changed:
                self._drop_forgotten(store)
            for since, until in self._taken_back:
                recorded.take_back(store, since, until)
            recorded.append(store, self._visits)
            self._save_signals(store)
            for write in self._writes:
                write(store)
        self._revision = revision
        self._clear()
        return past_changed

    def _save_signals(self, store: Store) -> None:
        by_type = defaultdict(list)
        for signal in (*self._signals, self._span):
            if signal and getattr(signal, "app", None) not in self._forgotten_apps:
                by_type[type(signal)].append(signal)
        for rows in by_type.values():
            signals.add(store, LOCAL, rows)

    def _clear(self) -> None:
        self._saved_apps.update(getattr(row, "app", "") for row in (*self._visits, *self._signals))
        going_on = self._visits[-1:] if self._under_way else []
        still_carried = self._carried and len(self._visits) == 1
        self._carried = any(still_carried or visit.end > visit.start for visit in going_on)
        self._visits = [visit._replace(start=visit.end) for visit in going_on]
        self._saved_until = self._span.at + self._span.seconds if self._span else -math.inf
        for waiting in (self._taken_back, self._signals, self._writes):
            waiting.clear()

    def _drop_forgotten(self, store: Store) -> None:
        """`forget` has all saved first, so only what has gone on since could bring text back."""
        if self._carried:
            start = self._visits[0].start
            if not any(visits.between(store, LOCAL, start, start)):
                del self._visits[0]
                self._carried = False
                self._under_way &= bool(self._visits)
        revisited = {visit.app for visit in self._visits}
        self._forgotten_apps |= self._saved_apps - set(names.known(store, "apps")) - revisited
        self._saved_apps -= self._forgotten_apps
        if (span := self._span) and span.at < (since := self._saved_until):
            self._span = Observed(since, span.offset, span.at + span.seconds - since)
