"""Settling whose weigh-ins a file holds, its date order and its unit. Nothing is guessed."""

from __future__ import annotations

import re
from bisect import bisect_left
from contextlib import suppress
from datetime import datetime, time, timedelta, tzinfo
from statistics import median
from typing import NamedTuple

from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import units, values
from coachkit.workspace.weights import Entry, in_zone
from weight_log.importing import amounts, dates, headings
from weight_log.importing.rows import Found, Reading, Skip

_NEARBY_SECONDS = 31 * 24 * 3600
_AGREEMENT = 0.04  # Under half of the 10 % between a pound and a 斤.


class Options(NamedTuple):
    zone: tzinfo
    now: datetime
    unit: str | None = None
    order: str | None = None
    person: str | None = None


def _of_one_person(found: list[Found], wanted: str | None, skipped: list[Skip]) -> list[Found]:
    names = {values.fold(each.person): each.person for each in found if each.person}
    listing = ", ".join(map(shown, list(names.values())[:20]))
    if wanted is None or not names:
        if len(names) > 1:
            message = f"--file has weights of several people: {listing}. Choose with --person."
            raise CoachError(message, "several_people")
        if wanted is not None:
            warn("--person was not used: the file names nobody.")
        return found
    key = values.fold(wanted)
    words = set(headings.words_of(wanted))
    partial = [name for name in names if words and words <= set(headings.words_of(name))]
    chosen = [key] if key in names else partial
    if len(chosen) != 1:
        message = f"--person must be one of {listing}, not {shown(wanted)}."
        raise CoachError(message, "person_not_found")
    if len(names) == 1:
        return found
    mine = [each for each in found if values.fold(each.person) == chosen[0]]
    lines = {each.line for each in mine}
    for each in found:
        if each.line not in lines:
            skipped.append(Skip(each.line, "another person's." if each.person else "no name."))
    return mine


def _span(moments: list[datetime]) -> int:
    days = [moment.toordinal() for moment in moments]
    return max(days) - min(days)


def _date_order(found: list[Found], given: str | None) -> str:
    """The one order in which all the dates can be read."""
    open_dates = [(each, dates.moments(each.when)) for each in found]
    open_dates = [(each, meant) for each, meant in open_dates if meant and "" not in meant]
    if not open_dates:
        return ""
    orders = [each for each in dates.ORDERS if all(each in meant for _, meant in open_dates)]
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
    if "ymd" in read and any(_span(read[each]) <= _span(read["ymd"]) for each in orders[:-1]):
        del read["ymd"]
    if open_dates[0][0].order in read and ("ymd" not in read or open_dates[0][0].order == "ymd"):
        return open_dates[0][0].order
    if len({tuple(moments) for moments in read.values()}) == 1:
        return next(iter(read))
    row = max(open_dates, key=lambda pair: len(set(pair[1].values())))[0]
    problem = "can be read in more than one order" if orders else "are not all in one order"
    raise CoachError(
        f"The dates {problem}, such as {shown(row.when)} on line {row.line}. Add --date-order dmy "
        f"(day first) or mdy (month first){', or ymd (year first)' * ('ymd' in read)}.",
        "ambiguous_date_order",
    )


def _moment(row: Found, order: str, options: Options) -> datetime:
    meant = dates.moments(row.when)
    moment = meant.get("") or meant.get(order)
    if moment is None:
        problem = "has no year" if dates.lacks_year(row.when) else "is not a date"
        raise CoachError(f"{shown(row.when)} {problem}; write it as 2026-03-14.")
    # Apps keep UTC, and the day that counts is the person's. Midnight stands for a bare date.
    if moment.utcoffset() == timedelta(0) and not row.local_offset and moment.time() != time():
        moment = moment.astimezone(options.zone)
    moment = in_zone(moment, options.zone)
    if moment > options.now + timedelta(days=1):
        raise CoachError(f"{shown(row.when)} is in the future.")
    return moment


