"""The running recorder: it sleeps on the sensor, keeps the time, saves, and takes requests."""

import time

from foreapp.desktop.interface import Change, Sensor
from foreapp.history.clock import system_offset
from foreapp.history.signals import Presence
from foreapp.record.clock import SteadyClock
from foreapp.record.journal import Journal
from foreapp.record.listener import Listener
from foreapp.record.live_settings import LiveSettings
from foreapp.record.mailbox import Mailbox
from foreapp.record.recorder import Recorder
from foreapp.record.saver import Saver
from foreapp.record.shutdown import Shutdown
from foreapp.record.troubles import Report
from foreapp.settings import Settings
from foreapp.store import Store, recorded

TICK = 2.0
EAGER_TICK = 0.1  # just after a request, since `forget` makes several in a row


class Loop:
    def __init__(
        self,
        sensor: Sensor,
        store: Store,
        journal: Journal,
        listener: Listener,
        settings: Settings,
        report: Report,
    ) -> None:
        self._sensor, self._journal, self._listener = sensor, journal, listener
        self._mailbox, self._settings = Mailbox(), LiveSettings(settings, report)
        self._clock = SteadyClock(not_before=recorded.watched_until(store))
        self._saver = Saver(store, journal, listener, report)
        self._recorder: Recorder | None = None  # none during a pause
        self._next_tick = self._eager_until = time.monotonic()

    def run(self, shutdown: Shutdown) -> None:
        """Until asked to stop, or the store's file is replaced. The last save is the caller's."""
        try:
            while not (shutdown.asked or self._saver.store_replaced):
                change = shutdown.unless_asked(self._wait) or Change.NOTHING
                self._advance()
                if self._recorder:
                    self._recorder.notice(self._clock.now, change)
                is_due = time.monotonic() >= self._next_tick or self._journal.is_long
                if is_due and not shutdown.asked:
                    self._tick(shutdown)
        finally:
            self._finish(self._clock.now)

    def _wait(self) -> Change:
        timeout = self._next_tick - time.monotonic()
        if self._recorder and (due := self._recorder.timeline.due):
            timeout = min(timeout, due - self._clock.now)
        return self._sensor.wait(max(0.0, timeout))

    def _advance(self) -> None:
        before, recorder = self._clock.now, self._recorder
        if self._clock.advance(may_wait=not recorder or recorder.state != "active"):
            return
        if recorder:
            self._finish(before)
            self._journal.note(Presence(before, system_offset(before), "suspended"))
            self._journal.note(Presence(self._clock.now, system_offset(self._clock.now), "resumed"))
        self._next_tick = 0.0

    def _finish(self, at: float) -> None:
        if self._recorder:
            self._recorder.finish(at)
        self._recorder = None

    def _tick(self, shutdown: Shutdown) -> None:
        requests = self._mailbox.requests()  # first, so that what was done before one is seen next
        self._watch(self._clock.now)
        if requests or self._journal.is_long or self._saver.is_due():
            saved = self._saver.save(self._settings.current.privacy.keep_days)
            for request in requests:
                shutdown.asked |= request.suffix == ".stop"
                if saved or request.suffix != ".save":
                    self._mailbox.answer(request)
        now = time.monotonic()
        if requests:
            self._eager_until = now + TICK
        self._next_tick = now + (EAGER_TICK if now < self._eager_until else TICK)

    def _watch(self, now: float) -> None:
        if self._settings.refresh():
            self._listener.settings_changed(self._settings.current)
            if self._recorder:
                self._recorder.configure(now, self._settings.current)
        if self._mailbox.paused_until():
            self._finish(now)
        else:
            self._recorder = self._recorder or Recorder(
                self._sensor, self._journal, self._listener, self._settings.current, now
            )
            self._recorder.tick(now)
        self._listener.tick(now, paused=not self._recorder)
