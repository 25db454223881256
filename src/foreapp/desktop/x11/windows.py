"""The server's windows, each read once and then kept up to date by its events."""

from collections.abc import Callable
from typing import Any

from Xlib import X
from Xlib.error import XError

from foreapp.desktop.interface import Rectangle, Window
from foreapp.desktop.linux import processes
from foreapp.desktop.linux.apps import app_name
from foreapp.desktop.x11.connection import Connection

Fields = dict[str, Any]
Reader = Callable[[int], Fields]

_KINDS = {
    "NORMAL": "normal",
    "DIALOG": "dialog",
    "UTILITY": "dialog",
    "SPLASH": "splash",
    "NOTIFICATION": "notification",
    "DESKTOP": "shell",
    "DOCK": "shell",
}
_NORMAL_STATE = 1  # of WM_STATE. Window managers also make other workspaces' windows iconic.


class Windows:
    def __init__(self, x: Connection) -> None:
        self._x = x
        self._known: dict[int, Window] = {}
        self._stale: dict[int, set[Reader]] = {}
        self._kinds = {x.atom(f"_NET_WM_WINDOW_TYPE_{name}"): kind for name, kind in _KINDS.items()}
        self._readers: dict[int, Reader] = {
            x.atom("_NET_WM_NAME"): self._title,
            x.atom("WM_NAME"): self._title,
            x.atom("WM_CLASS"): self._identity,
            x.atom("_NET_WM_WINDOW_TYPE"): self._kind,
            x.atom("_NET_WM_STATE"): self._state,
            x.atom("WM_STATE"): self._state,
        }

    def get(self, window_id: int) -> Window | None:
        """None for a window that has gone."""
        window, stale = self._known.get(window_id), self._stale.pop(window_id, set())
        if not window:
            mask = X.PropertyChangeMask | X.StructureNotifyMask
            self._x.window(window_id).change_attributes(event_mask=mask)
            window, stale = Window(window_id, ""), {*self._readers.values(), self._place}
        try:
            for read in stale:
                window = window._replace(**read(window_id))
        except XError:
            self._known.pop(window_id, None)
            return None
        self._known[window_id] = window
        return window

    def notice(self, event: Any) -> bool:
        """Take in an event on a window, and say whether it changed what is known of it."""
        window_id = event.window.id
        if window_id not in self._known:
            return False
        if event.type == X.DestroyNotify:
            del self._known[window_id]
            self._stale.pop(window_id, None)
            return True
        read = self._place if event.type == X.ConfigureNotify else self._readers.get(event.atom)
        if read:
            self._stale.setdefault(window_id, set()).add(read)
        return bool(read)

    def _title(self, window_id: int) -> Fields:
        text = self._x.text
        return {"title": text(window_id, "_NET_WM_NAME") or text(window_id, "WM_NAME") or None}

    def _identity(self, window_id: int) -> Fields:
        instance, window_class, *_ = f"{self._x.text(window_id, 'WM_CLASS') or ''}\0".split("\0")
        pid = self._x.pid(window_id)
        return {
            "app": app_name(window_class, pid, instance),
            "pid": pid,
            "executable": processes.executable(pid) if pid else None,
            "window_class": window_class or None,
        }

    def _kind(self, window_id: int) -> Fields:
        for atom in self._x.numbers(window_id, "_NET_WM_WINDOW_TYPE"):
            if atom in self._kinds:
                return {"kind": self._kinds[atom]}
        return {"kind": "dialog" if self._x.numbers(window_id, "WM_TRANSIENT_FOR") else "normal"}

    def _state(self, window_id: int) -> Fields:
        states, atom = self._x.numbers(window_id, "_NET_WM_STATE"), self._x.atom
        shown = next(iter(self._x.numbers(window_id, "WM_STATE")), _NORMAL_STATE) == _NORMAL_STATE
        return {
            "visible": shown and atom("_NET_WM_STATE_HIDDEN") not in states,
            "fullscreen": atom("_NET_WM_STATE_FULLSCREEN") in states,
            "topmost": atom("_NET_WM_STATE_ABOVE") in states,
            "modal": atom("_NET_WM_STATE_MODAL") in states,
        }

    def _place(self, window_id: int) -> Fields:
        size = self._x.window(window_id).get_geometry()
        corner = self._x.root.translate_coords(window_id, 0, 0)
        rectangle = Rectangle(corner.x, corner.y, size.width, size.height)
        return {"rectangle": rectangle, "monitor": rectangle.monitor_among(self._screens())}

    def _screens(self) -> list[Rectangle]:
        if not hasattr(self._x.root, "xrandr_get_monitors"):
            return []
        monitors = self._x.root.xrandr_get_monitors().monitors
        return [Rectangle(m.x, m.y, m.width_in_pixels, m.height_in_pixels) for m in monitors]