def _unit_from_neighbours(
    bare: list[tuple[Found, datetime]], known: list[tuple[float, float]]
) -> str:
    """The unit in which bare numbers agree with the known weights, as (instant, kg), near them."""
    known.sort()
    factors = []
    for row, moment in bare:
        instant = moment.timestamp()
        place = bisect_left(known, (instant, 0))
        gaps = [(abs(at - instant), kg) for at, kg in known[max(place - 1, 0) : place + 1]]
        if gaps and min(gaps)[0] <= _NEARBY_SECONDS:
            with suppress(CoachError, ZeroDivisionError):
                factors.append(min(gaps)[1] / values.number(row.amount, "the weight"))
    for unit, kg_each in units.KG_PER.items():
        if factors and abs(median(factors) / kg_each - 1) <= _AGREEMENT:
            return unit
    row = bare[0][0]
    raise CoachError(
        f"--file does not say which unit {shown(row.amount)} on line {row.line} is in. "
        "Add --unit kg, lb, jin, st or g.",
        "missing_unit",
    )


def _refuse_stone_with_dotted_pounds(rows: list[tuple[Found, str]]) -> None:
    """Among 12.4 and 12.9, a 12.11 means 12 st 11 lb, and so the others are not decimals."""
    parts = [re.fullmatch(r"\d+[.,](\d+)", row.amount) for row, unit in rows if unit == "st"]
    tails = {part[1] for part in parts if part}
    long_tails = {tail for tail in tails if len(tail) > 1}
    if long_tails and long_tails <= {"10", "11", "12", "13"}:
        raise CoachError(
            "Weights such as 12.11 may be decimal stone, or stone and pounds. "
            "Write them as 12 st 11, or give the pounds a column of their own.",
            "ambiguous_number",
        )


def settle(
    rows: list[Found | Skip], options: Options, history: list[Entry]
) -> tuple[list[Reading], list[Skip]]:
    """The weigh-ins of a file, and the rows left out with the reason for each."""
    skipped = [row for row in rows if isinstance(row, Skip)]
    found = _of_one_person([row for row in rows if isinstance(row, Found)], options.person, skipped)
    order = _date_order(found, options.order)
    readings: list[Reading] = []
    stated: list[tuple[Found, str]] = []

    def add(row: Found, moment: datetime, unit: str) -> None:
        stated.append((row, unit))
        try:
            readings.append(Reading(row.line, moment, amounts.weight(row.amount, unit)))
        except CoachError as error:
            skipped.append(Skip(row.line, str(error)))

    bare = []
    for row in found:
        try:
            moment = _moment(row, order, options)
        except CoachError as error:
            skipped.append(Skip(row.line, str(error)))
            continue
        unit = amounts.unit_of(row.amount) or row.unit or options.unit or row.likely_unit
        if unit or not amounts.is_amount(row.amount):
            add(row, moment, unit or "kg")
        else:
            bare.append((row, moment))
    if bare:
        known = [(entry.instant, entry.weight.kg) for entry in history]
        known += [(each.moment.timestamp(), each.weight.kg) for each in readings]
        unit = _unit_from_neighbours(bare, known)
        warn(f"Weights with no unit were read as {unit}, which agrees with the ones near them.")
        for row, moment in bare:
            add(row, moment, unit)
    _refuse_stone_with_dotted_pounds(stated)
    if options.unit and stated and all(unit != options.unit for _, unit in stated):
        warn(f"--unit {options.unit} was not used: the file states its own unit.")

    used = {reading.line for reading in readings}
    # A blank beside a weight, in a table with several columns of them, is no skipped row.
    reasons = {
        skip.line: skip for skip in skipped if skip.line not in used or skip.reason != "no weight."
    }
    skipped = sorted(reasons.values())
    if not readings:
        telling = [skip for skip in skipped if skip.reason != "no weight."] or skipped
        cause = f" Line {telling[0].line}: {telling[0].reason}" if telling else ""
        raise CoachError(f"--file has no weigh-in that can be read.{cause}", "no_weights_found")
    return readings, skipped
