"""What the person is aiming for, in the terms by which a trend is judged."""

from __future__ import annotations

from coachkit.workspace.folder import Workspace
from coachkit.workspace.person import Person
from coachkit.workspace.weights import Entry
from weight_log.summary import Aim


def of(person: Person) -> Aim:
    intent = "maintain" if person.intent == "recomp" else person.intent
    has_goal = intent != "maintain" or person.has_pursued_goal
    goal_kg = person.goal_kg if has_goal else None
    return Aim(intent, goal_kg, person.plan.rate_kg, bool(person.protections), person.lowest_kg)


def read(workspace: Workspace, entries: list[Entry]) -> Aim:
    person = Person(workspace)
    person.logs.weigh_ins = entries
    return of(person)
