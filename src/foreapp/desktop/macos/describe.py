"""Windows as the window server lists them, which takes no permission, and their details."""

from functools import lru_cache
from typing import Any

import AppKit
import Quartz

from foreapp.desktop.hosted import hosted_app_of
from foreapp.desktop.interface import Rectangle, Window
from foreapp.desktop.macos.accessibility import Element, Unresponsive
from foreapp.history.apps import is_shell_surface

_LAYERS = range(20)  # the Dock is at 20, with the menu bar, menus and tooltips above it
_HOSTS = ("org.python.", "com.github.Electron", "net.java.", "com.oracle.java.")
_MOST_SCREENS = 16


def app_window(app: Any) -> Window:
    """Stands for an NSRunningApplication, which can be in front with no window at all."""
    pid, url = app.processIdentifier(), app.executableURL()
    name = _name(pid, app.bundleIdentifier(), app.localizedName())
    return Window(
        id=-pid,
        app=name,
        pid=pid,
        executable=str(url.path()) if url else None,
        kind="shell" if is_shell_surface(name) else "normal",
    )


def on_screen() -> list[Window]:
    """From the bottom of the stack up."""
    listed = Quartz.CGWindowListCopyWindowInfo(
        Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements,
        Quartz.kCGNullWindowID,
    )
    windows, screens = [], _screens()
    for entry in reversed(listed or []):
        layer, bounds = entry[Quartz.kCGWindowLayer], entry[Quartz.kCGWindowBounds]
        if layer not in _LAYERS or not entry[Quartz.kCGWindowAlpha]:
            continue
        if app := running_app(entry[Quartz.kCGWindowOwnerPID]):
            rectangle = Rectangle(*(round(bounds[key]) for key in ("X", "Y", "Width", "Height")))
            windows.append(
                app_window(app)._replace(
                    id=int(entry[Quartz.kCGWindowNumber]),
                    rectangle=rectangle,
                    monitor=rectangle.monitor_among(screens),
                    fullscreen=rectangle in screens,
                    topmost=layer > 0,
                )
            )
    return windows


def existing_ids() -> set[int]:
    """On the screen or off it. Most are never shown, so this is no list of open windows."""
    listed = Quartz.CGWindowListCopyWindowInfo(
        Quartz.kCGWindowListOptionAll, Quartz.kCGNullWindowID
    )
    return {entry[Quartz.kCGWindowNumber] for entry in listed or []}


def running_app(pid: int | None) -> Any:
    return pid and AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(pid)


def with_details(window: Window, element: Element) -> Window:
    is_dialog = element.get("AXSubrole") in {"AXDialog", "AXSystemDialog"}
    return window._replace(
        title=element.title(),
        kind="dialog" if is_dialog else window.kind,
        modal=bool(element.get("AXModal")),
        fullscreen=window.fullscreen or bool(element.get("AXFullScreen")),
    )


def detailed(windows: list[Window]) -> list[Window]:
    """Add titles to windows in stacking order, asking each app once."""
    found = {window.id: window for window in windows}
    for pid in {window.pid for window in windows if window.pid}:
        unmatched = [window for window in reversed(windows) if window.pid == pid]
        try:
            for element in Element.of_app(pid).windows():
                place = element.rectangle()
                match = next((each for each in unmatched if each.rectangle == place), None)
                if match and not element.get("AXMinimized"):
                    unmatched.remove(match)
                    found[match.id] = with_details(match, element)
        except Unresponsive:
            found |= {window.id: window._replace(hung=True) for window in unmatched}
    return list(found.values())


@lru_cache(maxsize=256)
def _name(pid: int, bundle: str | None, label: str) -> str:
    hosted = hosted_app_of(pid) if not bundle or bundle.startswith(_HOSTS) else None
    return str(hosted or bundle or label)


def _screens() -> list[Rectangle]:
    _, displays, _ = Quartz.CGGetActiveDisplayList(_MOST_SCREENS, None, None)
    bounds = map(Quartz.CGDisplayBounds, displays or ())
    return [Rectangle(*map(round, (*corner, *extent))) for corner, extent in bounds]
