"""Cross-validate the training recipe. Every figure is from people and runs not trained on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np

from foreapp.errors import ForeappError, require_extra
from foreapp.evaluate.figures import Figure, mean, share
from foreapp.evaluate.scores import Calibration, score_chances
from foreapp.network import Weights
from foreapp.progress import OnProgress, unwatched
from foreapp.traces.generators import GENERATORS
from foreapp.traces.model import human_probabilities
from foreapp.traces.sources import by_source, deal, pooled
from foreapp.traces.trace import Trace, all_taps
from foreapp.traces.training import WINDOWS, examples, fit
from foreapp.traces.trials import EVERYONE, LENGTHS, Trial, Trials, artificial_trials, human_trials
from foreapp.traces.verdicts import Verdict, verdict

_THINNING = 3  # the many networks that lack a generator learn from one window in this many
_UNIFORM = ("uniform", "monkey", "real monkey")  # to leave out one of these is to leave out all


@dataclass(frozen=True)
class Score:
    """People and the generator count equally. The threshold is a probability of one half."""

    accuracy: Figure
    loss: Figure


@dataclass(frozen=True)
class Separation:
    generator: str  # or a source of real artificial traces
    taps: int | None
    traces: int
    score: Score
    left_out: Score  # by a network that never saw this generator


@dataclass(frozen=True)
class FalseAlarms:
    source: str
    taps: int | None
    traces: int
    called_artificial: Figure
    undecided: float


@dataclass(frozen=True)
class Evaluation:
    generators: list[Separation]
    humans: list[FalseAlarms]
    calibration: dict[int, Calibration]  # by length, against all generators but resampling


def evaluate_model(
    humans: Sequence[Trace],
    artificial: Sequence[Trace] = (),
    *,
    folds: int = 3,
    windows: int = WINDOWS,
    seed: int = 0,
    on_progress: OnProgress = unwatched,
) -> Evaluation:
    """Trains a network for each fold, and again without each generator. Needs the `train` extra."""
    require_extra("train", "optax")
    rng = np.random.default_rng(seed)
    real = [replace(trace, source=f"real {trace.source}") for trace in pooled(artificial)]
    people, runs = deal(rng, pooled(humans), folds), deal(rng, real, folds)
    if not all(people):
        raise ForeappError(f"{folds} folds need human traces from at least {folds} apps or people.")
    omissions = list(dict.fromkeys([(), *map(_kin, [*GENERATORS, *by_source(real)])]))
    answers = {omitted: _Answers() for omitted in omissions}
    for fold in range(folds):
        rows, validation = examples(rng, _others(people, fold), _others(runs, fold), windows)
        human_tests = dict(human_trials(rng, people[fold]))
        made_tests = dict(artificial_trials(rng, runs[fold], all_taps(people[fold])))
        for done, omitted in enumerate(omissions, fold * len(omissions)):
            on_progress(done, folds * len(omissions))
            taught = rows.without(omitted, _THINNING) if omitted else rows
            weights = fit(rng, taught, validation.without(omitted)).weights
            wanted = {test: t for test, t in made_tests.items() if omitted in ((), _kin(test[0]))}
            answers[omitted].add(weights, human_tests, wanted)
    full = answers[()]
    lengths = [length for length in LENGTHS if full.human[EVERYONE, length]]
    return Evaluation(
        [
            Separation(*test, len(chances), full.score(test), answers[_kin(test[0])].score(test))
            for test, chances in full.made.items()
            if chances and test[1] in lengths
        ],
        [full.false_alarms(test) for test, chances in full.human.items() if chances],
        {length: full.calibration(length) for length in lengths},
    )


class _Answers:
    """The chances of a human that one recipe's networks gave, gathered over the folds."""

    def __init__(self) -> None:
        self.human: dict[Trial, list[float]] = defaultdict(list)
        self.made: dict[Trial, list[float]] = defaultdict(list)
        self.verdicts: dict[Trial, list[Verdict]] = defaultdict(list)

    def add(self, weights: Weights, human: Trials, made: Trials) -> None:
        for test, traces in human.items():
            chances = human_probabilities(weights, traces)
            self.human[test].extend(chances)
            self.verdicts[test] += map(verdict, chances, map(len, traces))
        for test, traces in made.items():
            self.made[test].extend(human_probabilities(weights, traces))

    def score(self, test: Trial) -> Score:
        human, made = np.array(self.human[EVERYONE, test[1]]), np.array(self.made[test])
        return Score(
            _midway(share(human >= 0.5), share(made < 0.5)),
            _midway(mean(-np.log(human)), mean(-np.log1p(-made))),
        )

    def false_alarms(self, test: Trial) -> FalseAlarms:
        said = np.array(self.verdicts[test])
        undecided = float(np.mean(said == "undecided"))
        return FalseAlarms(*test, len(said), share(said == "artificial"), undecided)

    def calibration(self, length: int) -> Calibration:
        made = [chance for name in GENERATORS for chance in self.made[name, length]]
        human = np.resize(self.human[EVERYONE, length], len(made))  # so that both count equally
        truths = [True] * len(human) + [False] * len(made)
        return score_chances([*human, *made], truths).calibration


def _kin(generator: str) -> tuple[str, ...]:
    """What to leave out of training so that it is new. Resampling is never trained on."""
    return _UNIFORM if generator in _UNIFORM else () if generator == "resampled" else (generator,)


def _others(folds: list[list[Trace]], held_out: int) -> list[Trace]:
    return [trace for fold, traces in enumerate(folds) if fold != held_out for trace in traces]


def _midway(one: Figure, other: Figure) -> Figure:
    """Averaging the ends gives an interval that errs on the wide side."""
    pairs = zip(astuple(one), astuple(other), strict=True)
    return Figure(*(sum(pair) / 2 for pair in pairs if None not in pair))
