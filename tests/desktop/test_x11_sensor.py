"""What only the X11 back end has to get right, on a real X server."""

import subprocess
from contextlib import closing

import pytest
from Xlib import X, Xatom
from Xlib.protocol import rq

from foreapp.desktop.interface import Change, NoDesktop
from foreapp.desktop.x11 import ping
from tests.support.waiting import sensed, until
from tests.support.x11 import X11Desktop

TK = """
wm title . {Tk window}
wm geometry . 600x400+0+0
fileevent stdin readable {if {[gets stdin line] < 0} exit else {eval $line}}
"""


@pytest.fixture(scope="module")
def desktop():
    with X11Desktop() as rig:
        yield rig


@pytest.fixture
def sensor(desktop):
    with closing(desktop.open_sensor()) as opened:
        yield opened


def in_front(sensor, title):
    return sensed(sensor, lambda: (w := sensor.foreground()) and w.title == title and w)


@pytest.fixture
def tk(desktop, sensor, tmp_path):
    """Call it with a line of Tcl."""
    script = tmp_path / "ledger.tcl"
    script.write_text(TK)
    env = desktop.env | {"XCURSOR_THEME": "DMZ-White"}
    process = desktop.spawn("wish", script, stdin=subprocess.PIPE, env=env, bufsize=0)
    window = in_front(sensor, "Tk window")
    assert (window.app, window.pid) == ("ledger", process.pid)
    yield lambda line: process.stdin.write(f"{line}\n".encode())
    process.stdin.close()
    until(lambda: window.id not in desktop.stack())


def test_an_xterm_has_its_name_process_place_and_age(desktop, sensor):
    process = desktop.spawn("xterm", "-T", "shell", "-geometry", "40x10+200+100", "-e", "cat")
    window = in_front(sensor, "shell")
    assert (window.app, window.pid, window.window_class) == ("xterm", process.pid, "XTerm")
    assert window.executable.endswith("/xterm")
    assert (window.monitor, window.rectangle.x // 10) == (0, 20)
    assert 0 < sensor.process_age(process.pid) < 30


def test_a_title_that_is_not_utf8(desktop, sensor):
    desktop.open_window(b"caf\xe9 \xff")
    in_front(sensor, "caf\ufffd \ufffd")


def test_windows_that_vanish_while_they_are_read(desktop, sensor):
    for _ in range(30):
        window = desktop.open_window("brief")
        desktop.x.window(window).destroy()
        desktop.x.display.flush()
        sensor.wait(0)
        sensor.foreground()
        sensor.windows()
    sensed(sensor, lambda: "brief" not in [window.title for window in sensor.windows()])


def test_full_screen_and_minimised(desktop, sensor):
    window, x = desktop.open_window("film"), desktop.x
    in_front(sensor, "film")
    x.message(window, "_NET_WM_STATE", 1, x.atom("_NET_WM_STATE_FULLSCREEN"))
    sensed(sensor, lambda: (w := sensor.foreground()).fullscreen and w.rectangle.width == 1280)
    x.message(window, "WM_CHANGE_STATE", 3)
    sensed(sensor, lambda: [w.visible for w in sensor.windows() if w.id == window] == [False])


def test_a_window_is_hung_until_it_answers_a_ping(desktop, sensor, monkeypatch):
    monkeypatch.setattr(ping, "PATIENCE", 0.2)
    window, x = desktop.open_window("stuck"), desktop.x
    atom = x.atom("_NET_WM_PING")
    x.window(window).change_property(x.atom("WM_PROTOCOLS"), Xatom.ATOM, 32, [atom])
    assert not in_front(sensor, "stuck").hung
    desktop.touch()
    sensor.idle_seconds()
    until(lambda: Change.FOREGROUND in sensor.wait(0.1) and sensor.foreground().hung)
    x.message(x.root.id, "WM_PROTOCOLS", atom, 0, window)
    until(lambda: Change.FOREGROUND in sensor.wait(0.1) and not sensor.foreground().hung)


def test_the_busy_cursor_and_the_pointer(desktop, sensor, tk):
    desktop.move_pointer(300, 200)
    assert sensor.pointer() == (300, 200)
    for other in ("xterm", "{}"):
        tk(". configure -cursor watch")
        until(lambda: Change.CURSOR in sensor.wait(1) and sensor.cursor_busy())
        tk(f". configure -cursor {other}")
        until(lambda: Change.CURSOR in sensor.wait(1) and not sensor.cursor_busy())


def test_blanking_on_request_is_a_lock(desktop, sensor):
    for mode, locked in ((X.ScreenSaverActive, True), (X.ScreenSaverReset, False)):
        desktop.x.display.force_screen_saver(mode)
        desktop.x.display.sync()
        until(lambda: Change.PRESENCE in sensor.wait(1))
        assert sensor.locked() == locked


def test_a_display_that_has_gone():
    with X11Desktop() as desktop, closing(desktop.open_sensor()) as sensor:
        desktop.server.terminate()
        with pytest.raises(NoDesktop):
            sensed(sensor, lambda: False)
        for ask in (sensor.foreground, sensor.windows, sensor.idle_seconds, sensor.pointer):
            with pytest.raises(NoDesktop):
                ask()


class SuspendSaver(rq.Request):
    """What XScreenSaverSuspend sends, which python-xlib lacks."""

    _request = rq.Struct(rq.Card8("opcode"), rq.Opcode(5), rq.RequestLength(), rq.Card32("on"))


def test_a_player_in_front_keeps_the_screen_on_by_x11s_own_call(desktop, sensor):
    def suspend(on):
        display = desktop.x.display
        opcode = display.display.get_extension_major("MIT-SCREEN-SAVER")
        SuspendSaver(display=display.display, opcode=opcode, on=on)
        display.sync()

    desktop.activate(desktop.open_window("Film", "Player"))
    in_front(sensor, "Film")
    assert not sensor.idle_inhibited()
    suspend(True)
    assert sensor.idle_inhibited()
    other = desktop.spawn("xterm", "-T", "Shell", "-e", "cat")
    in_front(sensor, "Shell")
    assert not sensor.idle_inhibited()
    other.terminate()
    in_front(sensor, "Film")
    suspend(False)
    assert not sensor.idle_inhibited()
