"""The Waiting view: the time lost to launches and busy cursors, and what was done about it."""

from collections import defaultdict
from statistics import median

from msgspec import Struct

from foreapp.act.status import Savings, log, savings
from foreapp.history.clock import Days
from foreapp.insight.subject import Subject
from foreapp.store.actions import Action

APPS = 10
ACTIONS = 20


class AppWait(Struct):
    app: str
    seconds: float
    times: int
    median: float


class Waits(Struct):
    seconds: float
    times: int
    apps: list[AppWait]  # the longest in all first


class Waiting(Struct):
    launches: Waits
    busy_cursor: Waits
    saved: Savings
    log: list[Action]


def waiting(subject: Subject, days: Days) -> Waiting:
    waits = subject.sums(days).waits()
    return Waiting(
        launches=_by_app([(app, seconds) for app, kind, seconds in waits if kind == "launch"]),
        busy_cursor=_by_app([(app, seconds) for app, kind, seconds in waits if kind == "cursor"]),
        saved=savings(subject.store, days) if subject.is_local else Savings(0, 0, 0, 0, 0),
        log=log(subject.store, days, ACTIONS) if subject.is_local else [],
    )


def _by_app(waits: list[tuple[str, float]]) -> Waits:
    lengths = defaultdict(list)
    for app, seconds in waits:
        lengths[app].append(seconds)
    apps = [AppWait(app, sum(own), len(own), median(own)) for app, own in lengths.items()]
    apps.sort(key=lambda app: -app.seconds)
    return Waits(sum(app.seconds for app in apps), len(waits), apps[:APPS])
