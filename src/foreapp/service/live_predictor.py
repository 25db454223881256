"""A Predictor that follows each switch, and relearns the past without delaying the recorder."""

from concurrent.futures import ThreadPoolExecutor

from foreapp.desktop.interface import Window
from foreapp.history import Focus
from foreapp.predict import Predictor
from foreapp.predict.stored import stored_predictor
from foreapp.store import devices, open_store


class LivePredictor:
    def __init__(self) -> None:
        self._learner = ThreadPoolExecutor(max_workers=1)
        self._untold: list[Focus] = []
        self._departure: list[Focus] = []  # while the person is away
        self._predictor = self._learner.submit(_learn)

    @property
    def is_ready(self) -> bool:
        return self._predictor.done()

    def get(self) -> Predictor:
        """Waits, unless it `is_ready`."""
        untold, self._untold = self._untold, []
        predictor = self._predictor.result()
        for focus in untold:
            predictor.observe_at(*focus)
        return predictor

    def observe(self, at: float, offset: int, window: Window | None) -> None:
        focus = Focus(at, offset, window.app, window.title) if window else Focus(at, offset, None)
        self._untold.append(focus)
        self._departure = [] if window else [focus]
        if self.is_ready:
            self.get()

    def relearn(self) -> None:
        """Call it just after a save, when the store holds all that has been observed."""
        self._predictor.cancel()
        self._untold = [*self._departure]
        self._predictor = self._learner.submit(_learn)

    def close(self) -> None:
        self._learner.shutdown(cancel_futures=True)


def _learn() -> Predictor:
    with open_store() as store:
        return stored_predictor(store, devices.LOCAL)
