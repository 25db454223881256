"""What foreapp may open and close, what it suggests, and changing either."""

import time
import zlib
from dataclasses import dataclass
from statistics import median
from typing import Literal

from foreapp.act import closing
from foreapp.act.closing import IdleApp
from foreapp.act.gains import Gains
from foreapp.act.popups import alike
from foreapp.desktop import launchers
from foreapp.desktop.launchers import redirects
from foreapp.errors import ForeappError
from foreapp.history.clock import DAY
from foreapp.settings import change_setting, load_settings
from foreapp.settings.act import ActSettings, PopupRule
from foreapp.store import Store, actions, names

RuleKind = Literal["launch", "close", "popup"]

LOOKING_BACK = 30  # days
NOTICEABLE = 0.1  # seconds of waiting
DISMISSED_WITHIN = 10.0  # seconds


@dataclass(frozen=True)
class LaunchGain:
    app: str
    seconds: float  # of waiting at each launch
    mib: float
    launches: int  # in the last 30 days


@dataclass(frozen=True)
class Popup:
    id: str
    app: str
    title: str
    width: int
    height: int
    times: int  # that it was seen and dismissed
    seconds: float  # for which it usually stayed


@dataclass(frozen=True)
class Overview:
    """The rules in force, and those that are suggested."""

    launch: list[str]
    close: list[str]
    popup: list[Popup]
    suggested_launch: list[LaunchGain]
    suggested_close: list[IdleApp]
    suggested_popup: list[Popup]
    dry_run: bool


def overview(store: Store) -> Overview:
    settings = load_settings().act
    offenders = _offenders(store, settings)
    return Overview(
        list(settings.launch_ahead),
        list(settings.close),
        [_describe(rule, offenders[rule]) for rule in settings.popups],
        _launch_gains(store, settings),
        [idle for idle in closing.idle_apps() if idle.app not in settings.close],
        [
            _describe(rule, stays)
            for rule, stays in offenders.items()
            if rule not in settings.popups
        ],
        settings.dry_run,
    )


def allow(store: Store, kind: RuleKind, name: str) -> str:
    """Make a rule for an app, or for a pop-up by its id, and give the app's name."""
    settings = load_settings().act
    if kind == "popup":
        rule = _popup_named(name, list(_offenders(store, settings)))
        change_setting("act", "popups", list(dict.fromkeys([*settings.popups, rule])))
        return rule.app
    app = _app_named(store, settings, name)
    if kind == "close":
        change_setting("act", "close", sorted({*settings.close, app}))
        return app
    if app not in settings.commands and not launchers.command_for(app):
        raise ForeappError(
            f"The system has no launcher for {app!r}. Give its command under `commands` in the"
            " [act] section of the settings, and try again."
        )
    update_launchers(
        change_setting("act", "launch_ahead", sorted({*settings.launch_ahead, app})).act
    )
    return app


def remove(kind: RuleKind, name: str) -> str:
    """Remove the rule for an app, or for a pop-up by its id, and give the app's name."""
    settings = load_settings().act
    if kind == "popup":
        rule = _popup_named(name, list(settings.popups))
        change_setting("act", "popups", [other for other in settings.popups if other != rule])
        return rule.app
    key = "close" if kind == "close" else "launch_ahead"
    apps: tuple[str, ...] = getattr(settings, key)
    if not (app := next((app for app in apps if app.lower() == name.lower()), None)):
        raise ForeappError(f"There is no rule to {kind} {name!r}. `foreapp rules` lists the rules.")
    update_launchers(change_setting("act", key, [other for other in apps if other != app]).act)
    return app


def remove_launchers() -> list[str]:
    """For uninstalling: drop every launch-ahead rule, and give the path of each entry removed."""
    removed = redirects.remove_all()
    change_setting("act", "launch_ahead", [])  # or the service would make them again
    return list(map(str, removed))


def update_launchers(settings: ActSettings) -> None:
    redirects.redirect_only(() if settings.dry_run else settings.launch_ahead)


def _app_named(store: Store, settings: ActSettings, typed: str) -> str:
    """As the recorder spells it. The system's launcher knows best, since imports name apps too."""
    if app := launchers.app_named(typed):
        return app
    for app in (*settings.commands, *names.known(store, "apps")):
        if app.lower() == typed.lower():
            return app
    raise ForeappError(
        f"No app named {typed!r} is installed or in the history. `foreapp stats` shows the names."
    )


def _launch_gains(store: Store, settings: ActSettings) -> list[LaunchGain]:
    gains = Gains.stored(store)
    found = [
        LaunchGain(app, gains.of_launching(app), gains.mib(app), count)
        for app, count in actions.launches_since(store, time.time() - LOOKING_BACK * DAY).items()
        if app not in settings.launch_ahead
        and gains.of_launching(app) >= NOTICEABLE
        and (app in settings.commands or launchers.command_for(app))
    ]
    return sorted(found, key=lambda gain: gain.seconds * gain.launches, reverse=True)


def _offenders(store: Store, settings: ActSettings) -> dict[PopupRule, list[float]]:
    """Each rule, and each pop-up that is usually dismissed at once, with how long it stayed."""
    stays: dict[PopupRule, list[float]] = {rule: [] for rule in settings.popups}
    kinds: dict[tuple[str, str], list[PopupRule]] = {}
    for rule in settings.popups:
        kinds.setdefault((rule.app, rule.title), []).append(rule)
    for seen in actions.sightings(store):
        kind = PopupRule(seen.app, seen.title, seen.width, seen.height)
        sizes = kinds.setdefault((seen.app, seen.title), [])
        if not (known := next((rule for rule in sizes if alike(rule, kind)), None)):
            sizes.append(kind)
        stays.setdefault(known or kind, []).append(seen.seconds)
    return {
        rule: seconds
        for rule, seconds in sorted(stays.items(), key=lambda item: -len(item[1]))
        if rule in settings.popups or (len(seconds) >= 2 and median(seconds) <= DISMISSED_WITHIN)
    }


def _describe(rule: PopupRule, stays: list[float]) -> Popup:
    usual = median(stays) if stays else 0.0
    return Popup(_id(rule), rule.app, rule.title, rule.width, rule.height, len(stays), usual)


def _id(rule: PopupRule) -> str:
    """Not its place in a list, which may change between reading it and typing it."""
    text = f"{rule.app} {rule.title} {rule.width} {rule.height}"
    return f"{zlib.crc32(text.encode()):08x}"[:6]


def _popup_named(typed: str, rules: list[PopupRule]) -> PopupRule:
    found = [rule for rule in rules if typed.lower() in (_id(rule), rule.app.lower())]
    if len(found) != 1:
        cause = "Several pop-ups match" if found else "No pop-up matches"
        raise ForeappError(f"{cause} {typed!r}. Give an id from `foreapp popups`.")
    return found[0]
