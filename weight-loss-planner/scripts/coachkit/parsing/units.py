"""Weights and heights: their units, and their spellings as typed."""

from __future__ import annotations

import re
from typing import NamedTuple

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values

KG_PER = {"kg": 1.0, "lb": values.KG_PER_LB, "jin": 0.5, "st": 14 * values.KG_PER_LB}
CM_PER = {"cm": 1.0, "m": 100.0, "in": values.CM_PER_INCH, "ft": 12 * values.CM_PER_INCH}

_SPELLINGS = {
    "kg": "kgs kilo kilos kilogram kilograms kilogramme kilogrammes kilogramo kilogramos 公斤 千克",
    "lb": "lbs pound pounds libras 磅 英磅",
    "jin": "斤 市斤",
    "st": "stone stones 英石",
    "cm": "cms centimeter centimeters centimetre centimetres centímetro centímetros centimetro "
    "centimetros 厘米 釐米 公分",
    "m": "meter meters metre metres metro metros mt mts 米 公尺",
    "in": 'inch inches " pulgada pulgadas pulg 英寸 英吋 吋',
    "ft": "foot feet ' pie pies 英尺 英呎 呎",
}
UNIT_ALIASES = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_CATTIES = re.compile("台斤|臺斤|港斤|司馬斤|司马斤")
_QUOTES = str.maketrans("’‘′`”“", "''''\"\"")


class Weight(NamedTuple):
    """A weight in the unit that it was given in: kg, lb, jin or st."""

    value: float
    unit: str

    @property
    def kg(self) -> float:
        return self.value * KG_PER[self.unit]

    def to(self, unit: str) -> float:
        return self.value if unit == self.unit else self.kg / KG_PER[unit]

    def stored(self) -> Weight:
        """The weight as files hold it: 斤 becomes kg, and stone becomes lb."""
        unit = stored_unit(self.unit)
        return Weight(round(self.to(unit), 4), unit)

    def stones_and_pounds(self) -> tuple[int, int]:
        """Rounded before it is split, so that 69.84 kg is 11 st 0 lb and never 10 st 14."""
        return divmod(round(self.to("lb")), 14)


def stored_unit(unit: str) -> str:
    return "lb" if unit in ("lb", "st") else "kg"


def _refuse_catties(value: object, field: str) -> None:
    if isinstance(value, str) and _CATTIES.search(value):
        raise CoachError(
            f"{field} {shown(value)} is ambiguous: a 斤 is 500 g on the mainland, but 600 g or so "
            "in Taiwan and Hong Kong. Ask for the weight in kg (公斤) or lb.",
            "ambiguous_unit",
        )


def weight_unit(value: object, field: str) -> str:
    _refuse_catties(value, field)
    return values.choice(value, field, KG_PER, UNIT_ALIASES)


def _terms(value: object) -> list[tuple[str, str]] | None:
    """`5 ft 10` as [("5", "ft"), ("10", "")], or None unless it is one or two such terms."""
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        value = repr(value)
    if not isinstance(value, str) or len(value) > 100:
        return None
    text = values.fold(value).translate(_QUOTES).replace("''", '"')
    term = r"""(\d+(?:[.,]\d+)?) ?([^\W\d_]+|['"])?\.?"""
    roughly = r"(?:~|≈|大?[约約]|about|around|un[oa]s|aprox(?:\.|imadamente)?)? ?"
    joint = r"(?<!\d)(?<!\d\.),?(?: y | con |[ -])?"
    match = re.fullmatch(rf"{roughly}{term}(?:{joint}{term})?", text)
    if not match:
        return None
    pairs = [(match[1], match[2] or ""), (match[3], match[4] or "")]
    return [(digits, UNIT_ALIASES.get(unit, unit)) for digits, unit in pairs if digits]


def _decimal(digits: str) -> float:
    """No weight or height reaches a thousand of its unit, so a comma is a decimal mark."""
    return float(digits.replace(",", "."))


