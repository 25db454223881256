"""Watches an X11 desktop by its events."""

import select
import time
from contextlib import suppress
from typing import Any

from Xlib import X
from Xlib.error import XError
from Xlib.ext import screensaver, xfixes

from foreapp.desktop.interface import Ability, Change, Sensor, Window
from foreapp.desktop.linux import processes
from foreapp.desktop.linux.session import Session
from foreapp.desktop.x11.connection import Connection, needs_server
from foreapp.desktop.x11.cursor import Cursor
from foreapp.desktop.x11.ping import PATIENCE, Ping
from foreapp.desktop.x11.windows import Windows

_ACTIVE, _STACK = "_NET_ACTIVE_WINDOW", "_NET_CLIENT_LIST_STACKING"


class X11Sensor(Sensor):
    name = "X11"

    @needs_server
    def __init__(self) -> None:
        self._x = x = Connection()
        x.root.change_attributes(event_mask=X.PropertyChangeMask)
        self._root_changes = {x.atom(_ACTIVE): Change.FOREGROUND, x.atom(_STACK): Change.MAP}
        self._windows, self._ping, self._session = Windows(x), Ping(x), Session()
        self._cursor = Cursor(x) if x.display.has_extension("XFIXES") else None
        self._active = 0
        self._blanked_on_request = False
        self._told_busy, self._told_hung = False, self._ping.hung_window()
        self.abilities = ~Ability(0) if self._cursor else ~Ability.BUSY_CURSOR
        if x.display.has_extension("MIT-SCREEN-SAVER"):
            x.root.screensaver_select_input(screensaver.NotifyMask)
        else:
            self.abilities &= ~Ability.IDLE
        x.display.sync()

    @needs_server
    def wait(self, timeout: float) -> Change:
        display, deadline = self._x.display, time.monotonic() + timeout
        while True:
            change = Change.NOTHING
            for _ in range(display.pending_events()):
                change |= self._notice(display.next_event())
            change |= self._lapsed()
            now = time.monotonic()
            if change or now >= deadline:
                return change
            until = min(deadline, (self._cursor and self._cursor.animation_ends()) or deadline)
            buses = self._session.filenos()
            ready, _, _ = select.select([display.fileno(), *buses], [], [], max(0, until - now))
            if any(bus in ready for bus in buses) and self._session.refresh():
                return Change.PRESENCE
            if not ready and until == deadline:
                return self._lapsed()

    @needs_server
    def foreground(self) -> Window | None:
        self._active = next(iter(self._x.numbers(self._x.root.id, _ACTIVE)), 0)
        window = self._windows.get(self._active) if self._active else None
        return window._replace(hung=True) if window and window.id == self._told_hung else window

    @needs_server
    def windows(self) -> list[Window]:
        stack = map(self._windows.get, self._x.numbers(self._x.root.id, _STACK))
        return [window for window in stack if window]

    @needs_server
    def idle_seconds(self) -> float:
        if Ability.IDLE not in self.abilities:
            return 0.0
        idle: float = self._x.root.screensaver_query_info().idle / 1000
        if idle < PATIENCE and self._active:  # a hang matters only to somebody who is there
            self._ping.send(self._active)
        return idle

    @needs_server
    def idle_inhibited(self) -> bool:
        # Of the app in front only: games and their launchers hold this for as long as they run.
        with suppress(XError):
            if self._active and self._x.holds(self._active, "SaverSuspend"):
                return True
        return self._session.idle_inhibited()

    def locked(self) -> bool:
        return self._blanked_on_request or self._session.locked

    @needs_server
    def pointer(self) -> tuple[int, int] | None:
        reply = self._x.root.query_pointer()
        return (reply.root_x, reply.root_y) if reply.same_screen else None

    def cursor_busy(self) -> bool:
        return bool(self._cursor and self._cursor.busy())

    def process_age(self, pid: int) -> float | None:
        return processes.age(pid)

    @needs_server
    def advice(self) -> list[str]:
        advice = []
        if self._x.atom(_ACTIVE) not in self._x.numbers(self._x.root.id, "_NET_SUPPORTED"):
            advice.append("No window manager says which window is in front. Start one that does.")
        if not self._session.knows_lock:
            advice.append(
                "Neither logind nor a screen saver answers on D-Bus. For a lock to count at once,"
                " lock with `xset s activate` (as with xss-lock). Otherwise it counts as idleness."
            )
        return advice

    def close(self) -> None:
        self._session.close()
        self._x.close()

    def _notice(self, event: Any) -> Change:
        if event.type == X.PropertyNotify and event.window.id == self._x.root.id:
            return self._root_changes.get(event.atom, Change.NOTHING)
        if event.type in (X.PropertyNotify, X.ConfigureNotify, X.DestroyNotify):
            if self._windows.notice(event):
                in_front = event.window.id == self._active
                return Change.MAP | Change.FOREGROUND if in_front else Change.MAP
        elif event.type == X.ClientMessage:
            self._ping.notice(event)
        elif _is(event, xfixes.DisplayCursorNotify) and self._cursor:
            self._cursor.notice(event)
        elif _is(event, screensaver.Notify):
            self._blanked_on_request = event.state != screensaver.StateOff and bool(event.forced)
            return Change.PRESENCE
        return Change.NOTHING

    def _lapsed(self) -> Change:
        """The changes that can come from an event's failing to arrive."""
        change, busy, hung = Change.NOTHING, self.cursor_busy(), self._ping.hung_window()
        if busy != self._told_busy:
            change |= Change.CURSOR
        if hung != self._told_hung:
            change |= Change.FOREGROUND
        self._told_busy, self._told_hung = busy, hung
        return change


def _is(event: Any, kind: type) -> bool:
    """python-xlib copies an extension's event classes for each connection."""
    return type(event).__name__ == kind.__name__
