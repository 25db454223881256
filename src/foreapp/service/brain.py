"""Keeps the Predictor up to date, and passes each event on to the actions."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from foreapp.act.listener import Actor
from foreapp.desktop import open_control
from foreapp.desktop.interface import NoDesktop, Sensor, Window
from foreapp.record.journal import Journal
from foreapp.record.listener import Listener
from foreapp.service.live_predictor import LivePredictor
from foreapp.settings import Settings
from foreapp.store import Store


@contextmanager
def _sparing_the_recorder(passed_on: type[Exception] = NoDesktop) -> Iterator[None]:
    """A prediction or an action that fails must not cost the person their history."""
    try:
        yield
    except passed_on:
        raise
    except Exception:
        logging.getLogger(__name__).exception("Predicting or acting failed.")


class Brain(Listener):
    def __init__(self, sensor: Sensor, store: Store, journal: Journal, settings: Settings) -> None:
        self._control, self._predictor = open_control(), LivePredictor()
        self._actor = Actor(
            sensor,
            self._control,
            settings,
            predictor=self._predictor.get,
            store=store,
            write=lambda write: journal.write(
                _sparing_the_recorder(sqlite3.OperationalError)(write)
            ),
        )

    @_sparing_the_recorder()
    def focus_changed(self, at: float, offset: int, window: Window | None) -> None:
        self._predictor.observe(at, offset, window)
        self._actor.focus_changed(at, offset, window)

    @_sparing_the_recorder()
    def window_opened(self, at: float, window: Window) -> None:
        self._actor.window_opened(at, window)

    @_sparing_the_recorder()
    def window_closed(self, at: float, window: Window) -> None:
        self._actor.window_closed(at, window)

    @_sparing_the_recorder()
    def is_own_doing(self, window: Window) -> bool:
        return self._actor.is_own_doing(window)

    @_sparing_the_recorder()
    def launched(self, at: float, window: Window, seconds: float) -> None:
        self._actor.launched(at, window, seconds)

    @_sparing_the_recorder()
    def returned(self, at: float) -> None:
        if self._predictor.is_ready:
            self._actor.returned(at)

    @_sparing_the_recorder()
    def tick(self, at: float, paused: bool) -> None:
        if self._predictor.is_ready:  # or else its plan would wait for it
            self._actor.tick(at, paused)

    @_sparing_the_recorder()
    def settings_changed(self, settings: Settings) -> None:
        self._actor.settings_changed(settings)

    @_sparing_the_recorder()
    def past_changed(self) -> None:
        self._predictor.relearn()
        self._actor.past_changed()

    @_sparing_the_recorder()
    def close(self) -> None:
        self._actor.close()
        self._control.close()
        self._predictor.close()
