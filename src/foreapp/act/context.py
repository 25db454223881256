"""What every kind of action works with."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from foreapp.act.worker import Worker
from foreapp.desktop.interface import Control, Sensor, Window
from foreapp.history.clock import system_offset
from foreapp.privacy import Rules
from foreapp.settings.act import ActSettings
from foreapp.store import Store, actions
from foreapp.store.actions import Action, Kind, Outcome

Chances = Callable[[Sequence[str]], Sequence[float]]  # that each of some apps is opened soon


@dataclass
class Context:
    """All but `ask` belongs to the recorder's thread."""

    sensor: Sensor
    control: Control
    settings: ActSettings
    privacy: Rules
    write: Callable[[Callable[[Store], Any]], None]
    worker: Worker = field(default_factory=Worker)
    front: Window | None = None  # that the person is using
    last_used: dict[str, float] = field(default_factory=dict)
    _one_at_a_time: threading.Lock = field(default_factory=threading.Lock)

    def ask(self, request: Literal["hide", "show", "ask_to_close"], window: Window) -> None:
        with self._one_at_a_time:
            getattr(self.control, request)(window)

    def windows(self) -> list[Window]:
        """The open windows of the apps that have none which the privacy rules exclude."""
        windows = self.sensor.windows()
        excluded = {each.app for each in windows if self.privacy.excludes(each.app, each.title)}
        return [window for window in windows if window.app not in excluded]

    def log(self, app: str, kind: Kind, reason: str, mib: float = 0.0) -> Action:
        """Log an action as begun. In a dry run its outcome says that it is not to be done."""
        outcome: Outcome | None = "dry run" if self.settings.dry_run else None
        now = time.time()
        action = Action(now, system_offset(now), app, kind, reason, mib, outcome)
        self.write(lambda store: actions.add(store, action))
        return action

    def settle(self, action: Action, outcome: Outcome, saved: float = 0.0) -> None:
        if action.outcome is None:
            self.write(lambda store: actions.settle(store, action, outcome, saved))
