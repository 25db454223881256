"""What foreapp has ready, and what it has done."""

from dataclasses import dataclass

import psutil

from foreapp.history.clock import ALL_DAYS, Days
from foreapp.history.words import count, duration
from foreapp.store import Store, actions
from foreapp.store.actions import Action

DONE = {"prefetch": "prefetched", "launch": "launched ahead", "close": "asked to close"}


@dataclass(frozen=True)
class Savings:
    seconds: float  # of waiting, from measured launches only
    used: int
    wasted: int
    apps_closed: int
    popups_closed: int


@dataclass(frozen=True)
class Summary:
    ready: list[Action]
    saved: Savings

    def lines(self) -> list[str]:
        ready = [
            f"Ready: {action.app}, {DONE[action.kind]} ({action.mib:,.0f} MiB): {action.reason}."
            for action in self.ready
        ]
        saved = (
            f"Waiting saved: {duration(self.saved.seconds)}, over"
            f" {count(self.saved.used, 'launch', 'launches')} that found the app ready"
            f" ({count(self.saved.wasted, 'load')} wasted)."
        )
        tried = self.saved.used or self.saved.wasted
        return [
            *(ready or ["Ready: nothing at the moment."]),
            saved if tried else "Waiting saved: none yet.",
        ]


def summary(store: Store) -> Summary:
    return Summary(ready_now(store), savings(store))


def ready_now(store: Store) -> list[Action]:
    return [
        action
        for action, holder in actions.under_way(store)
        if action.kind in ("prefetch", "launch") and psutil.pid_exists(holder)
    ]


def log(store: Store, days: Days = ALL_DAYS, most: int = 50) -> list[Action]:
    """The newest first."""
    return actions.on_days(store, days, most)


def savings(store: Store, days: Days = ALL_DAYS) -> Savings:
    totals = actions.totals(store, days)

    def times(outcome: str, *kinds: str) -> int:
        return sum(n for kind, how, n, _ in totals if how == outcome and kind in kinds)

    return Savings(
        sum(seconds for *_, seconds in totals),
        times("used", "prefetch", "launch"),
        times("wasted", "prefetch", "launch"),
        times("closed", "close"),
        times("closed", "popup"),
    )
