"""The public face of prediction: it checks what it is given, and speaks in datetimes."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Self

from foreapp.history import Visit
from foreapp.history.clock import from_datetime
from foreapp.network import Weights
from foreapp.predict.candidates import Candidate
from foreapp.predict.forecast import Estimate, Forecaster
from foreapp.predict.ranker import Ranker
from foreapp.predict.tabs import Tab
from foreapp.predict.weights import read_weights, shipped_weights


class Predictor:
    """Learns one person's habits from each change of focus, and answers questions about them.

    It is useful at once on the shipped weights. `weights` is a file from `foreapp train` or
    `foreapp fleet train` to use instead. Times are aware datetimes, and their own offset gives
    the local hour.
    """

    def __init__(self, weights: str | PathLike[str] | Weights | None = None) -> None:
        if weights is None:
            weights = shipped_weights()
        self.weights = weights if isinstance(weights, dict) else read_weights(Path(weights))
        self.fit(())

    def fit(self, history: Iterable[Visit]) -> Self:
        """Start afresh from a history. Its last visit has ended, so nobody is there afterwards."""
        visits = list(history)
        if visits and not isinstance(visits[0], Visit):
            raise TypeError("fit takes a history, such as read_history(path) returns.")
        if any(later.start < visit.start for visit, later in pairwise(visits)):
            raise ValueError("A history's visits must be in order of their start.")
        self.ranker, self.forecaster = Ranker(self.weights), Forecaster(self.weights)
        self.ranker.fit(visits)
        self.forecaster.fit(visits)
        return self

    def observe(self, at: datetime, app: str | None, title: str | None = None) -> None:
        """`app` came to the foreground. None means that nobody is there."""
        if title is not None and not isinstance(title, str):
            raise TypeError(f"title must be a string or None, not {title!r}.")
        self.observe_at(*_moment(at), None if app is None else _name(app), title)

    def observe_at(
        self,
        at: float,
        offset: int,
        app: str | None,
        title: str | None = None,
        end_known: bool = True,
    ) -> None:
        """`observe` in Unix time. Unless `end_known`, the visit before was only cut at `at`."""
        self.ranker.observe_at(at, offset, app, title)
        # A clock that was set back takes no use back.
        self.forecaster.observe(max(at, self.forecaster.latest), offset, app, end_known)

    @property
    def current_app(self) -> str | None:
        """The app in front, or None while nobody is there."""
        return self.ranker.current

    def next_apps(self, k: int = 5, among: Iterable[str] | None = None) -> list[Candidate]:
        """The likeliest next apps, never the current one. `among` filters, and rescales nothing."""
        if isinstance(among, str):
            raise TypeError(f"among takes a collection of apps, such as [{among!r}].")
        return self.ranker.next_apps(_count(k), None if among is None else map(_name, among))

    def reason(self, app: str) -> str:
        """In plain words, the strongest sign that `app` comes next."""
        return self.ranker.reason(_name(app))

    def likely_tabs(self, app: str, k: int = 3) -> list[Tab]:
        """The tabs, sites or documents that `app` is likeliest to show when it is next opened."""
        return self.ranker.likely_tabs(_name(app), _count(k))

    def open_probability(self, app: str, now: datetime, within: timedelta) -> float:
        """The chance that `app` comes to the front in the next `within`."""
        if not isinstance(within, timedelta):
            raise TypeError(f"within must be a timedelta, not {within!r}.")
        if within < timedelta(0):
            raise ValueError(f"within must not be negative, but is {within}.")
        return self.forecaster.open_probability(_name(app), *_moment(now), within.total_seconds())

    def dwell(self, now: datetime | None = None) -> Estimate:
        """The whole length of the stay under way, as seen at `now` or at the last observation."""
        return self.forecaster.dwell(None if now is None else _moment(now)[0])

    def hour_usage(self, app: str, now: datetime) -> Estimate:
        """The use of `app` in the 60 minutes from `now`."""
        return self.forecaster.hour_usage(_name(app), *_moment(now))

    def day_usage(self, app: str, now: datetime) -> Estimate:
        """The use of `app` over the whole local day of `now`."""
        return self.forecaster.day_usage(_name(app), *_moment(now))


def _moment(moment: object) -> tuple[float, int]:
    if not isinstance(moment, datetime):
        raise TypeError(f"A time must be a datetime with a time zone, not {moment!r}.")
    return from_datetime(moment)


def _name(app: object) -> str:
    if not isinstance(app, str):
        raise TypeError(f"An app's name must be a string, not {app!r}.")
    if not app:
        raise ValueError("An app's name must not be empty.")
    return app


def _count(k: object) -> int:
    if not isinstance(k, Integral):
        raise TypeError(f"k must be a whole number, not {k!r}.")
    if int(k) < 0:
        raise ValueError(f"k must not be negative, but is {k}.")
    return int(k)
