"""Which column plays which role: as the user says, by its usual name, or by its content."""

import re
from collections.abc import Mapping

import polars as pl

from foreapp.errors import ForeappError
from foreapp.files.tables import simplified
from foreapp.history.clock import HOUR
from foreapp.history.words import UNITS
from foreapp.importers import times
from foreapp.importers.source import SECOND

# The likeliest name comes first.
_NAMES = {
    "app": "app appname application applicationname process processname program programname exe"
    " exename executable imagename appid package packagename bundleid bundleidentifier"
    " foregroundapp activeapp wmclass windowclass",
    "title": "title windowtitle activewindow windowname window caption name",
    "start": "start starttime startedat started startdatetime starttimestamp begin begintime"
    " measurementtime timestamp datetime time from at ts",
    "end": "end endtime endedat ended enddatetime endtimestamp endat finish finishtime finished"
    " finishedat stop stoptime stopped stoppedat closetime closedat until to",
    "duration": "duration length elapsed usage usagetime timespent timeused timeinforeground"
    " foregroundtime activetime screentime dur seconds minutes hours",
    "date": "date startdate begindate day",
    "end_date": "enddate",
    "event": "eventtype event type action taskname",
    "person": "person personid user userid username participant participantid subjectid guid"
    " subject respondent respondentid employee employeeid",
    "device": "device deviceid devicename host hostname machine machineid computer computername",
    "offset": "utcoffsetseconds",
    "end_known": "endknown",
}
ROLES = {role: names.split() for role, names in _NAMES.items()}
USUAL_NAMES = {name for names in ROLES.values() for name in names} | {"idinput", "value"}

_UNIT = "|".join(UNITS)
_PREFIX = "(?:total|active|foreground|focus|usage|visit|event|app)?"
_QUALIFIER = f"(?:in)?(?:{_UNIT})|utc|local|iso|unix|epoch"

_CLOCK = r"\d{1,3}:\d\d(?::\d\d(?:[.,]\d+)?)?"
_KINDS = {  # the first that fits
    "clock": rf"(?i)^(?:1899-12-3[01] )?{_CLOCK}\s*(?:[ap]\.?m\.?)?$",
    "stamp": rf"^.{{0,20}}\d.{{0,12}}\d[\sT,_]+(?:at )?{_CLOCK}.{{0,16}}$|^\d{{8}}T\d{{6}}"
    r"|^[12]\d{9}(?:\d{3}){0,3}(?:[.,]\d+)?$|^[34]\d{4}[.,]\d{3,}$",
    "date": r"^\d{1,4}[-/. ]\w{1,9}[-/. ]+\d{1,4}\.?$|^\w{3,9} \d{1,2},? \d{4}$",
    "number": r"^[-+]?[\d.,]+$",
    "program": r"(?i)\.(?:exe|app)$|^(?:com|org|net|io)\.\w+\.",
}


def seconds_per_unit(column: str) -> float:
    """The unit of a duration's bare numbers, from the column's name."""
    name = rf"(?:{_PREFIX}(?:{'|'.join(ROLES['duration'])})?(?:in)?)"
    fits = (n for unit, n in UNITS.items() if re.fullmatch(f"{name}(?:{unit})", simplified(column)))
    return next(fits, 1)


