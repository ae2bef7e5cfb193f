"""A BMR for a person whose files state none, from the planner and the weight log."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path

from coachkit.command.errors import CoachError, warn
from coachkit.files import reading, writing
from coachkit.parsing import values
from coachkit.workspace.folder import Workspace
from coachkit.workspace.plan_file import StoredPlan

_CACHE = ".bmr-estimate.json"


def estimate(workspace: Workspace, plan: StoredPlan) -> float | None:
    """The BMR for the profile and the latest weight. PLAN.md fills any gaps.

    Asking two other skills triples the time of a check, so the answer is kept until the
    profile or the weight log changes.
    """
    height = workspace.profile.lenient("height_cm") or plan.height_cm
    age = workspace.profile.lenient("age") or plan.age
    if not (height and age):
        return None
    sex = workspace.profile.lenient("sex") or plan.sex or "other"
    cache = workspace.data / _CACHE
    inputs = [height, age, sex, plan.weight_kg, _version(workspace.data / "weight.json")]
    with suppress(CoachError):
        kept = values.mapping(reading.read_input(str(cache)), _CACHE)
        if kept.get("inputs") == inputs:
            return None if kept.get("bmr") is None else values.BMR.parse(kept["bmr"], _CACHE)

    from coachkit.command import siblings

    weight, is_current = plan.weight_kg, True
    try:
        for entry in siblings.weigh_ins(workspace.data, "--last=1"):
            weight = entry["value"]
    except CoachError as error:
        warn(f"The safety floor could not use the weight log. {error}")
        is_current = False
    body = (f"--weight={weight}", f"--height={height}", f"--age={age}", f"--sex={sex}")
    bmr: float | None = siblings.call(siblings.PLANNER, "bmr", *body)["bmr"] if weight else None
    if is_current:
        with suppress(CoachError):
            writing.write_file(cache, json.dumps({"inputs": inputs, "bmr": bmr}).encode())
    return bmr


def _version(path: Path) -> list[int] | None:
    if not path.exists():
        return None
    status = path.stat()
    return [status.st_ino, status.st_size, status.st_mtime_ns]
