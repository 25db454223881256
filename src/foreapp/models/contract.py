"""What a model is: it is told of each change of focus, and answers one or more questions.

It answers by any of `Predictor`'s own methods: `next_apps`, `open_probability`, `dwell`,
`hour_usage` and `day_usage`. So the default is a model like any other.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, Self

from foreapp.errors import ForeappError
from foreapp.history import Visit, focus_changes
from foreapp.network import Weights
from foreapp.predict import Candidate
from foreapp.progress import OnProgress, unwatched


class TooLittleHistory(ForeappError):
    """Raised by `fit`. The message says how much the model needs."""


class Model(Protocol):
    def fit(self, history: Iterable[Visit]) -> Self:
        """Start afresh from a history. Its last visit has ended, so nobody is there afterwards."""

    def observe_at(
        self,
        at: float,
        offset: int,
        app: str | None,
        title: str | None = None,
        end_known: bool = True,
    ) -> None:
        """`app` came to the front, or nobody is there. `end_known` is of the visit before."""


def teach(model: Model, visits: Iterable[Visit]) -> None:
    """Show a model each visit and each gap, in order."""
    end_known = True
    for visit, gap_follows in focus_changes(visits):
        model.observe_at(visit.start, visit.offset, visit.app, visit.title, end_known)
        end_known = visit.end_known
        if gap_follows:
            model.observe_at(visit.end, visit.offset, None, None, end_known)
            end_known = True


class Learner(ABC):
    """A base for models that learn in one way only: from each change of focus, as it comes."""

    def __init__(self) -> None:
        self.forget()

    @abstractmethod
    def forget(self) -> None:
        """Return to knowing nothing of the person."""

    @abstractmethod
    def begin(self, at: float, offset: int, app: str | None, end_known: bool) -> None:
        """A visit or a gap begins."""

    def fit(self, history: Iterable[Visit]) -> Self:
        self.forget()
        teach(self, history)
        return self

    def observe_at(
        self,
        at: float,
        offset: int,
        app: str | None,
        title: str | None = None,
        end_known: bool = True,
    ) -> None:
        self.begin(at, offset, app, end_known)


class Training(NamedTuple):
    weights: Weights
    examples: int
    epochs: int
    loss: float


class Trainable(Learner):
    """A model with weights of its own. Given none, `fit` trains some on the history."""

    def __init__(self, weights: Weights | None = None) -> None:
        self._given = weights

    @classmethod
    @abstractmethod
    def train(cls, visits: Sequence[Visit], on_progress: OnProgress = unwatched) -> Training: ...

    def fit(self, history: Iterable[Visit]) -> Self:
        visits = list(history)
        self.weights = self._given or self.train(visits).weights
        return super().fit(visits)


def ranked(chances: dict[str, float], k: int, among: Iterable[str] | None) -> list[Candidate]:
    """The `k` likeliest apps. Ties keep their order, and `among` rescales nothing."""
    wanted = chances if among is None else set(among)
    apps = sorted(filter(wanted.__contains__, chances), key=chances.__getitem__, reverse=True)
    return [Candidate(app, chances[app]) for app in apps[:k]]
