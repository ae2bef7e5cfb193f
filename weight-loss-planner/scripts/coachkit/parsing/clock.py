"""The current instant, ISO dates and UTC offsets."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cache

from coachkit.command import libraries
from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values

_MAX_OFFSET_HOURS = 14
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "tomorrow": 1}
_ISO = re.compile(
    r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?"
    r"(?:[t ]?(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?"
    r" ?(?P<offset>z|utc|[+-]\d\d(?::?[0-5]\d)?)?)?"
)


@cache
def _fixed_zone(offset: str) -> timezone:
    """The zone of `z`, `utc`, `+08`, `+0800` or `+08:00`."""
    if offset.isalpha():
        return timezone.utc
    shift = timedelta(hours=int(offset[1:3]), minutes=int(offset[3:].lstrip(":") or 0))
    return timezone(-shift if offset[0] == "-" else shift)


def parse_moment(value: object, field: str) -> datetime:
    """A year-first date or date-time. It is naive unless the text has an offset."""
    match = _ISO.fullmatch(values.fold(value)) if isinstance(value, str) else None
    if match:
        *parts, fraction, offset = match.groups("0")
        year, month, day, hour, minute, second = map(int, parts)
        micro = int(fraction[:6].ljust(6, "0"))
        try:
            if 1900 <= year <= 2999:
                zone = _fixed_zone(offset) if match["offset"] else None
                return datetime(year, month, day, hour, minute, second, micro, zone)
        except ValueError:
            pass
    raise CoachError(
        f"{field} must be a real date such as 2026-03-14 or 2026-03-14T07:30:00+08:00, "
        f"not {shown(value)}.",
        "invalid_date",
    )


def parse_date(value: object, field: str) -> date:
    return parse_moment(value, field).date()


def parse_day(value: str | None, field: str, today: date) -> date:
    """A date, or yesterday, today or tomorrow. With no value it is today."""
    ahead = 0 if value is None else _DAYS_AHEAD.get(values.fold(value))
    return parse_date(value, field) if ahead is None else today + timedelta(ahead)


def date_or_none(value: object) -> date | None:
    with suppress(CoachError):
        return parse_date(value, "date")
    return None


def pinned(moment: datetime) -> datetime:
    """`moment` with its offset fixed. In a named zone, sums and comparisons go by the wall clock,
    which is an hour out when the clocks go back."""
    offset = moment.utcoffset()
    return moment if offset is None else moment.replace(tzinfo=timezone(offset))


def now(zone: tzinfo | None = timezone.utc) -> datetime:
    """The current instant in `zone`, or in the host's zone for None. NANORHINO_NOW replaces it."""
    fixed = os.environ.get("NANORHINO_NOW")
    moment = parse_moment(fixed, "NANORHINO_NOW") if fixed else datetime.now(timezone.utc)
    moment = moment.replace(tzinfo=moment.tzinfo or timezone.utc, microsecond=0)
    return pinned(moment.astimezone(zone))


def today(zone: tzinfo | None = None) -> date:
    """Today's date in `zone`, or on the host."""
    return now(zone).date()


def offset_of(moment: datetime) -> int:
    """In seconds, as `--tz-offset` takes it."""
    return round((moment.utcoffset() or timedelta()).total_seconds())


def offset_flag(moment: datetime) -> str:
    """The flag that puts a sibling script in this moment's zone."""
    return f"--tz-offset={offset_of(moment)}"


def parse_offset(value: object, field: str = "--tz-offset") -> timezone:
    """An offset in seconds, minutes (up to 840) or hours (up to 14), or such as `UTC+05:30`."""
    if isinstance(value, str):
        value = re.sub(r"^(utc|gmt|z) ?", "", values.fold(value)) or ("0" if value.strip() else "")
        # "+0800" and "+1300" are clock readings: no zone is that many seconds from UTC.
        hours = r"0\d|\d\d?(?=:)|(?<=[+-])1[0-4](?=00|30|45)"
        if clock := re.fullmatch(rf"([+-]?)({hours}):?([0-5]\d)", value):
            value = (int(clock[2]) + int(clock[3]) / 60) * (-1 if clock[1] == "-" else 1)
    amount = values.number(value, field)
    for seconds_each in (3600, 60, 1):
        if abs(amount) <= _MAX_OFFSET_HOURS * 3600 / seconds_each:
            return timezone(timedelta(minutes=round(amount * seconds_each / 60)))
    raise CoachError(
        f"{field} must be seconds east of UTC, from -50400 to 50400, not {amount:g}.",
        "out_of_range",
    )


def parse_zone(value: object, field: str) -> tzinfo:
    """An IANA zone such as `Asia/Shanghai`, which follows daylight saving, or a fixed offset."""
    name = str(value).partition("(")[0].partition("（")[0].strip().replace(" ", "_")
    if re.match(r"(utc|gmt|z)?_?([-+\d]|$)", values.fold(name)):
        return parse_offset(name.replace("_", ""), field)
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        if not (zones := zoneinfo.available_timezones() - {"localtime"}):
            libraries.require("tzdata")  # The host has no zones, so the name is not at fault.
        for known in zones:
            if known.lower() == name.lower():
                return zoneinfo.ZoneInfo(known)
    message = f"{field} must be a time zone such as Asia/Shanghai, not {shown(value)}."
    raise CoachError(message, "invalid_timezone")
