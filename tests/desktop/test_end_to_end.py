"""From recording to predicting, by the command line, on Wine and the real Wayland compositors."""

import csv
import json
import subprocess
import time
from itertools import pairwise
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.gnome import GnomeDesktop
from tests.support.sources import at
from tests.support.sway import SwayDesktop
from tests.support.waiting import until
from tests.support.wine import WineDesktop, windows_path

VISIT_SECONDS = 0.7


def open_app(desktop, name):
    if isinstance(desktop, WineDesktop):
        return desktop.open_window(f"{name} é", app=desktop.agent(f"{name}.exe"))
    return desktop.open_window(f"{name} é", app=name)


@pytest.mark.parametrize(
    ("rig", "command"),
    [(WineDesktop, "record"), (SwayDesktop, "record"), (GnomeDesktop, "start")],
)
def test_visits_are_recorded_and_the_next_app_is_predicted(rig, command):
    with rig() as desktop:

        def foreapp(*arguments):
            return desktop.run(*desktop.foreapp(*arguments))

        windows = {name: open_app(desktop, name) for name in ("notes", "mail")}
        desktop.activate(windows["mail"])
        desktop.touch()
        recorder = desktop.spawn(*desktop.foreapp(command))
        desktop.callback(foreapp, "stop")
        until(lambda: json.loads(foreapp("status", "--json"))["pid"])
        order = ["notes", "mail"] * 3
        for name in order:
            desktop.activate(windows[name])
            time.sleep(VISIT_SECONDS)  # the length of the visit, and no wait for anything
        assert "Stopped" in foreapp("stop")
        assert recorder.wait(30) == 0

        rows = list(csv.DictReader(foreapp("export").splitlines()))
        seen = [(row["app"].removesuffix(".exe"), row["title"]) for row in rows]
        assert seen[-4:] == [(name, f"{name} é") for name in order[-4:]]
        assert "notes" in foreapp("predict")


def test_a_history_goes_in_is_shown_and_is_forgotten_on_windows():
    with WineDesktop() as desktop:

        def foreapp(*arguments):
            return desktop.run(*desktop.foreapp(*arguments))

        table = desktop.scratch / "café.csv"
        times = [at(30 * step) for step in range(201)]
        rows = (f"{start},{end},app{n % 3},é\n" for n, (start, end) in enumerate(pairwise(times)))
        table.write_text("start,end,app,title\n" + "".join(rows), "utf-8")
        assert "Added 200 visits" in foreapp("import", windows_path(table))

        command = desktop.foreapp("dashboard", "--no-browser")
        dashboard = desktop.spawn(*command, stdout=subprocess.PIPE, text=True)
        address, _, token = dashboard.stdout.readline().strip().partition("?")

        def get(path):
            with build_opener(ProxyHandler({})).open(f"{address}{path}?{token}") as reply:
                return reply.read().decode()

        assert json.loads(get("api/accuracy"))["result"]["tested_visits"] == 40
        for view in ("now", "time", "habits", "forecast"):
            assert "app1" in get(view)
        assert get("api/export").count("é") == 200

        assert "Forgotten" in foreapp("forget", "--app", "app1", "--yes")
        for view in ("now", "time", "habits", "forecast"):
            assert "app1" not in get(view)
