import shutil

import pytest

from foreapp import ForeappError, read_history
from foreapp.history.signals import Frame, Observed, Pointer, Wait
from foreapp.store import devices, signals
from tests.support.sources import NINE, brief, esrv_run

APP, TITLE = "Foreground Window Image Name", "Foreground Window Name"
X, Y = "Mouse X position in pixel(s)", "Mouse Y position in pixel(s)"
T, OFFSET = NINE.timestamp(), -8 * 3600


def test_runs_are_merged_whatever_their_input_numbers(tmp_path):
    esrv_run(
        tmp_path / "logs/1.db",
        {"Some text": [(100, "hello")], "Its name": [(100, "B.EXE")]},
        99,
        130,
    )
    apps = [(0, "b.exe"), (5, "Unable To Open Process"), (7, "a.exe"), (9, "LockApp.exe")]
    titles = [(0, "Plan"), (5, ""), (7, "Missing String."), (9, "Lock")]
    esrv_run(tmp_path / "logs/2.db", {APP: apps, TITLE: titles}, 0, 20)
    visits = read_history(tmp_path / "logs").visits
    assert brief(visits) == [(0, 5, "b.exe"), (7, 9, "a.exe"), (100, 130, "b.exe")]
    assert [(v.title, v.offset) for v in visits] == [
        ("Plan", OFFSET),
        (None, OFFSET),
        (None, OFFSET),
    ]


def test_look_alike_rows_keep_their_order_but_a_copied_run_counts_once(tmp_path):
    inputs = {APP: [(0, "a.exe")] * 3, TITLE: [(0, "one"), (0, "two"), (0, "two")]}
    shutil.copy(esrv_run(tmp_path / "logs/1.db", inputs, 0, 9), tmp_path / "logs/copy.db")
    assert [visit.title for visit in read_history(tmp_path / "logs")] == ["one", "two", "two"]


def test_a_run_never_closed_ends_at_its_last_sample(tmp_path):
    esrv_run(tmp_path / "logs/1.db", {APP: [(0, "a.exe")], "Fan speed": [(40, 900)]})
    esrv_run(tmp_path / "logs/2.db", {APP: [(600, "b.exe")]}, 600, 610)
    visits = read_history(tmp_path / "logs").visits
    assert brief(visits) == [(0, 40, "a.exe"), (600, 610, "b.exe")]
    assert [visit.end_known for visit in visits] == [False, True]


def test_sleep_is_ended_by_the_pointer_or_else_capped(tmp_path):
    apps = [(0, "a.exe"), (32_400, "b.exe")]
    moves = [(seconds, seconds % 1000) for seconds in (1, 300, 600, 32_395)]
    blind = read_history(esrv_run(tmp_path / "1.db", {APP: apps}, 0, 32_410)).visits
    assert (brief(blind)[0], blind[0].end_known) == ((0, 3600, "a.exe"), False)
    seen = read_history(esrv_run(tmp_path / "2.db", {APP: apps, X: moves, Y: moves}, 0, 32_410))
    assert brief(seen) == [(0, 600, "a.exe"), (32_400, 32_410, "b.exe")]


def test_hours_of_work_in_one_app_are_kept(tmp_path):
    moves = [(seconds, seconds) for seconds in range(0, 10_800, 120)]
    path = esrv_run(tmp_path / "1.db", {APP: [(0, "a.exe")], X: moves, Y: moves}, 0, 10_800)
    assert brief(read_history(path)) == [(0, 10_800, "a.exe")]


def test_the_other_signals(tmp_path, imported, store):
    inputs = {
        APP: [(1, "a.exe"), (20, "LockApp.exe")],
        "Window Upper Left X Coordinate": [(1, 2**32 - 8)],
        "Window Lower Right X Coordinate": [(1, 92)],
        "Window Upper Left Y Coordinate": [(1, 10)],
        "Window Lower Right Y Coordinate": [(1, 60)],
        "Mouse cursor icon state.": [(2, "IDC_APPSTARTING"), (3, "IDC_WAIT"), (6, "IDC_ARROW")],
        X: [(4, 12), (5, 12), (25, 50)],
        Y: [(4, 15), (5, 15), (25, 50)],
    }
    imported(esrv_run(tmp_path / "logs/1.db", inputs, 0, 30))
    kinds = (Frame, Pointer, Wait, Observed)
    assert [
        row for kind in kinds for row in signals.on_days(store, devices.choose(store), kind)
    ] == [
        Frame(T + 1, OFFSET, "a.exe", -8, 10, 100, 50),
        Pointer(T + 4, OFFSET, "a.exe", 20, 5),
        Wait(T + 2, OFFSET, "a.exe", "cursor", 4),
        Observed(T, OFFSET, 30),
    ]


def test_the_user_can_name_the_input(tmp_path):
    path = esrv_run(tmp_path / "1.db", {"One": [(0, "x")], "Two": [(0, "editor")]}, 0, 5)
    with pytest.raises(ForeappError, match="--column app=NUMBER"):
        read_history(path)
    for name in ("1", "two"):
        assert brief(read_history(path, columns={"app": name})) == [(0, 5, "editor")]


def test_a_run_that_left_an_empty_file_is_passed_over(tmp_path, imported):
    esrv_run(tmp_path / "logs/1.db", {APP: [(0, "a.exe")]}, 0, 20)
    (tmp_path / "logs/2.db").touch()
    (outcome,) = imported(tmp_path / "logs")
    assert outcome["visits"] == 1
    assert "2.db" in outcome["notes"][-1]
