"""A first-order Markov chain over apps, in which each app emits a tab or site."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from foreapp.history import Focus
from foreapp.history.words import count
from foreapp.models.contract import Learner
from foreapp.network import Array
from foreapp.predict import Candidate, Tab
from foreapp.predict.candidates import ranked
from foreapp.predict.tabs import tab_of

MOST_TABS = 200  # of one app. Past that, the rarer half is dropped.


class Matrix(NamedTuple):
    rows: list[str]
    columns: list[str]
    probabilities: Array  # each row sums to 1, or to 0 if nothing was seen of it


class Markov(Learner):
    """Ranks by the current app's transitions, and by the start probabilities while away."""

    def forget(self) -> None:
        self._current: str | None = None
        self._last: str | None = None  # unlike the current app, it outlasts a gap
        self._left_at: float | None = None
        self._visits: Counter[str] = Counter()
        self._starts: Counter[str] = Counter()
        self._transitions: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._emissions: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._titled: Counter[str] = Counter()  # with the tabs that were dropped

    def begin(self, focus: Focus) -> None:
        at, _, app, title, _ = focus
        if app is None:
            if self._current is not None:
                self._current, self._left_at = None, at
            return
        if self._current is None and at != self._left_at:
            self._starts[app] += 1
        if self._last is not None and app != self._last:
            self._transitions[self._last][app] += 1
        if tab := tab_of(title):
            self._emit(app, tab)
        self._visits[app] += 1
        self._current = self._last = app

    def next_apps(self, k: int = 5, among: Iterable[str] | None = None) -> list[Candidate]:
        """One made-up switch, shared out by use, orders the apps that never followed this one."""
        seen = self._successors()
        switches = seen.total() + 1
        visits = self._visits.total() - self._visits[self._current or ""] + 1
        apps = self._visits if among is None else among
        chances = {app: (seen[app] + self._visits[app] / visits) / switches for app in apps}
        chances.pop(self._current or "", None)
        return ranked(chances, k)

    def reason(self, app: str) -> str:
        seen = self._successors()
        what = "came first after a break" if self._current is None else f"followed {self._current}"
        return f"{what} ({seen[app]:,} of {count(seen.total(), 'time')})"

    def likely_tabs(self, app: str, k: int = 3) -> list[Tab]:
        tabs = self._emissions.get(app, Counter())
        return [Tab(name, times / self._titled[app]) for name, times in tabs.most_common(k)]

    @property
    def start_probabilities(self) -> dict[str, float]:
        """The chance of each app being the first after a time away."""
        total = self._starts.total()
        return {app: self._starts[app] / total for app in self._visits}

    @property
    def transition_matrix(self) -> Matrix:
        """From app to app."""
        return self._matrix(self._transitions, list(self._visits))

    @property
    def emission_matrix(self) -> Matrix:
        """From app to tab or site."""
        tabs = sorted({tab for tabs in self._emissions.values() for tab in tabs})
        return self._matrix(self._emissions, tabs)

    def _emit(self, app: str, tab: str) -> None:
        self._titled[app] += 1
        tabs = self._emissions[app]
        tabs[tab] += 1
        if len(tabs) > MOST_TABS:
            self._emissions[app] = Counter(dict(tabs.most_common(MOST_TABS // 2)))

    def _successors(self) -> Counter[str]:
        return self._starts if self._current is None else self._transitions[self._current]

    def _matrix(self, counts: Mapping[str, Counter[str]], columns: list[str]) -> Matrix:
        rows = list(self._visits)
        table = np.array([[counts[app][column] for column in columns] for app in rows], float)
        table = table.reshape(len(rows), len(columns))
        return Matrix(rows, columns, table / np.maximum(table.sum(1, keepdims=True), 1))
