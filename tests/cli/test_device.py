import pytest

from foreapp.history import Visit
from foreapp.store import names, visits
from foreapp.store.devices import LOCAL
from tests.support.histories import MIDNIGHT


@pytest.mark.parametrize(
    ("command", "exit_code"),
    [
        ("stats", 0),
        ("predict", 0),
        ("forecast", 0),
        ("export", 0),
        ("evaluate", 1),
        ("activities", 1),
    ],
)
def test_a_short_recording_does_not_hide_an_imported_history(store, foreapp, command, exit_code):
    for device in (LOCAL, names.numbers(store, "devices", ["laptop"])["laptop"]):
        visits.add(store, device, [Visit(MIDNIGHT, MIDNIGHT + 9, 0, "editor")])
    hint = "This was the device 'local'. For --device, there is also 'laptop'."
    assert hint in foreapp(command, exit_code=exit_code).stderr
    assert "--device" not in foreapp(command, "--device", "laptop", exit_code=exit_code).stderr
