"""Every command, public function and dashboard view, on a day, two months and ten years.

    python benchmarks/everything.py [--only commands|functions|views]

The histories are simulated, with a seed that nothing was tuned on. Ten years are 1.6 million
visits. Commands that need a desktop have benchmarks of their own. Needs Linux or macOS.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

FOREAPP = str(Path(sys.executable).with_name("foreapp"))
SIZES = {"a day": 1, "two months": 61, "ten years": 3653}
COMMANDS = (
    "import {table}",
    "--help",
    "status",
    "stats",
    "stats --days 30",
    "predict",
    "forecast",
    "activities",
    "rules",
    "popups",
    "export",
    "report -o {folder}/report.html",
    "evaluate",
    "train",
    "demo",
    "forget --app Calendar --yes",
)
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
    mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{time.perf_counter() - began:.2f} s, {mib:.0f} MiB"


def time_command(line):
    began = time.perf_counter()
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    process = subprocess.Popen([FOREAPP, *line.split()], **quiet)
    figure = finished(process, began)
    return figure + (f" (exit {process.returncode})" if process.returncode else "")


def milliseconds(call, repeats=1):
    def once():
        began = time.perf_counter()
        call()
        return 1000 * (time.perf_counter() - began)

    taken = median(once() for _ in range(repeats))
    return f"{taken:,.{0 if taken > 10 else 2}f} ms"


def time_functions(table):
    import resource

    from foreapp import Predictor, read_history
    from foreapp.history.clock import to_datetime

    history, predictor = read_history(table), Predictor()
    figures = {
        "read_history": milliseconds(lambda: read_history(table)),
        "to_polars": milliseconds(history.to_polars),
        "fit": milliseconds(lambda: predictor.fit(history)),
    }
    last = history.visits[-1]
    now = to_datetime(last.end, last.offset)
    steps = ((now + timedelta(seconds=n), ("Code", "Firefox")[n % 2]) for n in range(999))
    now += timedelta(seconds=200)
    calls = {
        "observe": lambda: predictor.observe(*next(steps)),
        "next_apps": predictor.next_apps,
        "open_probability": lambda: predictor.open_probability("Zoom", now, timedelta(hours=1)),
        "dwell": lambda: predictor.dwell(now),
        "hour_usage": lambda: predictor.hour_usage("Code", now),
        "day_usage": lambda: predictor.day_usage("Code", now),
    }
    figures |= {name: milliseconds(call, 101) for name, call in calls.items()}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return figures | {
        "peak memory": f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MiB"
    }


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
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FOREAPP_HOME"], table = f"{folder}/home", Path(folder, "history.csv")
        apart(write_history, table, days)
        figures = {}
        for line in COMMANDS if "commands" in parts else COMMANDS[:1]:
            figure = time_command(line.format(table=table, folder=folder))
            figures["commands", line.split(" {")[0].removesuffix(" -o")] = figure
        if "functions" in parts:
            figures |= {("functions", k): v for k, v in apart(time_functions, table).items()}
        if "views" in parts:
            figures |= {("views", name): figure for name, figure in time_views().items()}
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
