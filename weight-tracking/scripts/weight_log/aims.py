"""What the person is aiming for, in the terms by which a trend is judged."""

from __future__ import annotations

from coachkit.body.alerts import REGAIN_KG
from coachkit.person import assessment
from coachkit.person.facts import Person
from coachkit.records.weights import Entry
from coachkit.workspace import Workspace
from weight_log.summary import Aim, Band

_NEAR_GOAL_KG = 0.5


def _band(person: Person, goal_kg: float | None) -> Band | None:
    if person.maintenance is None:
        return None
    since, kg = person.maintenance
    at_goal = False
    if goal_kg:
        readings = person.logs.readings
        is_past = bool(readings) and (readings[0].kg - goal_kg) * (kg - goal_kg) < 0
        at_goal = (
            is_past or abs(kg - goal_kg) <= _NEAR_GOAL_KG or "goal_reached" in person.plan.safety
        )
    return Band(since, kg - REGAIN_KG, kg + REGAIN_KG, at_goal)


def of(person: Person) -> Aim:
    intent = "maintain" if person.intent == "recomp" else person.intent
    has_goal = intent != "maintain" or person.has_pursued_goal
    goal_kg = person.goal_kg if has_goal else None
    return Aim(
        intent,
        goal_kg,
        pace_kg=person.plan.rate_kg,
        protected=bool(person.protections),
        lowest_kg=person.lowest_kg,
        band=_band(person, goal_kg),
        regained="regain" in assessment.codes(person),
        avoid_weight_focus=person.avoid_weight_focus,
        hide_numbers=person.hide_numbers,
    )


def read(workspace: Workspace, entries: list[Entry]) -> Aim:
    person = Person(workspace)
    person.logs.weigh_ins = entries
    return of(person)
