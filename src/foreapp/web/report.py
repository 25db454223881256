"""The dashboard's charts as one file that needs nothing else."""

from dataclasses import replace

from foreapp.errors import ForeappError
from foreapp.history.clock import Days, to_datetime
from foreapp.insight.accuracy import accuracy
from foreapp.insight.subject import Subject
from foreapp.store import visits
from foreapp.web.render import STATIC, render
from foreapp.web.views import VIEWS, Query


def report(subject: Subject, days: Days) -> str:
    last = visits.last(subject.store, subject.device)
    if not (used := subject.sums(days).extent()):
        raise ForeappError("Nothing was recorded on these days. `foreapp stats` shows which were.")
    names = ["time", "habits", "waiting"]
    if used.last >= to_datetime(last.start, last.offset).date():
        names += ["forecast", "accuracy"]  # these speak of the latest days, whatever the range
        accuracy(replace(subject, patience=0))  # begun now, to run beside the other views
    return render(
        "report.html",
        subject,
        views={name: VIEWS[name].data(subject, used, None) for name in names},
        days=used,
        query=Query(),
        links=None,
        rules=None,
        style=(STATIC / "style.css").read_text(encoding="utf-8"),
        script=(STATIC / "tips.js").read_text(encoding="utf-8"),
    )
