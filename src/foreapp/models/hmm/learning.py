"""From visits to a fitted chain of activities."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foreapp.history import Stay, Visit, stays
from foreapp.history.words import count
from foreapp.models.contract import TooLittleHistory
from foreapp.models.hmm.baum_welch import NOTHING, Chain, Expectation, Sequences, expect, maximise
from foreapp.progress import OnProgress, unwatched

FEWEST_SWITCHES = 30
MOST_SWITCHES = 10_000
BREAK = 1800.0  # seconds away, after which the activity is chosen afresh
_LONGEST_SEQUENCE = 48  # longer ones are split, since many short ones are quicker in NumPy
_MOST_ROUNDS = 60
_SETTLED = 3e-4  # gain in log likelihood for each switch
_STICKINESS = 10.0  # assumed moves from each activity to itself
_SMOOTHING = 0.05  # assumed draws of each app in each activity


class Learned(NamedTuple):
    apps: list[str]
    switches: list[Stay]
    sequences: Sequences
    expectation: Expectation
    rounds: int


def prior(states: int, apps: int) -> Chain:
    return Chain(
        np.ones(states), 0.1 + _STICKINESS * np.eye(states), np.full((states, apps), _SMOOTHING)
    )


def learn(visits: Sequence[Visit], states: int, on_progress: OnProgress = unwatched) -> Learned:
    switches = _switches(visits)
    if len(switches) < FEWEST_SWITCHES:
        raise TooLittleHistory(
            f"Too little history to find activities: {count(len(switches), 'switch', 'switches')}"
            f" between apps, and at least {FEWEST_SWITCHES} are needed."
        )
    apps = list(dict.fromkeys(stay.app for stay in switches))
    numbers = {app: number for number, app in enumerate(apps)}
    symbols = np.array([numbers[stay.app] for stay in switches])
    sequences, assumed = _sequences(switches, symbols), prior(states, len(apps))
    expectation = expect(_first_guess(symbols, states, len(apps)), sequences)
    for rounds in range(1, _MOST_ROUNDS + 1):
        before = expectation.log_likelihood
        expectation = expect(maximise(expectation.counts, assumed), sequences)
        on_progress(rounds, _MOST_ROUNDS)
        if expectation.log_likelihood - before < _SETTLED * len(switches):
            break
    return Learned(apps, switches, sequences, expectation, rounds)


def _switches(visits: Sequence[Visit]) -> list[Stay]:
    """The latest stays. Coming back to the same app is no switch, and lengthens its stay."""
    switches: list[Stay] = []
    for stay in stays(visits):
        if switches and switches[-1].app == stay.app:
            switches[-1] = switches[-1]._replace(end=stay.end)
        else:
            switches.append(stay)
    return switches[-MOST_SWITCHES:]


def _sequences(switches: list[Stay], symbols: np.ndarray) -> Sequences:
    steps, step = [], 0
    for before, stay in zip(switches[:1] + switches, switches, strict=False):
        if stay.start - before.end > BREAK or step == _LONGEST_SEQUENCE:
            step = 0
        steps.append(step)
        step += 1
    places = steps, np.cumsum(np.equal(steps, 0)) - 1
    sequences = Sequences(*np.full((2, max(steps) + 1, places[1][-1] + 1), NOTHING))
    sequences.symbols[places] = symbols
    sequences.barred[places] = np.append(NOTHING, symbols[:-1])
    return sequences


def _first_guess(symbols: np.ndarray, states: int, apps: int) -> Chain:
    """Each activity starts as a stretch of the history: the one least like those before it."""
    stretches = np.array_split(symbols, len(symbols) // 10)
    mixes = np.array([np.bincount(stretch, minlength=apps) / len(stretch) for stretch in stretches])
    rng = np.random.default_rng(0)
    chosen, distances = [], np.ones(len(mixes))
    for _ in range(states):
        chosen.append(mixes[rng.choice(len(mixes), p=distances / distances.sum())])
        distances = np.minimum(distances, ((mixes - chosen[-1]) ** 2).sum(1) + 1e-9)
    emissions = np.array(chosen) + 0.3 * mixes.mean(0)
    return prior(states, apps)._replace(emissions=emissions).normalised()
