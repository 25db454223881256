"""Devices: each has a sequence of visits of its own, so that two never read as one."""

from foreapp.errors import ForeappError
from foreapp.store.connection import Store

LOCAL = 1  # this machine, whatever its host name


def with_visits(store: Store) -> dict[str, int]:
    """Name to number: this machine first, and then the most recently used."""
    return dict(
        store.execute(
            "SELECT name, id FROM"
            " (SELECT *, (SELECT max(start) FROM visits WHERE device = id) AS latest FROM devices)"
            " WHERE latest NOT NULL ORDER BY id != ?, latest DESC",
            (LOCAL,),
        )
    )


def choose(store: Store, name: str | None = None) -> int:
    """The named device, or else the first of those with visits."""
    devices = with_visits(store)
    if name is None:
        return next(iter(devices.values()), LOCAL)
    if name not in devices:
        raise ForeappError(f"No device is named {name!r}. Known: {', '.join(devices) or 'none'}.")
    return devices[name]


def names(store: Store) -> dict[int, str]:
    return dict(store.execute("SELECT id, name FROM devices"))
