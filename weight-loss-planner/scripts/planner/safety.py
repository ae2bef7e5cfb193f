"""What is planned when a wish is not safe, or is already met."""

from __future__ import annotations

from typing import NamedTuple

from coachkit.body import energy, protection


class Ruling(NamedTuple):
    """The intent and goal to plan for, and the codes that say why they differ from the wish."""

    intent: str
    goal_kg: float | None
    codes: tuple[str, ...] = ()


def protections(person: energy.Person) -> tuple[str, ...]:
    return protection.reasons(person.age, person.weight_kg, person.height_cm, person.health_flags)


def rule_on(person: energy.Person, intent: str, goal_kg: float | None) -> Ruling:
    if intent not in ("lose", "recomp"):
        return Ruling(intent, goal_kg)
    if codes := protections(person):
        return Ruling("maintain", None, codes)
    if goal_kg is None:
        return Ruling(intent, None)
    safe_kg = protection.safe_goal_kg(goal_kg, person.height_cm)
    codes = ("goal_raised",) if safe_kg > goal_kg else ()
    if intent == "lose" and round(person.weight_kg - safe_kg, 1) <= 0:
        return Ruling("maintain", safe_kg, (*codes, "goal_reached"))
    return Ruling(intent, safe_kg, codes)
