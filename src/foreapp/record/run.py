"""Recording from start to end: one instance, one desktop, and a store repaired if need be."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from foreapp.desktop import open_sensor
from foreapp.desktop.interface import Sensor
from foreapp.record.journal import Journal
from foreapp.record.listener import Listener
from foreapp.record.loop import Loop
from foreapp.record.mailbox import Card, Mailbox
from foreapp.record.shutdown import Shutdown
from foreapp.record.troubles import Say, Troubles
from foreapp.settings import Settings, load_settings
from foreapp.store import Store, open_store, recovery

MakeListener = Callable[[Sensor, Store, Journal, Settings], Listener]

_LAST_SAVE_PATIENCE = 3600.0  # an import may hold the store for long, and ending would lose visits


def record(say: Say, make_listener: MakeListener | None = None) -> None:
    """Record until a signal or a request says to stop, or the desktop goes away."""
    shutdown, mailbox, journal = Shutdown(), Mailbox(), Journal()
    shutdown.on_signals()
    settings = load_settings()
    with ExitStack() as stack:
        _take_over(stack, mailbox)
        sensor = stack.enter_context(closing(open_sensor()))
        card = Card(os.getpid(), time.time(), sensor.name, predicting=bool(make_listener))
        troubles = Troubles(mailbox, card, say)
        stack.callback(_save_the_rest, journal)
        while not shutdown.asked:
            if repair := recovery.repair_if_damaged():
                troubles.report("repair", repair)
            with (
                _unless_damaged(),
                open_store() as store,
                closing((make_listener or _nobody)(sensor, store, journal, settings)) as listener,
            ):
                troubles.show()
                say(f"Recording on {sensor.name}.")
                Loop(sensor, store, journal, listener, settings, troubles.report).run(shutdown)


@contextmanager
def _unless_damaged() -> Iterator[None]:
    """Damage to the store ends the block quietly, so that it can be repaired."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if not (recovery.is_damage(error) and recovery.damage()):
            raise


def _take_over(stack: ExitStack, mailbox: Mailbox) -> None:
    stack.enter_context(mailbox.occupied(patience=0.5))
    mailbox.show(None)
    stack.callback(mailbox.show, None)
    for request in mailbox.requests():  # meant for an earlier recorder
        mailbox.answer(request)


def _nobody(*_: object) -> Listener:
    return Listener()


def _save_the_rest(journal: Journal) -> None:
    if journal:
        with open_store(patience=_LAST_SAVE_PATIENCE) as store:
            journal.save(store)
