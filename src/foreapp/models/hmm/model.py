"""Ranks apps by following which activity the person is likely to be in."""

from collections.abc import Iterable, Sequence

import numpy as np

from foreapp.history import Focus, Visit
from foreapp.history.clock import DAY
from foreapp.models.contract import Trainable, Training
from foreapp.models.hmm.baum_welch import Chain, maximise
from foreapp.models.hmm.learning import BREAK, learn, prior
from foreapp.network import Array
from foreapp.predict import Candidate
from foreapp.predict.candidates import ranked
from foreapp.progress import OnProgress, unwatched

_STATES = 48
_WARM_UP = 7 * DAY  # before training's end: ample for the belief to forget where it began


class HiddenMarkov(Trainable):
    """After training, each switch still adds to the emission counts, so new apps are learned."""

    @classmethod
    def train(cls, visits: Sequence[Visit], on_progress: OnProgress = unwatched) -> Training:
        learned = learn(visits, _STATES, on_progress)
        counts, _, log_likelihood = learned.expectation
        weights = {
            **counts._asdict(),
            "apps": np.array(learned.apps),
            "end": np.array(visits[-1].end),
        }
        examples = len(learned.switches)
        return Training(weights, examples, learned.rounds, -log_likelihood / examples)

    def forget(self) -> None:
        counts = Chain(*(self.weights[part] for part in Chain._fields))
        assumed = prior(*counts.emissions.shape)
        self._chain = maximise(counts, assumed)
        self._draws = counts.emissions + assumed.emissions
        self._numbers = {app: number for number, app in enumerate(self.weights["apps"].tolist())}
        self._belief = self._chain.start  # in the activity of the next switch
        self._current: str | None = None
        self._last: str | None = None
        self._away_since = -np.inf
        self._trained_to = float(self.weights["end"])

    def begin(self, focus: Focus) -> None:
        at, app = focus.at, focus.app
        if app is None:
            self._away_since = at
        elif app != self._last and at > self._trained_to - _WARM_UP:
            if self._current is None and at - self._away_since > BREAK:
                self._belief = self._chain.start
            self._switch(app, is_news=at > self._trained_to)
            self._last = app
        self._current = app

    def next_apps(self, k: int = 5, among: Iterable[str] | None = None) -> list[Candidate]:
        chances = self._belief @ self._emissions(self._current)
        by_app = dict(zip(self._numbers, chances.tolist(), strict=True))
        by_app.pop(self._current, None)
        return ranked(by_app, k, among)

    def _switch(self, app: str, is_news: bool) -> None:
        if app not in self._numbers:
            self._numbers[app] = len(self._numbers)
            self._draws = np.hstack([self._draws, prior(len(self._belief), 1).emissions])
        number = self._numbers[app]
        state = self._belief * self._emissions(self._last)[:, number]
        state /= state.sum()
        if is_news:
            if self._last is not None:
                barred = self._draws[:, self._numbers[self._last]]
                barred += state * barred / (self._draws.sum(1) - barred)
            self._draws[:, number] += state
        self._belief = state @ self._chain.transitions

    def _emissions(self, barred: str | None) -> Array:
        draws = self._draws.copy()
        if barred in self._numbers:
            draws[:, self._numbers[barred]] = 0
        return draws / draws.sum(1, keepdims=True)
