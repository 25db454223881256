"""What `doctor` finds out about acting."""

import sys

from foreapp.act import ahead
from foreapp.desktop import launchers
from foreapp.desktop.interface import Ability, Sensor
from foreapp.doctor.check import Check
from foreapp.settings import Settings

_NEEDS = (
    ("Prefetch", Ability.PROCESS),
    ("Launch ahead", ahead.NEEDS),
    ("Closing idle apps", Ability.MAP | Ability.PROCESS),
    ("Closing pop-ups", Ability.MAP | Ability.TITLE | Ability.RECTANGLE | Ability.IDLE),
)
_TELLS = {
    Ability.PROCESS: "a window's process",
    Ability.MAP: "the open windows",
    Ability.TITLE: "titles",
    Ability.RECTANGLE: "a window's size",
    Ability.IDLE: "the time since the last input",
}


def action_checks(settings: Settings, sensor: Sensor | None) -> list[Check]:
    act = settings.act
    found = [_action_check(*need, sensor) for need in _NEEDS] if sensor else []
    found += [
        Check(
            f"Launching {app}",
            False,
            "The system has no launcher for it.",
            f"Give its command in the settings, or run `foreapp rules remove {app}`.",
        )
        for app in act.launch_ahead
        if app not in act.commands and not launchers.command_for(app)
    ]
    if act.launch_ahead and sys.platform == "win32":
        advice = "Open a ready app from the taskbar."
        found.append(Check("Hand-over", True, "A shortcut may start a second copy.", advice))
    if act.launch_ahead and sensor and sensor.name.startswith("Wayland"):
        detail = "On Wayland an app has the focus for a moment, until it is hidden."
        found.append(Check("Launching unseen", True, detail))
    if act.dry_run:
        advice = "Set dry_run = false in the settings to act."
        found.append(Check("Dry run", True, "Actions are logged, and not done.", advice))
    return found


def _action_check(name: str, needs: Ability, sensor: Sensor) -> Check:
    if missing := [_TELLS[ability] for ability in needs & ~sensor.abilities]:
        cause = f"{sensor.name} does not tell {' or '.join(missing)}"
        return Check(name, True, f"Not possible: {cause}.")
    return Check(name, True, "Possible.")
