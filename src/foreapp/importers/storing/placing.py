"""Choosing the device that a source joins, so that two people never become one sequence."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count

import polars as pl

from foreapp.history.frames import stack
from foreapp.importers import overlap
from foreapp.importers.source import SECOND, Source
from foreapp.importers.spans import END, START
from foreapp.store import Store, covered, devices, imports
from foreapp.store.devices import LOCAL


def whole_batches(sources: Iterable[Source]) -> dict[str | None, Source]:
    """Each batch that is one person's, as one source, so that all its files join one device."""
    batches = defaultdict(list)
    for source in sources:
        if source.batch is not None and source.rows.height:
            batches[source.batch].append(source)
    return {
        batch: replace(
            min(parts, key=lambda part: part.rows["start"][0]),
            rows=pl.concat(part.rows.select(START, END, "app") for part in parts).sort(START, END),
        )
        for batch, parts in batches.items()
        if len(parts) > 1 and overlap.one_person(part.rows for part in parts)
    }


def device_name(store: Store, source: Source, barred: Collection[str]) -> str:
    """This machine, a device with the same visits, one from the same place, or else a new one.

    `barred` devices hold other people from the same file.
    """
    names = devices.names(store)
    if source.local:
        return names[LOCAL]
    earlier = imports.devices_from(store, source.origin)
    sharing_no_time = []
    for device in dict.fromkeys([*earlier, *_with_a_same_visit(store, source.rows)]):
        if names[device] not in barred:
            agreement = overlap.agree(source.rows, stored_near(store, device, source.rows))
            if agreement:
                return names[device]
            if agreement is None and device in earlier:
                sharing_no_time.append(names[device])
    if sharing_no_time:
        return sharing_no_time[0]
    taken, name = set(names.values()), source.name or "imported"
    numbered = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(free for free in numbered if free not in taken)


def stored_near(store: Store, device: int, visits: pl.DataFrame) -> pl.DataFrame:
    rows = covered.visits(store, device, *_extent(visits))
    schema = {"start": pl.Int64, "end": pl.Int64, "app": pl.String}
    return stack(rows, schema)


def _extent(visits: pl.DataFrame) -> tuple[int, int]:
    return visits["start"][0] - SECOND, visits["end"][-1] + SECOND


def _with_a_same_visit(store: Store, visits: pl.DataFrame) -> list[int]:
    """A quick look at every device, which spares reading the visits of most."""
    schema = {"device": pl.Int64, "start": pl.Int64, "app": pl.String}
    samples = stack(covered.samples(store, *_extent(visits)), schema)
    if samples.is_empty():
        return []
    marked = overlap.marks(samples).with_columns(samples["device"])
    return sorted(set(marked.join(overlap.marks(visits), ["start", "app"], how="semi")["device"]))
