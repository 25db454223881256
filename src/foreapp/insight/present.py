"""The Now and Forecast views: what the predictor expects from here on."""

from contextlib import AbstractContextManager
from dataclasses import astuple
from datetime import datetime

from msgspec import Struct

from foreapp.act.status import ready_now
from foreapp.evaluate.evaluation import PastForecast
from foreapp.history.clock import Days, day_number
from foreapp.insight.accuracy import accuracy
from foreapp.insight.follower import Follower
from foreapp.insight.subject import Slow, Subject
from foreapp.insight.totals import Totals, recorded_days, totals
from foreapp.predict import Estimate, Predictor
from foreapp.predict.outlook import Outlook, StayOutlook, outlook, vantage
from foreapp.predict.suggest import Suggestion, suggestions
from foreapp.record.remote import Status, status
from foreapp.store import visits
from foreapp.store.actions import Action


class Front(Struct):
    app: str
    title: str | None
    category: str
    lasted: float
    rest: Estimate  # of the stay


class Now(Struct):
    at: datetime
    recorder: Status
    front: Front | None  # None while nobody is there
    next_apps: list[Suggestion]
    ready: list[Action]
    today: Totals


class Forecast(Struct):
    outlook: Outlook
    past: Slow[dict[str, list[PastForecast]]]  # by app: each day's total, as forecast at noon


def now(subject: Subject) -> Now:
    with _predictor(subject) as predictor:
        stay, next_apps = outlook(predictor, subject.now, apps=[]).stay, suggestions(predictor, 7)
    today = subject.now.date()
    return Now(
        at=subject.now,
        recorder=status(),
        front=_front(subject, stay) if stay else None,
        next_apps=next_apps,
        ready=ready_now(subject.store) if subject.is_local else [],
        today=totals(subject, Days(today, today), top=5),
    )


def forecast(subject: Subject) -> Forecast:
    seen_from = vantage(visits.last(subject.store, subject.device), subject.now)
    with _predictor(subject) as predictor:
        ahead = outlook(predictor, seen_from, top=6)
    replay = accuracy(subject)
    if not replay.result:
        return Forecast(ahead, Slow(problem=replay.problem))
    past: dict[str, list[PastForecast]] = {}
    tested = Days(replay.result.tested_from.date(), replay.result.tested_to.date())
    recorded = recorded_days(subject, tested)
    for made in replay.result.forecasts.get("day", []):
        if made.at.hour == 12 and day_number(made.at.date()) in recorded:
            past.setdefault(made.app, []).append(made)
    return Forecast(ahead, Slow(past))


def _predictor(subject: Subject) -> AbstractContextManager[Predictor]:
    return subject.kept(Follower).result().caught_up(subject.store)


def _front(subject: Subject, stay: StayOutlook) -> Front:
    title = visits.last(subject.store, subject.device).title
    rest = Estimate(*(max(whole - stay.lasted, 0) for whole in astuple(stay.length)))
    return Front(stay.app, title, subject.category(stay.app, title), stay.lasted, rest)
