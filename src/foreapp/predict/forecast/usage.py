"""An app's use in a span of time: a chance for each share of the span that it may fill."""

from types import ModuleType

import numpy as np

from foreapp.history.clock import DAY, HOUR
from foreapp.network import Array, Weights, dense
from foreapp.predict.forecast.estimate import Estimate
from foreapp.predict.forecast.situation import Activity, Apps, clock, columns

# For up to an hour from now, for an hour further ahead, and for the rest of a day or a whole one.
HOUR_NETWORK, LATER_NETWORK, DAY_NETWORK = "forecast.hour", "forecast.later", "forecast.day"

# The upper limit of each bin. The first is no use at all, and small shares get fine bins.
SHARES = np.linspace(0, 1, 25, dtype=np.float32) ** 2
_MOSTLY_UNUSED = np.float32(4) * (SHARES == 0)
_POINTS_A_BIN = 8
_POINTS = np.concatenate([[0], np.linspace(0, 1, 2 * 24 * _POINTS_A_BIN + 1)[1::2] ** 2])


def features(apps: Apps, start: Array, length: Array) -> Array:
    moments = apps.moments
    return columns(
        apps.situation,
        _habit(apps, start, length),
        _habit(apps.anyone, start, length),
        clock(start + moments.offset + np.minimum(length, HOUR) / 2),
        np.sqrt(length / DAY),
        np.log1p(length / 60) / 7,
        np.log1p((start - moments.at) / HOUR) / 2,
    )


def chances(weights: Weights, network: str, features: Array, xp: ModuleType = np) -> Array:
    """For each member of the network's ensemble, the chance of each bin."""
    scores = dense(weights, network, 2 * features - 0.5, xp) + _MOSTLY_UNUSED
    odds = xp.exp(scores - scores.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


def estimate(weights: Weights, app: Apps, start: float, end: float) -> Estimate:
    """For one app at one moment, no later than `start`."""
    from_now = start == app.moments.at.item()
    starts, lengths = app.moments.at if from_now else np.array([start]), np.array([end - start])
    network = HOUR_NETWORK if from_now else LATER_NETWORK
    if end - start > HOUR + 1:
        network = DAY_NETWORK
    bins = chances(weights, network, features(app, starts, lengths)[0]).mean(0)[0]
    learned = np.concatenate([bins[:1], bins[1:].repeat(_POINTS_A_BIN) / _POINTS_A_BIN])
    routine = app.routine(starts).item()
    shares = np.concatenate([_POINTS, _usual_shares(app, starts, lengths)[0].ravel()])
    mixed = np.concatenate([(1 - routine) * learned, routine * app.moments.likeness(starts)[0]])
    if from_now and app.in_front.item():
        mixed[shares == 0] = 0
    whole = Estimate.of(shares * (end - start), mixed)
    if from_now and network == DAY_NETWORK and app.unused_for.item() < HOUR:
        # The hour's network knows more about use that is under way, and the day includes it.
        return whole.at_least(estimate(weights, app, start, start + HOUR))
    return whole


def _usual_shares(apps: Activity, start: Array, length: Array) -> tuple[Array, Array]:
    """The share of the span that was used on each usual day; and with an hour on either side."""
    steps = length[:, None, None] * [0, 0, 1, 1] + [-HOUR, 0, 0, HOUR]
    used = apps.seconds_between(apps.moments.on_usual_days(start, steps))
    length = length[:, None]
    return np.minimum(used[..., 1] / length, 1), used.sum(-1) / (length + 2 * HOUR)


def _habit(apps: Activity, start: Array, length: Array) -> Array:
    likeness = apps.moments.likeness(start)
    shares, around = _usual_shares(apps, start, length)
    roots = np.sqrt(shares)
    return columns(
        roots[..., :1],
        (roots * likeness).sum(-1),
        np.sqrt((shares * likeness).sum(-1)),
        np.sqrt((around * likeness).sum(-1)),
        ((shares > 0) * likeness).sum(-1),
    )
