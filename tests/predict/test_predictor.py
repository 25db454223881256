import copy
import gc
import pickle
import subprocess
import sys
import tracemalloc
from datetime import UTC, datetime, timedelta
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreapp import Candidate, ForeappError, History, Predictor, Visit
from foreapp.history.clock import to_datetime
from foreapp.history.simulated import simulate
from foreapp.predict.forecast import timeline
from foreapp.predict.ranker import habits
from foreapp.predict.weights import shipped_weights, write_weights
from tests.support.histories import histories, teach

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)
MINUTE = timedelta(minutes=1)


def after(apps):
    predictor = Predictor()
    for minutes, app in enumerate(apps):
        predictor.observe(NOON + minutes * MINUTE, app)
    return predictor


def names(candidates):
    return [candidate.app for candidate in candidates]


def test_with_no_history_every_question_has_an_answer():
    predictor = Predictor().fit(History([]))
    assert predictor.next_apps() == []
    assert predictor.current_app is None
    assert predictor.likely_tabs("a") == []
    assert predictor.reason("a") == "not used lately"
    assert 0 < predictor.open_probability("a", NOON, MINUTE) < 0.5
    assert predictor.hour_usage("a", NOON).median < 60
    assert predictor.day_usage("a", NOON).median < 60
    assert predictor.dwell().median >= 0


def test_the_second_switch_of_a_first_day_is_already_predicted():
    assert after("a").next_apps() == []
    (candidate,) = after("ab").next_apps()
    assert isinstance(candidate, Candidate)
    assert candidate.app == "a"
    assert 0.2 < candidate.probability < 0.9


def test_among_filters_without_rescaling():
    predictor = after("abcdabd")
    everyone = dict(predictor.next_apps(9))
    assert dict(predictor.next_apps(among=iter("acd"))) == {a: everyone[a] for a in "ac"}
    assert predictor.next_apps(among=[]) == []
    assert predictor.next_apps(0) == []


def test_unseen_apps_share_the_chance_of_something_new():
    predictor = after("abab")
    unseen = [f"new {number}" for number in range(30)]
    ranked = predictor.next_apps(99, among=[*unseen, "a", "a"])
    assert names(ranked) == ["a", *sorted(unseen)]
    assert sum(chance for _, chance in ranked) == pytest.approx(1)


def test_while_away_the_last_app_is_a_candidate():
    predictor = after([*"abab", None])
    assert predictor.current_app is None
    assert set(names(predictor.next_apps())) == {"a", "b"}


def test_fit_starts_afresh():
    predictor = after("xy").fit([Visit(0, 5, 0, "a"), Visit(5, 9, 0, "b")])
    assert set(names(predictor.next_apps())) == {"a", "b"}


@given(histories())
def test_chances_are_ordered_and_leave_room_for_a_new_app(visits):
    predictor = Predictor()
    for visit in visits:
        predictor.observe_at(visit.start, visit.offset, visit.app, visit.title)
        ranked = predictor.next_apps(9)
        chances = [chance for _, chance in ranked]
        assert visit.app not in names(ranked)
        assert chances == sorted(chances, reverse=True)
        assert all(chance > 0 for chance in chances)
        assert sum(chances) < 1


@given(histories())
def test_fitting_equals_observing(visits):
    observed = Predictor()
    teach(observed, visits)
    assert Predictor().fit(visits).next_apps() == observed.next_apps()


@given(histories(min_size=2), st.data())
def test_the_future_never_changes_an_earlier_prediction(visits, data):
    cut = data.draw(st.integers(1, len(visits) - 1))
    other_future = [visit._replace(app="z", title="other") for visit in visits[cut:]]

    def answers(history):
        predictor, given_out = Predictor(), []
        for visit in history:
            now = to_datetime(visit.start, visit.offset)
            predictor.observe(now, visit.app, visit.title)
            given_out.append(
                (predictor.next_apps(), predictor.dwell(), predictor.hour_usage("a", now))
            )
        return given_out[:cut]

    assert answers(visits) == answers(visits[:cut] + other_future) == answers(visits[:cut])


@given(histories())
def test_asking_teaches_nothing(visits):
    asked, quiet = Predictor(), Predictor()
    for visit in visits:
        for predictor in asked, quiet:
            predictor.observe_at(visit.start, visit.offset, visit.app, visit.title)
        asked.next_apps(among=["a", "unseen"]), asked.reason("b"), asked.likely_tabs("unseen")
    assert asked.next_apps() == quiet.next_apps()


def test_a_clock_that_is_set_back_keeps_the_order_of_events():
    predictor = after("abcb")
    predictor.observe(NOON - timedelta(days=400), "a")
    predictor.observe(NOON - timedelta(days=400) + MINUTE, "b")
    assert names(predictor.next_apps()) == ["a", "c"]
    assert predictor.dwell().low >= 0


def test_a_time_s_own_offset_gives_the_local_hour():
    visits = []
    for hour in range(20 * 24):
        usual = "mail" if hour % 24 < 12 else "game"
        for step, app in enumerate(["desk", usual, "desk", "chat"]):
            visits.append(Visit(hour * 3600 + step * 900, hour * 3600 + (step + 1) * 900, 0, app))

    def odds_of_mail(hours_east):
        predictor = Predictor().fit(visits)
        predictor.observe(to_datetime((20 * 24 + 6) * 3600, hours_east * 3600), "desk")
        chances = dict(predictor.next_apps())
        return chances["mail"] / chances["game"]

    assert odds_of_mail(0) > 1.2 * odds_of_mail(12)


