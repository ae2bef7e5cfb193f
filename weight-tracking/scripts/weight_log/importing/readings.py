"""Settling whose weigh-ins a file holds, their dates and their unit. Nothing is guessed."""

from __future__ import annotations

import re
from bisect import bisect_left
from contextlib import suppress
from datetime import datetime
from statistics import median

from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import units, values
from coachkit.records.weights import Entry
from coachkit.tables import headings, timing
from coachkit.tables.cells import listing
from coachkit.tables.import_report import Aside, Skip
from coachkit.tables.timing import Dating, Stamp
from weight_log.importing import overlaps, weight_cells
from weight_log.importing.rows import Found, Options, Reading

_NEARBY_SECONDS = 31 * 24 * 3600
_AGREEMENT = 0.04  # Under half of the 10 % between a pound and a 斤.


def _of_one_person(found: list[Found], wanted: str | None, skipped: list[Skip]) -> list[Found]:
    names = {values.fold(each.person): each.person for each in found if each.person}
    known = listing(names.values())
    if wanted is None or not names:
        if len(names) > 1:
            message = f"--file has weights of several people: {known}. Choose with --person."
            raise CoachError(message, "several_people")
        if wanted is not None:
            warn("--person was not used: the file names nobody.")
        return found
    key = values.fold(wanted)
    words = set(headings.words_of(wanted))
    partial = [name for name in names if words and words <= set(headings.words_of(name))]
    chosen = [key] if key in names else partial
    if len(chosen) != 1:
        message = f"--person must be one of {known}, not {shown(wanted)}."
        raise CoachError(message, "person_not_found")
    if len(names) == 1:
        return found
    mine = [each for each in found if values.fold(each.person) == chosen[0]]
    lines = {(each.part, each.line) for each in mine}
    for each in found:
        if (each.part, each.line) not in lines:
            reason = "another person's." if each.person else "no name."
            skipped.append(Aside(each.line, reason).within(each.part))
    return mine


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


def _weighed(
    found: list[Found], options: Options, history: list[Entry], skipped: list[Skip]
) -> list[tuple[Found, Reading]]:
    readings: list[tuple[Found, Reading]] = []
    stated: list[tuple[Found, str]] = []

    def add(row: Found, moment: datetime, unit: str) -> None:
        if unit == headings.CATTY or (unit == "jin" and options.jin_is_ambiguous):
            raise CoachError(
                f"{shown(row.amount)} on line {row.line} is in 斤, which may be 500 g or 600 g. "
                "Ask for the weights in kg.",
                "ambiguous_unit",
            )
        stated.append((row, unit))
        try:
            readings.append((row, Reading(row.line, moment, weight_cells.weight(row.amount, unit))))
        except CoachError as error:
            skipped.append(row.skip(str(error)))

    bare = []
    stamps = [Stamp(e.line, e.when, e.order, e.local_offset, e.utc, e.zone) for e in found]
    dating = Dating(options.zone, options.now, options.order, options.date_format, options.year)
    for row, moment in zip(found, timing.moments(stamps, dating)):
        unit = weight_cells.unit_of(row.amount) or row.unit or options.unit or row.likely_unit
        if isinstance(moment, str):
            skipped.append(row.skip(moment))
        elif unit or not weight_cells.is_amount(row.amount):
            add(row, moment, unit or "kg")
        else:
            bare.append((row, moment))
    if bare:
        known = [(entry.instant, entry.weight.kg) for entry in history]
        known += [(each.moment.timestamp(), each.weight.kg) for _, each in readings]
        unit = _unit_from_neighbours(bare, known)
        warn(f"Weights with no unit were read as {unit}, which agrees with the ones near them.")
        for row, moment in bare:
            add(row, moment, unit)
    _refuse_stone_with_dotted_pounds(stated)
    if options.unit and stated and all(unit != options.unit for _, unit in stated):
        warn(f"--unit {options.unit} was not used: the file states its own unit.")
    return readings


def settle(
    rows: list[Found | Skip], options: Options, history: list[Entry]
) -> tuple[list[Reading], list[Skip]]:
    """The weigh-ins of a file, and the rows left out with the reason for each."""
    found = [row for row in rows if isinstance(row, Found)]
    skipped: list[Skip] = []
    others: list[Skip] = []
    try:
        mine = _of_one_person(found, options.person, others)
        readings = overlaps.combined(_weighed(mine, options, history, skipped))
        if not readings:
            cause = f" Line {skipped[0].line}: {skipped[0].reason}" if skipped else ""
            raise CoachError(f"--file has no weigh-in that can be read.{cause}", "no_weights_found")
    except CoachError as error:
        sample = found[0].sample if found else ""
        raise CoachError(f"{error} {sample}".strip(), error.code) from None
    return readings, sorted({*skipped, *others, *(row for row in rows if isinstance(row, Skip))})
