"""SQL that several queries share. `:low` and `:high` are `Days.local_bounds`."""

from foreapp.history.clock import WIDEST_OFFSET
from foreapp.store.connection import MICRO

APP = "(SELECT name FROM apps WHERE id = app)"
TITLE = "(SELECT name FROM titles WHERE id = title)"

# The days' ends in UTC, widened to allow for any offset. A primary key can serve these.
EARLIEST = f"(:low - {WIDEST_OFFSET}) * {MICRO}"
LATEST = f"(:high + {WIDEST_OFFSET}) * {MICRO}"


# On the local clock, in microseconds: the days' ends, and a visit's.
LOW, HIGH = f"(:low * {MICRO})", f"(:high * {MICRO})"
LOCAL_START = f"(start + offset * {MICRO})"
LOCAL_END = f"({LOCAL_START} + length)"
SUM_ON_DAYS = f"sum(min({LOCAL_END}, {HIGH}) - max({LOCAL_START}, {LOW})) / {MICRO}.0"  # seconds


def began_on_days(column: str) -> str:
    return (
        f"{column} BETWEEN {EARLIEST} AND {LATEST}"
        f" AND {column} / {MICRO} + offset BETWEEN :low AND :high - 1"
    )


def start_before(moment: str) -> str:
    """Visits never overlap, so only the last one that starts before a moment can reach it."""
    return (
        f"(SELECT coalesce(max(start), 0) FROM visits WHERE device = :device AND start < {moment})"
    )


# The primary key serves the first, and the second is exact.
VISIT_NEAR_DAYS = f"start BETWEEN {start_before(EARLIEST)} AND {LATEST}"
VISIT_ON_DAYS = f"{LOCAL_START} < {HIGH} AND ({LOCAL_START} >= {LOW} OR {LOCAL_END} > {LOW})"
