"""Who is not given a deficit, and which goals are not planned for."""

from __future__ import annotations

import math
from typing import NamedTuple

from coachkit import health_flags, values
from planner import body


class Ruling(NamedTuple):
    """The intent and goal to plan for, and the codes that say why they differ from the wish."""

    intent: str
    goal_kg: float | None
    codes: tuple[str, ...] = ()


def protections(person: body.Person) -> tuple[str, ...]:
    """The reasons why this person must not be coached to eat less."""
    applies = {
        "minor": person.age < values.ADULT_AGE,
        "underweight": person.weight_kg < _healthy_weight(person.height_cm),
        "health_flag": bool(health_flags.conditions(person.health_flags)),
    }
    return tuple(code for code, holds in applies.items() if holds)


def _healthy_weight(height_cm: float) -> float:
    return round(body.weight_at_bmi(values.LOWEST_HEALTHY_BMI, height_cm), 6)


def rule_on(person: body.Person, intent: str, goal_kg: float | None) -> Ruling:
    if intent not in ("lose", "recomp"):
        return Ruling(intent, goal_kg)
    if codes := protections(person):
        return Ruling("maintain", None, codes)
    lowest = _healthy_weight(person.height_cm)
    if goal_kg is not None and goal_kg < lowest:
        goal_kg, codes = math.ceil(round(lowest * 10, 6)) / 10, ("goal_raised",)
    if intent == "lose" and goal_kg is not None and round(person.weight_kg - goal_kg, 1) <= 0:
        return Ruling("maintain", goal_kg, (*codes, "goal_reached"))
    return Ruling(intent, goal_kg, codes)
