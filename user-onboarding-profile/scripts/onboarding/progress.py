"""data/onboarding.json: what the profile cannot hold, so that a conversation can resume."""

from __future__ import annotations

from typing import TypedDict, cast

from coachkit.command.errors import CoachError
from coachkit.files.store import JsonStore
from coachkit.parsing import units
from coachkit.workspace.folder import Workspace


class Progress(TypedDict, total=False):
    asked: list[str]
    weight_unit: str
    weight_key: str
    confirmed: bool
    adopted: list[str]  # A digest of each hand-off that has been taken in.


NAME = "onboarding.json"
ROUNDS = {
    "name": ("name",),
    "motivation": ("core_motivation",),
    "body": ("height", "weight", "age", "sex"),
    "target": ("target_weight",),
    "lifestyle": ("work_type", "exercise_habits"),
}
REQUIRED = tuple(field for fields in ROUNDS.values() for field in fields)


def checked(document: object) -> Progress:
    if not (
        isinstance(document, dict)
        and isinstance(asked := document.get("asked", []), list)
        and all(isinstance(field, str) for field in asked)
        and document.get("weight_unit") in (None, *units.KG_PER)
    ):
        raise CoachError(
            "It must be an object with a list under `asked` and a known `weight_unit`."
        )
    return cast(Progress, document)


def store(workspace: Workspace) -> JsonStore[Progress]:
    return JsonStore(workspace.data / NAME, checked, Progress)


def next_round(missing: list[str], progress: Progress) -> tuple[str, list[str]]:
    """The round to go on with and its questions. Nothing is asked twice."""
    for name, fields in ROUNDS.items():
        if unasked := [f for f in fields if f in missing and f not in progress.get("asked", [])]:
            return name, unasked
    return "confirm" if progress.get("confirmed") is False else "done", []
