"""What holds for every model, whatever it answers."""

import subprocess
import sys
from datetime import timedelta

import pytest
from hypothesis import given, settings

from foreapp.errors import ForeappError
from foreapp.history.clock import DAY, HOUR, to_datetime
from foreapp.models.registry import MODELS, model_class, names
from tests.support.histories import MIDNIGHT, histories, teach
from tests.support.models import PERSON, ready

METHODS = {
    "next": "next_apps",
    "open": "open_probability",
    "dwell": "dwell",
    "hour": "hour_usage",
    "day": "day_usage",
}
END = PERSON[-1].end
every_model = pytest.mark.parametrize("name", MODELS)


def ask(name, model, at, app):
    now = to_datetime(at, 3600)
    arguments = {"next": (50,), "open": (app, now, timedelta(hours=1)), "dwell": (now,)}
    return {
        question: getattr(model, METHODS[question])(*arguments.get(question, (app, now)))
        for question in MODELS[name].questions
    }


def answers(name, model, at=END, front="Code", app="Firefox"):
    """Bring one app to the front, and ten seconds later ask about another."""
    model.observe_at(at + 60, 3600, front)
    return ask(name, model, at + 70, app)


def check(given, front):
    for question, answer in given.items():
        if question == "next":
            apps, chances = [c.app for c in answer], [c.probability for c in answer]
            assert front not in apps
            assert len(set(apps)) == len(apps)
            assert chances == sorted(chances, reverse=True)
            assert min(chances, default=0) >= 0
            assert sum(chances) <= 1 + 1e-5
        elif question == "open":
            assert 0 <= answer <= 1
        else:
            least, most = {"dwell": (10, 1e9), "hour": (0, HOUR), "day": (0, DAY)}[question]
            assert least <= answer.low <= answer.median <= answer.high <= most + 1e-3
            assert least <= answer.mean <= most + 1e-3


@every_model
def test_it_has_the_methods_that_the_registry_says(name):
    has = {question for question, method in METHODS.items() if hasattr(model_class(name), method)}
    assert has == set(MODELS[name].questions)


@every_model
@pytest.mark.parametrize("front, app", [("Code", "Firefox"), ("Code", "Code"), ("New", "Unseen")])
def test_its_answers_are_possible(name, front, app):
    check(answers(name, ready(name).fit(PERSON), END, front, app), front)


@every_model
@settings(max_examples=12)
@given(visits=histories(min_size=0))
def test_it_answers_on_any_history(name, visits):
    end = visits[-1].end if visits else MIDNIGHT
    check(answers(name, ready(name).fit(visits), end, "a", "b"), "a")


@every_model
def test_fitting_starts_afresh(name):
    used = ready(name).fit(PERSON[:500])
    assert used.fit(PERSON) is used
    assert answers(name, used) == answers(name, ready(name).fit(PERSON))


@every_model
def test_asking_teaches_it_nothing(name):
    asked, unasked = (ready(name).fit(PERSON[:-20]) for _ in range(2))
    for visit in PERSON[-20:]:
        for model in (asked, unasked):
            model.observe_at(visit.start, visit.offset, visit.app, visit.title)
        ask(name, asked, visit.start, "Firefox")
    assert answers(name, asked) == answers(name, unasked)


@pytest.mark.parametrize("name", names("next"))
def test_among_only_filters_a_ranking(name):
    model = ready(name).fit(PERSON[:-20])
    teach(model, PERSON[-20:])
    model.observe_at(END, 3600, "Code")
    among = ["Zoom", "Code", "Slack"]
    assert model.next_apps(5, among) == [c for c in model.next_apps(50) if c.app in among]
    assert model.next_apps(3) == model.next_apps(50)[:3]


@pytest.mark.parametrize("name", names("dwell"))
def test_there_is_no_stay_while_nobody_is_there(name):
    assert ready(name).fit(PERSON).dwell().high == 0


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ForeappError, match=r"'gru'.*markov"):
        model_class("gru")


def test_listing_models_loads_none():
    code = "import sys, foreapp.models.registry; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
