"""The forecasts, on the shipped weights."""

import math
from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreapp.history import Visit, focus_changes
from foreapp.history.clock import DAY, HOUR, local_day, weekday
from foreapp.history.simulated import simulate
from foreapp.predict.forecast import MEMORY_DAYS, Estimate, Forecaster
from foreapp.predict.weights import shipped_weights
from tests.support.histories import MIDNIGHT, histories

MONDAY = local_day(MIDNIGHT, 0)
TIMETABLE = (9, 9.25, "mail"), (9.25, 12, "editor"), (14, 14.5, "meeting")
apps = st.sampled_from(["a", "b", "never seen"])
waits = st.sampled_from([0, 0.5, 61, HOUR, 5 * HOUR, DAY, 400 * DAY])


def at(day, hour):
    return MIDNIGHT + day * DAY + hour * HOUR


def fitted(visits):
    forecaster = Forecaster(shipped_weights())
    forecaster.fit(visits)
    return forecaster


def taught(visits):
    forecaster = fitted([])
    for at, offset, app, _, end_known in focus_changes(visits):
        forecaster.observe(at, offset, app, end_known)
    return forecaster


def timetable(days, offset=0):
    return [
        Visit(at(day, start) - offset, at(day, end) - offset, offset, app)
        for day in days
        for start, end, app in TIMETABLE
    ]


def answers(forecaster, app, now):
    return [
        *astuple(forecaster.dwell(now)),
        *astuple(forecaster.hour_usage(app, now, 0)),
        *astuple(forecaster.day_usage(app, now, 0)),
        forecaster.open_probability(app, now, 0, HOUR),
    ]


def assert_between(least, estimate, most):
    assert least - 1e-4 <= estimate.low <= estimate.median <= estimate.high <= most + 1e-4
    assert least - 1e-4 <= estimate.mean <= most + 1e-4


def test_an_estimate_summarises_weighted_outcomes():
    estimate = Estimate.of(np.array([30.0, 10, 20, 100]), np.array([4, 3, 9, 4]))
    assert estimate == Estimate(mean=36.5, median=20, low=10, high=100)


@given(histories(min_size=0), apps, waits, st.booleans())
def test_estimates_are_coherent(visits, app, wait, in_front):
    forecaster, latest = fitted(visits), visits[-1].end if visits else MIDNIGHT
    if in_front:
        forecaster.observe(latest, 0, "a")
    now = latest + wait
    midnight = local_day(now, 0) * DAY
    used = sum(max(v.end - max(v.start, midnight), 0) for v in visits if v.app == app)
    assert_between(wait * in_front, forecaster.dwell(now), math.inf)
    assert_between(0, forecaster.hour_usage(app, now, 0), HOUR)
    assert_between(used, forecaster.day_usage(app, now, 0), DAY)


@given(histories(min_size=0), apps, waits)
def test_the_chance_of_an_opening_rises_from_nothing(visits, app, wait):
    forecaster, now = fitted(visits), (visits[-1].end if visits else MIDNIGHT) + wait
    spans = [0, *np.geomspace(0.1, 1000 * DAY, 40)]
    chances = [forecaster.open_probability(app, now, 0, within) for within in spans]
    assert chances == sorted(chances)
    assert 0 == chances[0] < chances[1] and chances[-1] <= 1


@given(histories())
def test_fitting_is_the_same_as_observing(visits):
    # `observe` takes a visit of exactly an hour to have been cut, as the importers do.
    visits = [v._replace(end_known=v.end_known and v.end - v.start != HOUR) for v in visits]
    now, results = visits[-1].end + 10, []
    for forecaster in fitted(visits), taught(visits):
        forecaster.observe(now, 0, "a")
        results.append(answers(forecaster, "a", now + 5))
    assert results[0] == pytest.approx(results[1], rel=1e-4)


@given(histories(), waits)
def test_asking_changes_nothing(visits, wait):
    now, asked, left_alone = visits[-1].end, fitted(visits), fitted(visits)
    for forecaster in asked, left_alone:
        forecaster.observe(now, 0, "a")
    answers(asked, "a", now + wait)
    assert answers(asked, "a", now + 30) == answers(left_alone, "a", now + 30)


@given(histories())
def test_names_make_no_difference(visits):
    renamed = [visit._replace(app=visit.app.upper()) for visit in visits]
    now = visits[-1].end
    assert answers(fitted(visits), "a", now) == answers(fitted(renamed), "A", now)


def test_many_apps_at_once_get_the_answers_of_each_alone():
    visits = list(simulate(MONDAY, 3))
    names, now = ["Code", "never seen", "Zoom"], at(3, 10)
    alone = [fitted(visits).open_probability(app, now, 0, 600) for app in names]
    assert fitted(visits).open_probabilities(names, now, 0, 600) == pytest.approx(alone, rel=1e-4)
    assert len(fitted(visits).open_probabilities([], now, 0, 600)) == 0


