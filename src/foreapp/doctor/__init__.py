"""Everything that `doctor` looks at."""

from contextlib import ExitStack, closing

from foreapp import paths
from foreapp.desktop import open_sensor
from foreapp.desktop.autostart import login_entry
from foreapp.desktop.interface import NoDesktop
from foreapp.doctor.actions import action_checks
from foreapp.doctor.check import Check
from foreapp.doctor.recording import desktop_check, recording_checks
from foreapp.errors import ForeappError
from foreapp.settings import Settings, load_settings


def all_checks() -> list[Check]:
    try:
        settings = load_settings()
        file = Check("Settings", True, f"{paths.settings_file()} is valid.")
    except ForeappError as error:
        settings, file = Settings(), Check("Settings", False, str(error))
    with ExitStack() as stack:
        try:
            sensor = stack.enter_context(closing(open_sensor()))
            desktop = desktop_check(sensor)
        except NoDesktop as error:
            sensor, desktop = None, Check("Desktop", False, str(error))
        recording = recording_checks(settings, sensor)
        return [file, desktop, *recording, _autostart(), *action_checks(settings, sensor)]


def _autostart() -> Check:
    if login_entry().enabled():
        return Check("Autostart", True, "On.")
    return Check("Autostart", True, "Off.", "`foreapp autostart on` starts foreapp at each login.")
