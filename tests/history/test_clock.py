from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreapp.history import Visit, clock, focus_changes, stays
from foreapp.history.words import duration
from tests.support.histories import MIDNIGHT


@given(st.integers(0, 10**5), st.integers(0, 10**5), st.sampled_from([0, 20_700, -28_800]))
def test_hour_slices_cover_a_span_once(start, length, offset):
    start += MIDNIGHT
    hours, seconds = zip(*clock.hour_slices(start, start + length, offset), strict=True)
    assert sum(seconds) == length
    assert max(seconds) <= clock.HOUR
    assert hours == tuple(range(hours[0], hours[-1] + 1))
    assert hours[0] % 24 == clock.to_datetime(start, offset).hour


@pytest.mark.parametrize(("day", "hours"), [(date(2026, 3, 29), 23), (date(2026, 10, 25), 25)])
def test_a_day_on_which_the_clocks_change(day, hours):
    berlin = ZoneInfo("Europe/Berlin")
    eve = clock.day_number(day - timedelta(days=1)) * clock.DAY
    moments = [datetime.fromtimestamp(eve + hour * clock.HOUR, berlin) for hour in range(72)]
    days = [clock.day_date(clock.local_day(*clock.from_datetime(at))) for at in moments]
    assert days.count(day) == hours
    assert clock.weekday(clock.day_number(day)) == day.weekday()


def test_a_gap_or_another_app_ends_a_stay():
    spans = [(0, 1, "a"), (1, 3, "a"), (4, 5, "a"), (5, 5, "b")]
    visits = [Visit(start, end, 0, app) for start, end, app in spans]
    assert [(stay.start, stay.end) for stay in stays(visits)] == [(0, 3), (4, 5), (5, 5)]
    assert [(at, app) for at, _, app, *_ in focus_changes(visits)] == [
        *((0, "a"), (1, "a"), (3, None)),
        *((4, "a"), (5, "b"), (5, None)),
    ]


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (0, "0 s"),
        (0.354, "0.35 s"),
        (9.97, "10 s"),
        (59.7, "1 min"),
        (245, "4 min 5 s"),
        (3590, "1 h"),
        (12_000, "3 h 20 min"),
    ],
)
def test_durations_in_words(seconds, words):
    assert duration(seconds) == words
