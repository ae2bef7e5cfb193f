"""A later hand-off's age or weight, where it protects someone whom the profile does not.

`adopt` records it. Where the SMS service wrote PLAN.md itself, only that file has it.
"""

from __future__ import annotations

from datetime import datetime, time
from typing import TYPE_CHECKING

from coachkit.command.errors import warn
from coachkit.records import onboarding_state
from coachkit.records.onboarding_state import Disputed

if TYPE_CHECKING:
    from coachkit.person.facts import Person

_BIRTHDAYS = 2  # So many years may simply have passed since the plan was made.
_SAME_WEIGHT = 1.05
_IF_LOST = "onboarding.json is damaged, and may have protected them. Confirm their age and weight."


def _age_in_the_plan(person: Person) -> Disputed:
    plan, stored = person.plan, person.workspace.profile.lenient("age") or 0
    if not (plan.age and "minor" in plan.safety and stored > plan.age + _BIRTHDAYS):
        return {}
    warn(f"The plan gives an age of {plan.age}, and the profile {stored}. Ask, and save the age.")
    return {"age": plan.age}


def _weight_in_the_plan(person: Person) -> Disputed:
    plan = person.plan
    if not (plan.made_on and plan.baseline and "underweight" in plan.safety):
        return {}
    body, readings = plan.baseline.body, person.logs.readings
    if not readings or readings[-1].kg <= body.weight_kg * _SAME_WEIGHT:
        return {}
    made_at = datetime.combine(plan.made_on, time(), person.zone).isoformat()
    return {"weight_kg": body.weight_kg, "height_cm": body.height_cm, "weighed_at": made_at}


def disputed(person: Person) -> Disputed:
    state = onboarding_state.KIND.at(person.workspace.data).peek(_IF_LOST)
    is_age_settled = state.get("age_given_after") == str(person.plan.made_on)
    age = Disputed() if is_age_settled else _age_in_the_plan(person)
    return {**age, **_weight_in_the_plan(person), **state.get("disputed", {})}
