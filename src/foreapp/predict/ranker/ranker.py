"""Scores the apps that a person has used, from their habits so far."""

from collections.abc import Iterable
from itertools import groupby
from typing import Self

import numpy as np

from foreapp.history import Visit, focus_changes
from foreapp.network import Weights
from foreapp.predict.candidates import Candidate, ranked
from foreapp.predict.ranker.features import features
from foreapp.predict.ranker.habits import Habits
from foreapp.predict.ranker.reasons import reason
from foreapp.predict.ranker.scores import scaled, scores
from foreapp.predict.tabs import Tab

TAB_FADING = 0.75  # what a stay's tab counts for, beside that of the stay after it
UNSEEN_APPS = 10  # the chance of an app never seen is shared among at least this many


class Ranker:
    """Times are Unix seconds."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.fit(())

    def fit(self, history: Iterable[Visit]) -> Self:
        visits = list(history)
        switches = sum(1 for _ in groupby(visit.app for visit in visits))
        self._habits = habits = Habits(switches)
        for at, offset, app, title, _ in focus_changes(visits):
            habits.observe(at, offset, app, title)
        return self

    def observe_at(self, at: float, offset: int, app: str | None, title: str | None) -> None:
        self._habits.observe(at, offset, app, title)

    @property
    def current(self) -> str | None:
        return None if self._habits.away else self._habits.apps[0].name

    def next_apps(self, k: int, among: Iterable[str] | None = None) -> list[Candidate]:
        """The chances sum to less than 1: the rest is that of an app never seen."""
        novelty, *known = self._chances()
        chances = {app.name: chance for app, chance in zip(self._habits.apps, known, strict=True)}
        if among is not None:
            wanted = set(among)
            unseen = sorted(wanted - chances.keys())
            chances = {app: chance for app, chance in chances.items() if app in wanted}
            chances |= dict.fromkeys(unseen, novelty / max(len(unseen), UNSEEN_APPS))
        chances.pop(self.current or "", None)
        return ranked(chances, k)

    def reason(self, app: str) -> str:
        return reason(self._habits, app)

    def likely_tabs(self, app: str, k: int) -> list[Tab]:
        known = self._habits.by_name.get(app)
        votes: dict[str, float] = {}
        for age, tab in enumerate(known.tabs if known else ()):
            if tab:
                votes[tab] = votes.get(tab, 0) + TAB_FADING**age
        total = sum(votes.values()) + 1  # one vote is for a tab that is not among them
        best = sorted(votes, key=votes.__getitem__, reverse=True)[:k]
        return [Tab(tab, votes[tab] / total) for tab in best]

    def _chances(self) -> list[float]:
        """That of an app never seen, and then those of the known apps, latest first."""
        if not self._habits.apps:
            return [1.0]
        own, shared = features(self._habits)
        weights = self._weights
        logits = scores(weights, scaled(weights, "own", own), scaled(weights, "shared", shared))
        if not self._habits.away:
            logits[1] = -np.inf
        odds = np.exp(logits - logits.max(), dtype=float)
        chances: list[float] = (odds / odds.sum()).tolist()
        return chances
