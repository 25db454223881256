"""Sums over a range of local days. Nearly all come from the hourly roll-up."""

from collections.abc import Callable
from typing import Any

from foreapp.history.clock import ALL_DAYS, DAY, HOUR, WIDEST_OFFSET, Days, day_date
from foreapp.store.clauses import (
    APP,
    LOCAL_START,
    LOW,
    SUM_ON_DAYS,
    TITLE,
    VISIT_NEAR_DAYS,
    VISIT_ON_DAYS,
    began_on_days,
)
from foreapp.store.connection import MICRO, Store

_ONE_APP = "(:app IS NULL OR app = (SELECT id FROM apps WHERE name = :app))"
_HOURS = f"""
    FROM hours WHERE device = :device AND {_ONE_APP}
    AND start BETWEEN :low - {WIDEST_OFFSET} AND :high + {WIDEST_OFFSET}
    AND start + offset BETWEEN :low AND :high - 1"""
_SECONDS = f"sum(length) / {MICRO}.0"
_VISITS_NEAR = f"FROM visits WHERE device = :device AND {_ONE_APP} AND {VISIT_NEAR_DAYS}"


def _signals(table: str) -> str:
    return f"FROM {table} WHERE device = :device AND {began_on_days('at')}"


class Summaries:
    """One device's sums over some days, for every app or for one."""

    def __init__(
        self, store: Store, device: int, days: Days = ALL_DAYS, app: str | None = None
    ) -> None:
        low, high = days.local_bounds
        self._store = store
        self._values = {"device": device, "low": low, "high": high, "app": app}

    def extent(self) -> Days | None:
        """The first and last of these days that hold a visit."""
        ends = [
            self._rows(f"SELECT (start + offset) / {DAY} {_HOURS} ORDER BY start {way} LIMIT 1")
            for way in ("ASC", "DESC")
        ]
        return Days(*sorted(day_date(end[0][0]) for end in ends)) if all(ends) else None

    def by_app(self) -> list[tuple[str, float, float, int, int]]:
        """App, seconds, seconds in visits with an unknown end, stays and visits."""
        unsure = f"sum(unsure_length) / {MICRO}.0"
        return self._rows(
            f"SELECT {APP}, {_SECONDS}, {unsure}, sum(stays), sum(visits) {_HOURS} GROUP BY app"
        )

    def by_period(self, seconds: int) -> list[tuple[int, str, float]]:
        """The number of each local hour or day, an app, and its seconds then."""
        return self._rows(
            f"SELECT (start + offset) / {seconds} AS period, {APP}, {_SECONDS} {_HOURS}"
            " GROUP BY period, app"
        )

    def by_hour(self) -> list[tuple[int, float]]:
        """The number of each local hour, and the seconds of use in it."""
        return self._rows(
            f"SELECT (start + offset) / {HOUR}, {_SECONDS} {_HOURS} GROUP BY start, offset"
        )

    def days_used(self) -> list[int]:
        return [day for (day,) in self._rows(f"SELECT DISTINCT (start + offset) / {DAY} {_HOURS}")]

    def observed(self) -> list[tuple[float, int, float]]:
        """The start, offset and length of each span with a recorder running, up to these days."""
        return self._rows(
            f"SELECT at / {MICRO}.0 AS start, offset, seconds FROM observed WHERE device = :device"
            " AND start + offset < :high AND start + offset + seconds > :low"
        )

    def transitions(self) -> list[tuple[str, str, int]]:
        """An app, the app that came after it, and how often."""
        return self._rows(
            f"SELECT (SELECT name FROM apps WHERE id = previous), {APP}, sum(visits) {_HOURS}"
            " AND previous NOT IN (0, app) AND visits GROUP BY previous, app"
        )

    def by_title(self) -> list[tuple[str, float, int]]:
        """Each title, with its seconds and visits."""
        return self._rows(
            f"SELECT {TITLE}, {SUM_ON_DAYS}, sum({LOCAL_START} >= {LOW}) {_VISITS_NEAR}"
            f" AND {VISIT_ON_DAYS} AND title NOT NULL GROUP BY title"
        )

    def titled(self, wanted: Callable[[str], bool]) -> list[tuple[float, float, int, str, str]]:
        """Start, end, offset, app and title of the visits near these days with a wanted title."""
        self._store.create_function("wanted", 1, wanted)
        return self._rows(
            f"SELECT start / {MICRO}.0, (start + length) / {MICRO}.0, offset, {APP}, {TITLE}"
            f" {_VISITS_NEAR} AND title NOT NULL AND wanted({TITLE})"
        )

    def waits(self) -> list[tuple[str, str, float]]:
        """App, kind and seconds of each wait."""
        return self._rows(f"SELECT {APP}, kind, seconds {_signals('waiting')}")

    def rectangles(self, most: int) -> list[tuple[str, int, int, int, int, int]]:
        """The commonest places of the foreground window: app, x, y, width, height and count."""
        return self._rows(
            f"SELECT {APP}, x, y, width, height, count(*) FROM (SELECT * {_signals('rectangle')}"
            f" AND width > 0 AND height > 0 ORDER BY at DESC LIMIT {most})"
            " GROUP BY app, x, y, width, height ORDER BY count(*) DESC"
        )

    def pointer_on_screen(self, most: int) -> list[tuple[int, int]]:
        """The latest pointer samples, each moved by the corner of the window that it was in."""
        corner = (
            "coalesce((SELECT {} FROM rectangle AS frame WHERE frame.device = :device"
            f" AND frame.at BETWEEN pointer.at - {DAY * MICRO} AND pointer.at"
            " AND frame.app = pointer.app ORDER BY frame.at DESC LIMIT 1), 0)"
        )
        return self._rows(
            f"SELECT x + {corner.format('x')}, y + {corner.format('y')} {_signals('pointer')}"
            f" ORDER BY at DESC LIMIT {most}"
        )

    def _rows(self, query: str) -> list[Any]:
        return self._store.execute(query, self._values).fetchall()
