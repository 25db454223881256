"""Idle time, by ext-idle-notify or by the KDE protocol that came before it.

Neither tells the time. Each says when input has paused for a while, and when it resumes.
"""

import time

from foreapp.desktop.wayland.display import Display

_EXT, _KDE = "ext_idle_notifier_v1", "org_kde_kwin_idle"
_GET_IDLE_NOTIFICATION, _GET_INPUT_IDLE_NOTIFICATION = 1, 2
_GET_IDLE_TIMEOUT = 0
_IDLED = 0
_PAUSE_MS = 1000
LONGEST_FLURRY = 600.0  # seconds of input with no such pause, past which it is no person's


class _Timer:
    def __init__(self) -> None:
        self.is_idle, self.since = False, time.monotonic()

    def hear(self, opcode: int, _arguments: bytes) -> None:
        self.is_idle = opcode == _IDLED
        self.since = time.monotonic() - self.is_idle * _PAUSE_MS / 1000


class Idle:
    def __init__(self, display: Display) -> None:
        # An idle inhibitor stops the first timer. Only version 2 has one that counts input alone.
        self._screen = self._input = _Timer()
        self.available = "wl_seat" in display.versions and bool(
            display.versions.keys() & {_EXT, _KDE}
        )
        if not self.available:
            return
        seat = display.bind("wl_seat")
        if _EXT not in display.versions:
            manager = display.bind(_KDE)
            timer = display.new_object(self._screen.hear)
            display.request(manager, _GET_IDLE_TIMEOUT, timer, seat, _PAUSE_MS)
            return
        manager = display.bind(_EXT, version=2)
        timers = {_GET_IDLE_NOTIFICATION: self._screen}
        if display.versions[_EXT] >= 2:
            self._input = timers[_GET_INPUT_IDLE_NOTIFICATION] = _Timer()
        for opcode, each in timers.items():
            display.request(manager, opcode, display.new_object(each.hear), _PAUSE_MS, seat)

    def seconds(self) -> float:
        is_still = self._input.is_idle or self._is_held_up()
        return time.monotonic() - self._input.since if is_still else 0.0

    def inhibited(self) -> bool:
        return (self._input.is_idle and not self._screen.is_idle) or self._is_held_up()

    def _is_held_up(self) -> bool:
        """With one timer, an inhibitor looks like input that never pauses."""
        one_timer = self.available and self._input is self._screen
        unbroken = 0.0 if self._input.is_idle else time.monotonic() - self._input.since
        return one_timer and unbroken > LONGEST_FLURRY
