"""Every model sits the same exam."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from itertools import chain
from typing import Any

from foreapp.evaluate.exam import MOST_VISITS, Ask, Exam, Topic
from foreapp.evaluate.scores import (
    ChanceScore,
    DurationScore,
    RankingScore,
    score_chances,
    score_durations,
    score_rankings,
)
from foreapp.history import Focus, Visit
from foreapp.history.clock import from_datetime, to_datetime
from foreapp.models import registry
from foreapp.models.contract import Model, TooLittleHistory
from foreapp.network import Array
from foreapp.predict import Predictor
from foreapp.progress import OnProgress, unwatched

_METHODS: dict[Topic, str] = {
    "next": "next_apps",
    "launch": "next_apps",
    "open": "open_probability",
    "dwell": "dwell",
    "hour": "hour_usage",
    "day": "day_usage",
}


@dataclass(frozen=True)
class PastForecast:
    """What was forecast at a moment of the test, and what then happened. In seconds."""

    at: datetime
    app: str
    actual: float
    median: float
    low: float
    high: float


@dataclass(frozen=True)
class Evaluation:
    """Each topic's scores by model. A topic that the history never raised is empty."""

    learned_visits: int
    tested_visits: int
    tested_from: datetime
    tested_to: datetime
    next: dict[str, RankingScore] = field(default_factory=dict)
    launch: dict[str, RankingScore] = field(default_factory=dict)
    open: dict[str, ChanceScore] = field(default_factory=dict)
    dwell: dict[str, DurationScore] = field(default_factory=dict)
    hour: dict[str, DurationScore] = field(default_factory=dict)
    day: dict[str, DurationScore] = field(default_factory=dict)
    # By topic, "hour" and "day", from the first model that answers it.
    forecasts: dict[str, list[PastForecast]] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)  # why, by model


def evaluate(
    history: Iterable[Visit],
    models: Iterable[str] | Mapping[str, Model] = registry.QUICK,
    *,
    most_visits: int = MOST_VISITS,
    on_progress: OnProgress = unwatched,
) -> Evaluation:
    """Fit each model on the first four fifths of a history, and score it on the rest.

    `models` are names, or objects by name. The baselines are always scored beside them. Only the
    latest `most_visits` visits are used.
    """
    exam = Exam(list(history), most_visits)
    if not isinstance(models, Mapping):
        models = {name: registry.create(name) for name in models}
    sitters = {**models, **{n: registry.create(n) for n in registry.BASELINES if n not in models}}
    first, last = exam.tested[0], exam.tested[-1]
    result = Evaluation(
        len(exam.learned),
        len(exam.tested),
        to_datetime(first.start, first.offset),
        to_datetime(last.end, last.offset),
    )
    for done, (name, model) in enumerate(sitters.items()):
        on_progress(done, len(sitters))
        try:
            answers = _sit(exam, model)
        except TooLittleHistory as error:
            result.skipped[name] = str(error)
            continue
        for topic, answered in answers.items():
            getattr(result, topic)[name] = _mark(exam, topic, answered)
            if topic in ("hour", "day") and topic not in result.forecasts:
                result.forecasts[topic] = [_past_forecast(*pair) for pair in answered]
    return result


def _sit(exam: Exam, model: Model) -> dict[Topic, list[tuple[Ask, Any]]]:
    """A model sees a question's arguments, and never its truth."""
    model.fit(exam.learned)
    methods = {topic: getattr(model, method, None) for topic, method in _METHODS.items()}
    if methods["open"]:
        methods["open"] = partial(_chances_of_opening, model)
    answers = defaultdict(list)
    for step in exam.steps:
        if isinstance(step, Focus):
            model.observe_at(*step)
        elif method := methods[step.topic]:
            answers[step.topic].append((step, method(*step.arguments)))
    return answers


def _chances_of_opening(model: Any, apps: list[str], now: datetime, within: timedelta) -> Array:
    if type(model) is Predictor:  # which gives the same chances quicker all at once
        at, offset = from_datetime(now)
        return model.forecaster.open_probabilities(apps, at, offset, within.total_seconds())
    return [model.open_probability(app, now, within) for app in apps]


def _mark(
    exam: Exam, topic: Topic, answered: list[tuple[Ask, Any]]
) -> RankingScore | ChanceScore | DurationScore:
    answers, truths = [answer for _, answer in answered], [ask.truth for ask, _ in answered]
    match topic:
        case "next" | "launch":
            # A launch is asked about only when one follows, which no stated chance allows for.
            return score_rankings(answers, truths, calibrated=topic == "next")
        case "open":
            return score_chances([*chain(*answers)], [*chain(*truths)])
        case "dwell":
            return score_durations(answers, truths, scale=exam.stay_range)
        case "hour" | "day":
            return score_durations(answers, truths, binned=topic == "day")


def _past_forecast(ask: Ask, estimate: Any) -> PastForecast:
    at = to_datetime(ask.at, ask.offset)
    return PastForecast(at, ask.app, ask.truth, estimate.median, estimate.low, estimate.high)
