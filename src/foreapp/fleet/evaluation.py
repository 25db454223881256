"""`foreapp evaluate` for everyone: a row for each person and model, and a summary."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

import msgspec
import polars as pl

from foreapp.evaluate import Evaluation, evaluate
from foreapp.evaluate.figures import Figure
from foreapp.evaluate.scores import ChanceScore, DurationScore, RankingScore
from foreapp.fleet.apps import AppTotals, AppUse, app_uses
from foreapp.fleet.people import find_people
from foreapp.fleet.running import Outcome, Run, check_output, results
from foreapp.history import History
from foreapp.models import registry
from foreapp.network import Weights
from foreapp.paths import replacing
from foreapp.predict import Predictor
from foreapp.predict.weights import read_weights
from foreapp.progress import OnProgress, unwatched

TOP_APPS = 20
_HITS = (1, 3, 5, 8)
_TOPICS = ("next", "launch", "open", "dwell", "hour", "day")
_ABOUT = ("person", "model", "visits", "tested_visits")


@dataclass(frozen=True)
class Summary:
    outcome: Outcome
    models: dict[str, dict[str, float]]  # the mean over people of each of a model's scores
    top_apps: list[AppUse]


def evaluate_fleet(
    path: str | PathLike[str],
    output: str | PathLike[str],
    models: Sequence[str] = registry.QUICK,
    *,
    weights: str | PathLike[str] | None = None,
    run: Run | None = None,
    on_progress: OnProgress = unwatched,
) -> Summary:
    """Write the rows to `output` as Parquet, and the summary beside it as JSON."""
    path, output, run = Path(path), Path(output), run or Run()
    check_output(path, output)
    job = partial(_evaluate, tuple(models), read_weights(Path(weights)) if weights else None)
    people, frames, apps = find_people(path, run.reading), [], AppTotals()
    with results(job, people, run, output, on_progress) as (found, outcome):
        for name, (scores, uses) in found:
            frames.append(pl.DataFrame([{"person": name} | row for row in scores]))
            apps.add(uses)
        table = pl.concat(frames, how="diagonal_relaxed")
        summary = Summary(outcome, _means(table), apps.top(TOP_APPS))
        with replacing(output) as rows, replacing(summary_path(output)) as file:
            table.write_parquet(rows)
            file.write(msgspec.json.format(msgspec.json.encode(summary)))
    return summary


def summary_path(output: Path) -> Path:
    return output.with_suffix(".summary.json")


def _evaluate(
    names: Sequence[str], weights: Weights | None, history: History
) -> tuple[list[dict[str, object]], list[AppUse]]:
    models = {
        name: Predictor(weights) if name == registry.DEFAULT else registry.create(name)
        for name in names
    }
    evaluation = evaluate(history, models)
    about = {"visits": len(history), "tested_visits": evaluation.tested_visits}
    rows = [{"model": name, **about, **row} for name, row in _scores(evaluation).items()]
    return rows, app_uses(history)


def _scores(evaluation: Evaluation) -> dict[str, dict[str, float]]:
    """By model, under flat names such as next_hit1 and hour_mae."""
    rows: dict[str, dict[str, float]] = defaultdict(dict)
    for topic in _TOPICS:
        for model, score in getattr(evaluation, topic).items():
            rows[model] |= {f"{topic}_{name}": f.value for name, f in _figures(score).items()}
    return rows


def _figures(score: RankingScore | ChanceScore | DurationScore) -> dict[str, Figure]:
    hits = {f"hit{n}": score.hits[n] for n in _HITS} if isinstance(score, RankingScore) else {}
    return hits | {name: part for name, part in vars(score).items() if isinstance(part, Figure)}


def _means(table: pl.DataFrame) -> dict[str, dict[str, float]]:
    means = table.group_by("model", maintain_order=True).agg(pl.exclude(_ABOUT).mean())
    return {
        row.pop("model"): {name: value for name, value in row.items() if value is not None}
        for row in means.to_dicts()
    }
