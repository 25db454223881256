import json
import shutil
import subprocess
import time
from datetime import date

import pytest

from foreapp import paths
from foreapp.act import status
from foreapp.desktop.interface import Ability
from foreapp.desktop.launchers.redirects import Doorbell
from foreapp.desktop.linux import entries
from foreapp.doctor.actions import action_checks
from foreapp.history import Visit
from foreapp.history.clock import Days
from foreapp.settings import change_setting, load_settings
from foreapp.store import actions, devices, visits
from foreapp.store.actions import Action, Launch
from tests.support.acting import install
from tests.support.histories import MIDNIGHT, MONDAY
from tests.support.needs import need_program
from tests.support.waiting import until

ODD = 'it\'s $(odd) `and` "quoted" 100% \\ ; *'


@pytest.fixture
def started(system, tmp_path):
    """Installs `paint`, which adds its arguments to the file that this gives."""
    script = tmp_path / "paint program"
    script.write_text(f'#!/bin/sh\nprintf "%s\\n" "$*" >> "{tmp_path}/started"\n')
    script.chmod(0o700)
    install(system, "paint", [str(script), ODD])
    (tmp_path / "started").touch()
    return lambda: (tmp_path / "started").read_text().splitlines()


def click(*files):
    subprocess.run([need_program("gio"), "launch", entries.find("paint").path, *files], check=True)


def test_the_entry_rings_only_for_a_bare_click(foreapp, started, monkeypatch, tmp_path):
    monkeypatch.setenv("FOREAPP_HOME", str(tmp_path / ODD))
    foreapp("rules", "allow", "paint")
    rings = []
    bell = Doorbell("paint", lambda: rings.append(1))
    click()
    until(lambda: rings)
    click("/tmp/photo.png")
    assert until(started) == [f"{ODD} /tmp/photo.png"]
    bell.close()
    assert rings == [1]


def test_an_entry_left_behind_still_starts_the_app(foreapp, started):
    foreapp("rules", "allow", "paint")
    assert entries.find("paint").path.parent == entries.folders()[0]
    shutil.rmtree(paths.data_dir())
    click()
    assert until(started) == [ODD]


def test_another_home_leaves_an_entry_alone(foreapp, started, monkeypatch, tmp_path):
    foreapp("rules", "allow", "paint")
    written = entries.find("paint").path.read_bytes()
    monkeypatch.setenv("FOREAPP_HOME", str(tmp_path / "other"))
    foreapp("rules", "allow", "paint")
    foreapp("rules", "remove", "paint")
    assert entries.find("paint").path.read_bytes() == written


def test_uninstall_restores_an_entry_of_the_users_own(foreapp, started, system):
    own = install(entries.folders()[0].parent, "notes", ["notes", "--dark"])
    written = own.read_bytes()
    for app in ("paint", "notes", "notes"):
        foreapp("rules", "allow", app)
    assert own.read_bytes() != written
    assert entries.find("notes").command == ("notes", "--dark")
    assert "2 launcher entries" in foreapp("rules", "uninstall").stdout
    assert (list(own.parent.iterdir()), own.read_bytes()) == ([own], written)
    assert load_settings().act.launch_ahead == ()


def test_an_entry_that_is_a_link_keeps_its_target(foreapp, started, system, tmp_path):
    own = install(entries.folders()[0].parent, "notes", ["notes", "--dark"])
    written, target = own.read_bytes(), own.rename(tmp_path / "dotfile")
    own.symlink_to(target)
    foreapp("rules", "allow", "notes")
    assert target.read_bytes() == written != own.read_bytes()
    foreapp("rules", "uninstall")
    assert own.readlink() == target


def test_rules_are_suggested_allowed_and_removed(foreapp, store, started, system):
    def overview():
        return json.loads(foreapp("rules", "--json").stdout)

    install(system, "calc", ["calc"])
    for n, (app, seconds) in enumerate([("calc", 0.2), ("paint", 3), ("paint", 5), ("gone", 9)]):
        actions.add_launch(store, Launch(time.time() - n, 0, app, seconds, 120, "cold"))
    best, other = overview()["suggested_launch"]
    assert (best, other["app"]) == (
        {"app": "paint", "seconds": 4, "mib": 120, "launches": 2},
        "calc",
    )
    assert "paint" in foreapp("rules").stdout
    foreapp("rules", "allow", "PAINT")
    foreapp("rules", "allow", "--close", "gone")
    assert (overview()["launch"], overview()["close"]) == (["paint"], ["gone"])
    foreapp("rules", "remove", "paint")
    foreapp("rules", "remove", "--close", "gone")
    assert (overview()["launch"], overview()["close"]) == ([], [])
    assert not list(entries.folders()[0].iterdir())
    assert "no rule" in foreapp("rules", "remove", "paint", exit_code=1).stderr


def test_an_imported_name_is_never_a_command(foreapp, store, system):
    visits.add(store, devices.LOCAL, [Visit(0, 1, 0, "/usr/bin/true")])
    assert "no launcher" in foreapp("rules", "allow", "/usr/bin/true", exit_code=1).stderr
    assert "No app" in foreapp("rules", "allow", "nonsense", exit_code=1).stderr


def test_the_log_and_the_savings_go_by_local_day(foreapp, store):
    used = Action(MIDNIGHT - 60, 3600, "paint", "launch", "likely", 120)
    actions.add(store, used)
    assert status.summary(store).lines()[0] == "Ready: paint, launched ahead (120 MiB): likely."
    actions.settle(store, used, "used", 2.5)
    actions.add(store, Action(MIDNIGHT - 7200, 3600, "calc", "prefetch", "likely"))
    actions.abandon(store, before=MIDNIGHT)
    assert status.savings(store, Days(MONDAY, MONDAY)) == status.Savings(2.5, 1, 0, 0, 0)
    assert status.savings(store, Days(last=date(2026, 3, 1))) == status.Savings(0, 0, 1, 0, 0)
    logged = json.loads(foreapp("rules", "log", "--json").stdout)
    assert [action["outcome"] for action in logged] == ["used", "wasted"]
    assert "2.5 s" in foreapp("rules", "log").stdout
    foreapp("forget", "--app", "paint", "--yes")
    assert [action.app for action in status.log(store)] == ["calc"]


def test_doctor_names_what_cannot_be_done(system):
    class Plain:
        name, abilities = "Plain", ~Ability.PROCESS

    checks = action_checks(change_setting("act", "launch_ahead", ["gone"]), Plain)
    details = {check.name: check.detail for check in checks}
    assert details["Closing pop-ups"] == "Possible."
    assert details["Prefetch"] == "Not possible: Plain does not tell a window's process."
    assert [check.name for check in checks if not check.ok] == ["Launching gone"]
