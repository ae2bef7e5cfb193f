"""Dates and times in the spellings of apps and spreadsheets."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from functools import lru_cache

from coachkit.command.errors import CoachError
from coachkit.parsing import clock
from coachkit.tables import words
from coachkit.tables.headings import plain

ORDERS = ("dmy", "mdy", "ymd")
NO_YEAR = 2400  # A leap year, which stands in until a date's own is known.
WEEKDAY_IN_CHINESE = "(?:星期|[周週]|[礼禮]拜)[一二三四五六日天]"

_MONTHS = {
    name[:length]: number
    for number, names in words.section("months").items()
    for name in names
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # The start of both juin and juillet.
}
_WORDS = words.section("dates")
FILLERS = _WORDS["fillers"].union(
    day[:length] for day in _WORDS["weekdays"] for length in range(2, len(day) + 1)
)
_CLOCK = re.compile(
    r"(?P<before>[上下中]午|[早晚]上?|早晨|凌晨|傍晚)? ?(?<![\d:+])(?<!\d\.)(?P<hour>\d\d?)"
    r"(?:[:h时点時點](?P<minute>\d\d)分?(?::?(?P<second>\d\d)秒?(?:[.,]\d+)?)?|(?= ?[ap]\.?m\b))"
    r" ?(?:(?P<half>[ap])\.? ?m\b\.?)?"
    r" ?(?P<zone>(?:utc|gmt)? ?[+-]\d\d?(?::?\d\d)?(?![\d/.-])|(?:z|utc|gmt)\b)?"
    r"(?: ?\b(?:[ecmp][sd]t|[cew]es?t|bst|ist|jst|ae[sd]t)\b| ?\([a-z ]+\))?"
)
_DATE_IN_DIGITS = re.compile(r"\d+[-/]")
_TIME_MARK = re.compile("(?i)[:apm时点時點]")
_EXCEL_EPOCH = datetime(1899, 12, 30)


def split_clock(text: str) -> tuple[str, time | None]:
    """The text without its time of day, and that time. ValueError if there is no such time."""
    match = _CLOCK.search(text)
    if not match:
        return text, None
    hour, before = int(match["hour"]), match["before"]
    if hour <= 12 and (match["half"] == "p" or before in ("下午", "晚上", "晚", "傍晚")):
        hour = hour % 12 + 12
    elif hour == 12 and (match["half"] == "a" or before in ("上午", "凌晨")):
        hour = 0
    zone = clock.parse_offset(match["zone"]) if match["zone"] else None
    of_day = time(hour, int(match["minute"] or 0), int(match["second"] or 0), tzinfo=zone)
    return f"{text[: match.start()]} {text[match.end() :]}".strip(), of_day


def _year(digits: str) -> int:
    if len(digits) not in (2, 4):
        raise ValueError(digits)
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 70 else 1900)


@lru_cache(maxsize=4096)
def _days(text: str, missing_year: int | None) -> dict[str, date]:
    """The date in each order of day, month and year that can make one; "" if only one can."""
    if re.fullmatch(r"\d{8} ?t?", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:8]}"
    text = re.sub(r"^(\d\d?) (\d\d?)月 (\d{4})", r"\3-\2-\1", text)  # Hevy in Chinese.
    year_first = "年" in text or "月" in text
    text = re.sub(f"{WEEKDAY_IN_CHINESE}|[年月日号號]", " ", text)
    numbers, names = re.findall(r"\d+", text), re.findall(r"[^\W\d_]+", text)
    if any(name not in _MONTHS and name not in FILLERS for name in names):
        return {}
    if any(len(number) > 4 for number in numbers):  # Such as the fraction in 0.428571.
        return {}
    # The last name is the month: "mar." before it is Tuesday in French and Spanish.
    months = [_MONTHS[name] for name in names if name in _MONTHS]
    if missing_year and len(numbers) + bool(months) == 2:
        numbers.insert(0 if year_first else 2, str(missing_year))
    if months and len(numbers) == 2:
        first, second = numbers
        year, day = (first, second) if len(first) == 4 else (second, first)
        choices = {"": (year, months[-1], day)}
    elif len(numbers) == 3:
        first, second, third = numbers
        choices = {"": (first, second, third)}
        if len(first) <= 2 and not year_first:
            choices = {"dmy": (third, second, first), "mdy": (third, first, second)}
            choices["ymd"] = (
                choices["mdy"] if third == str(missing_year) else (first, second, third)
            )
    else:
        return {}
    days = {}
    for order, (year, month, day) in choices.items():
        with suppress(ValueError):
            if 1900 <= _year(year) <= 2999:
                days[order] = date(_year(year), int(month), int(day))
    return days


def _counted(text: str) -> datetime | None:
    """A spreadsheet's day number, or Unix time in seconds or any thousandth of them."""
    if re.fullmatch(r"[2-7]\d{4}(?:[.,]\d+)?", text):
        return _EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if re.fullmatch(r"[12]\d{9}(?:(?:\d{3}){1,3}|\.\d+)?", text):
        return datetime.fromtimestamp(int(text[:10]), timezone.utc)
    return None


