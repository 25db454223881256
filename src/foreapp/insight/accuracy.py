"""The Accuracy view: the models against the baselines, on this person's own latest weeks."""

from functools import partial

from foreapp.evaluate import Evaluation, evaluate
from foreapp.evaluate.apart import apart
from foreapp.insight.subject import Slow, Subject
from foreapp.models import registry
from foreapp.store import Store, visits

VISITS = 10_000


def accuracy(subject: Subject) -> Slow[Evaluation]:
    return subject.slow(_replay, subject.this_hour)


def _replay(store: Store, device: int) -> Evaluation:
    recent = visits.latest(store, device, VISITS)
    with apart(partial(evaluate, recent, [registry.DEFAULT, "markov"])) as result:
        return result()
