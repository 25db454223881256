import json
import os
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foreapp import paths
from foreapp.history import Visit
from foreapp.history.clock import DAY, HOUR, Days
from foreapp.history.signals import Frame, Observed
from foreapp.record.forget import Selection, forget, preview
from foreapp.record.mailbox import Mailbox
from foreapp.settings import change_setting
from foreapp.store import actions, open_store, recovery, schema, signals, visits
from foreapp.store.devices import LOCAL
from foreapp.store.summaries import Summaries
from tests.support.histories import MIDNIGHT, MONDAY, histories
from tests.support.stage import NOON, Stage, stored_signals, stored_visits, story


def on_disk(text):
    files = (file for file in paths.data_dir().rglob("*") if file.is_file())
    return [file.name for file in files if text.encode() in file.read_bytes()]


@pytest.fixture
def history(store):
    """With the store held open, so that its WAL is still there."""
    rows = [("editor", "notes"), ("Zebrachat", "Quagga's chat"), ("browser", "Okapi Bank [1]")]
    visits.add(store, LOCAL, [Visit(NOON + i, NOON + i + 1, 0, *rows[i % 3]) for i in range(3000)])
    signals.add(store, LOCAL, [Frame(NOON, 0, "Zebrachat", executable="/opt/Zebrachat/run")])
    signals.add(store, LOCAL, [Observed(NOON, 0, 3000)])
    actions.add(store, actions.Action(NOON, 0, "Zebrachat", "launch", "likely"))
    actions.add_sighting(store, actions.Sighting(NOON, 0, "browser", "Okapi offer", 1, 1, 1))
    with closing(sqlite3.connect(f"{paths.database()}.v1.backup")) as backup:
        store.backup(backup)
    (paths.learned_dir() / "state").write_text("Zebrachat Okapi")


@pytest.mark.parametrize(
    ("option", "value", "texts"),
    [("--app", "zebra*", ["Zebrachat", "Quagga"]), ("--title", "okapi", ["Okapi"])],
)
def test_the_text_is_gone_from_every_file(foreapp, history, option, value, texts):
    assert all(on_disk(text) for text in texts)
    assert "1,000 visits" in foreapp("forget", option, value, input="y\n").output
    assert not any(on_disk(text) for text in texts)
    assert len(stored_visits()) == 2000
    assert stored_signals(Observed)


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_nothing_goes_without_a_yes(foreapp, history, answer):
    shown = foreapp("forget", "--title", "bank [1]", input=answer, exit_code=1).output
    assert "Okapi Bank [1]" in shown
    report = json.loads(foreapp("forget", "--all", "--json").output)
    assert (report["visits"], report["deleted"]) == (3000, False)
    assert len(stored_visits()) == 3000


@pytest.mark.parametrize("options", [[], ["--title", ""], ["--all", "--app", "editor"]])
def test_an_unclear_request_is_refused(foreapp, options):
    foreapp("forget", "--yes", *options, exit_code=2)


def test_a_mistyped_app_deletes_nothing_at_all(foreapp, history):
    recovery.old_copies()[0].unlink()
    assert "Nothing matches" in foreapp("forget", "--app", "edit", "--yes").output
    assert len(stored_visits()) == 3000
    assert "state" in on_disk("Zebrachat")


def test_all_empties_every_table(foreapp, history, store, tmp_path):
    source = tmp_path / "Gazelle.csv"
    source.write_text("start,end,app,title\n2025-01-01T10:00:00Z,2025-01-01T10:05:00Z,a,b\n")
    foreapp("import", source, "--device", "Gazelle")
    foreapp("forget", "--all", "--yes")
    filled = [t for t in schema.tables(store) if store.execute(f"SELECT * FROM {t}").fetchall()]
    assert filled == ["devices", "revision"]
    assert not on_disk("Gazelle")


@given(histories(), st.integers(0, 2), st.sampled_from([None, "a"]))
def test_exactly_the_previewed_time_goes_and_the_rest_stays(history, day, app):
    days = Days(*[MONDAY + timedelta(days=day)] * 2)
    with paths.temporary_home(), open_store() as store:
        visits.add(store, LOCAL, history)
        shown = preview(Selection(app=app, days=days))
        assert forget(Selection(app=app, days=days)) == shown
        assert not preview(Selection(app=app, days=days))
        left = sum(visit.end - visit.start for visit in stored_visits())
        assert left == pytest.approx(sum(v.end - v.start for v in history) - shown.seconds)
        assert sum(row[1] for row in Summaries(store, LOCAL).by_app()) == pytest.approx(left)


def test_a_running_recorder_does_not_write_it_back():
    stage = Stage()

    def script():
        stage.show("editor")
        yield 10
        stage.show("Zebrachat", "Quagga")
        yield 10
        request = Mailbox().post("save")
        while request.exists():
            yield 1
        forget(Selection(app="zebrachat"))
        stage.place = 300, 300
        yield 20
        stage.shut("Zebrachat")
        stage.show("editor")
        yield 10

    stage.play(script())
    assert [app for app, *_ in story()] == ["editor", "editor"]
    assert not on_disk("Zebrachat") + on_disk("Quagga")


def test_retention_keeps_only_the_last_days(store):
    old, kept = MIDNIGHT - 10 * DAY + 12 * HOUR, MIDNIGHT - 2 * DAY + 12 * HOUR
    visits.add(store, LOCAL, [Visit(old, old + 9, 0, "Dodo"), Visit(kept, kept + 9, 0, "kept")])
    backup = paths.database().with_name("history.db.v1.backup")
    backup.write_text("Dodo")
    os.utime(backup, (old, old))
    change_setting("privacy", "keep_days", 7)
    stage = Stage()
    stage.show("new")
    stage.play(iter([20]))
    assert [app for app, *_ in story()] == ["kept", "new"]
    assert not on_disk("Dodo")


def test_forgetting_all_takes_learned_state_that_has_no_rows(foreapp):
    learned = paths.learned_dir() / "quagga.launch-files"
    learned.touch()
    foreapp("forget", "--app", "misspelt", "--yes")
    assert learned.exists()
    foreapp("forget", "--all", "--yes")
    assert not learned.exists()


def test_no_learned_state_outlives_its_rows_in_a_crash(store, foreapp, monkeypatch):
    visits.add(store, LOCAL, [Visit(1e9, 1e9 + 5, 0, "quagga")])
    learned = paths.learned_dir() / "quagga.launch-files"
    learned.touch()
    monkeypatch.setattr("foreapp.record.forget.purge", lambda store: sys.exit(9))
    foreapp("forget", "--app", "quagga", "--yes", exit_code=9)
    assert not visits.latest(store, LOCAL, 1)
    assert not learned.exists()
