"""What one person's files say about how their days are judged."""

from __future__ import annotations

from functools import cache

from coachkit.body import health_flags
from coachkit.workspace import meals
from coachkit.workspace.folder import Workspace
from coachkit.workspace.plan_file import StoredPlan
from rewards import bmr, rules

PAUSED = "paused_for_health_flag"
NO_TARGET = "no_calorie_target_in_plan"

_PAUSING_CONDITIONS = {health_flags.PREGNANCY, health_flags.EATING_DISORDER}


def obstacles(workspace: Workspace, plan: StoredPlan) -> list[str]:
    """Why no day at all can qualify; empty for most people."""
    paused = health_flags.conditions(workspace.profile.get("health_flags")) & _PAUSING_CONDITIONS
    return [PAUSED] * bool(paused) + [NO_TARGET] * (rules.calorie_range(plan) is None)


def rules_for(workspace: Workspace, plan: StoredPlan) -> rules.Rules:
    """The rules of a person who has no `obstacles`."""
    calorie_range = rules.calorie_range(plan)
    assert calorie_range
    return rules.Rules(
        main_meals=meals.expected_main_meals(workspace.profile, plan),
        calorie_range=calorie_range,
        stored_bmr=plan.bmr or workspace.profile.lenient("bmr"),
        estimate_bmr=cache(lambda: bmr.estimate(workspace, plan)),
    )
