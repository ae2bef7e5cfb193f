"""What the person is aiming for: from PLAN.md, and failing that from the profile."""

from __future__ import annotations

import math

from coachkit import health_flags, plan_file, values
from coachkit.workspace import Workspace
from weight_log.log import Entry
from weight_log.summary import Aim

_NOT_TO_LOSE = {"minor", "underweight", "health_flag"}


def read(workspace: Workspace, entries: list[Entry]) -> Aim:
    plan, profile = plan_file.read(workspace.root), workspace.profile
    flagged = bool(health_flags.conditions(profile.get("health_flags")))
    minor = (profile.lenient("age") or values.ADULT_AGE) < values.ADULT_AGE
    height_cm = profile.lenient("height_cm") or plan.height_cm or 0
    lowest_kg = values.LOWEST_HEALTHY_BMI * (height_cm / 100) ** 2
    light = bool(entries) and entries[-1].weight.kg < lowest_kg
    protected = flagged or minor or light or not _NOT_TO_LOSE.isdisjoint(plan.safety)
    intent = plan.intent or ("gain" if (plan.deficit or 0) < 0 else "lose")
    if intent in ("maintain", "recomp") or (protected and intent != "gain"):
        return Aim("maintain", protected=protected)
    goal = plan.goal_weight_kg or profile.lenient("target_weight_kg")
    unplanned = not plan.intent and not plan.deficit
    if unplanned and goal and entries and all(entry.weight.kg < goal for entry in entries):
        intent = "gain"  # A goal that the person has never been above is not one already reached.
    if goal and intent == "lose":
        goal = max(goal, math.ceil(round(lowest_kg * 10, 6)) / 10)
    return Aim(intent, goal, plan.rate_kg, protected, lowest_kg)