def kind_of(values: pl.Series) -> str:
    """What most of a column's values look like."""
    values = values.drop_nulls()
    sample = values.gather_every(values.len() // 200 + 1)
    if sample.is_empty():
        return "empty"
    fits = (
        kind for kind, form in _KINDS.items() if sample.str.contains(form).sum() * 2 >= len(sample)
    )
    return next(fits, "text")


def find_roles(cells: pl.DataFrame, given: Mapping[str, str]) -> dict[str, str]:
    """Role to column. A role given with no column is left empty."""
    roles = {role: _column(cells, name) for role, name in given.items() if name and role in ROLES}
    kinds = {column: kind_of(cells[column]) for column in cells.columns}
    for role, usual in ROLES.items():
        free = [column for column in cells.columns if column not in roles.values()]
        named = [column for name in usual for column in free if _is_called(column, name, role)]
        named.sort(key=lambda column: not simplified(column).startswith(tuple(usual)))
        if role == "app":  # a column such as `process` may hold only a number
            named.sort(key=lambda column: kinds[column] in ("number", "empty"))
        elif role == "person":
            named = [column for column in named if not _is_cpu_share(cells[column])]
        if named and role not in given:
            roles[role] = named[0]
    if cells.height:
        guid = simplified(roles.get("person")) == "guid" and "person" not in given
        if guid and cells[roles["person"]].is_unique().all():
            del roles["person"]  # it names the row, and not the machine
        _find_times(cells, roles, kinds)
        _find_app(cells, roles, kinds)
    counts_back = roles.keys() >= {"end", "duration"}
    for role in ("app",) if counts_back else ("start", "app"):
        if role not in roles:
            raise ForeappError(
                f"no column was found for the {role}. The columns are {_listing(cells)}."
                f" Name it with --column {role}=NAME."
            )
    return roles


def _listing(cells: pl.DataFrame) -> str:
    return ", ".join(repr(column[:40]) for column in cells.columns[:30])


def _column(cells: pl.DataFrame, name: str) -> str:
    for number, column in enumerate(cells.columns, 1):
        if simplified(name) == simplified(column) or name == str(number):
            return column
    raise ForeappError(f"there is no column {name!r}. The columns are {_listing(cells)}.")


def _is_called(column: str, name: str, role: str) -> bool:
    if role in ("start", "end", "duration") and len(name) > 2:
        name = f"{'' if name == 'time' else _PREFIX}{name}(?:{_QUALIFIER})?"
    return bool(re.fullmatch(name, simplified(column)))


def _is_cpu_share(values: pl.Series) -> bool:
    """In a poller's log, `user` may stand beside `system` and `idle`."""
    fraction = r"^\d+[.,]\d*[1-9]\d*$"
    return simplified(values.name) == "user" and values.head(1000).str.contains(fraction).any()


def is_plain(roles: Mapping[str, str]) -> bool:
    """Whether these are the columns of foreapp's own exports."""
    return all(simplified(roles.get(role)) == role for role in ("start", "end", "app"))


def _free(roles: Mapping[str, str], kinds: Mapping[str, str], *wanted: str) -> list[str]:
    return [c for c, kind in kinds.items() if kind in wanted and c not in roles.values()]


def _find_times(cells: pl.DataFrame, roles: dict[str, str], kinds: Mapping[str, str]) -> None:
    for role, date_role in (("start", "date"), ("end", "end_date")):
        timed = kinds.get(roles.get(date_role, "")) == "stamp"
        if timed and role not in roles and not _free(roles, kinds, "clock"):
            roles[role] = roles.pop(date_role)
    if "start" not in roles:
        found = _free(roles, kinds, "stamp") or _free(roles, kinds, "clock")
        if not found:
            return
        roles["start"] = found[0]
        if not roles.keys() & {"end", "duration"}:
            _find_end(cells, roles, kinds)
    if kinds[roles["start"]] == "clock" and "date" not in roles:
        dates = _free(roles, kinds, "date", "stamp")
        if not dates:
            raise ForeappError(
                f"the times in {roles['start']!r} have no date. Name it with --column date=NAME."
            )
        roles["date"] = dates[0]


def _find_end(cells: pl.DataFrame, roles: dict[str, str], kinds: Mapping[str, str]) -> None:
    """Beside a start that was found by content, and so may turn out to be the end."""
    first = roles["start"]
    for second in _free(roles, kinds, kinds[first]):
        day = "2000-01-01 " if kinds[first] == "clock" else ""
        one, other = (
            times.parse(day + cells[c].head(200), "dmy")["clock"] for c in (first, second)
        )
        apart = (other - one).to_frame().select(pl.all().median()).item()
        if apart is not None and abs(apart) <= HOUR * SECOND:
            roles["start"], roles["end"] = (first, second) if apart >= 0 else (second, first)
            return


def _find_app(cells: pl.DataFrame, roles: dict[str, str], kinds: Mapping[str, str]) -> None:
    if "app" in roles:
        return
    programs = _free(roles, kinds, "program")
    texts = [column for column in _free(roles, kinds, "text") if cells[column].n_unique() > 1]
    texts = sorted(
        texts or _free(roles, kinds, "text"),
        key=lambda column: cells[column].str.len_bytes().sum() / cells[column].count(),
    )
    if programs:
        roles["app"] = programs[0]
    elif 0 < len(texts) <= 2:
        roles["app"] = texts.pop(0)  # titles are the longer
    elif not texts and simplified(roles.get("title")) == "name":
        roles["app"] = roles.pop("title")
    if texts:
        roles.setdefault("title", texts[-1])
