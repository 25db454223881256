"""A store that holds a simulated person, who is at their desk right now."""

import random
import time
from collections import deque
from collections.abc import Sequence
from datetime import datetime

from foreapp.act import policy
from foreapp.act.chances import chances
from foreapp.history import Visit
from foreapp.history.clock import DAY, HOUR, local_day, to_datetime, weekday
from foreapp.history.signals import Frame, Observed, Pointer, Wait
from foreapp.history.simulated import simulate
from foreapp.predict.stored import stored_predictor
from foreapp.settings import change_setting
from foreapp.store import Store, actions, signals, visits
from foreapp.store.devices import LOCAL

DAYS = 42
_AHEAD = ("Slack", "Zoom")

# Seconds to launch, MiB, and the window's place.
_MACHINE = {
    "Code": (2.9, 620, (0, 30, 1280, 1050)),
    "Terminal": (0.3, 40, (1290, 570, 630, 510)),
    "Firefox": (2.2, 780, (760, 30, 1160, 1050)),
    "Slack": (4.1, 450, (1100, 90, 760, 620)),
    "Thunderbird": (2.6, 340, (200, 110, 1300, 850)),
    "Zoom": (3.4, 390, (420, 190, 1080, 700)),
    "Writer": (3.0, 280, (60, 70, 1000, 980)),
    "GIMP": (5.2, 310, (0, 30, 1920, 1050)),
}


class Demo:
    """Use it in a temporary home: it writes the store and the settings."""

    def __init__(self, store: Store) -> None:
        at = time.time()
        today = local_day(at, 0)
        # Their time zone and their days off are whichever make this a working afternoon.
        self._offset = (16 - int(at % DAY // HOUR)) * HOUR
        days_off = (5, 6) if weekday(today) < 5 else (0, 1)
        life = list(simulate(today - DAYS, DAYS + 7, offset=self._offset, days_off=days_off))
        past = [visit for visit in life if visit.end <= at]
        self._to_come = deque(life[len(past) :])
        self._begun = False
        with store.writing():
            visits.add(store, LOCAL, past)
            signals.add(store, LOCAL, [Observed(past[0].start, self._offset, at - past[0].start)])
            _add_screen(store, past[-3000:], random.Random(0))
            _add_waiting(store, past, random.Random(0))
        change_setting("act", "dry_run", True)  # so that no rule made here touches a real launcher
        change_setting("act", "commands", {app: [app.lower()] for app in _MACHINE})
        change_setting("act", "launch_ahead", _AHEAD)
        self.catch_up(store)
        _get_ready(store, past, at)

    def catch_up(self, store: Store) -> datetime:
        """Record what they have done since the last call, and give the time on their clock."""
        with store.writing():
            at = time.time()
            while self._to_come and (visit := self._to_come[0]).start <= at:
                if not self._begun:
                    visits.add(store, LOCAL, [visit._replace(end=visit.start)])
                visits.set_end(store, LOCAL, visit.start, min(visit.end, at))
                self._begun = visit.end > at
                if self._begun:
                    break
                self._to_come.popleft()
        return to_datetime(at, self._offset)


def _get_ready(store: Store, past: Sequence[Visit], at: float) -> None:
    """What the real policy chooses, of the apps that they have not used in the last hour."""
    running = {visit.app for visit in past if visit.end > at - HOUR}
    closed, offset = [app for app in _MACHINE if app not in running], past[-1].offset
    likely = chances(stored_predictor(store, LOCAL), closed, at, offset, returned=at - HOUR)
    options = [
        policy.Option(app, "launch" if app in _AHEAD else "prefetch", chance, *_MACHINE[app][:2])
        for app, chance in zip(closed, likely, strict=True)
    ]
    for app, way, chance, _, mib in policy.choose(options, policy.Situation(at, 1200, {}, {})):
        actions.add(store, actions.Action(at, offset, app, way, policy.reason(chance), mib))


def _add_screen(store: Store, past: Sequence[Visit], rng: random.Random) -> None:
    frames, pointers = [], []
    for visit in (visit for visit in past if visit.app in _MACHINE):
        x, y, width, height = _MACHINE[visit.app][2]
        frames.append(Frame(visit.start, visit.offset, visit.app, x, y, width, height))
        for at in (visit.start, (visit.start + visit.end) / 2):
            spot = int(width * rng.betavariate(2.5, 3)), int(height * rng.betavariate(2, 3))
            pointers.append(Pointer(at, visit.offset, visit.app, *spot))
    signals.add(store, LOCAL, frames)
    signals.add(store, LOCAL, pointers)


def _add_waiting(store: Store, past: Sequence[Visit], rng: random.Random) -> None:
    waits, last_used = [], dict.fromkeys(_MACHINE, 0.0)
    for at, end, offset, app, *_ in (visit for visit in past if visit.app in _MACHINE):
        usual, mib, _ = _MACHINE[app]
        seconds, is_launch = usual * rng.uniform(0.8, 1.3), at - last_used[app] > 3 * HOUR
        if is_launch and app in _AHEAD:
            reason = policy.reason(rng.uniform(0.45, 0.9))
            actions.add(
                store, actions.Action(at - 400, offset, app, "launch", reason, mib, "used", seconds)
            )
        elif is_launch:
            waits.append(Wait(at, offset, app, "launch", seconds))
            actions.add_launch(store, actions.Launch(at, offset, app, seconds, mib, "cold"))
        elif app in _AHEAD and rng.random() < 0.01:
            reason = policy.reason(rng.uniform(0.2, 0.5))
            actions.add(store, actions.Action(at, offset, app, "launch", reason, mib, "wasted"))
        elif rng.random() < usual / 150:
            waits.append(Wait(at, offset, app, "cursor", rng.expovariate(0.7)))
        last_used[app] = end
    signals.add(store, LOCAL, waits)
    for visit in past[::1500]:
        popup = "Updater", "A new version is available", 380, 140, rng.uniform(1, 4)
        actions.add_sighting(store, actions.Sighting(visit.start, visit.offset, *popup))
