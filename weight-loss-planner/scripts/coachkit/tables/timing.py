"""Settling when each row was made: the date order, the year and the zone."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple

from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import clock, values
from coachkit.records.weights import in_zone
from coachkit.tables import dates

# A clock that was never set starts at one of these New Years, or in 1970 or earlier.
_CLOCK_STARTS = [date(year, 1, 1) for year in (1980, 1990, 2000, 2001, 2010)]
_OVER_NEW_YEAR_DAYS = 270

_HALF_YEAR_DAYS = 183
_YEAR = values.Range(1971, 2999)

Meanings = dict[str, datetime]  # By date order, as `dates.moments` gives them.


class Stamp(NamedTuple):
    """A row's date and time as written, with whatever the file says about how to read them."""

    line: int
    when: str
    order: str = ""
    local_offset: bool = False  # Whether +00:00 is where the person was, not a server's clock.
    utc: bool = False  # Whether a time with no offset is in UTC.
    zone: str = ""  # Where the person was.


class Dating(NamedTuple):
    """What the caller says about the dates."""

    zone: tzinfo
    now: datetime
    order: str | None = None
    date_format: str | None = None
    year: int | None = None


def _date_format(value: str) -> str:
    pattern = values.text(value, "--date-format")
    example = datetime(2024, 3, 14, 7, 30, tzinfo=timezone.utc)
    with suppress(ValueError, re.error):
        read = dates.formatted(example.strftime(pattern), pattern, example.year)
        if read and read.date() == example.date():
            return pattern
    message = (
        f"--date-format must give day and month as strptime does (%d.%m.%Y), not {shown(value)}."
    )
    raise CoachError(message, "invalid_date_format")


def dating_of(given: Namespace, zone: tzinfo) -> Dating:
    order, pattern = given.date_order, given.date_format
    return Dating(
        zone,
        clock.now(zone),
        None if order is None else values.choice(order, "--date-order", dates.ORDERS),
        None if pattern is None else _date_format(pattern),
        None if given.year is None else _YEAR.whole(given.year, "--year"),
    )


def _meanings(when: str, pattern: str | None, year: int | None) -> Meanings:
    if pattern:
        moment = dates.formatted(when, pattern, year)
        return {"": moment} if moment else {}
    return dates.moments(when) or dates.moments(when, year)


def _scatter(moments: list[datetime], now: datetime) -> tuple[int, int]:
    """How far apart the days are, and then how far from today."""
    days = [moment.toordinal() for moment in moments]
    return max(days) - min(days), abs(now.toordinal() - max(days))


def _date_order(rows: list[tuple[Stamp, Meanings]], dating: Dating) -> str:
    """The one order in which these dates, of which each leaves it open, can all be read."""
    orders = [each for each in dates.ORDERS if all(each in meant for _, meant in rows)]
    if given := dating.order:
        if orders and given not in orders:
            row = next(each for each, meant in rows if given not in meant)
            raise CoachError(
                f"--date-order {given} cannot read {shown(row.when)} on line {row.line}; "
                f"the dates fit {orders[0]}.",
                "ambiguous_date_order",
            )
        return given
    read = {order: [meant[order] for _, meant in rows] for order in orders}
    if (stated := rows[0][0].order) in read and stated == "ymd":
        return stated
    # 14/03/26 can always be a day in 2014. That is in question only if it draws the rows closer.
    if read and min(read, key=lambda order: _scatter(read[order], dating.now)) != "ymd":
        read.pop("ymd", None)
    if stated in read and "ymd" not in read:
        return stated
    if len({tuple(moments) for moments in read.values()}) == 1:
        return next(iter(read))
    row = max(rows, key=lambda pair: len(set(pair[1].values())))[0]
    problem = "can be read in more than one order" if orders else "are not all in one order"
    year_first = ", or ymd (year first)" if "ymd" in read else ""
    raise CoachError(
        f"The dates {problem}, such as {shown(row.when)} on line {row.line}. Add --date-order dmy "
        f"(day first) or mdy (month first){year_first}.",
        "ambiguous_date_order",
    )


