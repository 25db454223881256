"""Removing part of the history for good, also while the recorder runs."""

from dataclasses import dataclass

from foreapp.history.clock import ALL_DAYS, Days
from foreapp.privacy import matcher
from foreapp.record import remote
from foreapp.store import Store, devices, open_store, recovery
from foreapp.store.forget import Rows, drop_learned, purge, scrub

_TITLES_SHOWN = 10


@dataclass(frozen=True)
class Selection:
    """All that meets every condition given. With none, that is the whole history."""

    app: str | None = None  # its whole name, in any letter case; * stands for any text
    pattern: str | None = None  # the same, for any part of a title
    days: Days = ALL_DAYS
    device: str | None = None


@dataclass(frozen=True)
class AppShare:
    app: str
    visits: int
    seconds: float


@dataclass(frozen=True)
class Preview:
    visits: int
    seconds: float
    apps: list[AppShare]
    titles: list[str]  # the commonest few
    other_rows: int  # of signals, actions and pop-ups
    copies: list[str]  # old copies of the store, which are deleted whole

    def __bool__(self) -> bool:
        return bool(self.visits or self.other_rows or self.copies)


def preview(selection: Selection) -> Preview:
    remote.save()
    with open_store() as store:
        return _preview(_rows(store, selection))


def forget(selection: Selection) -> Preview:
    """Delete it from the store, its WAL, its old copies and the learned state. Say what went."""
    remote.save()
    with open_store() as store:
        rows = _rows(store, selection)
        with store.writing():
            gone = _preview(rows)
            is_done = not gone and selection != Selection()
            if not is_done:
                # First, since a second try after a crash would find no rows, and so spare it.
                drop_learned()
                rows.delete()
        if is_done:
            scrub(store)  # which an earlier try may have been kept from
            return gone
        try:
            remote.save()  # the service now drops what it has learned, and will not write it out
        finally:
            purge(store)
    return gone


def _rows(store: Store, selection: Selection) -> Rows:
    device, app, pattern = selection.device, selection.app, selection.pattern
    return Rows(
        store,
        selection.days,
        None if device is None else devices.choose(store, device),
        None if app is None else matcher([app], whole=True),
        None if pattern is None else matcher([pattern]),
    )


def _preview(rows: Rows) -> Preview:
    apps = [AppShare(*row) for row in rows.by_app()]
    return Preview(
        visits=sum(app.visits for app in apps),
        seconds=sum(app.seconds for app in apps),
        apps=apps,
        titles=rows.titles(_TITLES_SHOWN),
        other_rows=rows.count_others(),
        copies=list(map(str, recovery.old_copies())),
    )
