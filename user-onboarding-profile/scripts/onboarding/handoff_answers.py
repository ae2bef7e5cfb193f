"""handoff.json: what the service that sent someone here already knows of them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from coachkit.command.errors import CoachError, warn
from coachkit.parsing import values, vocabulary
from coachkit.records.profile_fields import HEALTH
from coachkit.workspace import Workspace

NAME = "handoff.json"

_ANSWERS: dict[str, tuple[str, Callable[[object, str], float | str]]] = {
    "age_years": ("age", vocabulary.age),
    "sex": ("sex", vocabulary.sex),
    "weight_kg": ("weight_kg", values.WEIGHT_KG.parse),
    "activity_level": ("activity_level", vocabulary.activity),
}


class Arrival(NamedTuple):
    source: str | None
    answers: dict[str, float | str]  # By the keys of `show`. Empty once there is a health profile.


def read(workspace: Workspace) -> Arrival | None:
    if not (document := workspace.settings(NAME)):
        return None
    source, given, answers = document.get("source"), document.get("structured"), {}
    if isinstance(given, dict) and not workspace.profile.exists(HEALTH):
        for name, (key, parse) in _ANSWERS.items():
            try:
                if not values.is_blank(given.get(name)):
                    answers[key] = parse(given[name], f"{name} in {NAME}")
            except CoachError as error:
                warn(f"{error} It was ignored.")
    return Arrival(source if isinstance(source, str) else None, answers)


def answers(workspace: Workspace) -> dict[str, float | str]:
    arrival = read(workspace)
    return arrival.answers if arrival else {}
