"""Fine-tuning the shipped weights on one person, kept only where it helps."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from foreapp.history import Visit
from foreapp.history.clock import DAY
from foreapp.models.training import MOST_VISITS, PARTS
from foreapp.network import Weights
from foreapp.predict.weights import part_of, personal_file, shipped_weights, write_weights
from foreapp.progress import OnProgress
from foreapp.store import Store, visits

JUDGING_DAYS = 14  # the most recent, but no more than a third of the visits
LEAST_GAIN = 0.002  # as a share of the loss


@dataclass(frozen=True)
class Verdict:
    """The losses are None where there is too little history to judge by."""

    part: str
    shipped_loss: float | None = None
    personal_loss: float | None = None
    kept: bool = False


@dataclass(frozen=True)
class Personalised:
    judged_on: int  # visits
    verdicts: list[Verdict]
    path: Path | None  # None if no part was kept


def personalise_stored(store: Store, device: int, on_progress: OnProgress) -> Personalised:
    """Each part is judged on recent visits that it did not learn from."""
    since = visits.last(store, device).end - JUDGING_DAYS * DAY
    history = visits.latest(store, device, MOST_VISITS)
    judged_on = min(sum(visit.start > since for visit in history), len(history) // 3)
    weights, verdicts = dict(shipped_weights()), []
    for done, part in enumerate(PARTS):
        on_progress(done, len(PARTS))
        better, verdict = _try_part(part, history, len(history) - judged_on)
        weights |= better
        verdicts.append(verdict)

    helps = any(verdict.kept for verdict in verdicts)
    use_weights(store, device, weights if helps else None)
    return Personalised(judged_on, verdicts, personal_file(device) if helps else None)


def use_weights(store: Store, device: int, weights: Weights | None) -> None:
    """None goes back to the shipped ones."""
    if weights:
        write_weights(personal_file(device), weights)
    else:
        personal_file(device).unlink(missing_ok=True)
    visits.mark_past_changed(store)  # so that a running service or dashboard learns afresh


def _try_part(part: str, history: Sequence[Visit], cut: int) -> tuple[Weights, Verdict]:
    training, shipped = PARTS[part], shipped_weights()
    if not (loss := training.judge(history, cut)):
        return {}, Verdict(part)
    tuned = part_of(training.fine_tune(shipped, history, cut), part)
    before, after = loss(shipped), loss(shipped | tuned)
    kept = after < (1 - LEAST_GAIN) * before
    return tuned if kept else {}, Verdict(part, before, after, kept)
