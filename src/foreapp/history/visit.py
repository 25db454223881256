"""Visits, and the stays and gaps that they make."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import polars

# With no sign of life, a visit is cut here and its end is marked unknown.
LONGEST_UNWATCHED_VISIT = 3600.0


class Visit(NamedTuple):
    """One app and title in the foreground. Times are Unix seconds."""

    start: float
    end: float
    offset: int  # of local time from UTC, in seconds
    app: str
    title: str | None = None
    end_known: bool = True  # if not, `end` is only where the visit was cut


class Stay(NamedTuple):
    """Unbroken visits to one app."""

    start: float
    end: float
    offset: int
    app: str
    end_known: bool


class Focus(NamedTuple):
    """A change of focus, as a model is told of it."""

    at: float
    offset: int
    app: str | None  # None: nobody is there
    title: str | None = None
    end_known: bool = True  # of the visit that ends here


@dataclass(frozen=True)
class History:
    """One person's visits on one device, in order and never overlapping."""

    visits: Sequence[Visit]

    def __len__(self) -> int:
        return len(self.visits)

    def __iter__(self) -> Iterator[Visit]:
        return iter(self.visits)

    def __repr__(self) -> str:
        return f"<History of {len(self):,} visits>"

    def to_polars(self) -> "polars.DataFrame":
        """A row for each visit, with `start` and `end` as UTC datetimes."""
        import polars as pl

        types = (pl.Float64, pl.Float64, pl.Int32, pl.String, pl.String, pl.Boolean)
        schema = dict(zip(Visit._fields, types, strict=True))
        columns = {name: [visit[i] for visit in self.visits] for i, name in enumerate(schema)}
        micros = (pl.col("start", "end") * 1e6).round().cast(pl.Int64)
        return pl.DataFrame(columns, schema).with_columns(micros.cast(pl.Datetime("us", "UTC")))


def continues(earlier: Visit | Stay, visit: Visit) -> bool:
    """Whether `visit` belongs to the same stay as the one just before it."""
    return visit.app == earlier.app and visit.start <= earlier.end


def stays(visits: Iterable[Visit]) -> Iterator[Stay]:
    stay: Stay | None = None
    for visit in visits:
        if stay and continues(stay, visit):
            stay = Stay(stay.start, visit.end, stay.offset, stay.app, visit.end_known)
            continue
        if stay:
            yield stay
        stay = Stay(visit.start, visit.end, visit.offset, visit.app, visit.end_known)
    if stay:
        yield stay


def arrival(visit: Visit, previous: Visit | None) -> Focus:
    """Where a gap comes between the two, its start has told of the end of `previous`."""
    end_known = not previous or previous.end_known or visit.start > previous.end
    return Focus(visit.start, visit.offset, visit.app, visit.title, end_known)


def departure(visit: Visit) -> Focus:
    return Focus(visit.end, visit.offset, None, None, visit.end_known)


def focus_changes(visits: Iterable[Visit]) -> Iterator[Focus]:
    """The start of each visit and of each gap: a time when nobody is known to be there."""
    previous: Visit | None = None
    for visit in visits:
        if previous and visit.start > previous.end:
            yield departure(previous)
        yield arrival(visit, previous)
        previous = visit
    if previous:
        yield departure(previous)
