"""Carrying out the policy: having likely apps ready, and measuring what that saves."""

import time
from contextlib import suppress
from functools import partial

from foreapp.act import policy
from foreapp.act.ahead import NEEDS, Ahead
from foreapp.act.context import Chances, Context
from foreapp.act.gains import Gains
from foreapp.act.policy import Held, Option, Situation
from foreapp.act.prefetching import COLD_MIB, Prefetch, Prefetching
from foreapp.desktop import launchers
from foreapp.desktop.interface import NoDesktop, Window
from foreapp.desktop.machine import MachineState, processes
from foreapp.history.clock import HOUR, system_offset
from foreapp.history.words import duration
from foreapp.store import actions
from foreapp.store.actions import Action, Cache, Launch

AFTER_FAILURE = 6 * HOUR  # seconds before an app that failed, or was dismissed, is launched again
GROWING = 2.0  # seconds after its window, by which an app has taken its usual memory
LULL = 1.5  # seconds with no input
PARTING = 2.0  # seconds that a stopping service waits for its apps to close


class Readiness:
    def __init__(self, context: Context, gains: Gains) -> None:
        self.gains = gains
        self.prefetching = Prefetching(context)
        self._context = context
        self._ahead: dict[str, Ahead] = {}
        self._pretended: dict[str, Action] = {}  # launches of a dry run
        self._due: dict[str, Option] = {}
        self._taken_up: dict[str, Prefetch] = {}  # until the launch has been measured
        self._let_go: dict[str, float] = {}
        self._failed: dict[str, float] = {}

    def plan(
        self,
        chances: Chances,
        machine: MachineState,
        *,
        present: bool,
        fullscreen: bool,
    ) -> None:
        windows = self._context.sensor.windows()
        running = {window.app for window in windows if not self.keeps_back(window)}
        for app in running:  # the sensor can know of a window before the recorder tells of it
            self._note_running(app)
        now, held = time.time(), self._held()
        budget = min(
            machine.total_mib * self._context.settings.memory_percent / 100,
            machine.spare_mib + sum(a.mib for a in held.values() if a.kind == "launch"),
        )
        situation = Situation(
            now,
            budget,
            {
                app: Held("launch" if a.kind == "launch" else "prefetch", a.at)
                for app, a in held.items()
            },
            self._let_go,
            present,
            machine.on_battery,
            fullscreen,
            machine.memory_pressure,
        )
        self.prefetching.yielding = machine.on_battery or machine.memory_pressure or fullscreen
        options = self._options(chances, running)
        chosen = {option.app: option for option in policy.choose(options, situation)}
        for app, action in held.items():
            if app not in chosen or chosen[app].way != action.kind:
                self._release(app)
        self._due = {app: option for app, option in chosen.items() if app not in self._held()}
        self._begin_due()

    def window_opened(self, window: Window) -> bool:
        """Whether the window is of an app launched ahead, and has been hidden."""
        if any(ahead.takes(window) for ahead in self._ahead.values() if not ahead.outcome):
            if window.kind == "normal":
                note = partial(self.gains.note_memory, window.app)
                self._context.worker.submit(lambda: _grown_mib(window), note)
            return True
        self._note_running(window.app)
        self.prefetching.watch(window)
        return False

    def window_closed(self, at: float, window: Window) -> None:
        for ahead in self._ahead.values():
            ahead.forget_window(window)
        self._let_go[window.app] = at  # an app that was just quit is not wanted back at once

    def keeps_back(self, window: Window) -> bool:
        return any(ahead.keeps_back(window) for ahead in self._ahead.values())

    def launched(self, at: float, window: Window, seconds: float) -> None:
        app, pid, prefetch = window.app, window.pid, self._taken_up.pop(window.app, None)
        ran_lately = at - self._let_go.get(app, 0) < HOUR
        if prefetch and prefetch.helped and (cold := self.gains.cold_wait(app)):
            self._context.settle(prefetch.action, "used", max(cold - seconds, 0.0))

        def measure() -> Launch:
            from_disk = processes.mib_read_from_disk(pid) if pid else None
            cache: Cache = "warm" if ran_lately else "cold"
            if prefetch and prefetch.done:
                cache = "prefetched"
            elif from_disk is not None:
                cache = "warm" if from_disk < COLD_MIB else "cold"
            return Launch(at, system_offset(at), app, seconds, _grown_mib(window), cache)

        self._context.worker.submit(measure, self._keep)

    def tick(self) -> None:
        self._begin_due()
        self.prefetching.tick()
        for app, ahead in list(self._ahead.items()):
            ahead.look(self._context.sensor.windows())
            if ahead.outcome:
                del self._ahead[app]
                self._let_go[app] = time.time()
                if ahead.outcome == "failed":
                    self._failed[app] = time.time()

    def release_all(self) -> None:
        self._due.clear()
        for app in self._held():
            self._release(app)

    def forget(self, gains: Gains) -> None:
        self.gains = gains
        self._due.clear()
        self._taken_up.clear()
        self.prefetching.reload()

    def close(self) -> None:
        with suppress(NoDesktop):
            self.release_all()
            deadline = time.monotonic() + PARTING
            while any(a.closing for a in self._ahead.values()) and time.monotonic() < deadline:
                self._context.sensor.wait(0.05)
                self.tick()
        for ahead in self._ahead.values():
            ahead.abandon()
        self.prefetching.close()

    def _note_running(self, app: str) -> None:
        self._pretended.pop(app, None)
        self._due.pop(app, None)
        if prefetch := self.prefetching.held.pop(app, None):
            self._context.settle(prefetch.action, "used")
            self._taken_up[app] = prefetch

    def _held(self) -> dict[str, Action]:
        launched = {app: ahead.action for app, ahead in self._ahead.items()}
        prefetched = {app: prefetch.action for app, prefetch in self.prefetching.held.items()}
        return prefetched | launched | self._pretended

    def _options(self, chances: Chances, running: set[str]) -> list[Option]:
        settings, gains = self._context.settings, self.gains
        ways = [
            Option(app, "prefetch", 0, gains.of_prefetching(app), mib)
            for app, mib in self.prefetching.sizes.items()
            if settings.prefetch and app not in self._ahead
        ] + [
            Option(app, "launch", 0, gains.of_launching(app), gains.mib(app))
            for app in settings.launch_ahead
            if time.time() - self._failed.get(app, 0) > AFTER_FAILURE
            and NEEDS in self._context.sensor.abilities
        ]
        ways = [way for way in ways if way.app not in running and way.seconds]
        ways = [way for way in ways if not self._context.privacy.excludes(way.app, None)]
        apps = list({way.app: None for way in ways})
        chance = dict(zip(apps, chances(apps), strict=True)) if apps else {}
        return [way._replace(chance=chance[way.app]) for way in ways]

    def _begin_due(self) -> None:
        """A launch waits for a lull, since an app that raises itself could catch a key press."""
        for app, option in list(self._due.items()):
            if option.way == "prefetch" or self._context.sensor.idle_seconds() >= LULL:
                self._begin(self._due.pop(app))

    def _begin(self, option: Option) -> None:
        app, settings = option.app, self._context.settings
        reason = policy.reason(option.chance)
        if self.gains.usual_wait(app):
            reason += f", to save about {duration(option.seconds)}"
        action = self._context.log(app, option.way, reason, option.mib)
        if option.way == "prefetch":
            self.prefetching.begin(action)
        elif settings.dry_run:
            self._pretended[app] = action
        else:
            if command := settings.commands.get(app) or launchers.command_for(app):
                with suppress(OSError, ValueError):
                    usual = self.gains.usual_wait(app)
                    self._ahead[app] = Ahead(self._context, action, command, usual)
            if app not in self._ahead:
                self._context.settle(action, "failed")
                self._failed[app] = action.at

    def _release(self, app: str) -> None:
        self._let_go[app] = time.time()
        self._pretended.pop(app, None)
        if app in self._ahead:
            self._ahead[app].let_go()
        if app in self.prefetching.held:
            self.prefetching.let_go(app)

    def _keep(self, launch: Launch) -> None:
        self.gains.add(launch)
        self._context.write(lambda store: actions.add_launch(store, launch))


def _grown_mib(window: Window) -> float:
    time.sleep(GROWING)
    return processes.usage(window.pid).mib if window.pid else 0.0
