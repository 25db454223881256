import pickle
import random
from itertools import pairwise

import numpy as np
import pytest

from foreapp import Predictor, Visit, read_history
from foreapp.history.simulated import simulate
from foreapp.predict.ranker import Ranker, habits
from foreapp.predict.suggest import suggestions
from foreapp.predict.tabs import tab_of
from foreapp.predict.weights import shipped_weights
from tests.support.needs import real_data


def after(windows):
    """Each window is an app, or an app and a title."""
    predictor = Predictor()
    for step, window in enumerate(windows):
        predictor.observe_at(30.0 * step, 0, *([window] if isinstance(window, str) else window))
    return predictor


def replay(visits):
    """At each switch: the chance given to the first choice, and whether it was right."""
    ranker, results = Ranker(shipped_weights()), []
    for visit, following in pairwise(visits):
        ranker.observe_at(visit.start, visit.offset, visit.app, visit.title)
        if following.app != visit.app:
            results += [(chance, app == following.app) for app, chance in ranker.next_apps(1)]
        if following.start > visit.end:
            ranker.observe_at(visit.end, visit.offset, None, None)
    return np.array(results).T


def test_a_routine_outweighs_recency():
    predictor = after("abcde" * 20 + "a")
    (best,) = predictor.next_apps(1)
    assert best.app == "b"
    assert best.probability > 0.6
    assert predictor.reason("b") == "followed a (20 of the last 20 times)"


def test_the_tab_tells_what_follows():
    rng, windows = random.Random(0), []
    ways = {"Mail": "calendar", "Docs": "editor"}
    for number in range(150):
        tab = rng.choice(list(ways))
        windows += [("browser", f"Page {number} - {tab} - Browser"), ways[tab], "chat"]
    for tab, app in ways.items():
        predictor = after([*windows, ("browser", f"Unseen - {tab} - Browser")])
        assert predictor.next_apps(1)[0].app == app
        assert predictor.reason(app).startswith(f"followed {tab} in browser")


def test_with_no_habit_to_cite_the_reason_is_recency():
    predictor = after("abcd")
    assert predictor.reason("c") == "used just before d"
    assert predictor.reason("a") == "used 1 min ago"


def test_the_likely_tab_is_the_one_used_most_of_late():
    old, new = ("browser", "Old - Browser"), ("browser", "a - New - Browser")
    predictor = after([old, "editor"] * 9 + [new, "editor"] * 4)
    tabs = predictor.likely_tabs("browser")
    assert [tab.name for tab in tabs] == ["New", "Old"]
    assert sum(tab.probability for tab in tabs) < 1
    assert predictor.likely_tabs("editor") == []


@pytest.mark.parametrize(
    ("title", "tab"),
    [
        ("Plan - Google Docs - Google Chrome", "Google Docs"),
        ("(3) Inbox \N{EM DASH} Mozilla Firefox", "Inbox"),
        ("Cats - YouTube - Personal - Microsoft\u200b Edge", "YouTube"),
        ("*notes.txt - Notepad", "notes.txt"),
        ("well-known", "well-known"),
        ("Missing String.", None),
        (" ", None),
        (None, None),
    ],
)
def test_tab_of(title, tab):
    assert tab_of(title) == tab


def test_a_shell_surface_is_ranked_but_never_suggested():
    predictor = after(["editor", "SearchHost.exe", "browser", "SearchHost.exe"] * 9 + ["editor"])
    ranked = dict(predictor.next_apps())
    (suggestion,) = suggestions(predictor)
    assert max(ranked, key=ranked.get) == "SearchHost.exe"
    assert suggestion.app == "browser"
    assert ranked["browser"] < suggestion.probability < 1


def test_memory_is_bounded_however_many_apps_and_titles(monkeypatch):
    monkeypatch.setattr(habits, "SPELL", 300)

    def size(count):
        visits = (Visit(n, n + 1, 0, f"app {n}", f"title {n}") for n in range(count))
        ranker = Ranker(shipped_weights()).fit(visits)
        assert len(ranker.next_apps(count)) == habits.MOST_APPS
        return len(pickle.dumps(ranker))

    assert size(12_000) < 2 * size(1200)


@pytest.mark.parametrize(
    "coarsen",
    [
        lambda visit: visit._replace(start=visit.start // 60 * 60, end=visit.end // 60 * 60),
        lambda visit: visit._replace(end=visit.start, title=None),
    ],
    ids=["whole minutes", "no lengths"],
)
def test_coarse_logs_are_ranked_nearly_as_well(coarsen):
    visits = list(simulate(20_000, 4))
    _, exact = replay(visits)
    _, coarse = replay([coarsen(visit) for visit in visits])
    assert coarse.mean() > exact.mean() - 0.03 > 0.5


def test_chances_are_calibrated_on_a_real_history():
    chances, right = replay(read_history(real_data("visits/desktop-a.csv")).visits[:2200])
    for third in np.array_split(np.argsort(chances), 3):
        assert chances[third].mean() == pytest.approx(right[third].mean(), abs=0.06)
