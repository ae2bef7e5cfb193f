"""The replies of `show` and `status`."""

from __future__ import annotations

from typing import Any

from coachkit import language
from coachkit.body import protection
from coachkit.command import siblings
from coachkit.language.formats import Style
from coachkit.parsing import units, values
from coachkit.workspace import plan_file
from coachkit.workspace.folder import Workspace
from coachkit.workspace.preferences_file import Preferences
from coachkit.workspace.profile_files import KEYS
from onboarding import progress

_PROFILE_KEY = {"height": "height_cm", "weight": "weight_kg", "target_weight": "target_weight_kg"}


def latest_weigh_in(workspace: Workspace, unit: str) -> dict[str, Any] | None:
    """Asked for in the person's own unit, so that 180 lb comes back as 180."""
    entries = siblings.weigh_ins(workspace.data, "--last=1", unit=unit)
    return entries[-1] if entries else None


def read_facts(workspace: Workspace) -> tuple[dict[str, Any], units.Weight | None]:
    """The profile and the latest weight. This runs the weight tracker."""
    facts = {key: workspace.profile.lenient(key) for key in KEYS}
    entry = latest_weigh_in(workspace, facts["unit_preference"] or "kg")
    weight = units.Weight(entry["value"], entry["unit"]) if entry else None
    facts.update(
        weight_kg=weight and round(weight.kg, 1),
        weighed_on=entry and entry["date"],
        food_restrictions=facts["food_restrictions"] or [],
        language=workspace.language() if workspace.language_tag() else None,
    )
    return facts, weight


def show(workspace: Workspace) -> dict[str, Any]:
    entries = Preferences(workspace.root).entries()
    return {
        "profile": read_facts(workspace)[0],
        "preferences": [entry._asdict() for entry in entries],
    }


def _in_their_units(
    facts: dict[str, Any], weight: units.Weight | None, state: progress.Progress
) -> dict[str, str]:
    """The figures for the summary, so that the model converts and subtracts nothing."""
    unit = facts["unit_preference"] or "kg"
    if units.stored_unit(spoken := state.get("weight_unit") or unit) == unit:
        unit = spoken
    code = language.resolve(facts["language"])
    names = language.strings(code, "format")["units"]

    def spelt(amount: float) -> str:
        if unit == "st":
            stone, pounds = units.Weight(amount, unit).stones_and_pounds()
            return f"{stone} {names['st']} {pounds} {names['lb']}"
        return f"{units.trimmed(amount)} {'斤' if unit == 'jin' else names[unit]}"

    figures = {}
    if facts["height_cm"]:
        style = Style(code, facts["unit_preference"] or "kg")
        figures["height"] = style.height(facts["height_cm"])
    if weight:
        figures["weight"] = spelt(weight.to(unit))
    if facts["target_weight_kg"]:
        goal = units.from_stored_kg(facts["target_weight_kg"], unit)
        figures["target_weight"] = spelt(goal)
        if weight and weight.to(unit) > goal:
            figures["weight_to_lose"] = spelt(weight.to(unit) - goal)
    return figures


def missing_from(facts: dict[str, Any]) -> list[str]:
    return [field for field in progress.REQUIRED if facts[_PROFILE_KEY.get(field, field)] is None]


def status(workspace: Workspace) -> dict[str, Any]:
    return status_from(workspace, *read_facts(workspace), progress.store(workspace).read())


def status_from(
    workspace: Workspace,
    facts: dict[str, Any],
    weight: units.Weight | None,
    state: progress.Progress,
) -> dict[str, Any]:
    missing = missing_from(facts)
    required = (_PROFILE_KEY.get(field, field) for field in progress.REQUIRED)
    next_round, ask = progress.next_round(missing, state)
    channel = values.slug(str(workspace.settings("channel-source.json").get("channel") or ""))
    body = (facts["age"], facts["weight_kg"], facts["height_cm"], facts["health_flags"])
    untouched = len(missing) == len(progress.REQUIRED) and not state.get("asked")
    return {
        "next_round": next_round,
        "ask": ask,
        "introduce": channel != "wechat" and untouched,
        "channel": channel or None,
        "language": facts["language"],
        "known": {key: facts[key] for key in required if facts[key] is not None},
        "missing": missing,
        "skipped": [field for field in missing if field in state.get("asked", [])],
        "in_their_units": _in_their_units(facts, weight, state),
        "health_flags": facts["health_flags"],
        "no_deficit": bool(protection.reasons(*body)),
        "has_plan": (workspace.root / plan_file.NAME).exists(),
    }
