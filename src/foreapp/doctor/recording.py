"""What `doctor` finds out about recording."""

import shutil
import sqlite3

from foreapp import paths
from foreapp.desktop.interface import Ability, Sensor
from foreapp.doctor.check import Check
from foreapp.errors import ForeappError
from foreapp.privacy import Rules
from foreapp.record import remote
from foreapp.settings import Settings
from foreapp.store import names, open_store, recovery

_LEAST_FREE_MIB = 20
_ABILITIES = {
    Ability.TITLE: "titles",
    Ability.PROCESS: "processes and launch delays",
    Ability.RECTANGLE: "rectangles",
    Ability.HUNG: "hung windows",
    Ability.IDLE: "idleness",
    Ability.LOCK: "the lock screen",
    Ability.POINTER: "the pointer",
    Ability.BUSY_CURSOR: "the busy cursor",
    Ability.MAP: "the desktop map",
}


def recording_checks(settings: Settings, sensor: Sensor | None) -> list[Check]:
    history = _history()
    apps = {window.app for window in sensor.windows()} if sensor else set()
    if history.ok:
        with open_store() as store:
            apps.update(names.known(store, "apps"))
    return [history, _recorder(), _titles(settings, apps)]


def _history() -> Check:
    path = paths.database()
    try:
        damage = recovery.damage()
    except (ForeappError, OSError, sqlite3.DatabaseError) as error:
        return Check("History", False, str(error))
    if damage:
        advice = "`foreapp doctor --repair` sets it aside and recovers what can be read."
        return Check("History", False, f"{path} is damaged: {damage}.", advice)
    if shutil.disk_usage(path.parent).free < _LEAST_FREE_MIB << 20:
        return Check("History", False, f"The disk that holds {path} is full.", "Free some space.")
    aside = ", ".join(file.name for file in recovery.damaged_files())
    advice = aside and f"Set aside as damaged, to delete when you like: {aside}."
    return Check("History", True, f"{path} is sound ({path.stat().st_size / 1e6:.1f} MB).", advice)


def desktop_check(sensor: Sensor) -> Check:
    has = [words for ability, words in _ABILITIES.items() if ability in sensor.abilities]
    lacks = [words for words in _ABILITIES.values() if words not in has]
    detail = f"{sensor.name} shows {', '.join(['the app in front', *has])}."
    detail += f" It does not show {', '.join(lacks)}." if lacks else ""
    return Check("Desktop", True, detail, " ".join(sensor.advice()))


def _recorder() -> Check:
    status = remote.status()
    if status.problem:
        return Check("Recorder", False, status.problem)
    if status.paused:
        return Check("Recorder", True, "Paused.", "`foreapp resume` ends the pause.")
    if not status.running:
        return Check("Recorder", True, "Not running.", "`foreapp start` starts it.")
    return Check("Recorder", True, "Running.")


def _titles(settings: Settings, apps: set[str]) -> Check:
    if not settings.privacy.titles:
        return Check("Titles", True, "None is kept, as the settings ask.")
    withheld = sorted(filter(Rules(settings.privacy).withholds_titles, apps))
    if not withheld and settings.privacy.browser_titles:
        return Check("Titles", True, "Kept, also in the browsers that the settings name.")
    example = withheld[0] if withheld else "chromium"
    return Check(
        "Titles",
        True,
        "Kept, but for password managers and private windows. Private windows cannot be told apart"
        f" in {', '.join(withheld) or 'browsers other than Firefox'}, so no title is kept there.",
        f'To keep them all, private ones too, set browser_titles = ["{example}"]'
        f" under [privacy] in {paths.settings_file()}.",
    )
