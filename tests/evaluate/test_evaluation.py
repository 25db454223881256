import json
import subprocess
import sys

import pytest
from hypothesis import given, settings

from foreapp import ForeappError, Visit, read_history
from foreapp.evaluate import evaluate
from foreapp.evaluate.exam import Ask, Exam
from foreapp.history import Focus
from foreapp.history.clock import DAY, HOUR, local_day
from foreapp.history.simulated import simulate
from foreapp.models.registry import BASELINES
from tests.support.histories import MIDNIGHT, histories, teach
from tests.support.models import PERSON, ready
from tests.support.needs import real_data

OUTSIDE_NAMES = {"usual for hour": "usual", "so far + usual": "usual"}
OUTSIDE_METRICS = {
    **{
        f"{topic} hit@{n}": lambda score, n=n: score.hits[n].value
        for topic, depths in (("next", (1, 3, 5, 8)), ("launch", (1, 3)))
        for n in depths
    },
    "open log loss %": lambda score: 100 * score.log_loss.value,
    "dwell log mae": lambda score: score.log_mae.value,
    "dwell 80% cover": lambda score: score.coverage.value,
    "hour mae s": lambda score: score.mae.value,
    "hour rmse s": lambda score: score.rmse.value,
    "day mae s": lambda score: score.mae.value,
    "day bin accuracy": lambda score: score.bin_accuracy.value,
}


class Listener(list):
    def observe_at(self, *focus):
        self.append(Focus(*focus))


def asks(visits, topic):
    return [step for step in Exam(visits).steps if isinstance(step, Ask) and step.topic == topic]


def test_it_agrees_with_the_scorer_that_comes_with_the_real_histories():
    path = real_data("visits/desktop-b.csv")
    command = [sys.executable, real_data("../score.py"), path, "--json"]
    outside = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    result = evaluate(read_history(path), ["foreapp"])
    for metric, ours in OUTSIDE_METRICS.items():
        scores = getattr(result, metric.split()[0])
        outside[metric].pop("markov", None)  # that one stops learning when the test begins
        for model, value in outside[metric].items():
            name = OUTSIDE_NAMES.get(model, model.replace(" ", "-"))
            assert ours(scores[name]) == pytest.approx(value, rel=2e-3), (metric, model)


@settings(max_examples=25)
@given(histories(min_size=20))
def test_an_exam_replays_the_history_and_asks_before_it_tells(tail):
    visits = [Visit(MIDNIGHT - n, MIDNIGHT - n + 1, 3600, "ab"[n % 2]) for n in range(80, 0, -1)]
    exam, heard = Exam(visits + tail), Listener()
    teach(heard, exam.tested)
    told = [step for step in exam.steps if isinstance(step, Focus)]
    assert told[1:] == heard[1:-1]
    times = [step.at for step in exam.steps]
    assert times == sorted(times)


def test_no_answer_depends_on_the_future():
    changed = [*PERSON[:-30], *(visit._replace(app="Code") for visit in PERSON[-30:])]
    models = {"foreapp": ready("foreapp"), "bilstm": ready("bilstm")}
    for name, model in models.items():
        before, after = (
            [
                (forecast.app, forecast.median)
                for forecast in evaluate(visits, {name: model}).forecasts["hour"]
                if forecast.at.timestamp() <= PERSON[-30].start
            ]
            for visits in (PERSON, changed)
        )
        assert before == after != []


def test_a_visit_with_an_unknown_end_is_never_taken_as_the_truth():
    cut = PERSON[-100]
    visits = [visit._replace(end_known=visit != cut) for visit in PERSON]
    assert {a.at for a in asks(PERSON, "dwell")} - {a.at for a in asks(visits, "dwell")} == {
        cut.start
    }
    dropped = {a.at for a in asks(PERSON, "hour")} - {a.at for a in asks(visits, "hour")}
    assert cut.start // HOUR * HOUR in dropped


def test_baselines_are_always_scored():
    result = evaluate(PERSON, ["markov"])
    scored = {*result.next, *result.open, *result.dwell, *result.hour, *result.day}
    assert scored == {"markov", *BASELINES}


def test_a_log_of_launches_is_scored_on_rankings_alone():
    result = evaluate([visit._replace(end=visit.start) for visit in PERSON], ["markov", "lstm"])
    assert result.next and result.launch
    assert not (result.open or result.dwell or result.hour or result.day)
    assert "needs 200 stays" in result.skipped["lstm"]


def test_too_little_history_says_how_much_is_needed():
    with pytest.raises(ForeappError, match=r"99 visits.*at least 100"):
        evaluate(PERSON[:99])


def test_a_long_history_costs_no_more_than_two_months():
    exam = Exam(list(simulate(20_000, 400, pace=0.1)))
    assert len({local_day(visit.start, visit.offset) for visit in exam.tested}) == 60


def test_years_away_are_not_asked_about_hour_by_hour():
    last = PERSON[-1]
    back = last._replace(start=last.start + 3000 * DAY, end=last.end + 3000 * DAY)
    assert len(asks([*PERSON, back], "hour")) == 5 * 24 * 90
