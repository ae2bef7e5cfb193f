"""How one person's days are judged."""

from __future__ import annotations

from coachkit.body import protection
from coachkit.workspace.person import Person
from rewards import rules

PAUSED = "paused_for_health_flag"
NO_TARGET = "no_calorie_target_in_plan"

_PAUSING = {"pregnant", "eating_disorder", protection.UNNAMED_FLAG}


def calorie_range(person: Person) -> tuple[float, float] | None:
    """A deficit that protection has overtaken earns nothing; eating enough does."""
    plan, target = person.plan, person.target_kcal
    is_overtaken = target != plan.target
    return rules.calorie_range(
        plan._replace(target=target, calorie_range=None) if is_overtaken else plan
    )


def deficit(person: Person) -> int:
    return 0 if person.protections else person.plan.deficit or 0


def is_paused(person: Person) -> bool:
    return not _PAUSING.isdisjoint((*person.conditions, *person.flags))


def obstacles(person: Person) -> list[str]:
    """Why no day at all can qualify; empty for most people."""
    return [PAUSED] * is_paused(person) + [NO_TARGET] * (calorie_range(person) is None)


def estimated_bmr(person: Person) -> float | None:
    return person.baseline.bmr if person.baseline else None


def rules_for(person: Person) -> rules.Rules:
    """The rules of a person who has no `obstacles`."""
    allowed = calorie_range(person)
    assert allowed
    return rules.Rules(person.main_meals, allowed, person.stored_bmr, lambda: estimated_bmr(person))
