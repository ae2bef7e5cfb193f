"""What is planned when a wish is not safe, or is already met."""

from __future__ import annotations

from typing import NamedTuple

from coachkit.body import conditions, energy, protection
from coachkit.parsing.vocabulary import Intent


class Ruling(NamedTuple):
    """The intent and goal to plan for, and the codes that say why they differ from the wish."""

    intent: Intent
    goal_kg: float | None
    codes: tuple[str, ...] = ()


def protections(person: energy.Body) -> tuple[str, ...]:
    return protection.reasons(person.age, person.weight_kg, person.height_cm, person.health_flags)


def is_at_lowest(person: energy.Body, standard: str) -> bool:
    """Whether they weigh no more than the least that anyone of their age is coached to."""
    bmi = protection.lowest_bmi(person.age, standard)
    return person.weight_kg <= protection.healthy_kg(person.height_cm, bmi)


def _on_the_wish(
    person: energy.Body, intent: Intent, goal_kg: float | None, standard: str
) -> Ruling:
    codes = protections(person)
    if intent not in ("lose", "recomp"):  # Being young is no reason to question such a plan.
        return Ruling(intent, goal_kg, tuple(code for code in codes if code != "minor"))
    if codes:
        return Ruling("maintain", None, codes)
    bmi = protection.lowest_bmi(person.age, standard)
    safe_kg = goal_kg and protection.safe_goal_kg(goal_kg, person.height_cm, bmi)
    codes = ("goal_raised",) if safe_kg != goal_kg else ()
    is_lowest = is_at_lowest(person, standard)
    if is_lowest or (intent == "lose" and safe_kg and round(person.weight_kg - safe_kg, 1) <= 0):
        return Ruling("maintain", safe_kg, (*codes, "goal_reached"))
    return Ruling(intent, safe_kg, codes)


def rule_on(
    person: energy.Body, intent: Intent, goal_kg: float | None, standard: str = "who"
) -> Ruling:
    ruling = _on_the_wish(person, intent, goal_kg, standard)
    is_clinical = conditions.CLINICAL.intersection(protection.named_by(person.health_flags))
    return ruling._replace(codes=(*ruling.codes, "clinician")) if is_clinical else ruling
