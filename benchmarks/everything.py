"""Every command, public function and dashboard view, on a day, two months and ten years.

    python benchmarks/everything.py [--only commands|functions|views]

The histories are simulated, with a seed that nothing was tuned on. Ten years are 1.6 million
visits. Needs Linux, with Xvfb, openbox and xterm.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import time
from datetime import timedelta
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

sys.path.append(str(Path(__file__).parents[1]))

FOREAPP = str(Path(sys.executable).with_name("foreapp"))
SIZES = {"a day": 1, "two months": 61, "ten years": 3653}
COMMANDS = (
    "import {table}",
    "--help",
    "stats",
    "stats --days 30",
    "predict",
    "forecast",
    "activities",
    "report -o {folder}/report.html",
    "demo",
    "record",
    "start",
    "status",
    "pause",
    "resume",
    "doctor",
    "stop",
    "autostart",
    "extension remove",
    "rules",
    "rules log",
    "popups",
    "warm xterm",
    "export",
    "evaluate",
    "train",
    "fleet evaluate {table} -o {folder}/scores.parquet",
    "fleet train {table} -o {folder}/weights.npz",
    "traces check {folder}/taps.csv",
    "import --list",
    "forget --app Calendar --yes",
)
LAST = "import --undo 1"
VIEWS = ("now", "time", "habits", "forecast", "waiting", "accuracy", "privacy")


def write_history(path, days):
    """It ends yesterday. A third of the titles are seen about once, as a browser's are."""
    from foreapp.history.clock import local_day, to_datetime
    from foreapp.history.simulated import simulate

    rng = random.Random(0)
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["start", "end", "app", "title"])
        first = local_day(time.time(), 0) - days
        for start, end, offset, app, title, _ in simulate(first, days, seed=91, days_off=()):
            page = f"Page {rng.randrange(100 * days)} - " * (rng.random() < 0.3)
            times = (to_datetime(at, offset).isoformat() for at in (start, end))
            table.writerow([*times, app, page + title])


def finished(process, began):
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    mib = usage.ru_maxrss / 2**10
    return f"{time.perf_counter() - began:.2f} s, {mib:.0f} MiB"


def time_command(line):
    began = time.perf_counter()
    quiet = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
    process = subprocess.Popen([FOREAPP, *line.split()], **quiet, stderr=subprocess.PIPE)
    if line == "record":  # until it says that it has begun
        process.stderr.readline()
        process.terminate()
    figure = finished(process, began)
    return figure + (f" (exit {process.returncode})" if process.returncode else "")


def milliseconds(call, repeats=1):
    def once():
        began = time.perf_counter()
        call()
        return 1000 * (time.perf_counter() - began)

    taken = median(once() for _ in range(repeats))
    return f"{taken:,.{0 if taken > 10 else 2 if taken > 0.01 else 3}f} ms"


def time_functions(table):
    import resource

    from foreapp import Predictor, read_history
    from foreapp.evaluate import evaluate
    from foreapp.history.clock import to_datetime
    from foreapp.models.hmm.activities import activities
    from foreapp.models.markov import Markov
    from foreapp.predict.stored import stored_predictor
    from foreapp.predict.suggest import suggestions
    from foreapp.store import devices, open_store
    from foreapp.traces import check_taps, generate

    read, predictor = [], Predictor()
    figures = {"read_history": milliseconds(lambda: read.append(read_history(table)))}
    (history,), (trace,) = read, generate("beta")
    with open_store() as store:
        once = {
            "to_polars": history.to_polars,
            "fit": lambda: predictor.fit(history),
            "Markov().fit": lambda: Markov().fit(history),
            "stored_predictor": lambda: stored_predictor(store, devices.choose(store)),
            "evaluate": lambda: evaluate(history),
            "activities": lambda: activities(history),
            "check_taps": lambda: check_taps(trace.taps),
        }
        figures |= {name: milliseconds(call) for name, call in once.items()}
    last = history.visits[-1]
    now = to_datetime(last.end, last.offset)
    steps = ((now + timedelta(seconds=n), ("Code", "Firefox")[n % 2]) for n in range(999))
    hour = timedelta(hours=1)
    later = (now + timedelta(seconds=n) for n in count(200))  # one time twice would be cached
    calls = {
        "observe": lambda: predictor.observe(*next(steps)),
        "next_apps": predictor.next_apps,
        "reason": lambda: predictor.reason("Zoom"),
        "likely_tabs": lambda: predictor.likely_tabs("Firefox"),
        "suggestions": lambda: suggestions(predictor),
        "open_probability": lambda: predictor.open_probability("Zoom", next(later), hour),
        "dwell": lambda: predictor.dwell(next(later)),
        "hour_usage": lambda: predictor.hour_usage("Code", next(later)),
        "day_usage": lambda: predictor.day_usage("Code", next(later)),
    }
    figures |= {name: milliseconds(call, 101) for name, call in calls.items()}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return figures | {"peak memory": f"{peak / 2**10:.0f} MiB"}


