"""Times and durations, however they are spelled."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

import polars as pl

from foreapp.errors import ForeappError
from foreapp.history.clock import DAY, HOUR, day_number
from foreapp.history.words import read_duration
from foreapp.importers.source import SECOND, DateOrder

_DIGITS = "0123456789"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_AFTER_CLOCK = re.compile(
    r"(?P<half>[ap])?(?(half)\.?\s?m\.?)\s*(?P<zone>z|[a-z]{3,4})?"
    r"\s*(?:(?P<sign>[-+])(?P<hours>[01]?\d):?(?P<minutes>[0-5]\d)?)?\s*(?P<year>\d{4})?"
    r"(?(sign)(?:[a-z(\[].*)?)"  # an offset may be followed by its zone's name
)
_UTC = ("z", "utc", "gmt")
# Hours from UTC. A name that several zones share, such as CST or IST, cannot be among them.
_ZONES = {"hst": -10, "akst": -9, "akdt": -8, "pst": -8, "pdt": -7, "mst": -7, "mdt": -6, "cdt": -5}
_ZONES |= {"est": -5, "edt": -4, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "eet": 2}
_ZONES |= {"eest": 3, "msk": 3, "jst": 9, "kst": 9, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13}
# Rarer spellings, and how each becomes a date, a clock with colons, and then any words.
_RESPELLINGS = {
    r"^((?:19|20)\d\d)([01]\d)([0-3]\d)[T_]?([0-2]\d)([0-5]\d)([0-5]\d)([-+.,Z]|$)": (
        "$1-$2-$3 $4:$5:$6$7"
    ),
    r"^([^:]{6,}[\sT_]\d\d?)[-.](\d\d)[-.](\d\d)(\D|$)": "$1:$2:$3$4",
    r"(\d:\d\d:\d\d):(\d{3})\b": "$1.$2",
    r"(?i)^(\d\d?:[\d:.]+(?:\s?[ap]m)?),?\s+(\w.{5,})$": "$2 $1",
    r"(?i)(?:\bam|上午|午前|오전)\s*(\d+:[\d:.]+)": " $1 am",
    r"(?i)(?:\bpm|下午|午後|오후)\s*(\d+:[\d:.]+)": " $1 pm",
}
_RARE = "|".join(f"(?:{spelling})" for spelling in _RESPELLINGS)
_SPREADSHEET_EPOCH = day_number(date(1899, 12, 30))
_APPLE_EPOCH = day_number(date(2001, 1, 1))
_SHORT_DATE = re.compile(r"\s*(\d\d)([-/.])\d\d?\2(\d\d?)\D*")
TEXT = pl.col("text")


def parse(texts: pl.Series, order: DateOrder | None) -> pl.DataFrame:
    """Each text's `clock` in microseconds since 1970, its stated `offset`, and whether it is in
    `utc` with no word of local time. What cannot be read has no `clock`.

    Dates and the words after a clock repeat a great deal, so each distinct one is read once.
    """
    frame = texts.to_frame("text")
    if texts.gather_every(len(texts) // 1000 + 1).str.contains(_RARE).any():
        for rare, usual in _RESPELLINGS.items():
            frame = frame.select(TEXT.str.replace(rare, usual))
    parts = _split(frame)
    suffixes = pl.DataFrame(
        [(text, *_suffix(text)) for text in parts["suffix"].unique().drop_nulls()],
        {"suffix": pl.String, "half": pl.String, "offset": pl.Int64, "utc": pl.Boolean}
        | {"year": pl.String},
        orient="row",
    )
    parts = parts.join(suffixes, "suffix", how="left", maintain_order="left")
    spelled = parts["date"] + parts["year"] if any(suffixes["year"]) else parts["date"]
    days = day_numbers(spelled.unique(maintain_order=True).drop_nulls(), order)
    day = spelled.replace_strict(days, default=None, return_dtype=pl.Int64)

    hour, half, number = pl.col("hour"), pl.col("half"), pl.col("number")
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "p"))
    valid = pl.col("utc").is_not_null() & (pl.col("hour") <= 24) & (pl.col("minute") < 60)
    clock = (day * DAY + hour * HOUR + pl.col("minute") * 60) * SECOND + _micros(pl.col("second"))
    return parts.select(
        "offset",
        clock=pl.coalesce(pl.when(valid & (pl.col("second") < 61)).then(clock), _counted(number)),
        utc=pl.col("utc").fill_null(False) | (~_is_spreadsheet_day(number)).fill_null(False),
    )


def _split(frame: pl.DataFrame) -> pl.DataFrame:
    """Cut at the first colon. Plain cuts are several times faster than a pattern with groups."""
    head, rest, date, suffix = map(pl.col, ("head", "rest", "date", "suffix"))
    timed = rest.is_not_null()
    figures = rest.str.head(rest.str.len_chars() - suffix.str.len_chars())
    second = figures.str.slice(3).str.replace(",", ".", literal=True)
    return (
        frame.lazy()
        .select(TEXT.str.splitn(":", 2).struct.rename_fields(["head", "rest"]).struct.unnest())
        .with_columns(
            date=pl.when(timed).then(head.str.strip_chars_end(_DIGITS)).otherwise(head),
            suffix=rest.str.strip_chars_start(_DIGITS + ":.,").fill_null(""),
            number=_number(pl.when(~timed).then(head)),
        )
        .select(
            suffix,
            "number",
            date=pl.when(pl.col("number").is_null()).then(date),
            hour=pl.when(timed)
            .then(head.str.slice(date.str.len_chars()).cast(pl.Int16, strict=False))
            .otherwise(0)
            .cast(pl.Int64),
            minute=figures.str.head(2).fill_null("0").cast(pl.Int64, strict=False),
            second=pl.when(second != "").then(second.cast(pl.Float64, strict=False)).otherwise(0),
        )
        .collect()
    )


def _suffix(text: str) -> tuple[str | None, int | None, bool | None, str]:
    found = _AFTER_CLOCK.fullmatch(text.strip().lower()[:40])
    if not found:
        return None, None, None, ""
    zone, offset = found["zone"], None
    if found["sign"]:
        offset = int(found["hours"]) * HOUR + int(found["minutes"] or 0) * 60
        offset *= -1 if found["sign"] == "-" else 1
    elif zone in _ZONES:
        offset = _ZONES[zone] * HOUR
    elif zone in ("cst", "ist"):
        raise ForeappError(
            f"{zone.upper()} is the name of several time zones. Write the offset, as in -06:00,"
            " or take the name out and give --timezone."
        )
    elif zone not in (None, *_UTC):
        return None, None, None, ""
    year = f" {found['year']}" if found["year"] else ""
    return found["half"], offset, zone in _UTC and offset is None, year


def _number(text: pl.Expr) -> pl.Expr:
    return text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def _micros(seconds: pl.Expr) -> pl.Expr:
    return (seconds * SECOND).round().clip(-4e18, 4e18).cast(pl.Int64, strict=False)


def _is_spreadsheet_day(number: pl.Expr) -> pl.Expr:
    return number.is_between(30_000, 75_000)


def _counted(number: pl.Expr) -> pl.Expr:
    """Days in a spreadsheet, seconds at Apple, or Unix time in whichever unit is near today."""
    return _micros(
        pl.when(_is_spreadsheet_day(number))
        .then(((number + _SPREADSHEET_EPOCH) * DAY).round(3))
        .when(number.is_between(3e8, 9.4e8))  # 2010 to 2030; too old for Unix time
        .then(number + _APPLE_EPOCH * DAY)
        .when(number < 1e11)
        .then(number)
        .when(number < 1e14)
        .then(number / 1e3)
        .when(number < 1e17)
        .then(number / 1e6)
        .otherwise(number / 1e9)
    )


def day_numbers(texts: Iterable[str], order: DateOrder | None) -> dict[str, int | None]:
    """The day that each text names. Any date that can be read in only one order settles it for
    those with the same separator, and for the rest unless they have such a date of their own."""
    readings = {text: _readings(spelled) for text, spelled in _with_centuries(texts).items()}
    marks = {text: re.sub(r"[^-/.]", "", text)[:1] for text in readings}
    proofs = {(marks[text], *days) for text, days in readings.items() if len(days) == 1}
    numbers: dict[str, int | None] = {}
    for text, days in readings.items():
        proven = {way for mark, way in proofs if mark == marks[text]} or {w for _, w in proofs}
        if len(set(days.values())) <= 1:
            numbers[text] = next(iter(days.values()), None)
        elif order or len(proven) == 1:
            numbers[text] = days[order or proven.pop()]
        else:
            raise AmbiguousDate(
                f"day and month cannot be told apart in {text.strip()!r}."
                " Give --date-order dmy or --date-order mdy."
            )
    return numbers


def _with_centuries(texts: Iterable[str]) -> dict[str, str]:
    """24-03-14 beside 24-03-15 starts with its year, since a log has more days than years."""
    spelled = {text: text for text in texts}
    short = [found for found in map(_SHORT_DATE.fullmatch, spelled) if found]
    if len({found[1] for found in short}) < len({found[3] for found in short}):
        spelled |= {found.string: f"20{found.string.lstrip()}" for found in short}
    return spelled


class AmbiguousDate(ForeappError):
    pass


def _readings(text: str) -> dict[str, int]:
    """The day in each order that gives a real date. A date that leaves no doubt has both."""
    if len(text) > 40:
        return {}
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(?!\d)", r"\1-\2-\3", text.lower())
    figures = re.findall(r"[0-9]{1,5}", text)
    months = [n for n, name in enumerate(_MONTHS, 1) if re.search(rf"(?<![a-z]){name}", text)]
    if len(figures) + len(months[:1]) != 3:
        return {}
    if len(figures[0]) == 4:
        year, *month, day = figures
        ways = dict.fromkeys(("dmy", "mdy"), (*map(int, month), *months[:1], int(day)))
    elif months:
        day, year = figures
        ways = dict.fromkeys(("dmy", "mdy"), (months[0], int(day)))
    else:
        first, second, year = figures
        ways = {"dmy": (int(second), int(first)), "mdy": (int(first), int(second))}
    century = 0 if len(year) > 2 else 1900 if int(year) >= 70 else 2000
    days = {}
    for way, month_and_day in ways.items():
        with suppress(ValueError):
            days[way] = day_number(date(century + int(year), *month_and_day))
    return days


def parse_lengths(texts: pl.Series, unit: float) -> pl.Series:
    """Microseconds from 1:02:03, 1h 2m 3s, PT1H2M3S, or a bare number of `unit` seconds."""
    frame = texts.to_frame("text").with_columns(seconds=_number(_ungrouped(texts)) * unit)
    words = frame.filter(pl.col("seconds").is_null()).select(TEXT.unique().drop_nulls())["text"]
    worded = {text: _seconds(text) for text in words}
    seconds = pl.coalesce(
        "seconds", TEXT.replace_strict(worded, default=None, return_dtype=pl.Float64)
    )
    return frame.select(_micros(seconds)).to_series()


def _ungrouped(texts: pl.Series) -> pl.Expr:
    """Numbers without their thousands separators, which the column as a whole must reveal."""
    text = TEXT.str.replace_all(r"(\d)[\s'](\d{3})", "$1$2")
    with_comma = texts.filter(texts.str.contains(r"^[\d\s.,]*,[\d\s.,]*$"))
    if with_comma.str.contains(r"[.\s].*,|^0,|\d{4},|,(\d\d?|\d{4,})$").any():
        return text.str.replace_all(".", "", literal=True)
    if with_comma.len() and not texts.str.contains(r"\.\d|,.*,").any():
        raise ForeappError(
            f"the comma in the duration {with_comma[0]!r} may mark thousands or decimals."
            " Save the column with a decimal point and no thousands separator."
        )
    return text.str.replace_all(",", "", literal=True)


def _seconds(text: str) -> float | None:
    text = re.sub(r",(?=\d)", ".", text[:60].lower())
    # A spreadsheet keeps a length as a time in its first days.
    text = re.sub(r"^1900-01-(\d\d) ", r"\1.", text)
    clock = r"(?:1899-12-3[01] |(\d+)(?:\.| days?,? ))?(\d+):(\d\d)(:\d\d(?:\.\d+)?)?"
    if found := re.fullmatch(clock, text):
        days, hours, minutes, seconds = found.groups()
        if not seconds:
            raise ForeappError(
                f"the duration {text!r} may be hours and minutes, or minutes and seconds."
                " Write it as H:MM:SS."
            )
        return int(days or 0) * DAY + int(hours) * HOUR + int(minutes) * 60 + float(seconds[1:])
    return read_duration(text)
