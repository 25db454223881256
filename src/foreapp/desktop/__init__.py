"""All that touches an operating system. `interface` says what each back end offers."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from foreapp.desktop.interface import Control, NoDesktop, Sensor

if TYPE_CHECKING:
    from types import ModuleType


def open_sensor() -> Sensor:
    sensor: Sensor = _back_end().open_sensor()
    return sensor


def open_control() -> Control:
    control: Control = _back_end().open_control()
    return control


def _back_end() -> "ModuleType":
    name = {"win32": "windows", "darwin": "macos"}.get(sys.platform) or _display_server()
    return import_module(f"{__name__}.{name}")


def _display_server() -> str:
    if os.environ.get("WAYLAND_DISPLAY"):  # its DISPLAY shows only the X11 apps
        from foreapp.desktop.wayland import compositor

        return f"wayland.{compositor()}"
    if os.environ.get("DISPLAY"):
        return "x11"
    raise NoDesktop(
        "There is no desktop to watch: neither DISPLAY nor WAYLAND_DISPLAY is set."
        " Run this from a terminal inside your desktop session."
    )