def _give_years(written: list[datetime | None], earliest: int) -> None:
    """Put a year into the dates that state none.

    The short steps show which way the rows run, and a long step the other way is over New Year.
    """
    lacking = {n: each for n, each in enumerate(written) if each and each.year == dates.NO_YEAR}
    days = [each.toordinal() for each in lacking.values()]
    steps = [next_day - day for day, next_day in zip(days, days[1:])]
    short = [step for step in steps if 0 < abs(step) <= _HALF_YEAR_DAYS]
    direction, passed = sum(1 if step > 0 else -1 for step in short), [0]
    for step in steps:
        is_backwards = step * direction < 0
        longest = _HALF_YEAR_DAYS if is_backwards else _OVER_NEW_YEAR_DAYS
        is_new_year = abs(step) > longest and (is_backwards or not direction)
        passed.append(passed[-1] + ((1 if step < 0 else -1) if is_new_year else 0))
        if is_backwards and 31 < abs(step) <= longest:
            warn("Dates that have no year are out of order. They were put in the same year.")
    if any(passed):
        warn(f"The dates run over New Year, so --year {earliest} was taken for the earliest.")
    first = earliest - min(passed)
    for (place, moment), years in zip(lacking.items(), passed):
        try:
            written[place] = moment.replace(year=first + years)
        except ValueError:  # 29 February.
            written[place] = None


@lru_cache(maxsize=64)
def _zone(text: str) -> tzinfo | None:
    """A zone by name or as +08:00. Apps disagree on the sign and the unit of a bare number."""
    if re.search(r"(?i)/|(utc|gmt) ?[+-]|[+-](0\d\d\d|\d\d:\d\d)$", text):
        with suppress(CoachError):
            return clock.parse_zone(text, "the zone")
    return None


def _local(row: Stamp, moment: datetime, dating: Dating) -> datetime:
    zone = _zone(row.zone) or dating.zone
    if row.utc and (moment.time() != time() or ":" in row.when):
        moment = in_zone(moment, timezone.utc)
    # Apps keep UTC, and the day that counts is the person's. Midnight stands for a bare date.
    is_bare_date = moment.time() == time() and not (row.utc and row.zone)
    if moment.utcoffset() == timedelta(0) and not row.local_offset and not is_bare_date:
        moment = moment.astimezone(zone)
    return clock.pinned(in_zone(moment, zone))


def _unset_days(days: set[date]) -> set[date]:
    """The first weeks of a clock that was never set, which stand years before the other days."""
    unset: set[date] = set()
    for start in _CLOCK_STARTS:
        near = {day for day in days if abs((day - start).days) <= 365}
        if all(-1 <= (day - start).days <= 31 for day in near):
            unset |= near
    return unset if unset != days else set()


def moments(stamps: list[Stamp], dating: Dating) -> Iterator[datetime | str]:
    """Each row's moment, or the reason why it has none."""
    pattern = dating.date_format
    meanings = [_meanings(row.when, pattern, dating.year and dates.NO_YEAR) for row in stamps]
    open_rows = [(row, meant) for row, meant in zip(stamps, meanings) if meant and "" not in meant]
    order = _date_order(open_rows, dating) if open_rows else ""
    written = [meant.get("") or meant.get(order) for meant in meanings]
    if dating.year:
        _give_years(written, dating.year)
    unset = _unset_days({each.date() for each in written if each})
    tomorrow = dating.now + timedelta(days=1)
    for row, moment in zip(stamps, written):
        if moment is None and not dating.year and _meanings(row.when, pattern, dates.NO_YEAR):
            yield f"{shown(row.when)} has no year; give it with --year."
        elif moment is None:
            known = "that fits" if pattern else "that we know; describe it with"
            yield f"{shown(row.when)} is not a date {known} --date-format."
        elif moment.year <= 1970 or moment.date() in unset:
            yield f"{shown(row.when)} is from a clock that was never set."
        elif moment.year > _YEAR.high or (moment := _local(row, moment, dating)) > tomorrow:
            yield f"{shown(row.when)} is in the future."
        else:
            yield moment