def time_views():
    """Times from the start, and then each view's first request, a later one, and its page."""
    began = time.perf_counter()
    process = subprocess.Popen(
        [FOREAPP, "dashboard", "--no-browser"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    base, token = process.stdout.readline().decode().strip().split("/?")
    opener = build_opener(ProxyHandler({}))

    def get(path):
        return lambda: opener.open(f"{base}/{path}&{token}").read()

    try:
        get("static/style.css?")()
        figures = {"server ready": f"{time.perf_counter() - began:.2f} s"}
        get("api/now?")()
        figures["first prediction"] = f"{time.perf_counter() - began:.2f} s"
        figures["habits, during the replay"] = milliseconds(get("habits?"))
        get("api/accuracy?")()
        figures["background replay done"] = f"{time.perf_counter() - began:.2f} s"
        year = f"from={time.strftime('%F', time.gmtime(time.time() - 365 * 86400))}"
        paths = {view: f"{view}?" for view in VIEWS}
        paths |= {f"{view}, a year": f"{view}?{year}" for view in ("time", "habits", "waiting")}
        paths["time, a year of one app"] = f"time?app=Firefox&{year}"
        for name, path in paths.items():
            calls = (get(f"api/{path}"), 1), (get(f"api/{path}"), 5), (get(path), 5)
            figures[name] = " / ".join(milliseconds(*call)[:-3] for call in calls) + " ms"
    finally:
        process.terminate()
    return figures | {"peak memory": finished(process, began).split(", ")[1]}


def apart(function, *arguments):
    """In a process of its own: a child's peak memory starts from its parent's."""
    with get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def measure(days, parts):
    from tests.support.x11 import X11Desktop

    with X11Desktop() as desktop, desktop.current():
        folder, figures = desktop.scratch, {}
        os.environ["FOREAPP_HOME"], table = f"{folder}/home", folder / "history.csv"
        apart(write_history, table, days)
        taps = (f"{n // 40},{random.random()},{random.random()}\n" for n in range(40 * days))
        (folder / "taps.csv").write_text("trace,x,y\n" + "".join(taps))

        def run(line):
            name = line.split(" {")[0].removesuffix(" -o")
            figures["commands", name] = apart(time_command, line.format(table=table, folder=folder))

        for line in COMMANDS if "commands" in parts else COMMANDS[:1]:
            run(line)
        if "functions" in parts:
            figures |= {("functions", k): v for k, v in apart(time_functions, table).items()}
        if "views" in parts:
            figures |= {("views", name): figure for name, figure in apart(time_views).items()}
        if "commands" in parts:
            run(LAST)
        return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=(parts := ("commands", "functions", "views")))
    only = parser.parse_args().only
    columns = [measure(days, [only] if only else parts) for days in SIZES.values()]
    for part in [only] if only else parts:
        print(f"\n| {part.title()} | {' | '.join(SIZES)} |\n|---|---|---|---|")
        for key in (key for key in columns[0] if key[0] == part):
            print(f"| {key[1]} | {' | '.join(column[key] for column in columns)} |")


if __name__ == "__main__":
    main()
