"""How well the Predictor serves people whom its weights never saw.

    python benchmarks/left_out.py ranker|forecast FOLDER [--design]

For each history in the folder, that part's weights are trained on the first 80% of the others, and
scored on its last 20%. With --design, the last 20% of every history is left out altogether, so that
the figures may be used to choose between designs. Histories are grouped by their name up to a dash.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from foreapp import Predictor, read_history
from foreapp.evaluate import evaluate
from foreapp.importers.finding import histories_in
from foreapp.models.markov import Markov
from foreapp.models.training import PARTS
from foreapp.predict.weights import shipped_weights

MEASURES = {
    "ranker": [
        ("next", "hit@1", lambda score: score.hits[1].value),
        ("next", "hit@5", lambda score: score.hits[5].value),
        ("launch", "hit@3", lambda score: score.hits[3].value),
        ("next", "calibration", lambda score: score.calibration.error),
    ],
    "forecast": [
        ("hour", "MAE", lambda score: score.mae.value),
        ("hour", "RMSE", lambda score: score.rmse.value),
        ("day", "MAE", lambda score: score.mae.value),
        ("day", "right bin", lambda score: score.bin_accuracy.value),
        ("dwell", "log MAE", lambda score: score.log_mae.value),
        ("dwell", "coverage", lambda score: score.coverage and score.coverage.value),
        ("open", "log loss", lambda score: score.log_loss.value),
    ],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--design", action="store_true")
    arguments = parser.parse_args()
    part = PARTS[arguments.part]

    people = {path.stem: read_history(path).visits for path in histories_in(arguments.folder)}
    early = {name: visits[: int(0.8 * len(visits))] for name, visits in people.items()}
    examples = {name: part.examples(early[name], len(people)) for name in people}
    table = defaultdict(lambda: defaultdict(list))
    for name, visits in (early if arguments.design else people).items():
        if arguments.part == "forecast" and "dwell" not in examples[name]:
            continue  # its visits have no lengths
        weights = part.train([examples[other] for other in people if other != name])
        models = {"person left out": Predictor(shipped_weights() | weights), "markov": Markov()}
        if not arguments.design:  # the shipped weights learned from those visits
            models["shipped"] = Predictor()
        result = evaluate(visits, models)
        for topic, label, measure in MEASURES[arguments.part]:
            for model, score in getattr(result, topic).items():
                if (figure := measure(score)) is not None:
                    table[f"{name.partition('-')[0]} {topic} {label}"][model].append(figure)

    for row, models in table.items():
        print(f"{row:26}", *(f"{model} {fmean(each):.4g}  " for model, each in models.items()))


if __name__ == "__main__":
    main()
