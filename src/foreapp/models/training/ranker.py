"""Training the ranker. Needs the `train` extra."""

from collections.abc import Callable, Sequence
from types import ModuleType

import numpy as np

from foreapp.errors import ForeappError
from foreapp.history import Visit
from foreapp.models.training.ranker_examples import (
    Examples,
    joined,
    plain_examples,
    varied_examples,
)
from foreapp.network import Array, Weights, new_dense, training
from foreapp.network.training import Schedule
from foreapp.predict.ranker.scores import scaled, scores
from foreapp.predict.weights import part_of

HIDDEN = 64, 32
DROPOUT = 0.2
EACH_PERSON = 20_000  # examples
PERSONAL = 10_000
MOST_EXAMPLES = 200_000
FEWEST_EXAMPLES = 100
SCHEDULE = Schedule(epochs=3, batch=128, rate=4e-3, weight_decay=0.6)
FINE_SCHEDULE = Schedule(epochs=12, batch=64, rate=3e-4, weight_decay=0, patience=4)


def examples(visits: Sequence[Visit], people: int = 1) -> Examples | None:
    """One history's share of the examples, when training on this many people."""
    return varied_examples(visits, min(EACH_PERSON, MOST_EXAMPLES // people))


def train(people: Sequence[Examples | None]) -> Weights:
    rng = np.random.default_rng(SCHEDULE.seed)
    pool = joined(person for person in people if person)
    if pool is None or len(pool.bias) < FEWEST_EXAMPLES:
        raise ForeappError(f"Training needs at least {FEWEST_EXAMPLES} switches between apps.")
    scales = {
        "ranker.own.scale": _scale(pool.own[pool.bias >= 0]),
        "ranker.shared.scale": _scale(pool.shared),
    }
    weights = (
        new_dense("ranker.own", [pool.own.shape[-1], HIDDEN[0]], rng)
        | new_dense("ranker.shared", [pool.shared.shape[-1], HIDDEN[0]], rng)
        | new_dense("ranker.score", [*HIDDEN, 1], rng)
    )
    weights = {name: array * 0.4 for name, array in weights.items()}
    order = rng.permutation(len(pool.bias))
    return _learn(weights | scales, pool, order, len(order) // 40, SCHEDULE)


def fine_tune(weights: Weights, visits: Sequence[Visit], cut: int) -> Weights:
    """The ranker's weights, after learning from the visits before `cut`."""
    own = part_of(weights, "ranker")
    pool = plain_examples(visits[:cut], max(cut - PERSONAL, 0), PERSONAL)
    if pool is None or len(pool.bias) < FEWEST_EXAMPLES:
        return own
    return _learn(own, pool, np.arange(len(pool.bias)), len(pool.bias) // 6, FINE_SCHEDULE)


def judge(visits: Sequence[Visit], cut: int) -> Callable[[Weights], float] | None:
    """The loss of any weights on the switches from `cut` on. None if there are too few to tell."""
    held = plain_examples(visits, cut, PERSONAL)
    if held is None or len(held.bias) < FEWEST_EXAMPLES:
        return None
    return lambda weights: float(_log_loss(weights, *_scaled(weights, held), np))


def _learn(
    weights: Weights,
    pool: Examples,
    order: Array,
    held: int,
    schedule: Schedule,
) -> Weights:
    """Learn from the examples in `order`, but for the last `held`, which say when to stop."""

    def with_dropout(weights: Weights, batch: training.Examples, key: Array | None) -> Array:
        import jax

        own, shared, bias = batch
        if key is not None:
            # Every choice loses the same features, or noise would decide between them.
            kept = jax.random.bernoulli(key, 1 - DROPOUT, (len(own), 1, own.shape[-1]))
            # Left to itself, the compiler draws the mask again for each choice.
            kept = jax.lax.optimization_barrier(kept)  # type: ignore[no-untyped-call]
            own = own * kept / (1 - DROPOUT)
        return _log_loss(weights, own, shared, bias, jax.numpy)

    pool = _scaled(weights, pool)
    layers = {name: array for name, array in weights.items() if not name.endswith(".scale")}
    taught, validation = _some(pool, order[:-held]), _some(pool, order[-held:])
    trained = training.train(with_dropout, layers, taught, validation, schedule)
    return weights | trained.weights


def _log_loss(weights: Weights, own: Array, shared: Array, bias: Array, xp: ModuleType) -> Array:
    logits = scores(weights, own.astype(xp.float32), shared, xp) + bias
    logits = logits - logits.max(axis=1, keepdims=True)
    return (xp.log(xp.exp(logits).sum(axis=1)) - logits[:, 0]).mean()


def _scale(features: Array) -> Array:
    sample = features[:: len(features) // 50_000 + 1].astype(np.float32)
    # The constant keeps rare features from being blown up.
    return np.stack([sample.mean(axis=0), sample.std(axis=0) * 0.7 + 0.12, sample.max(axis=0)])


def _scaled(weights: Weights, pool: Examples) -> Examples:
    pieces = np.array_split(pool.own, len(pool.own) // 4096 + 1)  # whole, it would double in size
    own = np.concatenate([scaled(weights, "own", piece).astype(np.float16) for piece in pieces])
    return Examples(own, scaled(weights, "shared", pool.shared), pool.bias)


def _some(pool: Examples, rows: Array) -> Examples:
    return Examples(*(column[rows] for column in pool))
