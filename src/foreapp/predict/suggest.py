"""The next apps as they are offered to the person."""

from dataclasses import dataclass
from sys import maxsize
from typing import Protocol, runtime_checkable

from foreapp.history.apps import is_shell_surface
from foreapp.predict.candidates import Candidate
from foreapp.predict.tabs import Tab


@dataclass(frozen=True)
class Suggestion:
    app: str
    probability: float
    reason: str | None = None
    tab: str | None = None  # the likeliest tab, site or document, where titles are recorded


class _Ranks(Protocol):
    def next_apps(self, k: int) -> list[Candidate]: ...


@runtime_checkable
class _Explains(Protocol):
    def reason(self, app: str) -> str: ...
    def likely_tabs(self, app: str, k: int) -> list[Tab]: ...


def suggestions(model: _Ranks, k: int = 5) -> list[Suggestion]:
    """The likeliest apps. A Start menu is only a way to an app, so its chance goes to them."""
    ranked = model.next_apps(maxsize)
    apps = {app: chance for app, chance in ranked if not is_shell_surface(app)}
    direct = 1 - sum(chance for app, chance in ranked if app not in apps)
    best = [(app, min(chance / direct, 1) if direct > 0 else 0) for app, chance in apps.items()][:k]
    if not isinstance(model, _Explains):
        return [Suggestion(app, chance) for app, chance in best]
    tabs = {app: tab.name for app, _ in best for tab in model.likely_tabs(app, 1)}
    return [Suggestion(app, chance, model.reason(app), tabs.get(app)) for app, chance in best]
