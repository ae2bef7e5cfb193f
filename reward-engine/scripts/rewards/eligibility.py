"""How one person's days are judged."""

from __future__ import annotations

from datetime import date

from coachkit.person.facts import Person
from coachkit.person.targets import DayTarget
from coachkit.records.meals import DayLog
from rewards import rules

PAUSED = "paused_for_health_flag"
IMPORTED = "imported_day"
NO_TARGET = "no_calorie_target_in_plan"


def deficit(person: Person) -> int:
    today = person.targets.today
    return 0 if person.protections or today is None else today.plan.deficit or 0


def obstacles(person: Person) -> list[str]:
    """Why no day at all can qualify; empty for most people."""
    reasons = [PAUSED] if person.badges_paused else []
    return reasons if person.plan.daily_kcal else [*reasons, NO_TARGET]


def rules_for(person: Person, target: DayTarget, eaten: float) -> rules.Rules:
    return rules.Rules(
        person.main_meals,
        target.range_for(eaten),
        person.stored_bmr,
        lambda: person.bmr,
        target.floor,
    )


def objections(person: Person, day: date, log: DayLog | None) -> list[str]:
    """Why a day does not qualify, for a person who has no `obstacles`."""
    if log and log.imported:
        return [IMPORTED]
    target = person.targets.for_badges(day)
    assert target
    return rules_for(person, target, log.calories if log else 0).objections(log)
