"""What a model is: it is told of each change of focus, and answers one or more questions.

It answers by any of `Predictor`'s own methods: `next_apps`, `open_probability`, `dwell`,
`hour_usage` and `day_usage`. So the default is a model like any other.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, Self

from foreapp.errors import ForeappError
from foreapp.history import Focus, Visit, focus_changes
from foreapp.network import Weights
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


class Learner(ABC):
    """A base for models that learn in one way only: from each change of focus, as it comes."""

    def __init__(self) -> None:
        self.forget()

    @abstractmethod
    def forget(self) -> None:
        """Return to knowing nothing of the person."""

    @abstractmethod
    def begin(self, focus: Focus) -> None:
        """A visit or a gap begins."""

    def fit(self, history: Iterable[Visit]) -> Self:
        self.forget()
        for focus in focus_changes(history):
            self.begin(focus)
        return self

    def observe_at(
        self,
        at: float,
        offset: int,
        app: str | None,
        title: str | None = None,
        end_known: bool = True,
    ) -> None:
        self.begin(Focus(at, offset, app, title, end_known))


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