def test_a_timetable_is_trusted():
    forecaster = fitted(timetable(range(21)))
    assert forecaster.hour_usage("meeting", at(21, 14), 0).median == pytest.approx(1800)
    assert forecaster.hour_usage("meeting", at(21, 3), 0).high == 0
    assert forecaster.day_usage("editor", at(21, 0), 0).median == pytest.approx(2.75 * HOUR)
    assert forecaster.open_probability("meeting", at(21, 13.5), 0, HOUR) > 0.85
    assert forecaster.open_probability("meeting", at(21, 14), 0, 60) > 0.85
    assert forecaster.open_probability("meeting", at(21, 3), 0, HOUR) < 0.05
    forecaster.observe(at(21, 9), 0, "mail")
    assert forecaster.dwell().median == pytest.approx(900, rel=0.2)


def test_a_timetable_follows_the_clocks_when_they_change():
    forecaster = fitted(timetable(range(21), offset=HOUR))
    assert forecaster.hour_usage("meeting", at(21, 12), 2 * HOUR).median == pytest.approx(1800)


def test_days_with_no_record_are_not_days_of_no_use():
    workdays = [day for day in range(28) if weekday(MONDAY + day) in (0, 2)]
    forecaster = fitted(timetable(workdays))
    assert forecaster.day_usage("editor", at(28, 0), 0).median == pytest.approx(2.75 * HOUR)
    assert forecaster.day_usage("editor", at(26, 0), 0).median < HOUR  # a Saturday


def test_the_app_in_front_will_be_used_whatever_the_timetable():
    forecaster = fitted(timetable(range(21)))
    forecaster.observe(at(21, 3), 0, "editor")
    hour = forecaster.hour_usage("editor", at(21, 3.1), 0)
    assert hour.low > 0 and hour.median > 120


def test_the_day_holds_at_least_its_next_hour_on_a_first_day():
    forecaster = fitted([])
    forecaster.observe(at(0, 9), 0, "editor")
    hour, day = (
        ask("editor", at(0, 9) + 60, 0) for ask in (forecaster.hour_usage, forecaster.day_usage)
    )
    assert day.median >= 60 + hour.median > 120


def test_a_stay_that_lasts_is_expected_to_last_longer():
    forecaster = fitted(simulate(MONDAY, 3))
    forecaster.observe(at(3, 10), 0, "Code")
    lengths = [forecaster.dwell(at(3, 10) + lasted).median for lasted in (0, 60, HOUR, DAY)]
    assert lengths == sorted(set(lengths))


def test_a_cut_visit_is_not_taken_for_a_true_length():
    def after_films(length):
        forecaster = fitted([])
        for day in range(20):
            forecaster.observe(at(day, 20), 0, "film")
            forecaster.observe(at(day, 20) + length, 0, None)
        forecaster.observe(at(20, 20), 0, "film")
        return forecaster.dwell()

    assert after_films(HOUR - 1).median == pytest.approx(HOUR, rel=0.15)
    assert after_films(HOUR).median > 1.25 * HOUR


def test_use_is_not_expected_to_stop_at_the_hour():
    forecaster = fitted(simulate(MONDAY, 3))
    forecaster.observe(at(3, 10), 0, "Code")
    assert forecaster.hour_usage("Code", at(3, 10) + 59 * 60, 0).median > 600


def test_a_stay_is_continued_after_fitting():
    forecaster = fitted([Visit(at(0, 9), at(0, 9.5), 0, "editor")])
    assert forecaster.dwell() == Estimate.exactly(0)
    forecaster.observe(at(0, 9.5), 0, "editor")
    assert forecaster.lasted() == 1800 < forecaster.dwell().low


def test_the_app_in_front_is_counted_today_but_not_next_week():
    forecaster = fitted([])
    forecaster.observe(at(0, 9), 0, "editor")
    assert forecaster.day_usage("editor", at(0, 11), 0).low >= 2 * HOUR
    assert forecaster.day_usage("editor", at(7, 18), 0).median < HOUR


def test_a_past_day_is_a_fact():
    forecaster = fitted(timetable(range(3)))
    assert forecaster.day_usage("mail", at(1, 0), 0) == Estimate.exactly(900)


def test_an_unknown_app_is_not_expected():
    forecaster = fitted(simulate(MONDAY, 5))
    assert forecaster.day_usage("never seen", at(5, 0), 0) == Estimate.exactly(0)
    assert 0 < forecaster.open_probability("never seen", at(5, 11), 0, HOUR) < 0.02


@pytest.mark.parametrize("learn", [fitted, taught])
def test_the_distant_past_is_forgotten(learn):
    days = range(3 * MEMORY_DAYS)
    forecaster = learn([Visit(at(day, 9), at(day, 9.5), 0, f"app {day}") for day in days])
    assert set(forecaster.main_apps()) == {f"app {day}" for day in days[-MEMORY_DAYS - 1 :]}


def test_a_log_of_launches_has_openings_but_no_use():
    launches = [visit._replace(end=visit.start) for visit in timetable(range(21))]
    forecaster = fitted([*launches, launches[-1]._replace(start=at(20, 20), end=at(20, 20))])
    assert forecaster.main_apps()[0] == "meeting"
    assert forecaster.day_usage("meeting", at(21, 0), 0) == Estimate.exactly(0)
    assert forecaster.open_probability("meeting", at(21, 13.5), 0, HOUR) > 0.7
