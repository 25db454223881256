"""The files through which other processes talk to the recorder. Windows has no signals."""

import math
import os
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import msgspec

from foreapp import paths
from foreapp.locks import Taken, exclusive

_REQUESTS = (".look", ".save", ".stop")


class Card(msgspec.Struct, frozen=True):
    """What a running recorder says of itself."""

    pid: int
    since: float
    desktop: str
    predicting: bool
    problem: str | None = None


class Mailbox:
    """A request is an empty file, which the recorder removes once it has done what was asked."""

    def __init__(self) -> None:
        self._folder = paths.data_dir() / "run"
        self._folder.mkdir(mode=0o700, exist_ok=True)
        self._card, self._pause = self._folder / "card.json", self._folder / "pause"

    def occupied(self, patience: float) -> AbstractContextManager[None]:
        """The lock that the one recorder holds for as long as it runs."""
        refusal = "foreapp is recording already. `foreapp stop` ends that."
        return exclusive(self._folder / "recorder.lock", patience, refusal)

    def is_attended(self) -> bool:
        with suppress(Taken), self.occupied(patience=0.03):  # others may be asking too
            return False
        return True

    def card(self) -> Card | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._card.read_bytes(), type=Card)
        return None

    def show(self, card: Card | None) -> None:
        with suppress(OSError):  # a full disk must not stop the recorder
            if card is None:
                return self._card.unlink()
            with paths.replacing(self._card) as file:
                file.write(msgspec.json.encode(card))
        return None

    def post(self, request: str) -> Path:
        path = self._folder / f"{os.urandom(4).hex()}.{request}"
        path.touch(mode=0o600)
        return path

    def requests(self) -> list[Path]:
        names = os.listdir(self._folder)  # noqa: PTH208 (called at every tick, and far quicker)
        return [self._folder / name for name in names if name.endswith(_REQUESTS)]

    def answer(self, request: Path) -> None:
        with suppress(OSError):  # whoever asked may be looking at it, or have given up
            request.unlink()

    def pause_until(self, moment: float) -> None:
        with paths.replacing(self._pause) as file:
            file.write(str(moment).encode())

    def end_pause(self) -> None:
        self._pause.unlink(missing_ok=True)

    def paused_until(self) -> float | None:
        """Infinity for a pause with no end, and None for none. A pause outlasts a restart."""
        try:
            moment = float(self._pause.read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, ValueError):
            return math.inf  # when in doubt, record nothing
        return moment if moment > time.time() else None
