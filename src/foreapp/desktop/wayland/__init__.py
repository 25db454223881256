"""Wayland has no common way to see other apps' windows, so each compositor has a back end."""

import os
from contextlib import closing
from pathlib import Path

from foreapp.desktop.interface import NoDesktop
from foreapp.desktop.linux import processes
from foreapp.desktop.wayland.display import Display
from foreapp.desktop.wayland.toplevels import MANAGER


def compositor() -> str:
    """The name of the module that speaks to it."""
    with closing(Display()) as display:
        offered = display.versions
        program = Path(processes.executable(display.channel.peer_pid()) or "").name
    name = os.environ.get("XDG_CURRENT_DESKTOP") or program or "This compositor"
    if MANAGER in offered:
        has_ipc = Path(os.environ.get("SWAYSOCK", "")).is_socket()
        return "sway" if has_ipc else "wlroots"
    if "org_kde_plasma_shell" in offered:
        return "kde"
    if program == "gnome-shell" or "GNOME" in name.split(":"):
        return "gnome"
    raise NoDesktop(
        f"{name} does not tell other programs which window is in front. On Wayland, foreapp"
        " works with GNOME, KDE Plasma, and compositors that offer"
        " wlr-foreign-toplevel-management, such as sway. Choose one of those, or an X11"
        " session, at the login screen."
    )
