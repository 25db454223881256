"""A connection to the X server, with window properties as plain values."""

import os
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.error import ConnectionClosedError, DisplayError
from Xlib.ext import res
from Xlib.protocol.event import ClientMessage

from foreapp.desktop.interface import NoDesktop

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_PROPERTY = 16_384  # in units of four bytes


def needs_server(method: Callable[P, T]) -> Callable[P, T]:
    """Turn the loss of the server into `NoDesktop`."""

    @wraps(method)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return method(*args, **kwargs)
        except ConnectionClosedError:
            raise NoDesktop("The X display has gone away.") from None

    return guarded


class Connection:
    """Reading from a window that has gone raises `Xlib.error.XError`. Writing to one is ignored."""

    @needs_server
    def __init__(self) -> None:
        name = os.environ.get("DISPLAY", "")
        try:
            with redirect_stdout(None):  # where python-xlib warns of an empty .Xauthority
                # Unless told "unix", it would go on to try a local display by TCP.
                self.display: Any = Display(f"unix/{name}" if name.startswith(":") else name)
        except (DisplayError, OverflowError):
            raise NoDesktop(
                f"There is no desktop to watch: the X display {name!r} cannot be opened."
                " Run this from a terminal inside your desktop session."
            ) from None
        # By default each read takes a block of 200 KiB and trims it, which fragments the heap.
        self.display.display.recv_buffer_size = 4096
        self.display.set_error_handler(lambda *_: None)
        self.root: Any = self.display.screen().root

    def atom(self, name: str) -> int:
        return int(self.display.get_atom(name))

    def window(self, window_id: int) -> Any:
        return self.display.create_resource_object("window", window_id)

    def numbers(self, window_id: int, name: str) -> Sequence[int]:
        reply = self._property(window_id, name)
        return list(reply.value) if reply and reply.format == 32 else []

    def text(self, window_id: int, name: str) -> str | None:
        reply = self._property(window_id, name)
        if not reply or reply.format != 8:
            return None
        encoding = "latin-1" if reply.property_type == Xatom.STRING else "utf-8"
        return bytes(reply.value).decode(encoding, "replace")

    def pid(self, window_id: int) -> int | None:
        """The server's word comes first: a sandboxed app knows only its number in the sandbox."""
        if self.display.has_extension("X-Resource"):
            wanted = {"client": window_id, "mask": res.LocalClientPIDMask}
            for client in self.display.res_query_client_ids([wanted]).ids:
                return next(iter(client.value), None) or None
        return next(iter(self.numbers(window_id, "_NET_WM_PID")), None)

    def holds(self, window_id: int, resource: str) -> bool:
        """Whether a window's app holds one of the server's resources, by the name of its type."""
        if not self.display.has_extension("X-Resource"):
            return False
        held = self.display.res_query_client_resources(window_id).types
        return any(each.resource_type == self.atom(resource) for each in held)

    def message(self, window_id: int, name: str, *values: int, to_window: bool = False) -> None:
        """Send a client message about a window, to the window manager or to the window itself."""
        data = (32, [*values, 0, 0, 0, 0, 0][:5])
        event = ClientMessage(window=window_id, client_type=self.atom(name), data=data)
        if to_window:
            self.window(window_id).send_event(event)
        else:
            self.root.send_event(event, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self.display.flush()

    def close(self) -> None:
        with suppress(ConnectionClosedError):
            self.display.close()

    def _property(self, window_id: int, name: str) -> Any:
        window = self.window(window_id)
        return window.get_property(self.atom(name), X.AnyPropertyType, 0, _LONGEST_PROPERTY)
