import json
import time

import pytest

from foreapp.history import Visit
from foreapp.history.clock import ALL_DAYS, HOUR, day_number, local_day
from foreapp.history.signals import Frame, Pointer, Wait
from foreapp.history.simulated import simulate
from foreapp.insight.follower import Follower
from foreapp.insight.habits import habits
from foreapp.insight.present import forecast
from foreapp.insight.screen import screen
from foreapp.insight.subject import Subject
from foreapp.insight.waiting import waiting
from foreapp.predict.stored import stored_predictor
from foreapp.store import actions, names, signals, visits
from foreapp.store.devices import LOCAL
from tests.support.histories import MIDNIGHT, MONDAY


def test_habits_of_a_plain_routine(store):
    routine = [("edit", "a - Ed"), ("shell", None), ("edit", "b - Ed"), ("mail", None)]
    for hour in range(12):
        pace = 10 + hour
        starts = [MIDNIGHT + hour * HOUR + step * pace for step in range(4)]
        rows = [Visit(at, at + pace, 0, *shown) for at, shown in zip(starts, routine, strict=True)]
        visits.add(store, LOCAL, rows)
    found = habits(Subject(store, LOCAL), ALL_DAYS)
    assert found.apps == ["edit", "mail", "shell"]
    assert found.transitions == [[None, 0.5, 0.5], [1, None, 0], [1, 0, None]]
    assert found.correlation[0][1] == pytest.approx(1)
    assert found.emissions == {"edit": {"a": 0.5, "b": 0.5}}
    assert habits(Subject(store, LOCAL, show_titles=False), ALL_DAYS).emissions == {}


def test_the_pointer_is_placed_by_its_own_window(store):
    at = MIDNIGHT
    frames = [Frame(at, 0, "a", 900, 500, 60, 40), Frame(at + 1, 0, "b", 0, 0, 50, 50)]
    signals.add(store, LOCAL, frames)
    signals.add(store, LOCAL, [Pointer(at + 2, 0, "a", 30, 5)])
    found = screen(Subject(store, LOCAL), ALL_DAYS)
    ((x, y, samples),) = found.pointer
    assert (samples, x <= 930 < x + found.cell, y <= 505 < y + found.cell) == (1, True, True)


def test_waits_are_summed_by_app_and_kind(store):
    waits = [
        ("gimp", "launch", 4),
        ("gimp", "launch", 6),
        ("foot", "launch", 1),
        ("foot", "cursor", 2),
    ]
    signals.add(store, LOCAL, [Wait(MIDNIGHT + n, 0, *wait) for n, wait in enumerate(waits)])
    found = waiting(Subject(store, LOCAL), ALL_DAYS)
    assert [(a.app, a.seconds, a.median) for a in found.launches.apps] == [
        ("gimp", 10, 5),
        ("foot", 1, 1),
    ]
    assert found.busy_cursor.seconds == 2


def test_following_a_history_equals_reading_it_afresh(store):
    history = list(simulate(local_day(time.time(), 0) - 9, 4))
    visits.add(store, LOCAL, history[:100])
    follower = Follower(store, LOCAL)
    visits.add(store, LOCAL, history[100:])
    with follower.caught_up(store) as predictor:
        apps, chances = zip(*predictor.next_apps(), strict=True)
    fresh_apps, fresh_chances = zip(*stored_predictor(store, LOCAL).next_apps(), strict=True)
    assert (apps, chances) == (fresh_apps, pytest.approx(fresh_chances, abs=1e-3))


def test_no_past_forecast_is_judged_by_a_day_that_was_not_recorded(store):
    first = day_number(MONDAY)
    history = [*simulate(first, 12, pace=0.3), *simulate(first + 14, 2, pace=0.3)]
    visits.add(store, LOCAL, history)
    judged = forecast(Subject(store, LOCAL)).past.result["Firefox"]
    assert [day_number(made.at.date()) - first for made in judged][-2:] == [11, 14]


def test_the_demo_is_labelled_and_leaves_no_trace(foreapp, home):
    assert foreapp("demo").stdout.startswith("A simulated person")
    demo = json.loads(foreapp("demo", "--json").stdout)
    assert demo["simulated"] and len(demo["now"]["next_apps"]) == 7
    assert demo["now"]["front"]["app"] not in [app["app"] for app in demo["now"]["next_apps"]]
    assert not home.exists()


def test_another_device_is_not_credited_with_this_machines_actions(store):
    other = names.numbers(store, "devices", ["laptop"])["laptop"]
    visits.add(store, other, [Visit(MIDNIGHT, MIDNIGHT + 9, 0, "gimp")])
    actions.add(store, actions.Action(MIDNIGHT, 0, "gimp", "launch", "likely", 9, "used", 2.0))
    here, there = (waiting(Subject(store, device), ALL_DAYS) for device in (LOCAL, other))
    assert (here.saved.seconds, len(here.log)) == (2, 1)
    assert (there.saved.seconds, there.log) == (0, [])