def parse_weight(value: object, field: str, default_unit: str | None = None) -> Weight:
    """`180 lbs`, `130斤`, `12 st 4` or `82,4 kg`. A bare number takes `default_unit`."""
    if type(value) in (int, float) and default_unit:
        return check_weight(Weight(values.number(value, field), default_unit), field)
    _refuse_catties(value, field)
    terms = _terms(value) or [("", "?")]
    digits, unit = terms[0]
    unit = unit or default_unit or ""
    if not unit:
        message = f"{field} {shown(value)} has no unit; add kg, lb, 斤 or st."
        raise CoachError(message, "missing_unit")
    if len(terms) == 1 and unit in KG_PER:
        weight = Weight(_decimal(digits), unit)
    elif unit == "st" and terms[1][1] in ("", "lb") and _decimal(terms[1][0]) < 14:
        weight = Weight(_decimal(digits) + _decimal(terms[1][0]) / 14, "st")
    else:
        raise CoachError(
            f"{field} must be a weight such as 82.4 kg, 180 lb, 130斤 or 12 st 4, "
            f"not {shown(value)}.",
            "invalid_number",
        )
    return check_weight(weight, field)


def check_weight(weight: Weight, field: str) -> Weight:
    """The weight, if it is in the accepted range; the message speaks in its own unit."""
    limits = values.WEIGHT_KG
    if weight.unit == "kg":
        limits.check(weight.value, field)
    elif not limits.holds(weight.kg):
        raise CoachError(
            f"{field} must be from {limits.low} to {limits.high} kg, not {weight.value:g} "
            f"{weight.unit} ({weight.kg:.1f} kg). Is the unit right?",
            "out_of_range",
        )
    return weight


def parse_height(value: object, field: str) -> float:
    """Centimetres from `5'10"`, `5 ft 10`, `1.78 m`, `1米78` or `178cm`."""
    terms = _terms(value) or [("", "?")]
    digits, unit = terms[0]
    if len(terms) == 1 and unit in CM_PER:
        if unit == "ft" and re.search(r"[.,]([1-9]|1[01])$", digits):
            message = f"{field} {shown(value)} may mean feet and inches; write it as 5 ft 10."
            raise CoachError(message, "ambiguous_number")
        cm = _decimal(digits) * CM_PER[unit]
    elif len(terms) == 1 and not unit:
        # Only metres can make 1.78 a height. A bare 70 or 5.9 gets the range's hint instead.
        cm = _decimal(digits) * (100 if _decimal(digits) <= 2.5 else 1)
    elif unit == "ft" and terms[1][1] in ("", "in") and _decimal(terms[1][0]) < 12:
        cm = _decimal(digits) * CM_PER["ft"] + _decimal(terms[1][0]) * CM_PER["in"]
    elif unit == "m" and terms[1][1] in ("", "cm") and _decimal(terms[1][0]) < 100:
        spoken_tenths = len(terms[1][0]) == 1 and not terms[1][1]  # 1米7 is 170 cm.
        cm = _decimal(digits) * 100 + _decimal(terms[1][0]) * (10 if spoken_tenths else 1)
    else:
        raise CoachError(
            f"{field} must be a height such as 178 cm, 1.78 m or 5 ft 10, not {shown(value)}.",
            "invalid_number",
        )
    return values.HEIGHT_CM.check(round(cm, 2), field)


def from_stored_kg(kg: float, unit: str) -> float:
    """`kg` in another unit. 150 lb is stored as 68 kg, and must come back as 150, not 149.9."""
    amount = kg / KG_PER[unit]
    was_whole = unit == "lb" and round(round(amount) * KG_PER[unit], 1) == kg
    return round(amount) if was_whole else amount


def feet_and_inches(cm: float) -> tuple[int, int]:
    return divmod(round(cm / CM_PER["in"]), 12)


def trimmed(value: float, digits: int = 1) -> str:
    """A number with at most `digits` decimals and no trailing zeros."""
    return f"{round(value, digits) + 0.0:.10g}"
