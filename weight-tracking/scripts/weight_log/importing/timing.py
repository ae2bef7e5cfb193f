"""Settling when each weigh-in was made: the date order, the year and the zone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache

from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import clock
from coachkit.workspace.weights import in_zone
from weight_log.importing import dates
from weight_log.importing.rows import Found, Options

# A clock that was never set starts at one of these New Years, or in 1970 or earlier.
_CLOCK_STARTS = [date(year, 1, 1) for year in (1980, 1990, 2000, 2001, 2010)]
_OVER_NEW_YEAR_DAYS = 270


def _span(moments: list[datetime]) -> int:
    days = [moment.toordinal() for moment in moments]
    return max(days) - min(days)


def _date_order(found: list[Found], given: str | None, year: int | None) -> str:
    """The one order in which all the dates can be read."""
    open_dates = [(each, dates.moments(each.when, year)) for each in found]
    open_dates = [(each, meant) for each, meant in open_dates if meant and "" not in meant]
    if not open_dates:
        return ""
    orders = [each for each in dates.ORDERS if all(each in meant for _, meant in open_dates)]
    stated = open_dates[0][0].order
    if all(dates.lacks_year(each.when) for each, _ in open_dates):
        given, stated = given and given.replace("ymd", "mdy"), stated.replace("ymd", "mdy")
    if given:
        if orders and given not in orders:
            row = next(each for each, meant in open_dates if given not in meant)
            raise CoachError(
                f"--date-order {given} cannot read {shown(row.when)} on line {row.line}; "
                f"the dates fit {orders[0]}.",
                "ambiguous_date_order",
            )
        return given
    read = {order: [meant[order] for _, meant in open_dates] for order in orders}
    # 14/03/26 can always be a day in 2014. That is in question only if it draws the rows closer.
    if "ymd" in read and len(read) > 1:
        closer_by = min(_span(read[each]) for each in orders[:-1]) - _span(read["ymd"])
        if closer_by < 0 or (closer_by == 0 and stated != "ymd"):
            del read["ymd"]
    if stated in read and ("ymd" not in read or stated == "ymd"):
        return stated
    if len({tuple(moments) for moments in read.values()}) == 1:
        return next(iter(read))
    row = max(open_dates, key=lambda pair: len(set(pair[1].values())))[0]
    problem = "can be read in more than one order" if orders else "are not all in one order"
    raise CoachError(
        f"The dates {problem}, such as {shown(row.when)} on line {row.line}. Add --date-order dmy "
        f"(day first) or mdy (month first){', or ymd (year first)' * ('ymd' in read)}.",
        "ambiguous_date_order",
    )


def _written(when: str, order: str, pattern: str | None, year: int | None) -> datetime | None:
    if pattern:
        return dates.formatted(when, pattern, year)
    meant = dates.moments(when, year) if year else dates.moments(when)
    return meant.get("") or meant.get(order)


def _years(found: list[Found], order: str, options: Options) -> list[int | None]:
    """The year for each row that states none. `--year` is that of the earliest."""
    if options.year is None:
        return [None] * len(found)
    passed, previous, pattern = [0], None, options.date_format
    for row in found:
        step = 0
        moment = _written(row.when, order, pattern, dates.LEAP_YEAR)
        if moment and not _written(row.when, order, pattern, None):
            step, previous = (previous or moment).toordinal() - moment.toordinal(), moment
        passed.append(passed[-1] + int(step / _OVER_NEW_YEAR_DAYS))
    first = options.year - min(passed)
    if any(passed):
        warn(f"The dates run over New Year, so --year {options.year} was taken for the earliest.")
    return [first + each for each in passed[1:]]


@lru_cache(maxsize=64)
def _zone(text: str) -> tzinfo | None:
    """A zone by name or as +08:00. Apps disagree on the sign and the unit of a bare number."""
    if re.search(r"(?i)/|(utc|gmt) ?[+-]|[+-](0\d\d\d|\d\d:\d\d)$", text):
        with suppress(CoachError):
            return clock.parse_zone(text, "the zone")
    return None


def _moment(row: Found, order: str, year: int | None, options: Options) -> datetime:
    moment = _written(row.when, order, options.date_format, year)
    if moment is None:
        if _written(row.when, order or "mdy", options.date_format, dates.LEAP_YEAR) or (
            not options.date_format and dates.lacks_year(row.when)
        ):
            raise CoachError(f"{shown(row.when)} has no year; give it with --year.")
        known = "that fits" if options.date_format else "that we know; describe it with"
        raise CoachError(f"{shown(row.when)} is not a date {known} --date-format.")
    if moment.year <= 1970:
        raise CoachError(f"{shown(row.when)} is from a clock that was never set.")
    zone = _zone(row.zone) or options.zone
    if row.utc and (moment.time() != time() or ":" in row.when):
        moment = in_zone(moment, timezone.utc)
    # Apps keep UTC, and the day that counts is the person's. Midnight stands for a bare date.
    is_bare_date = moment.time() == time() and not (row.utc and row.zone)
    if moment.utcoffset() == timedelta(0) and not row.local_offset and not is_bare_date:
        moment = moment.astimezone(zone)
    moment = clock.pinned(in_zone(moment, zone))
    if moment > options.now + timedelta(days=1):
        raise CoachError(f"{shown(row.when)} is in the future.")
    return moment


def _unset_days(days: set[date]) -> set[date]:
    """The first weeks of a clock that was never set, which stand years before the other days."""
    unset: set[date] = set()
    for start in _CLOCK_STARTS:
        near = {day for day in days if abs((day - start).days) <= 365}
        if all(-1 <= (day - start).days <= 31 for day in near):
            unset |= near
    return unset if unset != days else set()


def moments(found: list[Found], options: Options) -> Iterator[datetime | str]:
    """Each row's moment, or the reason why it has none."""
    any_year = options.year and dates.LEAP_YEAR
    order = "" if options.date_format else _date_order(found, options.order, any_year)
    results: list[datetime | str] = []
    for row, year in zip(found, _years(found, order, options)):
        try:
            results.append(_moment(row, order, year, options))
        except CoachError as error:
            results.append(str(error))
    unset = _unset_days({each.date() for each in results if isinstance(each, datetime)})
    for row, each in zip(found, results):
        is_unset = isinstance(each, datetime) and each.date() in unset
        yield f"{shown(row.when)} is from a clock that was never set." if is_unset else each
