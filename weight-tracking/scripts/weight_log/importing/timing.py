"""Settling when each weigh-in was made: the date order, the year and the zone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache

from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import clock
from coachkit.records.weights import in_zone
from weight_log.importing import dates
from weight_log.importing.rows import Found, Options

# A clock that was never set starts at one of these New Years, or in 1970 or earlier.
_CLOCK_STARTS = [date(year, 1, 1) for year in (1980, 1990, 2000, 2001, 2010)]
_OVER_NEW_YEAR_DAYS = 270

Meanings = dict[str, datetime]  # By date order, as `dates.moments` gives them.


def _meanings(when: str, pattern: str | None, year: int | None) -> Meanings:
    if pattern:
        moment = dates.formatted(when, pattern, year)
        return {"": moment} if moment else {}
    return dates.moments(when) or dates.moments(when, year)


def _scatter(moments: list[datetime], now: datetime) -> tuple[int, int]:
    """How far apart the days are, and then how far from today."""
    days = [moment.toordinal() for moment in moments]
    return max(days) - min(days), abs(now.toordinal() - max(days))


def _date_order(rows: list[tuple[Found, Meanings]], options: Options) -> str:
    """The one order in which these dates, of which each leaves it open, can all be read."""
    orders = [each for each in dates.ORDERS if all(each in meant for _, meant in rows)]
    if given := options.order:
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
    if read and min(read, key=lambda order: _scatter(read[order], options.now)) != "ymd":
        read.pop("ymd", None)
    if stated in read and "ymd" not in read:
        return stated
    if len({tuple(moments) for moments in read.values()}) == 1:
        return next(iter(read))
    row = max(rows, key=lambda pair: len(set(pair[1].values())))[0]
    problem = "can be read in more than one order" if orders else "are not all in one order"
    raise CoachError(
        f"The dates {problem}, such as {shown(row.when)} on line {row.line}. Add --date-order dmy "
        f"(day first) or mdy (month first){', or ymd (year first)' * ('ymd' in read)}.",
        "ambiguous_date_order",
    )


def _give_years(written: list[datetime | None], earliest: int) -> None:
    """Put a year into the dates that state none. A long step between two is over New Year."""
    lacking = {n: each for n, each in enumerate(written) if each and each.year == dates.NO_YEAR}
    days, passed = [each.toordinal() for each in lacking.values()], [0]
    for day, next_day in zip(days, days[1:]):
        passed.append(passed[-1] + int((day - next_day) / _OVER_NEW_YEAR_DAYS))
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


def _local(row: Found, moment: datetime, options: Options) -> datetime:
    zone = _zone(row.zone) or options.zone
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


def moments(found: list[Found], options: Options) -> Iterator[datetime | str]:
    """Each row's moment, or the reason why it has none."""
    pattern = options.date_format
    meanings = [_meanings(row.when, pattern, options.year and dates.NO_YEAR) for row in found]
    open_rows = [(row, meant) for row, meant in zip(found, meanings) if meant and "" not in meant]
    order = _date_order(open_rows, options) if open_rows else ""
    written = [meant.get("") or meant.get(order) for meant in meanings]
    if options.year:
        _give_years(written, options.year)
    unset = _unset_days({each.date() for each in written if each})
    tomorrow = options.now + timedelta(days=1)
    for row, moment in zip(found, written):
        if moment is None and not options.year and _meanings(row.when, pattern, dates.NO_YEAR):
            yield f"{shown(row.when)} has no year; give it with --year."
        elif moment is None:
            known = "that fits" if pattern else "that we know; describe it with"
            yield f"{shown(row.when)} is not a date {known} --date-format."
        elif moment.year <= 1970 or moment.date() in unset:
            yield f"{shown(row.when)} is from a clock that was never set."
        elif (moment := _local(row, moment, options)) > tomorrow:
            yield f"{shown(row.when)} is in the future."
        else:
            yield moment
