"""Names of 1.0.0 whose work other code now does. coachkit/moved.py leads here."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date, tzinfo
from typing import Any

from coachkit.body import expenditure, trend
from coachkit.command.errors import CoachError, warn
from coachkit.language.formats import Style
from coachkit.parsing import clock, values
from coachkit.person.facts import Person
from coachkit.records import plan_intent
from coachkit.records.plan_file import StoredPlan
from coachkit.workspace import Workspace
from planner import in_workspace, pace, plans

LEAST_FOOD_DAYS = 14
LEAST_WEIGH_INS = 5
LEAST_SPAN_DAYS = 14
STALE_DAYS = 10
WIDEST_MARGIN_KCAL = 500
LOOK_BACK_DAYS = 49

Points = list[tuple[int, float]]


class ThinData(Exception):
    """The logs cannot carry an estimate. The message says what they lack."""


def current_weight(weights: Mapping[date, float]) -> float:
    last = max(weights)
    if sum((last - day).days <= 21 for day in weights) < 4:
        return weights[last]
    points = sorted(trend.Point(day.toordinal(), kg) for day, kg in weights.items())
    return round(trend.level(points), 1)


def estimate(
    weights: Mapping[date, float], intake: Mapping[date, float], today: date
) -> expenditure.Estimate:
    """The filter with no prior: each round starts from the last one's result."""
    eaten = {day: kcal for day, kcal in intake.items() if 0 < (today - day).days <= LOOK_BACK_DAYS}
    days = sorted(day for day in weights if 0 <= (today - day).days <= LOOK_BACK_DAYS)
    if len(eaten) < LEAST_FOOD_DAYS:
        raise ThinData(f"{len(eaten)} recent days are fully logged, not {LEAST_FOOD_DAYS}")
    if len(days) < LEAST_WEIGH_INS or (days[-1] - days[0]).days < LEAST_SPAN_DAYS:
        raise ThinData(f"an estimate needs {LEAST_WEIGH_INS} weigh-ins over {LEAST_SPAN_DAYS} days")
    if (today - days[-1]).days > STALE_DAYS:
        raise ThinData(f"there is no weigh-in in the last {STALE_DAYS} days")
    kcal = sum(eaten.values()) / len(eaten)
    for _ in range(8):
        found = expenditure.estimate(weights, eaten, today, lambda _: kcal)  # noqa: B023
        if found is None:
            break
        kcal = found.kcal
    if found is None or found.high - found.kcal > WIDEST_MARGIN_KCAL:
        raise ThinData("the weigh-ins are too few or too scattered for a useful estimate")
    return found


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
    return plan_intent.intent(stored, goal_kg, None, stored.target)


def stored_pace(stored: StoredPlan) -> float | None:
    return plan_intent.chosen_pace(stored)


def is_believable(kcal: int, request: plans.Request) -> bool:
    return pace.calorie_floor(request.bmr) < kcal <= values.TDEE.high
