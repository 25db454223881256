"""What every desktop back end offers: a `Sensor` that watches, and a `Control` that acts.

A back end overrides what its desktop can do, and lists that in `abilities`. The defaults are the
answers of a desktop that cannot tell.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from enum import Flag, auto
from typing import Literal, NamedTuple

from foreapp.errors import ForeappError


class NoDesktop(ForeappError):
    """There is no desktop that foreapp can watch, or it has gone away."""


class Ability(Flag):
    TITLE = auto()
    PROCESS = auto()
    RECTANGLE = auto()
    HUNG = auto()
    IDLE = auto()
    LOCK = auto()
    POINTER = auto()
    BUSY_CURSOR = auto()
    MAP = auto()


class Change(Flag):
    """What is worth asking about again."""

    NOTHING = 0
    FOREGROUND = auto()  # which window it is, or its title, rectangle or state
    MAP = auto()
    CURSOR = auto()
    PRESENCE = auto()


class Rectangle(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def monitor_among(self, screens: Iterable["Rectangle"]) -> int | None:
        """The number of the one that holds this rectangle's centre."""
        x, y = self.x + self.width // 2, self.y + self.height // 2
        for number, screen in enumerate(screens):
            if 0 <= x - screen.x < screen.width and 0 <= y - screen.y < screen.height:
                return number
        return None


class Window(NamedTuple):
    id: int
    app: str  # by desktop entry, bundle id or executable; never "unknown", "python" or "java"
    title: str | None = None
    pid: int | None = None
    executable: str | None = None
    window_class: str | None = None
    rectangle: Rectangle | None = None
    monitor: int | None = None
    kind: Literal["normal", "dialog", "splash", "notification", "shell"] = "normal"
    visible: bool = True  # not minimised, hidden or on another workspace
    fullscreen: bool = False
    topmost: bool = False
    modal: bool = False
    hung: bool = False


class Sensor(ABC):
    """Any method raises `NoDesktop` once the desktop has gone. A vanished window is skipped."""

    name: str
    abilities: Ability

    @abstractmethod
    def wait(self, timeout: float) -> Change:
        """Sleep until something changes, or for `timeout` seconds at most."""

    @abstractmethod
    def foreground(self) -> Window | None:
        """None is a normal state: an empty desktop, or a secure prompt."""

    @abstractmethod
    def close(self) -> None: ...

    def windows(self) -> list[Window]:
        """Every open top-level window, visible or not, from the bottom of the stack up."""
        return []

    def idle_seconds(self) -> float:
        """Time since the last key press or pointer movement."""
        return 0.0

    def idle_inhibited(self) -> bool:
        """Whether an app has asked to keep the screen on, as for a film or a call."""
        return False

    def locked(self) -> bool:
        return False

    def pointer(self) -> tuple[int, int] | None:
        """The pointer's place on the screen."""
        return None

    def cursor_busy(self) -> bool:
        return False

    def process_age(self, pid: int) -> float | None:
        """Seconds since a process started, from which a launch's delay is known."""
        import psutil

        try:
            return time.time() - psutil.Process(pid).create_time()
        except (psutil.Error, OSError):
            return None

    def advice(self) -> list[str]:
        """What the user can do to get the abilities that are missing, for `doctor`."""
        return []


class Control(ABC):
    """Acts on windows by `Window.id`. A window that has gone is ignored."""

    minimises: bool = True  # a hidden window stays in the task bar

    @abstractmethod
    def hide(self, window: Window) -> None:
        """Take a window off the screen, to a place from which the person can get it back."""

    @abstractmethod
    def show(self, window: Window) -> None:
        """Bring a window to the front, hidden or not, and give it the focus."""

    @abstractmethod
    def ask_to_close(self, window: Window) -> None:
        """What the close button does, so that the app can ask about unsaved work."""

    @abstractmethod
    def close(self) -> None: ...

    def keep_in_background(self, owns: Callable[[int], bool]) -> Callable[[], None]:
        """Until the result is called, new windows of the pids that it `owns` take no focus."""
        return lambda: None
