"""The weight in a cell."""

from __future__ import annotations

import re
from functools import lru_cache

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import units, values
from coachkit.parsing.units import Weight
from coachkit.tables import headings

_NUMBER_AND_WORD = re.compile(r"([\d.,' +e-]*\d)\.? ?([^\W\d_]*)\.?")


@lru_cache(maxsize=4096)
def is_missing(cell: str) -> bool:
    """Whether a cell is one of the ways in which apps write "not weighed"."""
    return values.is_blank(cell) or bool(re.fullmatch(r"0+(?:[.,]0+)? ?\w{0,3}", cell))


def without_remark(cell: str) -> str:
    """`82.4*` and `82.4 (after a run)` as 82.4, and `181 (lb)` as 181 lb."""
    match = re.fullmatch(r"(\d[^(（*]{0,20})(?:\*+|[(（](\D*)[)）])", cell)
    if not match:
        return cell
    return f"{match[1].strip()} {headings.unit_in_remarks([match[2] or ''])}".strip()


@lru_cache(maxsize=4096)
def is_amount(cell: str) -> bool:
    """Whether a cell is a number, with or without a unit of weight."""
    match = _NUMBER_AND_WORD.fullmatch(headings.plain(cell[:40]))
    return bool(unit_of(cell) or (match and not match[2] and match[1].count("-") < 2))


@lru_cache(maxsize=4096)
def unit_of(cell: str) -> str:
    """The unit that follows the first number in a cell."""
    match = re.match(r"\W?[\d.,' ]*\d ?([^\W\d_]+)", headings.plain(cell[:40]))
    return headings.unit_named(match[1]) if match else ""


@lru_cache(maxsize=4096)
def weight(cell: str, unit: str) -> Weight:
    """The weight in a cell whose unit is settled."""
    text = headings.plain(cell[:101])
    match = _NUMBER_AND_WORD.fullmatch(text)
    if match and headings.unit_named(match[2] or unit) == headings.GRAMS:
        grams = values.Range(0, 10**6, headings.GRAMS).parse(_grouped(match[1]), "the weight")
        return units.check_weight(Weight(grams / 1000, "kg"), "the weight")
    if match and (not match[2] or headings.unit_named(match[2])):
        text = match[1]
        if re.fullmatch(r"\+?[\d.]+(e[+-]?\d+)?", text):
            text = f"{values.number(text, 'the weight'):.6f}"
    if unit not in units.KG_PER:
        raise CoachError(f"the weight {shown(cell)} is not in kg, lb, 斤, st or grams.")
    return units.parse_weight(text, "the weight", unit)


def _grouped(digits: str) -> str:
    """Nobody weighs under a thousand grams, so the mark in 81.300 groups thousands."""
    return re.sub(r"^(\d{2,3})[.,](\d{3})$", r"\1\2", digits)
