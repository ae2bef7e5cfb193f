"""Names of 1.0.0 whose work other code now does. coachkit/old_names.json leads here."""

from __future__ import annotations

from datetime import date, tzinfo
from typing import Any

from coachkit.command.errors import CoachError, warn
from coachkit.language.formats import Style
from coachkit.parsing import clock, values
from coachkit.workspace import aims
from coachkit.workspace.folder import Workspace
from coachkit.workspace.person import Person
from coachkit.workspace.plan_file import StoredPlan
from planner import in_workspace, pace, plans


def style(workspace: Workspace) -> Style:
    return Person(workspace).style


def check_weigh_ins(entries: list[dict[str, Any]], today: date) -> None:
    if not entries:
        raise CoachError("There is no weigh-in yet.", "missing_weight")
    if (today - date.fromisoformat(entries[-1]["date"])).days > in_workspace.STALE_WEIGHT_DAYS:
        warn(f"The latest weigh-in is from {entries[-1]['date']}; ask for a fresh one.")


def request(
    workspace: Workspace, weight_kg: float, wishes: in_workspace.Wishes, stored: StoredPlan
) -> plans.Request:
    person = Person(workspace)
    person.plan, person.weight_kg = stored, weight_kg
    return in_workspace.request_for(person, wishes._replace(intent=wishes.intent or "lose"), None)


def save(workspace: Workspace, plan: plans.Plan, zone: tzinfo) -> None:
    person = Person(workspace)
    person.now = clock.now(zone)
    in_workspace.save_for(person, plan)


def stored_intent(stored: StoredPlan, goal_kg: float | None) -> str:
    return aims.intent(stored, goal_kg, None, stored.target)


def stored_pace(stored: StoredPlan) -> float | None:
    return aims.chosen_pace(stored)


def is_believable(kcal: int, request: plans.Request) -> bool:
    return pace.calorie_floor(request.bmr) < kcal <= values.TDEE.high
