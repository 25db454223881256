"""The forecasts as they are shown to the person, alike in the terminal and on the page."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from foreapp.history import Visit
from foreapp.history.apps import is_shell_surface
from foreapp.history.clock import DAY, HOUR, day_start, from_datetime, to_datetime
from foreapp.predict.forecast.estimate import Estimate
from foreapp.predict.forecast.forecaster import Forecaster
from foreapp.predict.predictor import Predictor


@dataclass(frozen=True)
class StayOutlook:
    app: str
    lasted: float
    length: Estimate  # of the whole stay


@dataclass(frozen=True)
class HourOutlook:
    start: datetime
    use: Estimate


@dataclass(frozen=True)
class AppOutlook:
    app: str
    open_probability: float  # within the next hour
    hours: list[HourOutlook]  # the first is the 60 minutes from now
    used_today: float
    today: Estimate
    tomorrow: Estimate


@dataclass(frozen=True)
class Outlook:
    now: datetime
    stay: StayOutlook | None
    apps: list[AppOutlook]


def vantage(last: Visit, now: datetime) -> datetime:
    """When to forecast from: `now`, or the end of a history that stopped days ago."""
    return now if now.timestamp() - last.end < 3 * DAY else to_datetime(last.end, last.offset)


def outlook(
    predictor: Predictor,
    now: datetime,
    apps: Sequence[str] | None = None,
    top: int = 5,
    hours: int = 6,
) -> Outlook:
    """All as seen at `now`, for `apps` or else for the `top` that were used most of late."""
    forecaster = predictor.forecaster
    at, offset = from_datetime(now)
    if apps is None:
        apps = [app for app in forecaster.main_apps() if not is_shell_surface(app)][:top]
    stay = None
    if forecaster.current is not None:
        stay = StayOutlook(forecaster.current, forecaster.lasted(at), forecaster.dwell(at))
    return Outlook(now, stay, [_of_app(forecaster, app, at, offset, hours) for app in apps])


def answered_by(model: Any, questions: Collection[str], result: Outlook) -> Outlook:
    """The same outlook, with another model's answers to those questions."""
    now, stay = result.now, result.stay
    if stay and "dwell" in questions:
        stay = replace(stay, length=model.dwell(now))
    apps = []
    for app in result.apps:
        if "hour" in questions:
            first = replace(app.hours[0], use=model.hour_usage(app.app, now))
            app = replace(app, hours=[first, *app.hours[1:]])
        if "day" in questions:
            app = replace(app, today=model.day_usage(app.app, now))
        apps.append(app)
    return Outlook(now, stay, apps)


def _of_app(forecaster: Forecaster, app: str, at: float, offset: int, hours: int) -> AppOutlook:
    def use(start: float, length: float) -> Estimate:
        return forecaster.usage(app, at, offset, start, start + length)

    midnight = day_start(at, offset)
    starts = (at + ahead * HOUR for ahead in range(hours))
    return AppOutlook(
        app,
        forecaster.open_probability(app, at, offset, HOUR),
        [HourOutlook(to_datetime(start, offset), use(start, HOUR)) for start in starts],
        used_today=use(midnight, at - midnight).median,
        today=use(midnight, DAY),
        tomorrow=use(midnight + DAY, DAY),
    )
