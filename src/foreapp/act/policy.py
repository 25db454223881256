"""Which apps to have ready: one pure function, shared by the service and by `evaluate`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from foreapp.history.words import duration, percent

Way = Literal["prefetch", "launch"]

HORIZON = 600.0  # seconds: every chance here is that of being opened within this time
PRICE = 0.1 / 1024  # the seconds that a MiB must be expected to save in each horizon
SHORTEST_HOLD = 300.0
REST = 300.0  # seconds for which an app that was let go is left alone
KEEPING_BONUS = 2.5  # a chance must fall well below the one that made an app ready
_WEIGHT: dict[Way, float] = {"launch": 1.0, "prefetch": 0.25}  # the system can take cache back


class Option(NamedTuple):
    """One way to have ready an app that the person is not running."""

    app: str
    way: Way
    chance: float
    seconds: float  # of waiting, saved if it is opened
    mib: float


class Held(NamedTuple):
    way: Way
    since: float


class Situation(NamedTuple):
    now: float
    budget_mib: float
    held: Mapping[str, Held]
    let_go: Mapping[str, float]  # when each app last stopped being held
    present: bool = True
    on_battery: bool = False
    fullscreen: bool = False
    memory_pressure: bool = False


def choose(options: Iterable[Option], situation: Situation, price: float = PRICE) -> list[Option]:
    """What should be ready now, the most worthwhile first. All else is to be let go."""
    if situation.memory_pressure:
        return []
    standing_still = situation.on_battery or situation.fullscreen or not situation.present

    def is_held(option: Option) -> bool:
        return option.app in situation.held and situation.held[option.app].way == option.way

    def is_settling(app: str) -> bool:
        return app in situation.held and situation.now - situation.held[app].since < SHORTEST_HOLD

    def is_resting(app: str) -> bool:
        return app in situation.let_go and situation.now - situation.let_go[app] < REST

    def gain(option: Option) -> float:
        return option.chance * option.seconds * (KEEPING_BONUS if is_held(option) else 1)

    def profit(option: Option) -> float:
        return gain(option) - price * option.mib * _WEIGHT[option.way]

    def is_open(option: Option) -> bool:
        if is_held(option):
            return standing_still or is_settling(option.app) or profit(option) > 0
        # Only a launch may take over from a prefetch that was just made, as it builds on it.
        too_soon = is_resting(option.app) or (is_settling(option.app) and option.way == "prefetch")
        return not standing_still and not too_soon and profit(option) > 0

    def urgency(ways: list[Option]) -> tuple[bool, float]:
        return is_settling(ways[0].app), max(gain(way) / max(way.mib, 1) for way in ways)

    by_app = defaultdict(list)
    for option in sorted(filter(is_open, options), key=profit, reverse=True):
        by_app[option.app].append(option)
    chosen, room = [], situation.budget_mib
    for ways in sorted(by_app.values(), key=urgency, reverse=True):
        if best := next((way for way in ways if way.mib <= room), None):
            chosen.append(best)
            room -= best.mib
    return chosen


def reason(chance: float) -> str:
    return f"{percent(chance)} likely within {duration(HORIZON)}"
