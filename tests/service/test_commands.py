"""The recorder and the service as real processes, on a real X server."""

import json
import signal
import subprocess
import time
from itertools import groupby

import psutil
import pytest

from foreapp import paths
from foreapp.act.worker import Worker
from foreapp.history.signals import Wait
from foreapp.record import remote
from foreapp.service import log
from foreapp.store import open_store, recovery
from foreapp.store.forget import empty_wal
from tests.support.stage import stored_signals, stored_visits
from tests.support.waiting import until
from tests.support.x11 import X11Desktop


@pytest.fixture
def desktop():
    with X11Desktop() as rig, rig.current():
        yield rig
        remote.stop()


def start_recording(desktop):
    process = desktop.spawn(*desktop.foreapp("record"), stderr=subprocess.PIPE, text=True)
    desktop.callback(process.stderr.close)
    until(lambda: remote.status().pid)
    until(apps)  # its first visit has no length at first
    return process


def apps():
    remote.save()
    return [visit.app for visit in stored_visits()]


def visit(desktop, window):
    desktop.activate(window)
    remote.save()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_record_then_predict(foreapp, desktop, ending):
    editor, mail = desktop.open_window("a", "Editor"), desktop.open_window("b", "Mail")
    recorder = start_recording(desktop)
    assert apps() == ["mail"]
    for window in (editor, mail) * 3:
        visit(desktop, window)
    recorder.send_signal(ending)
    assert recorder.wait(30) == 0
    assert apps() == ["mail", *["editor", "mail"] * 3]
    assert "editor" in foreapp("predict").output


def test_the_recorder_stays_light_and_starts_no_process(desktop):
    desktop.open_window("a")
    recorder = psutil.Process(start_recording(desktop).pid)
    assert apps() == ["notes"]
    assert not [m.path for m in recorder.memory_maps() if "numpy" in m.path or "polars" in m.path]
    assert not recorder.children()


def test_the_service_from_start_to_stop(foreapp, desktop):
    editor, bank = desktop.open_window("a", "Editor"), desktop.open_window("b", "Bank")
    desktop.activate(editor)
    assert "Recording and predicting on X11" in foreapp("start").output
    assert "already" in foreapp("start").output
    second = subprocess.run(desktop.foreapp("record"), capture_output=True, text=True, timeout=60)
    assert (second.returncode, "already" in second.stderr) == (1, True)
    status = json.loads(foreapp("status", "--json").output)
    assert (status["running"], status["actions"]["ready"]) == (True, [])
    assert not [m for m in psutil.Process(status["pid"]).memory_maps() if "polars" in m.path]
    foreapp("doctor")

    assert "Paused until" in foreapp("pause", "1h30m").output
    assert remote.status().paused_until.timestamp() == pytest.approx(time.time() + 5400, abs=60)
    visit(desktop, bank)
    visit(desktop, editor)
    foreapp("resume")
    desktop.spawn("xterm", "-e", "cat")
    until(lambda: apps() == ["editor", "editor", "xterm"])
    assert [(wait.app, wait.kind) for wait in stored_signals(Wait)] == [("xterm", "launch")]

    foreapp("forget", "--app", "xterm", "--yes")
    assert "Stopped" in foreapp("stop").output
    assert apps() == ["editor", "editor"]
    assert "Not running" in foreapp("status").output
    assert "bug" not in log.log_file().read_text()


def test_a_vanished_display_ends_the_recorder_with_all_saved(desktop):
    desktop.open_window("a")
    recorder = start_recording(desktop)
    remote.save()
    gone = time.time()
    desktop.server.terminate()
    assert recorder.wait(30) == 1
    assert "gone away" in recorder.stderr.read()
    assert stored_visits()[-1].end > gone - 2.5


def test_a_corrupt_store_does_not_stop_the_start(desktop):
    paths.database().write_bytes(b"not a database" * 1000)
    desktop.open_window("a")
    start_recording(desktop)
    assert apps() == ["notes"]
    assert recovery.damaged_files()[0].name in remote.status().problem


def test_a_store_that_is_damaged_or_deleted_meanwhile_is_replaced(desktop):
    editor, mail = desktop.open_window("a", "Editor"), desktop.open_window("b", "Mail")
    start_recording(desktop)
    assert apps() == ["mail"]
    paths.database().unlink()
    visit(desktop, editor)
    assert apps()[-1] == "editor"
    with open_store() as store:
        assert empty_wal(store)
        (page,) = store.execute("SELECT rootpage FROM sqlite_schema WHERE name='hours'").fetchone()
    with paths.database().open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 4096)
    visit(desktop, mail)
    until(lambda: "damaged" in (remote.status().problem or ""))
    assert [app for app, _ in groupby(apps())][-2:] == ["editor", "mail"]


def test_a_disk_that_refuses_writes_for_a_while(desktop):
    editor, mail = desktop.open_window("a", "Editor"), desktop.open_window("b", "Mail")
    recorder = psutil.Process(start_recording(desktop).pid)
    assert apps() == ["mail"]
    usual = recorder.rlimit(psutil.RLIMIT_FSIZE)
    recorder.rlimit(psutil.RLIMIT_FSIZE, (1000, usual[1]))
    for window in (editor, mail, editor):
        visit(desktop, window)
    assert "kept in memory" in remote.status().problem
    recorder.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert apps() == ["mail", "editor", "mail", "editor"]
    assert not remote.status().problem


@pytest.mark.parametrize("command", ["start", "record", "doctor"])
def test_with_no_desktop(foreapp, command):
    assert "no desktop" in foreapp(command, exit_code=1).output
    assert not remote.status().running


def test_a_mistake_in_the_settings_is_named_before_starting(foreapp):
    paths.settings_file().write_text('[record]\nidle_seconds = "soon"')
    assert "line 2: record.idle_seconds" in foreapp("start", exit_code=1).output


@pytest.mark.parametrize(("text", "seconds"), [("90s", 90), ("15", 900), ("1.5 Hours", 5400)])
def test_a_pause_as_people_type_it(foreapp, text, seconds):
    foreapp("pause", text)
    assert remote.status().paused_until.timestamp() == pytest.approx(time.time() + seconds, abs=30)


@pytest.mark.parametrize("text", ["soon", "0", "5 months", "1:30", "9999999999d"])
def test_a_pause_that_is_unclear(foreapp, text):
    foreapp("pause", text, exit_code=2)
    assert not remote.status().paused


def test_the_log_is_capped_and_quotes_no_title():
    logger = log.open_log()
    try:
        for _ in range(8000):
            try:
                {}["Quagga's diary"]
            except KeyError:
                logger.exception("It failed.")
    finally:
        logger.handlers.pop().close()
    kept = b"".join(file.read_bytes() for file in paths.data_dir().glob("service.log*"))
    assert log.LARGEST < len(kept) <= 2 * log.LARGEST
    assert b"Quagga" not in kept


def test_a_failed_background_job_quotes_no_title():
    logger, worker = log.open_log(), Worker()
    try:
        worker.submit(lambda: {}["Quagga's diary"])
        until(lambda: "KeyError" in log.last_words())
    finally:
        worker.close()
        logger.handlers.pop().close()
    assert "Quagga" not in log.log_file().read_text()
