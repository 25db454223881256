import json
import random
from itertools import islice

import pytest

from foreapp import Predictor, Visit
from foreapp.history.clock import to_datetime
from foreapp.history.simulated import simulate
from foreapp.models.training import ranker
from foreapp.models.training.ranker_examples import plain_examples
from foreapp.predict.stored import stored_predictor
from foreapp.predict.weights import part_of, personal_file, shipped_weights, write_weights
from foreapp.store import visits
from foreapp.store.devices import LOCAL


def contrarian(count, start=0):
    """Unlike anyone real, this person opens one of the apps that they used longest ago."""
    rng, apps = random.Random(0), list("abcdefgh")
    for step in range(start, start + count):
        apps.append(apps.pop(rng.randrange(2)))
        yield Visit(60.0 * step, 60.0 * step + 60, 0, apps[-1])


def write_csv(path, history):
    times = ([to_datetime(at, v.offset).isoformat() for at in (v.start, v.end)] for v in history)
    rows = (f"{start},{end},{v.app},\n" for (start, end), v in zip(times, history, strict=True))
    path.write_text("start,end,app,title\n" + "".join(rows))


def verdicts(foreapp):
    result = json.loads(foreapp("train", "--json").stdout)
    return {verdict["part"]: verdict for verdict in result["verdicts"]}


def test_an_example_does_not_depend_on_later_visits():
    history = list(islice(simulate(20_000, 3), 300))
    early, whole = plain_examples(history[:200], 0, 999), plain_examples(history, 0, 999)
    for some, every in zip(early, whole, strict=True):
        assert (some == every[: len(some)]).all()


def test_a_large_fleet_takes_fewer_examples_from_each_person():
    history = list(simulate(20_000, 3))
    share = ranker.MOST_EXAMPLES // 1000
    assert share / 2 < len(ranker.examples(history, people=1000).bias) < share * 1.5


def test_fine_tuning_that_helps_is_used_until_it_is_reset(store, foreapp):
    visits.add(store, LOCAL, list(contrarian(1500)))
    shipped = stored_predictor(store, LOCAL).next_apps(2)

    revision = visits.revision(store)

    ranker = verdicts(foreapp)["ranker"]
    assert visits.revision(store) != revision  # which a running service goes by
    assert ranker["kept"]
    assert ranker["personal_loss"] < ranker["shipped_loss"]
    personal = stored_predictor(store, LOCAL).next_apps(2)
    assert sum(chance for _, chance in personal) > sum(chance for _, chance in shipped)

    foreapp("train", "--reset")
    assert stored_predictor(store, LOCAL).next_apps(2) == shipped


def test_fine_tuning_on_habits_that_have_ended_is_dropped(store, foreapp):
    visits.add(store, LOCAL, [*contrarian(1000), *islice(simulate(20_000, 9), 500)])
    write_weights(personal_file(LOCAL), shipped_weights() | {"ranker.score.1.b": 9})
    ranker = verdicts(foreapp)["ranker"]
    assert ranker["personal_loss"] > ranker["shipped_loss"]
    assert not ranker["kept"]
    in_use = stored_predictor(store, LOCAL).weights
    assert all(
        (in_use[name] == a).all() for name, a in part_of(shipped_weights(), "ranker").items()
    )


def test_a_short_history_keeps_the_shipped_weights(store, foreapp):
    assert "no history yet" in foreapp("train", exit_code=1).stderr
    visits.add(store, LOCAL, list(contrarian(20)))
    assert "too little history" in foreapp("train").stdout
    assert not personal_file(LOCAL).exists()


def test_weights_are_rebuilt_from_the_early_share_of_each_history(tmp_path, foreapp):
    folder, output = tmp_path / "people", tmp_path / "weights.npz"
    folder.mkdir()
    for seed in range(2):
        early = list(simulate(20_000, 8, seed=seed, pace=0.3))
        late = contrarian(len(early), start=20_010 * 1440)
        write_csv(folder / f"{seed}.csv", [*early, *late])
    foreapp("train", "--histories", folder, "--share", 0.5, "--output", output)

    weights, stranger = Predictor(output).weights, list(simulate(20_000, 3, seed=9))
    assert ranker.judge(stranger, 0)(weights) < 1.2  # guessing gives over 2
    assert ranker.judge(list(contrarian(300)), 0)(weights) > 1.2  # learning it gives 0.7


@pytest.mark.parametrize(
    ("options", "exit_code", "message"),
    [
        (["--histories", "."], 2, "--output or --ship"),
        (["--share", "0.8"], 2, "need --histories"),
        (["--histories", "empty", "--output", "missing/w.npz"], 2, "no folder missing"),
        (["--histories", "empty", "--output", "w.npz"], 1, "empty is empty"),
    ],
)
def test_a_wrong_rebuild_is_explained(tmp_path, monkeypatch, foreapp, options, exit_code, message):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    assert message in foreapp("train", *options, exit_code=exit_code).stderr
