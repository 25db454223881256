"""Quantities as people read and write them, alike in the terminal and on the page."""

import re

from foreapp.history.clock import DAY, HOUR

UNITS = {  # how each is spelled, and its seconds
    r"ns|nanos|nanoseconds": 1e-9,
    r"us|micros|microseconds": 1e-6,
    r"ms|msecs?|millis|milliseconds": 0.001,
    r"s|secs?|seconds": 1,
    r"m|mins?|minutes": 60,
    r"h|hrs?|hours": HOUR,
}
# These are units only after a number. In a column's name, "std" or "d" means something else.
_UNITS_OF_AMOUNTS = UNITS | {
    r"millisecond": 0.001,
    r"se[ckg][a-z]*": 1,
    r"minut[a-z]*": 60,
    r"hour|horas?|heures?|std|stunden?": HOUR,
    r"d|days?": DAY,
}
_AMOUNT = re.compile(r"(\d{1,12}(?:\.\d+)?)\s*([a-z]*)\.?(?:[\s,:]|and)*")


def read_duration(text: str) -> float | None:
    """The seconds in "1h 30m", "90 sec" or "PT1H30M". A bare number is minutes."""
    text = re.sub(r"^(?:[<~]\s*|p)|(?:(?<=^p)|(?<=d))t(?=\d)", "", text.strip().lower())
    text = re.sub(r"(^|h\s*)([\d.]+)$", r"\1\2m", text)
    amounts = _AMOUNT.findall(text)
    if not amounts or _AMOUNT.sub("", text):
        return None
    sizes = [_size_of(unit) for _, unit in amounts]
    seconds = (float(number) * size for (number, _), size in zip(amounts, sizes, strict=True))
    return sum(seconds) if all(sizes) else None


def _size_of(unit: str) -> float:
    """0 for a word that is no unit."""
    return next((size for form, size in _UNITS_OF_AMOUNTS.items() if re.fullmatch(form, unit)), 0)


def duration(seconds: float) -> str:
    """To two units at most: 0.35 s, 12 s, 4 min 5 s, 3 h 20 min."""
    if seconds < 9.95:
        return f"{round(seconds, 2):.2g} s"
    minutes, rest = divmod(round(seconds), 60)
    if not minutes:
        return f"{rest} s"
    if minutes < 10:
        return f"{minutes} min {rest} s" if rest else f"{minutes} min"
    hours, minutes = divmod(round(seconds / 60), 60)
    if not hours:
        return f"{minutes} min"
    return f"{hours:,} h {minutes} min" if minutes else f"{hours:,} h"


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
