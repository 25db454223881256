"""Predictors that are up to date for a device in the store.

They replay its recent visits, so the cost is flat as the history grows. Nothing is cached on
disk, so nothing can go stale or bring back what was forgotten.
"""

import time
from typing import Protocol

from foreapp.history import Visit
from foreapp.history.clock import DAY
from foreapp.predict.forecast import MEMORY_DAYS
from foreapp.predict.predictor import Predictor
from foreapp.predict.ranker import Ranker
from foreapp.predict.weights import device_weights
from foreapp.store import Store, visits

RANKER_VISITS = 5000
STILL_THERE = 60.0  # seconds. The recorder extends the visit under way more often than this.


class _Observer(Protocol):
    def observe_at(self, at: float, offset: int, app: str | None, title: str | None) -> None: ...


def stored_predictor(store: Store, device: int) -> Predictor:
    """A long-lived process keeps it, and asks again when `visits.revision` changes."""
    predictor = Predictor(device_weights(device))
    if recent := visits.latest(store, device, RANKER_VISITS):
        last = recent[-1]
        weeks = visits.between(store, device, last.end - MEMORY_DAYS * DAY, last.end)
        predictor.ranker.fit(recent)
        predictor.forecaster.fit(weeks)
        resume(predictor, last)
    return predictor


def stored_ranker(store: Store, device: int) -> Ranker:
    """The ranking half of `stored_predictor`, which is quicker to make."""
    recent = visits.latest(store, device, RANKER_VISITS)
    ranker = Ranker(device_weights(device)).fit(recent)
    if recent:
        resume(ranker, recent[-1])
    return ranker


def is_under_way(last: Visit) -> bool:
    return last.end_known and abs(time.time() - last.end) < STILL_THERE


def resume(model: _Observer, last: Visit) -> None:
    """Fitting ends with nobody there. Undo that if the last visit is still being recorded."""
    if is_under_way(last):
        model.observe_at(last.end, last.offset, last.app, last.title)
