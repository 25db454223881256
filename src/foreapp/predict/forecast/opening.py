"""How soon an app will next come to the front: a hazard for each of a series of waits.

The chance of an opening within any time follows by adding up hazards, so it can only rise.
"""

from types import ModuleType

import numpy as np

from foreapp.history.clock import DAY, HOUR
from foreapp.network import Array, Weights, dense
from foreapp.predict.forecast.situation import INSTANT, Apps, clock, columns

NETWORK = "forecast.open"

_LONG_WAITS = HOUR * np.array([1, 2, 4, 8, 16, 24, 48, 96, 168])
WAITS = np.array([0, 3, 10, 30, 90, 300, 900, 1800, *_LONG_WAITS])  # the edges of the bins
WIDTHS = np.diff(WAITS)
_TYPICAL = np.log(0.02 * (WIDTHS / HOUR) ** 0.7).astype(np.float32)
_WITHIN_A_DAY = np.count_nonzero(WAITS[1:] <= DAY)


def features(apps: Apps) -> Array:
    return columns(apps.situation, clock(apps.moments.at + apps.moments.offset))


def learned_hazards(weights: Weights, features: Array, xp: ModuleType = np) -> Array:
    """For each member of the ensemble, the hazard over each whole bin."""
    return xp.exp(xp.clip(dense(weights, NETWORK, 2 * features - 0.5, xp) + _TYPICAL, -20, 2))


def hazards(weights: Weights, apps: Apps) -> Array:
    """For each app, moment and bin: the network's answer, moved towards the routine."""
    moments, rows = apps.moments, features(apps)
    learned = learned_hazards(weights, rows.reshape(-1, rows.shape[-1])).astype(float)
    opens = -np.expm1(-learned).mean(0).reshape(*rows.shape[:2], -1)

    # An opening that is due this very instant is still to come, unless the app is in front.
    opened = apps.stays_between(
        moments.on_usual_days(moments.at, WAITS[: _WITHIN_A_DAY + 1] - INSTANT)
    )
    usually = ((opened > 0) * moments.likeness(moments.at)[..., None]).sum(-2)
    usually[..., 0] *= ~apps.in_front
    shift = apps.routine(moments.at)[..., None] * (usually - opens[..., :_WITHIN_A_DAY])
    # Other days cannot rule out what the last few minutes suggest for the next few.
    opens[..., :_WITHIN_A_DAY] += np.where(WAITS[:_WITHIN_A_DAY] < 300, shift.clip(0), shift)
    return -np.log1p(-opens)


def probability(hazards: Array, within: float) -> Array:
    covered = ((within - WAITS[:-1]) / WIDTHS).clip(0, 1)
    # An app that stays shut for a week is ever less likely to be opened.
    covered[-1] += np.log(max(within / WAITS[-1], 1))
    return 1 - np.exp(-hazards @ covered)
