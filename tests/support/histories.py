"""Made-up histories for tests."""

from datetime import date

from hypothesis import strategies as st

from foreapp.history import Visit, focus_changes
from foreapp.history.clock import DAY, day_number

MONDAY = date(2026, 3, 2)
MIDNIGHT = float(day_number(MONDAY) * DAY)


@st.composite
def histories(draw, min_size=1):
    """Visits in order, with gaps, instants, shared starts, long stays and changes of offset."""
    steps = st.tuples(
        st.sampled_from([0, 0, 0, 0.5, 700, 40_000]),
        st.sampled_from([0, 0.25, 61, 1800, 3600, 9000]),
        st.sampled_from([3600, 3600, 3600, 7200, 19_800, -28_800]),
        st.sampled_from("abcd"),
        st.sampled_from([None, "one", "two"]),
        st.booleans(),
    )
    at, visits = MIDNIGHT, []
    for gap, length, *rest in draw(st.lists(steps, min_size=min_size, max_size=40)):
        visits.append(Visit(at + gap, at + gap + length, *rest))
        at += gap + length
    return visits


def teach(model, visits):
    for focus in focus_changes(visits):
        model.observe_at(*focus)
