"""Weights as a workspace takes them: in a unit of one size, and stored to read back as typed."""

from __future__ import annotations

from coachkit import language
from coachkit.command.errors import CoachError
from coachkit.parsing import units
from coachkit.parsing.units import Weight


def stored_kg(weight: Weight) -> float:
    """One decimal, or two where one would come back as another number, as 116.5 斤 would."""
    unit = "lb" if weight.unit == "st" else weight.unit
    digits = 2 if unit == "kg" else 1
    short = round(weight.kg, 1)
    reads_back = round(units.from_stored_kg(short, unit), digits) == round(weight.to(unit), digits)
    return short if reads_back else round(weight.kg, 2)


def is_ambiguous(unit: str, code: str) -> bool:
    """Whether a unit has another size where a language is spoken, as 斤 has in Taiwan."""
    return unit == "jin" and unit in language.strings(code, "format")["ambiguous_units"]


def check_unit(unit: str, code: str, field: str) -> None:
    if is_ambiguous(unit, code):
        message = f"{field} is in 斤, which may be 500 or 600 g here; ask for it in kg."
        raise CoachError(message, "ambiguous_unit")
