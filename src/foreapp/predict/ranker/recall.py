"""What came next, the last hundred or so times that each situation arose."""

import struct
from collections.abc import Iterable, Sequence

import numpy as np

from foreapp.network import Array

DEPTH = 160  # outcomes kept for a situation
SPELL = 10_000  # switches. Those of the spell under way and of the one before are remembered.
NOTHING = 0  # pads the outcomes of a situation that has arisen fewer than DEPTH times

# Its kind, and then its particulars. None where it does not apply, as with no title.
Situation = tuple[str, *tuple[object, ...]] | None

_OUTCOME = struct.Struct("HH")
_WIDTH = DEPTH * _OUTCOME.size
_BLANK = bytes(_WIDTH)


class Recall:
    """Outcomes are packed as bytes, which are quick both to extend and to hand to NumPy."""

    def __init__(self) -> None:
        self._outcomes: dict[Situation, bytes] = {}
        self._earlier: dict[Situation, bytes] = {}

    def begin_spell(self) -> None:
        self._earlier, self._outcomes = self._outcomes, {}

    def note(self, situations: Iterable[Situation], app: int, place: int) -> None:
        """The app with this number came next, from this place in the order of recency."""
        outcomes, latest = self._outcomes, _OUTCOME.pack(app, place)
        for situation in situations:
            if situation is not None:
                outcomes[situation] = (latest + outcomes.get(situation, b""))[:_WIDTH]

    def outcomes(self, situations: Sequence[Situation]) -> tuple[Array, Array]:
        """App numbers and places, each with a row for a situation and the latest first."""
        lately, earlier = self._outcomes.get, self._earlier.get
        rows = [(lately(key, b"") + earlier(key, b"") + _BLANK)[:_WIDTH] for key in situations]
        both = np.frombuffer(b"".join(rows), np.uint16).reshape(len(rows), DEPTH, 2)
        return both[..., 0], both[..., 1]
