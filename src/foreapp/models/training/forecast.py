"""Training the forecasts' networks. Only `train` and `fine_tune` need the `train` extra."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import geometric_mean
from types import ModuleType
from typing import NamedTuple

import numpy as np

from foreapp.errors import require_extra
from foreapp.history import Visit
from foreapp.history.clock import HOUR
from foreapp.models.training.forecast_examples import joined, questions_of
from foreapp.network import Array, Weights, new_dense, training
from foreapp.network.training import Examples, Schedule
from foreapp.predict.forecast import dwell, opening, usage
from foreapp.predict.weights import part_of, shipped_weights

# Rows of each question, which bound the memory that training takes.
_POOL, _MOST_FROM_ONE, _PERSONAL = 320_000, 40_000, 10_000
_MEMBERS = 4  # of an ensemble
_FEWEST_EXAMPLES = 200


def _usage_loss(network: str, weights: Weights, rows: Examples, xp: ModuleType) -> Array:
    """Log loss, plus the ranked probability score, which also minds by how far a bin is missed."""
    features, share, length = rows
    chances = usage.chances(weights, network, features, xp)
    at_most = share[:, None] <= usage.SHARES
    ranked = (chances.cumsum(-1) - at_most)[..., :-1] ** 2 @ np.diff(usage.SHARES)
    surprise = -xp.log((chances * (at_most.cumsum(-1) == 1)).sum(-1) + 1e-9)
    return (5 * ranked * xp.sqrt(length / HOUR) + surprise).mean()


def _opening_loss(weights: Weights, rows: Examples, xp: ModuleType) -> Array:
    features, opened, survived = rows
    hazards = opening.learned_hazards(weights, features, xp)
    surprise = hazards * survived - opened * xp.log(-xp.expm1(-hazards))
    return (surprise @ np.where(opening.WAITS[1:] <= HOUR, 3.0, 1.0)).mean()


def _dwell_loss(weights: Weights, rows: Examples, xp: ModuleType) -> Array:
    own, likeness, outcomes, outcome = rows
    chances = dwell.chances(weights, own, likeness, outcomes, xp)
    was_cut, length = xp.divmod(outcome[:, None], dwell.BINS)
    bins = np.arange(dwell.BINS)
    possible = xp.where(was_cut, bins >= length, bins == length)
    return -xp.log((chances * possible).sum(-1) + 1e-9).mean()


def _new_layers(name: str, sizes: Sequence[int], seed: int = 0) -> Weights:
    """They start by saying almost nothing, which leaves the built-in prior."""
    layers = new_dense(name, sizes, np.random.default_rng(seed))
    layers[f"{name}.{len(sizes) - 2}.w"] *= 0.1
    return layers


def _new_ensemble(name: str, outputs: int, rows: Examples) -> Weights:
    """The members are stacked on a first axis, so one forward pass runs them all."""
    sizes = (rows[0].shape[1], 48, 24, outputs)
    members = [_new_layers(name, sizes, seed) for seed in range(_MEMBERS)]
    return {key: np.stack([np.atleast_2d(each[key]) for each in members]) for key in members[0]}


def _new_dwell(rows: Examples) -> Weights:
    own, likeness, *_ = rows
    attention = _new_layers(dwell.ATTENTION, (likeness.shape[-1], 12, 1))
    inputs = own.shape[1] + 7  # with a summary of the earlier stays
    return attention | _new_layers(dwell.CORRECTION, (inputs, 8, len(dwell.BUMPS)))


class _Recipe(NamedTuple):
    new: Callable[[Examples], Weights]
    loss: Callable[[Weights, Examples, ModuleType], Array]
    steps: int  # few: what is learned later does not carry over to other people
    schedule: Schedule


def _usage_recipe(network: str, steps: int) -> _Recipe:
    new = partial(_new_ensemble, network, len(usage.SHARES))
    return _Recipe(new, partial(_usage_loss, network), steps, Schedule(weight_decay=0.1))


_RECIPES = {
    "dwell": _Recipe(
        _new_dwell, _dwell_loss, 900, Schedule(batch=128, rate=0.01, weight_decay=0.5)
    ),
    "hour": _usage_recipe(usage.HOUR_NETWORK, 1200),
    "later": _usage_recipe(usage.LATER_NETWORK, 600),
    "day": _usage_recipe(usage.DAY_NETWORK, 300),
    "open": _Recipe(
        partial(_new_ensemble, opening.NETWORK, len(opening.WIDTHS)),
        _opening_loss,
        2000,
        Schedule(rate=4e-3, weight_decay=0.3),
    ),
}


def examples(visits: Sequence[Visit], people: int = 1) -> dict[str, Examples]:
    """One history's share of the examples, when training on this many people."""
    return questions_of(visits, max(min(_POOL // people, _MOST_FROM_ONE), 64))


def train(people: Sequence[dict[str, Examples]], weights: Weights | None = None) -> Weights:
    """From many people's examples: new weights, or a gentle adjustment of those given.

    A question with too few examples keeps the weights given, or else the shipped ones.
    """
    require_extra("train", "optax")
    trained = part_of(weights or shipped_weights(), "forecast")
    for question, recipe in _RECIPES.items():
        rows = joined([person[question] for person in people if question in person])
        if not rows or len(rows[0]) < _FEWEST_EXAMPLES:
            continue
        if weights:
            start, schedule = part_of(weights, f"forecast.{question}"), recipe.schedule
            gentle = schedule._replace(rate=schedule.rate / 8, weight_decay=0)
            recipe = recipe._replace(steps=recipe.steps // 4, schedule=gentle)
        else:
            start = recipe.new(rows)
        trained |= _fit(recipe, start, rows)
    return trained


def fine_tune(weights: Weights, visits: Sequence[Visit], cut: int) -> Weights:
    """Adjusted to one person, from the visits before `cut`."""
    return train([questions_of(visits[:cut], _PERSONAL)], weights)


def judge(visits: Sequence[Visit], cut: int) -> Callable[[Weights], float] | None:
    """The loss of any weights on the visits from `cut` on. None if there are too few to tell."""
    asked = questions_of(visits, _PERSONAL, first=cut).items()
    held = [(_RECIPES[name], rows) for name, rows in asked if len(rows[0]) >= _FEWEST_EXAMPLES]

    def loss(weights: Weights) -> float:  # a geometric mean, since their scales differ
        return geometric_mean(recipe.loss(weights, rows, np) for recipe, rows in held)

    return loss if held else None


def _fit(recipe: _Recipe, start: Weights, rows: Examples) -> Weights:
    import jax.numpy as jnp

    count = len(rows[0])
    epochs = min(max(round(recipe.steps * recipe.schedule.batch / count), 1), 20)
    # A person's own rows cannot show when others stop gaining, so the steps are fixed instead.
    sample = tuple(column[:: count // 2000 + 1] for column in rows)
    return training.train(
        lambda weights, some, _: recipe.loss(weights, some, jnp),
        start,
        rows,
        sample,
        recipe.schedule._replace(epochs=epochs),
    ).weights
