"""Names of 1.0.0 whose work other code now does. coachkit/moved.py leads here."""

from __future__ import annotations

from coachkit.workspace.folder import Workspace
from coachkit.workspace.person import Person
from coachkit.workspace.plan_file import StoredPlan
from rewards import judging, rules


def _person(workspace: Workspace, plan: StoredPlan) -> Person:
    person = Person(workspace, lenient=True)
    person.plan = plan
    return person


def obstacles(workspace: Workspace, plan: StoredPlan) -> list[str]:
    return judging.obstacles(_person(workspace, plan))


def rules_for(workspace: Workspace, plan: StoredPlan) -> rules.Rules:
    return judging.rules_for(_person(workspace, plan))


def estimate(workspace: Workspace, plan: StoredPlan) -> float | None:
    return judging.estimated_bmr(_person(workspace, plan))
