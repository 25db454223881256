"""The Habits view: what follows what, what goes together, and where it sits on the screen."""

from collections import Counter

import numpy as np
from msgspec import Struct

from foreapp.history import Visit
from foreapp.history.apps import is_shell_surface
from foreapp.history.clock import HOUR, Days
from foreapp.insight.screen import Screen, screen
from foreapp.insight.subject import Slow, Subject
from foreapp.insight.totals import totals
from foreapp.models.hmm.activities import MOST_VISITS, Activity, activities
from foreapp.models.markov import Markov
from foreapp.store import Store, visits

APPS = 10
TABS = 5
Matrix = list[list[float | None]]


class Habits(Struct):
    apps: list[str]  # the rows and columns of both matrices
    transitions: Matrix  # the chance that the column's app follows the row's
    correlation: Matrix  # of their use in each hour with any use
    # These two rest on the latest visits of the range.
    emissions: dict[str, dict[str, float]]  # the share of each app's visits that show a tab
    activities: Slow[list[Activity]]
    screen: Screen


def habits(subject: Subject, days: Days) -> Habits:
    busiest = [total.app for total in totals(subject, days, 3 * APPS).by_switches]
    apps = [app for app in busiest if not is_shell_surface(app)][:APPS]
    recent = visits.latest(subject.store, subject.device, MOST_VISITS, days)

    def hidden_activities(store: Store, device: int) -> list[Activity]:
        return activities(recent)

    return Habits(
        apps=apps,
        transitions=_transitions(subject, days, apps),
        correlation=_correlation(subject, days, apps),
        emissions=_emissions(recent, apps) if subject.show_titles else {},
        screen=screen(subject, days),
        activities=subject.slow(hidden_activities, (days, subject.this_hour)),
    )


def _transitions(subject: Subject, days: Days, apps: list[str]) -> Matrix:
    counts: Counter[tuple[str, str]] = Counter()
    leavings: Counter[str] = Counter()
    for before, after, count in subject.sums(days).transitions():
        counts[before, after] = count
        leavings[before] += count
    return [
        [None if a == b or not leavings[a] else counts[a, b] / leavings[a] for b in apps]
        for a in apps
    ]


def _correlation(subject: Subject, days: Days, apps: list[str]) -> Matrix:
    rows = subject.sums(days).by_period(HOUR)
    hours = {hour: column for column, hour in enumerate({hour for hour, _, _ in rows})}
    use = {app: np.zeros(len(hours)) for app in apps}
    for hour, app, seconds in rows:
        if app in use:
            use[app][hours[hour]] = seconds
    scores = {app: (own - own.mean()) / own.std() for app, own in use.items() if own.std() > 0}
    return [
        [
            float(np.mean(scores[a] * scores[b])) if a != b and {a, b} <= scores.keys() else None
            for b in apps
        ]
        for a in apps
    ]


def _emissions(recent: list[Visit], apps: list[str]) -> dict[str, dict[str, float]]:
    chain = Markov().fit(recent)
    tabs = {app: dict(chain.likely_tabs(app, TABS)) for app in apps}
    return {app: shares for app, shares in tabs.items() if len(shares) > 1}
