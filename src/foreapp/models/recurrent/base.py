"""What the three networks share: how they train, and how one number becomes an estimate."""

from abc import abstractmethod
from collections.abc import Sequence
from types import ModuleType
from typing import ClassVar, NamedTuple

import numpy as np

from foreapp.errors import require_extra
from foreapp.history import Visit
from foreapp.models.contract import Trainable, Training
from foreapp.models.diary import Diary
from foreapp.network import Array, Weights
from foreapp.network.training import Examples, Schedule, train
from foreapp.progress import OnProgress, unwatched

_VALIDATION_SHARE = 0.15  # the latest examples
_FEWEST_NEIGHBOURS = 20


class Lesson(NamedTuple):
    """Examples in time order."""

    inputs: Array  # example, step, feature
    targets: Array  # scaled, as the network answers
    seconds: Array

    def split(self) -> tuple[Examples, Examples]:
        """Those to train on, and those to validate on."""
        cut = int((1 - _VALIDATION_SHARE) * len(self.inputs))
        inputs, targets = self.inputs.astype(np.float32), self.targets.astype(np.float32)
        return (inputs[:cut], targets[:cut]), (inputs[cut:], targets[cut:])


class Recurrent(Trainable, Diary):
    SCHEDULE: ClassVar[Schedule]
    NEIGHBOURHOOD: ClassVar[float] = 0.02  # the share of the examples that an estimate rests on

    @classmethod
    @abstractmethod
    def lesson(cls, diary: Diary) -> tuple[Lesson, Weights]:
        """The examples in a history, and the app codes and scales that they were made with."""

    @classmethod
    @abstractmethod
    def new_weights(cls, features: int, rng: np.random.Generator) -> Weights: ...

    @classmethod
    @abstractmethod
    def network(cls, weights: Weights, x: Array, xp: ModuleType, key: Array | None = None) -> Array:
        """One number for each example. `x` is indexed by step first. The key turns dropout on."""

    @classmethod
    def loss(cls, weights: Weights, examples: Examples, key: Array | None) -> Array:
        import jax.numpy as jnp

        inputs, targets = examples
        return abs(cls.network(weights, inputs.swapaxes(0, 1), jnp, key) - targets).mean()

    @classmethod
    def train(cls, visits: Sequence[Visit], on_progress: OnProgress = unwatched) -> Training:
        require_extra("train", "optax")
        lesson, coding = cls.lesson(Diary().fit(visits))
        first = cls.new_weights(lesson.inputs.shape[-1], np.random.default_rng(cls.SCHEDULE.seed))
        weights, loss, epochs = train(
            cls.loss,
            first,
            *lesson.split(),
            cls.SCHEDULE,
            lambda epoch, _: on_progress(epoch, cls.SCHEDULE.epochs),
        )
        answers = cls.network(weights, lesson.inputs.swapaxes(0, 1), np)
        order = np.argsort(answers, kind="stable")
        record = {"answers": answers[order], "outcomes": lesson.seconds[order]}
        return Training(weights | coding | record, len(answers), epochs, loss)

    def outcomes(self, inputs: Array) -> Array:
        """The seconds that followed in training, when the network answered most as it does now.

        The published networks give one number. This gives it a mean and a range as well.
        """
        answer = self.network(self.weights, inputs.swapaxes(0, 1), np)[0]
        answers = self.weights["answers"]
        reach = max(int(self.NEIGHBOURHOOD * len(answers) / 2), _FEWEST_NEIGHBOURS // 2)
        place = np.searchsorted(answers, answer).clip(reach, len(answers) - reach)
        return self.weights["outcomes"][place - reach : place + reach]


def one_hot(apps: Sequence[str], coded: Array) -> Array:
    """An app that has no code is all zeros."""
    return np.equal.outer(np.array(apps), coded)
