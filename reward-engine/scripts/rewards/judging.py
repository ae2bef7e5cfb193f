"""How one person's days are judged."""

from __future__ import annotations

from coachkit.workspace.person import Person
from rewards import rules

PAUSED = "paused_for_health_flag"
NO_TARGET = "no_calorie_target_in_plan"


def deficit(person: Person) -> int:
    return 0 if person.protections else person.plan.deficit or 0


def obstacles(person: Person) -> list[str]:
    """Why no day at all can qualify; empty for most people."""
    return [PAUSED] * person.badges_paused + [NO_TARGET] * (person.calorie_range is None)


def estimated_bmr(person: Person) -> float | None:
    return person.baseline.bmr if person.baseline else None


def rules_for(person: Person) -> rules.Rules:
    """The rules of a person who has no `obstacles`."""
    allowed = person.calorie_range
    assert allowed
    return rules.Rules(person.main_meals, allowed, person.stored_bmr, lambda: estimated_bmr(person))
