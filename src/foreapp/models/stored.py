"""Any model, up to date for a device in the store."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from foreapp import paths
from foreapp.errors import ForeappError
from foreapp.models.registry import DEFAULT, MODELS, model_class
from foreapp.network import load_weights, save_weights
from foreapp.predict.stored import resume, stored_predictor
from foreapp.progress import OnProgress, unwatched
from foreapp.store import Store, visits

MEMORY = 20_000  # visits
FORMAT = 1  # of a saved model


@dataclass(frozen=True)
class SavedModel:
    model: str
    examples: int
    epochs: int
    validation_loss: float
    path: Path


def stored_model(name: str, store: Store, device: int) -> Any:
    """A model that is quick to train needs no saved weights, but uses them if there are any."""
    if name == DEFAULT:
        return stored_predictor(store, device)
    make, path = model_class(name), _file(name, device)
    if path.exists():
        weights = load_weights(path)
        if (weights.get("model"), weights.get("format")) != (name, FORMAT):
            raise ForeappError(
                f"{path} is not a {name} that this version can read."
                f" Run `foreapp train --model {name}` to replace it."
            )
        model = make(weights)
    elif MODELS[name].needs_extra:
        raise ForeappError(f"{name} is not trained yet. Run `foreapp train --model {name}`.")
    else:
        model = make()
    recent = visits.latest(store, device, MEMORY)
    model.fit(recent)
    if recent:
        resume(model, recent[-1])
    return model


def train_stored(
    name: str, store: Store, device: int, on_progress: OnProgress = unwatched
) -> SavedModel:
    training = model_class(name).train(visits.latest(store, device, MEMORY), on_progress)
    path = _file(name, device)
    save_weights(path, training.weights | {"model": np.array(name), "format": np.array(FORMAT)})
    return SavedModel(name, training.examples, training.epochs, training.loss, path)


def _file(name: str, device: int) -> Path:
    return paths.learned_dir() / f"{name}-{device}.npz"