@lru_cache(maxsize=4096)
def moments(cell: str, year: int | None = None) -> dict[str, datetime]:
    """Each moment that a cell can mean, by date order. The key is "" where order is no question.

    `year` is for a date that has none.
    """
    if not (3 if year else 5) <= len(cell) <= 80:
        return {}
    text = re.sub(r"^(\d{8})[t _]?(\d\d)(\d\d)(\d\d)(?!\d)", r"\1 \2:\3:\4", plain(cell))
    text = re.sub(r"(?<=\d{4} )(\d\d?)\.(\d\d)(?:\.(\d\d))?$", _with_colons, text)
    try:
        text, of_day = split_clock(text)
    except (ValueError, CoachError):
        return {}
    if counted := _counted(text):
        return {"": datetime.combine(counted, of_day) if of_day and len(text) == 5 else counted}
    days = _days(text, year)
    return {order: datetime.combine(day, of_day or time()) for order, day in days.items()}


def formatted(cell: str, pattern: str, year: int | None = None) -> datetime | None:
    """A cell read as `strptime` does. A time of day may follow what the pattern covers."""
    if not re.search("%[yYGcx]", pattern):
        if year is None:
            return None
        cell, pattern = f"{year} {cell}", f"%Y {pattern}"
    with suppress(ValueError):
        return datetime.strptime(cell, pattern)
    day, of_day = re.split(r"[ T,]+(?=\d\d?:\d\d)|$", cell, maxsplit=1)
    with suppress(ValueError, CoachError):
        if at := split_clock(plain(of_day))[1]:
            return datetime.combine(datetime.strptime(day, pattern), at)
    return None


def _with_colons(match: re.Match[str]) -> str:
    return ":".join(part for part in match.groups() if part)


def order_stated(heading: str) -> str:
    """The order that a heading such as "Date (DD/MM/YYYY)" states, or ""."""
    label = plain(heading[:100])
    if re.search(r"\b(dd?|tt|jj|gg)\W+mm?\b", label):
        return "dmy"
    if re.search(r"\b(yy)+\W+mm?\W+dd?\b", label):
        return "ymd"
    return "mdy" if re.search(r"\bmm?\W+dd?\b", label) else ""


def is_written_date(cell: str) -> bool:
    """Whether a cell is a date even with no heading to say so, unlike a bare 45000."""
    return bool(moments(cell)) and ("-" in cell or not _counted(cell))


def lacks_year(cell: str) -> bool:
    return not moments(cell) and bool(moments(cell, NO_YEAR))


@lru_cache(maxsize=4096)
def clock_text(cell: str) -> str:
    """A cell that holds only a time of day, in a spelling that `moments` reads; or else ""."""
    text = plain(cell[:40])
    if re.fullmatch(r"0[.,]\d{3,}", text):  # A spreadsheet's fraction of a day.
        seconds = min(round(float(text.replace(",", ".")) * 86400), 86399)
        return str(timedelta(seconds=seconds))
    text = re.sub(r"^(\d\d?)\.(\d\d)(?:\.(\d\d))?(?![\d./])", _with_colons, text)
    with suppress(ValueError, CoachError):
        rest, of_day = split_clock(text)
        if of_day is not None and rest in ("", "uhr"):
            return text
    return ""


def is_written_time(cell: str) -> bool:
    """Whether a cell is a time even with no heading to say so, unlike 14.03."""
    return bool(not _DATE_IN_DIGITS.match(cell) and _TIME_MARK.search(cell) and clock_text(cell))
