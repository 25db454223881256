"""The length of a stay, from the app's earlier stays.

One network weighs each earlier stay by how like this one it began. Their lengths make a
distribution, which a second network corrects. Lengths are binned by their logarithm.
"""

import math
from array import array
from collections import OrderedDict
from functools import lru_cache
from types import ModuleType
from typing import NamedTuple
from zlib import crc32

import numpy as np

from foreapp.history.clock import DAY, HOUR
from foreapp.history.visit import Stay
from foreapp.network import Array, Weights, dense
from foreapp.predict.forecast.estimate import LEVELS, Estimate
from foreapp.predict.forecast.timeline import MEMORY_DAYS

ATTENTION, CORRECTION = "forecast.dwell.attention", "forecast.dwell.correction"
REMEMBERED = 200  # stays for each app
BINS, _STEP = 36, 0.3

_EDGES = _STEP * np.arange(BINS + 1)
_CENTRES = _EDGES[:-1] + _STEP / 2
_LONGEST_BINNED = 3 * HOUR  # a stay that has lasted longer is forecast in proportion


def _summing_to_one(rows: Array) -> Array:
    return (rows / rows.sum(-1, keepdims=True)).astype(np.float32)


_LATER = _CENTRES - _CENTRES[:, None]
# What an earlier stay stands for, by `outcome`: lengths near its own or, if cut, longer ones.
_SPREAD = _summing_to_one(
    np.vstack([np.exp(-0.5 * (_LATER / 0.25) ** 2), np.exp(-1.5 * abs(_LATER)) * (_LATER >= 0)])
)
_ANY_STAY = _summing_to_one(np.cosh((_CENTRES - 2.5) / 2) ** -2)
# Corrections are smooth, and level from half an hour on, where cut visits hide the truth.
BUMPS = np.exp(-0.5 * ((np.linspace(0, 7.5, 9)[:, None] - _CENTRES.clip(0, 7.5)) / 0.8) ** 2)


class Beginning(NamedTuple):
    """How a stay began. Apps are codes, and other lengths of time are log(1 + seconds)."""

    start: float
    previous_app: int  # 0 after a gap
    app_before_that: int
    previous_length: float
    length_before_that: float
    gap: float
    unused_for: float
    is_return: bool
    recent_pace: float
    usual_pace: float


@lru_cache(maxsize=1024)
def _code(app: str) -> int:
    """Not `hash`, which differs between processes, so that a pickled predictor would change."""
    return crc32(ascii(app).encode()) + 1


def outcome(stay: Stay) -> int:
    """The bin of its length, plus `BINS` if that is only where it was cut."""
    length = min(int(math.log1p(stay.end - stay.start) / _STEP), BINS - 1)
    return length if stay.end_known else length + BINS


class PastStays:
    """Each app's last stays: how they began, and their outcomes."""

    def __init__(self) -> None:
        self._by_app: dict[str, array[float]] = {}  # rows end to end, to save memory
        self._last_used = OrderedDict[str, float]()  # the most recent last
        self._last_app = self._app_before = 0
        self._last_length = self._length_before = self._recent_pace = self._usual_pace = 2.5
        self._last_end = -math.inf

    def add(self, stay: Stay) -> None:
        if stay.app not in self._by_app:
            self._forget_apps_unused_since(stay.start - MEMORY_DAYS * DAY)
            self._by_app[stay.app] = array("d")
        rows, row = self._by_app[stay.app], (*self._beginning(stay), outcome(stay))
        rows.extend(row)
        del rows[: -REMEMBERED * len(row)]
        length = math.log1p(stay.end - stay.start)
        self._last_used[stay.app] = self._last_end = stay.end
        self._last_used.move_to_end(stay.app)
        self._app_before, self._last_app = self._last_app, _code(stay.app)
        self._length_before, self._last_length = self._last_length, length
        self._recent_pace += 0.2 * (length - self._recent_pace)
        self._usual_pace += 0.02 * (length - self._usual_pace)

    def features(self, stay: Stay) -> tuple[Array, Array, Array]:
        """For the next stay: its own features, its likeness to each earlier one, their outcomes."""
        now = self._beginning(stay)
        earlier = np.array(self._by_app.get(stay.app, ())).reshape(-1, len(now) + 1)[::-1]
        then, count = Beginning(*earlier.T[:-1]), len(earlier)
        likeness, outcomes = np.zeros((REMEMBERED, 8), np.float32), np.full(REMEMBERED, -1, np.int8)
        outcomes[:count] = earlier[:, -1]
        likeness.T[:, :count] = (
            np.log1p(np.arange(count)) / 3,
            np.log1p(now.start - then.start) / 8,
            then.previous_app == float(now.previous_app),
            then.app_before_that == float(now.app_before_that),
            abs(then.previous_length - now.previous_length) / 2,
            abs(then.length_before_that - now.length_before_that) / 2,
            abs(then.gap - now.gap) / 3,
            abs(then.unused_for - now.unused_for) / 3,
        )
        own = (
            now.previous_length / 2 - 1.2,
            now.gap / 3,
            now.gap > 0,
            now.unused_for / 3 - 1.5,
            now.is_return - 0.5,
            now.recent_pace - 2.7,
            now.usual_pace - 2.7,
            math.log1p(count) / 2 - 2,
        )
        return np.array(own, np.float32), likeness, outcomes

    def _beginning(self, stay: Stay) -> Beginning:
        gap = stay.start - self._last_end
        unused_for = stay.start - self._last_used.get(stay.app, -math.inf)
        return Beginning(
            stay.start,
            0 if gap else self._last_app,
            self._app_before,
            self._last_length,
            self._length_before,
            math.log1p(min(gap, 300)),
            math.log1p(min(unused_for, 14 * DAY)),
            _code(stay.app) == self._app_before,
            self._recent_pace,
            self._usual_pace,
        )

    def _forget_apps_unused_since(self, at: float) -> None:
        while next(iter(self._last_used.values()), at) < at:
            del self._by_app[self._last_used.popitem(last=False)[0]]


def chances(
    weights: Weights, own: Array, likeness: Array, outcomes: Array, xp: ModuleType = np
) -> Array:
    """The chance of each bin."""
    scores = dense(weights, ATTENTION, likeness, xp)[..., 0]
    attention = xp.exp(xp.clip(scores, -15, 8)) * (outcomes >= 0)
    evidence = attention.sum(-1, keepdims=True)
    alike = (attention[..., None, :] @ xp.asarray(_SPREAD)[outcomes])[..., 0, :]
    alike = (alike + 2 * _ANY_STAY) / (evidence + 2)
    summary = [own, 2 * alike.cumsum(-1)[..., 2:20:3] - 1, xp.log1p(evidence) / 2]
    odds = alike * xp.exp(dense(weights, CORRECTION, xp.concatenate(summary, -1), xp) @ BUMPS)
    return odds / odds.sum(-1, keepdims=True)


def estimate(bins: Array, lasted: float) -> Estimate:
    """The whole length of a stay, given the chances of the bins and how long it has lasted."""
    binned = min(lasted, _LONGEST_BINNED)
    edges = np.maximum(_EDGES, math.log1p(binned))
    left = bins * np.diff(edges)  # nothing, of the bins that it has outlasted
    below = np.concatenate([[0], left.cumsum()]) / left.sum()
    mean = np.expm1((edges[:-1] + edges[1:]) / 2) @ left / left.sum()
    figures = np.array([mean, *np.expm1(np.interp(LEVELS, below, edges))])
    return Estimate(*(figures * max(lasted / _LONGEST_BINNED, 1)).tolist())
