"""What is particular to Wayland, beyond the contract."""

import json
import socket
import sys
from contextlib import closing

import pytest
from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection
from Xlib import X, display, protocol

from foreapp.desktop.interface import Ability, NoDesktop
from foreapp.desktop.wayland import idle
from foreapp.desktop.wayland.gnome import extension
from tests.support.compositor import StandInCompositor
from tests.support.gnome import GnomeDesktop
from tests.support.kde import KdeDesktop
from tests.support.sway import SwayDesktop
from tests.support.waiting import sensed, until
from tests.support.wlroots import WlrootsDesktop

TOPLEVELS = {"zwlr_foreign_toplevel_manager_v1": 3}


def titles(sensor):
    return [window.title for window in sensor.windows()]


def test_an_unsupported_compositor_is_named_with_what_to_do():
    with StandInCompositor() as desktop:
        desktop.variables["XDG_CURRENT_DESKTOP"] = "Weston"
        with pytest.raises(NoDesktop, match=r"Weston does not tell .* at the login screen"):
            desktop.open_sensor()


def test_a_compositor_with_no_idle_protocol_is_owned_up_to():
    with StandInCompositor(**TOPLEVELS) as desktop, closing(desktop.open_sensor()) as sensor:
        assert Ability.IDLE not in sensor.abilities
        assert "ext-idle-notify" in sensor.advice()[0]


def test_a_film_is_told_from_input():
    with StandInCompositor(**TOPLEVELS, ext_idle_notifier_v1=2) as desktop:
        desktop.inhibited = True
        with closing(desktop.open_sensor()) as sensor:
            sensed(sensor, lambda: sensor.idle_seconds() >= 1)
            assert sensor.idle_inhibited()
            desktop.inhibited = False
            sensed(sensor, lambda: not sensor.idle_inhibited())


def test_a_film_is_no_endless_typing_on_an_older_compositor(monkeypatch):
    monkeypatch.setattr(idle, "LONGEST_FLURRY", 3)
    with SwayDesktop() as desktop:
        desktop.open_window("film")
        desktop.tell("inhibit_idle open")
        with closing(desktop.open_sensor()) as sensor:
            assert not sensor.idle_inhibited()
            sensed(sensor, sensor.idle_seconds)
            assert sensor.idle_seconds() > 3
            assert sensor.idle_inhibited()
            desktop.tell("inhibit_idle none")
            sensed(sensor, lambda: not sensor.idle_inhibited())


@pytest.mark.parametrize("rig", [SwayDesktop, WlrootsDesktop])
def test_a_locked_screen_has_no_foreground_and_a_dead_compositor_is_reported(rig):
    with rig() as desktop, closing(desktop.open_sensor()) as sensor:
        assert (sensor.name == "Wayland (sway)") == (rig is SwayDesktop)
        desktop.open_window("letter")
        sensed(sensor, sensor.foreground)
        desktop.spawn("swaylock")
        sensed(sensor, lambda: sensor.foreground() is None)
        desktop.server.kill()
        with pytest.raises(NoDesktop):
            sensed(sensor, lambda: False)


def test_without_ids_neither_of_two_alike_is_closed():
    with WlrootsDesktop() as desktop, desktop.current(), closing(desktop.open_sensor()) as sensor:
        for title in ("twin", "twin", "single"):
            desktop.open_window(title)
        sensed(sensor, lambda: sorted(titles(sensor)) == ["single", "twin", "twin"])
        for window in sorted(sensor.windows(), key=lambda each: each.title, reverse=True):
            desktop.open_control().ask_to_close(window)
        sensed(sensor, lambda: "single" not in titles(sensor))
        assert titles(sensor) == ["twin", "twin"]


def test_an_x11_app_that_would_be_killed_is_not_asked_to_close(monkeypatch):
    # python-xlib keeps one table of events for all servers, and Xwayland's differs from Xvfb's.
    monkeypatch.setattr(
        protocol.display.Display, "event_classes", protocol.event.event_class.copy()
    )
    with SwayDesktop(xwayland=True) as desktop, desktop.current():
        x11 = desktop.enter_context(closing(display.Display()))
        for name, protocols in {"Bare": [], "Polite": [x11.get_atom("WM_DELETE_WINDOW")]}.items():
            window = x11.screen().root.create_window(0, 0, 99, 99, 0, 0, background_pixel=0)
            window.set_wm_class(name, name)
            window.set_wm_name(name)
            window.set_wm_protocols(protocols)
            window.map()
        x11.sync()
        with closing(desktop.open_sensor()) as sensor:
            sensed(sensor, lambda: sorted(titles(sensor)) == ["Bare", "Polite"])
            for window in sorted(sensor.windows(), key=lambda each: each.title):
                desktop.open_control().ask_to_close(window)
        # Only the polite window is asked, and it takes a live connection to hear that.
        until(lambda: x11.pending_events() and x11.next_event().type == X.ClientMessage)
        x11.sync()