def test_a_copy_goes_on_alone():
    predictor = after("abcab")
    before = predictor.next_apps()
    for twin in copy.deepcopy(predictor), pickle.loads(pickle.dumps(predictor)):
        assert twin.next_apps() == before
        twin.observe(NOON + 9 * MINUTE, "d")
    assert predictor.next_apps() == before


@pytest.mark.parametrize(
    ("method", "arguments", "error", "message"),
    [
        ("observe", (NOON.replace(tzinfo=None), "a"), ValueError, "no time zone"),
        ("observe", (1_700_000_000, "a"), TypeError, "must be a datetime"),
        ("observe", (NOON, 7), TypeError, "must be a string"),
        ("observe", (NOON, ""), ValueError, "must not be empty"),
        ("observe", (NOON, "a", 7), TypeError, "title"),
        ("fit", ("person.csv",), TypeError, "read_history"),
        ("fit", ([Visit(9, 10, 0, "a"), Visit(0, 1, 0, "b")],), ValueError, "in order"),
        ("next_apps", (-1,), ValueError, "negative"),
        ("next_apps", (2.5,), TypeError, "whole number"),
        ("next_apps", (5, "chrome"), TypeError, r"\['chrome'\]"),
        ("open_probability", ("a", NOON, 60), TypeError, "timedelta"),
        ("open_probability", ("a", NOON, -MINUTE), ValueError, "negative"),
        ("dwell", (NOON.replace(tzinfo=None),), ValueError, "no time zone"),
        ("hour_usage", (None, NOON), TypeError, "must be a string"),
        ("day_usage", ("a", NOON.date()), TypeError, "must be a datetime"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(method, arguments, error, message):
    predictor = after("abc")
    with pytest.raises(error, match=message):
        getattr(predictor, method)(*arguments)
    assert predictor.next_apps() == after("abc").next_apps()


def test_other_weights_are_used(tmp_path):
    flat = {"ranker.score.1.w": np.zeros_like(shipped_weights()["ranker.score.1.w"])}
    write_weights(tmp_path / "flat.npz", shipped_weights() | flat)
    predictor = Predictor(weights=str(tmp_path / "flat.npz")).fit([Visit(0, 1, 0, "a")])
    assert predictor.next_apps() == [("a", 0.5)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": np.array(2)}, "newer foreapp"),
        ({"ranker.score.1.b": np.zeros(3, np.float32)}, "ranker.score.1.b is missing or damaged"),
        ({"ranker.score.1.b": np.full(1, np.nan, np.float32)}, "damaged"),
    ],
)
def test_unfit_weights_are_refused(tmp_path, change, message):
    np.savez(tmp_path / "unfit.npz", **shipped_weights() | change)
    with pytest.raises(ForeappError, match=message):
        Predictor(tmp_path / "unfit.npz")


@pytest.fixture
def short_memory(monkeypatch):
    monkeypatch.setattr(habits, "SPELL", 100)
    monkeypatch.setattr(timeline, "MOST_STAYS", 250)
    monkeypatch.setattr(timeline, "_SLACK", 50)


@pytest.mark.parametrize("count", [199, 200, 201, 300, 301, 849, 1400])
def test_fitting_equals_observing_past_the_limits_of_memory(short_memory, count):
    visits = list(islice(simulate(20_000, 9), count))
    fitted, observed = Predictor().fit(visits), Predictor()
    teach(observed, visits)
    now = to_datetime(visits[-1].end, 0)
    for predictor in fitted, observed:
        predictor.observe(now + MINUTE, "Code")
    assert fitted.next_apps() == observed.next_apps()
    assert fitted.dwell() == observed.dwell()
    assert fitted.day_usage("Code", now).mean == pytest.approx(observed.day_usage("Code", now).mean)


def test_memory_stays_flat_with_no_help_from_the_garbage_collector(short_memory):
    """It seldom looks at old objects, so a cycle would hold its arrays for days."""
    predictor, held = Predictor(), []
    gc.disable()
    tracemalloc.start()
    try:
        for step in range(3000):
            predictor.observe(NOON + step * MINUTE, "abcd"[step % 4], f"page {step % 700}")
            if step % 25 == 0:
                predictor.hour_usage("a", NOON + step * MINUTE)
                held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
        gc.enable()
    assert max(held[80:]) < 1.1 * max(held[40:80])


def test_a_predictor_answers_the_same_in_another_process():
    predictor = Predictor().fit(simulate(20_000, 3))
    now = to_datetime(20_004 * 86_400, 0)

    for minutes, app in enumerate(["Code", "Terminal", "Code"]):
        predictor.observe(now + minutes * MINUTE, app)
    script = "import pickle, sys; p = pickle.load(sys.stdin.buffer); print(repr(p.dwell()))"
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", script], input=pickle.dumps(predictor)
    )
    assert elsewhere.decode().strip() == repr(predictor.dwell())
