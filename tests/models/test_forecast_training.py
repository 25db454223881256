import numpy as np
import pytest
from hypothesis import given

from foreapp.history import Visit, stays
from foreapp.history.clock import DAY, HOUR, local_day
from foreapp.history.simulated import simulate
from foreapp.models.training import forecast
from foreapp.predict.forecast import opening, usage
from foreapp.predict.forecast.situation import Apps, all_use
from foreapp.predict.forecast.timeline import Timeline
from foreapp.predict.weights import part_of, shipped_weights
from tests.support.histories import MIDNIGHT, histories

PERSON = list(simulate(local_day(MIDNIGHT, 0), 21, pace=0.3))


@given(histories(min_size=2))
def test_features_never_look_past_their_moment(visits):
    known = visits[: len(visits) // 2]
    now = np.array([known[-1].end - 0.1])

    def features(some):
        timeline = Timeline(list(stays(some)))
        app = Apps(all_use(timeline, now, np.array([3600])), [timeline.track("a")])
        return opening.features(app), usage.features(app, now + HOUR, np.array([DAY]))

    steady = [visit._replace(offset=3600) for visit in visits]
    for then, in_hindsight in zip(features(steady[: len(known)]), features(steady), strict=True):
        np.testing.assert_allclose(then, in_hindsight, atol=1e-3)


@given(histories(min_size=0))
def test_any_history_gives_finite_examples(visits):
    for rows in forecast.examples(visits, people=1000).values():
        assert all(len(column) == len(rows[0]) and np.isfinite(column).all() for column in rows)


def test_an_hour_that_touches_a_cut_visit_is_no_example():
    starts = MIDNIGHT + DAY * np.arange(5)
    cut = [Visit(start, start + HOUR, 0, "film", None, False) for start in starts]
    whole = [visit._replace(end_known=True) for visit in cut]
    assert forecast.examples(cut)["hour"][1].max() == 0
    assert forecast.examples(whole)["hour"][1].max() > 0.5


def test_a_log_of_launches_teaches_only_openings():
    launches = [visit._replace(end=visit.start) for visit in PERSON]
    assert set(forecast.examples(launches, people=100)) == {"open"}


def test_more_people_each_give_fewer_examples():
    for rows in forecast.examples(PERSON, people=1000).values():
        assert len(rows[0]) < 400


def test_fine_tuning_helps_on_later_visits():
    pytest.importorskip("optax")
    shipped, cut = shipped_weights(), 2 * len(PERSON) // 3
    tuned = forecast.fine_tune(shipped, PERSON, cut)
    assert tuned.keys() == part_of(shipped, "forecast").keys()
    loss = forecast.judge(PERSON, cut)
    assert loss(tuned) < loss(shipped)


def test_too_few_visits_have_no_loss():
    assert forecast.judge(PERSON[:5], 3) is None