class TestGnome:
    @pytest.fixture(scope="class")
    @staticmethod
    def desktop():
        with GnomeDesktop() as rig:
            yield rig

    def test_a_client_that_stalls_or_babbles_does_not_hold_the_shell_up(self, desktop):
        with socket.socket(socket.AF_UNIX) as stalled, socket.socket(socket.AF_UNIX) as babbling:
            for client, request in ((stalled, b"pointer\n" * 5000), (babbling, b"titles\n")):
                client.connect(str(desktop.scratch / "foreapp-gnome"))
                client.sendall(request)
            assert babbling.recv(1) == b""
            with closing(desktop.open_sensor()) as sensor:
                assert len(sensor.pointer()) == 2

    def test_no_title_travels_on_the_bus(self, desktop):
        traffic = desktop.scratch / "traffic"
        with traffic.open("w") as file:
            desktop.spawn("dbus-monitor", "--session", stdout=file)
        until(traffic.read_text)
        desktop.open_window("a private matter")
        desktop.touch()
        until(lambda: "ResetIdletime" in traffic.read_text())
        assert "private matter" not in traffic.read_text()

    def test_removal_stops_it_and_leaves_other_extensions(self, desktop):
        key = "org.gnome.shell", "enabled-extensions"
        desktop.run("gsettings", "set", *key, repr(["other@example.org", extension.UUID]))
        with closing(desktop.open_sensor()) as sensor:
            desktop.run(*desktop.foreapp("extension", "remove"))
            with pytest.raises(NoDesktop):
                sensed(sensor, lambda: False)
        assert desktop.run("gsettings", "get", *key).strip() == "['other@example.org']"
        assert not list(desktop.scratch.rglob("*foreapp*"))
        with pytest.raises(NoDesktop, match="Run `foreapp extension install`"):
            desktop.open_sensor()


def test_the_form_for_gnome_45_runs_as_a_module():
    """GNOME Shell 43 loads no module as an extension, but an extension can import one."""

    class WithModule(GnomeDesktop):
        def install(self):
            super().install()
            with self.current():
                folder = extension.folder()
            files = extension.files(45)
            assert "45" in json.loads(files["metadata.json"])["shell-version"]
            (folder / "module.js").write_text(files["extension.js"])
            (folder / "extension.js").write_text(
                f"var enable = () => import('{folder.as_uri()}/module.js')"
                ".then(module => new module.default({}).enable()), disable = () => {};"
            )

    with WithModule() as desktop, closing(desktop.open_sensor()) as sensor:
        desktop.open_window("letter")
        sensed(sensor, lambda: titles(sensor) == ["letter"])


@pytest.mark.parametrize("plasma", [5, 6])
def test_kwin_reports_and_acts_under_the_names_of_either_plasma(plasma):
    with KdeDesktop(plasma) as desktop, desktop.current():
        with closing(desktop.open_sensor()) as sensor:
            handle = desktop.open_window("letter <2>\u200e")
            desktop.evaluate(f"{handle}.unresponsive = true")
            window = sensed(sensor, lambda: (w := sensor.foreground()) and w.hung and w)
            assert (window.rectangle, window.monitor) == ((10, 20, 300, 200), 0)
            assert (window.title, sensor.pointer()) == ("letter", (7, 9))
            desktop.open_control().hide(window)
            sensed(sensor, lambda: not sensor.windows()[0].visible)
        assert not desktop.scripts
        assert not list(desktop.scratch.glob("*.js"))


def test_only_kwin_is_believed():
    with KdeDesktop() as desktop, desktop.current(), closing(desktop.open_sensor()) as sensor:
        desktop.open_window("letter")
        sensed(sensor, sensor.foreground)
        (name,) = desktop.scripts
        address = DBusAddress("/", name.removeprefix("foreapp-kwin"), "local.foreapp.KWin")
        with open_dbus_connection() as other:
            other.send(new_method_call(address, "Report", "s", ('{"windows": [], "focus": 0}',)))
            assert not sensor.wait(0.5)
        assert titles(sensor) == ["letter"]


def test_a_script_left_in_kwin_by_a_crash_is_unloaded():
    with KdeDesktop() as desktop:
        desktop.run(sys.executable, "-c", "from foreapp.desktop import *; open_sensor()")
        (left,) = desktop.scripts

        def unloaded():
            desktop.open_sensor().close()
            return left not in desktop.scripts

        until(unloaded)
