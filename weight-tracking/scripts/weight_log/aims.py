"""What the person is aiming for: from PLAN.md, and failing that from the profile."""

from __future__ import annotations

from coachkit.body import protection
from coachkit.workspace import plan_file
from coachkit.workspace.folder import Workspace
from coachkit.workspace.weights import Entry
from weight_log.summary import Aim


def read(workspace: Workspace, entries: list[Entry]) -> Aim:
    plan, profile = plan_file.read(workspace.root), workspace.profile
    height_cm = profile.lenient("height_cm") or plan.height_cm or 0
    weight_kg = entries[-1].weight.kg if entries else None
    facts = (profile.lenient("age"), weight_kg, height_cm, profile.get("health_flags"))
    protected = bool(protection.reasons(*facts) or set(protection.CODES) & set(plan.safety))
    intent = plan.intent or ("gain" if (plan.deficit or 0) < 0 else "lose")
    if intent in ("maintain", "recomp") or (protected and intent != "gain"):
        return Aim("maintain", protected=protected)
    goal = plan.goal_weight_kg or profile.lenient("target_weight_kg")
    unplanned = not plan.intent and not plan.deficit
    if unplanned and goal and entries and all(entry.weight.kg < goal for entry in entries):
        intent = "gain"  # A goal that the person has never been above is not one already reached.
    if goal and intent == "lose":
        goal = protection.safe_goal_kg(goal, height_cm)
    return Aim(intent, goal, plan.rate_kg, protected, protection.healthy_kg(height_cm))
