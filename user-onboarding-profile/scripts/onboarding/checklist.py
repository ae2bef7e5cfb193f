"""The reply of onboarding-check.py, in the fields and rounds that other skills know."""

from __future__ import annotations

from typing import Literal, TypedDict

from coachkit.files import reading
from coachkit.person.facts import Person
from coachkit.records import plan_file
from coachkit.workspace import Workspace
from onboarding import completion, handoff_answers, views

_ROUNDS = {
    "name": ("name",),
    "motivation": ("motivation",),
    "body_data": ("age", "sex", "height", "weight"),
    "target_weight": ("target_weight",),
    "activity": ("activity_level",),
    "plan": ("plan",),
    "diet_preferences": ("diet_mode", "meal_schedule"),
}
_LAST_ROUND = "diet_template"  # Nothing stored shows that it is over.
_KEYS = {
    "name": "name",
    "age": "age",
    "sex": "sex",
    "height": "height_cm",
    "weight": "weight_kg",
    "target_weight": "target_weight_kg",
    "motivation": "core_motivation",
    "activity_level": "activity_level",
    "diet_mode": "diet_mode",
    "meal_schedule": "meals_per_day",
}


class _Handoff(TypedDict, total=False):
    handoff_detected: bool
    handoff_source: str | None


class Checklist(_Handoff):
    onboarding_completed: bool
    fields: dict[str, Literal["filled", "missing"]]
    skip_rounds: list[str]
    next_round: str
    summary: str


def _filled(workspace: Workspace) -> dict[str, bool]:
    facts = views.with_arrival(
        views.facts_of(Person(Workspace(workspace.root, read_only=True))), workspace
    )
    filled = {
        field: facts[key] is not None or (key != "weight_kg" and views.is_answered(workspace, key))
        for field, key in _KEYS.items()
    }
    return {**filled, "plan": bool(reading.read_text(workspace.root / plan_file.NAME).strip())}


def check(workspace: Workspace) -> Checklist:
    rounds, is_done = [*_ROUNDS, _LAST_ROUND], completion.is_marked(workspace.profile)
    filled = {} if is_done else _filled(workspace)
    satisfied = [name for name, fields in _ROUNDS.items() if all(map(filled.get, fields))]
    skipped = rounds if is_done else satisfied
    next_round = next((name for name in rounds if name not in skipped), "complete")
    reply = Checklist(
        onboarding_completed=is_done,
        fields={field: "filled" if is_there else "missing" for field, is_there in filled.items()},
        skip_rounds=skipped,
        next_round=next_round,
        summary="Onboarding is complete." if is_done else f"Go on with the {next_round} round.",
    )
    if found := handoff_answers.read(workspace):
        reply["handoff_detected"], reply["handoff_source"] = True, found.source
    return reply
