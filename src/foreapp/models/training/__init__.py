"""Training both parts of the Predictor afresh, on many people."""

from collections.abc import Sequence
from typing import Any

from foreapp.history import Visit
from foreapp.models.training import forecast, ranker
from foreapp.network import Weights
from foreapp.progress import OnProgress, unwatched

# Each has `examples`, `train`, `fine_tune` and `judge`.
PARTS: dict[str, Any] = {"ranker": ranker, "forecast": forecast}

MOST_VISITS = 100_000  # the latest of a history
Examples = dict[str, Any]  # one person's, by part


def examples(visits: Sequence[Visit], people: int = 1) -> Examples:
    """One history's share of what this many people have to teach. It needs only NumPy."""
    return {name: part.examples(visits[-MOST_VISITS:], people) for name, part in PARTS.items()}


def train(people: Sequence[Examples], on_progress: OnProgress = unwatched) -> Weights:
    """New weights for `Predictor`, from many people's examples."""
    weights: Weights = {}
    for done, (name, part) in enumerate(PARTS.items()):
        on_progress(done, len(PARTS))
        weights |= part.train([person[name] for person in people])
    return weights
