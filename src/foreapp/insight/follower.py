"""A predictor that keeps up with a history that another process is recording."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from foreapp.history.clock import ALL_DAYS
from foreapp.history.visit import arrival
from foreapp.predict import Predictor
from foreapp.predict.stored import is_under_way, stored_predictor
from foreapp.store import Store, visits


class Follower:
    def __init__(self, store: Store, device: int) -> None:
        self._device, self._lock = device, Lock()
        with store.reading():
            self._last = visits.last(store, device)
            self._predictor = stored_predictor(store, device)

    @contextmanager
    def caught_up(self, store: Store) -> Iterator[Predictor]:
        """The predictor, for this thread alone, once it has seen the newest visits."""
        with self._lock:
            _, end_of_time = ALL_DAYS.local_bounds
            for visit in visits.between(store, self._device, self._last.start, end_of_time):
                if visit.start > self._last.start:
                    if visit.start > self._last.end:
                        self._be_there(False)
                    self._predictor.observe_at(*arrival(visit, self._last))
                if visit.start >= self._last.start:
                    self._last = visit
            self._be_there(is_under_way(self._last))
            yield self._predictor

    def _be_there(self, there: bool) -> None:
        last = self._last
        if there != (self._predictor.current_app is not None):
            self._predictor.observe_at(last.end, last.offset, last.app if there else None)
