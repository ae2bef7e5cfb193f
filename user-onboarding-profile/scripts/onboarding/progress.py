"""The rounds of onboarding, and which one a conversation goes on with."""

from __future__ import annotations

from coachkit.files.store import JsonStore
from coachkit.records import onboarding_state
from coachkit.records.onboarding_state import Progress as Progress
from coachkit.workspace import Workspace

ROUNDS = {
    "name": ("name",),
    "motivation": ("core_motivation",),
    "body": ("height", "weight", "age", "sex"),
    "target": ("target_weight",),
    "lifestyle": ("work_type", "exercise_habits"),
}
REQUIRED = tuple(field for fields in ROUNDS.values() for field in fields)
ABOUT_MEALS = ("food_restrictions", "meal_times")
QUESTIONS = (*REQUIRED, *ABOUT_MEALS)


def store(workspace: Workspace) -> JsonStore[Progress]:
    return onboarding_state.KIND.at(workspace.data)


def next_round(missing: list[str], progress: Progress) -> tuple[str, list[str]]:
    """The round to go on with and its questions. Nothing is asked twice."""
    for name, fields in ROUNDS.items():
        if unasked := [f for f in fields if f in missing and f not in progress.get("asked", [])]:
            return name, unasked
    return "confirm" if progress.get("confirmed") is False else "done", []
