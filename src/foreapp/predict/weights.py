"""The Predictor's weights: those shipped, and those that `foreapp train` made for a person."""

from functools import cache
from pathlib import Path

import numpy as np

from foreapp import paths
from foreapp.errors import ForeappError
from foreapp.network import Weights, load_weights, save_weights

FORMAT = 1  # of a file that holds both parts

# Each part's arrays are named after it, and are shipped in its package.
SHIPPED = {part: Path(__file__).parent / part / "weights.npz" for part in ("ranker", "forecast")}


@cache
def shipped_weights() -> Weights:
    return {name: array for path in SHIPPED.values() for name, array in load_weights(path).items()}


def part_of(weights: Weights, part: str) -> Weights:
    return {name: array for name, array in weights.items() if name.startswith(f"{part}.")}


def write_weights(path: Path, weights: Weights) -> None:
    save_weights(path, weights | {"format": np.array(FORMAT)})


def ship_weights(weights: Weights) -> None:
    """Replace the package's own."""
    for part, path in SHIPPED.items():
        save_weights(path, part_of(weights, part))
        path.chmod(0o644)  # every user of the package reads it


def read_weights(path: Path) -> Weights:
    """The weights in a file, which must be laid out as the shipped ones are."""
    weights = load_weights(path)
    if not np.array_equal(weights.pop("format", FORMAT), FORMAT):
        raise ForeappError(f"{path} was made by a newer foreapp. Upgrade to use it.")
    for name, shipped in shipped_weights().items():
        array = weights.get(name, np.empty(0))
        if array.shape != shipped.shape or array.dtype != shipped.dtype or np.isnan(array).any():
            raise ForeappError(
                f"{path} does not hold a Predictor's weights: {name} is missing or damaged."
                " Make the file with `foreapp train` or `foreapp fleet train`."
            )
    return weights


def personal_file(device: int) -> Path:
    return paths.learned_dir() / f"weights-{device}.npz"


def device_weights(device: int) -> Weights:
    """Personal weights are only a refinement, so the shipped ones stand in for a damaged file."""
    try:
        return read_weights(personal_file(device))
    except (ForeappError, OSError):
        return shipped_weights()
