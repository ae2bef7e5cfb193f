"""What the card says: the sample day, the first week, and the text of each slot in the template."""

from __future__ import annotations

from bisect import bisect_right
from datetime import date
from typing import Any

from coachkit import language
from coachkit.language.formats import Style

Plan = dict[str, Any]  # As `planner-calc.py plan` gives it.

_BREAKFAST_PROTEIN_BOUNDS = (32, 38)
_FEW_STEPS = 5000


def _words(plan: Plan) -> dict[str, Any]:
    return language.strings(plan["language"], "card")


def sample_day(plan: Plan) -> dict[str, str]:
    words = _words(plan)
    tier = bisect_right(_BREAKFAST_PROTEIN_BOUNDS, plan["macros"]["protein"]["target"] / 3)
    breakfast = words["breakfasts"][min(tier, len(words["breakfasts"]) - 1)]
    others = {key: words[key] for key in ("lunch", "dinner", "snacks", "formula")}
    return {"breakfast": breakfast, **others}


def _week_habits(plan: Plan) -> list[str]:
    steps, activity = plan["daily_steps"], plan["activity"]
    if activity == "sedentary" or (steps is not None and steps < _FEW_STEPS):
        movement = "walk"
    else:
        movement = "strength" if activity in ("lightly_active", "moderately_active") else "sleep"
    return ["log", "weigh", "protein", movement, "water"]


def first_week(plan: Plan) -> list[str]:
    return [_words(plan)["week"][habit] for habit in _week_habits(plan)]


def _profile_line(plan: Plan, style: Style) -> str:
    weights = (plan["weight_kg"], plan["pursued_goal_weight_kg"])
    journey = " → ".join(style.weight(kg) for kg in weights if kg)
    age = _words(plan)["age"].format(age=plan["age_years"])
    return " · ".join([journey, style.height(plan["height_cm"]), age])


def _hero(plan: Plan, style: Style) -> dict[str, str]:
    """The target, with the reason for it. A safety note takes the place of the usual reason."""
    notes = [code for code in plan["safety"] if code != "timeline_too_long"]
    if notes:
        reason = language.strings(style.language, "safety")[notes[0]]
    else:
        reason = language.strings(style.language, "plan")["why"][plan["reason"]]
    return {
        "target_label": _words(plan)["target"],
        "target": f"{plan['daily_cal']:,}",
        "target_unit": _words(plan)["a_day"].format(energy=style.energy_unit),
        "reason": reason,
        "reason_class": "care" if notes else "",
    }


def _tile(name: str, label: str, value: str, unit: str = "") -> dict[str, str]:
    kind = "" if unit else "words"
    return {f"{name}_label": label, name: value, f"{name}_unit": unit, f"{name}_class": kind}


def _gap_tile(plan: Plan, style: Style) -> dict[str, str]:
    words, deficit = _words(plan), plan["daily_deficit"]
    if not deficit:
        return _tile("gap", words["balance"], words["no_deficit"])
    label = words["deficit" if deficit > 0 else "surplus"]
    return _tile("gap", label, f"~{abs(deficit):,}", style.energy_unit)


def _pace_tile(plan: Plan, style: Style) -> dict[str, str]:
    words, rate = _words(plan), plan["rate_kg_per_week"]
    label = words["pace"]
    if rate is None:
        return _tile(
            "pace", label, words["recomp_pace" if plan["intent"] == "recomp" else "steady"]
        )
    if style.customary != style:
        label += f" · {style.pace(rate)} {style.pace_unit}"
    sign = "+" if plan["intent"] == "gain" else ""
    return _tile("pace", label, sign + style.customary.pace(rate), style.customary.pace_unit)


def _macros(plan: Plan) -> dict[str, str]:
    words, slots = _words(plan), {}
    for name in ("protein", "fat", "carb"):
        low, target, high = (round(plan["macros"][name][key]) for key in ("min", "target", "max"))
        note = words["at_least"].format(grams=low) if name == "protein" else None
        slots[f"{name}_label"] = words[name]
        slots[name] = f"{low}–{high}" if low != high else str(low)
        slots[f"{name}_note"] = note or words["aim_for"].format(grams=target)
    slots["carb_class"] = "thousands" if plan["macros"]["carb"]["max"] >= 999.5 else ""
    for share in plan["macros"]["allocation"]:
        slots[f"{share['meal']}_pct"] = str(share["pct"])
        slots[f"{share['meal']}_cal"] = f"{share['cal']:,}"
    return slots


def _timeline(plan: Plan, style: Style) -> dict[str, str]:
    words = _words(plan)
    if plan["estimated_completion"]:
        goal = words["reach"].format(weight=style.weight(plan["goal_weight_kg"]))
        month = style.month(date.fromisoformat(plan["estimated_completion"]))
        parts = ("date", f"{words['completion']} · {goal}", month, "figure")
    elif plan["timeline_locked"]:
        parts = ("lock", "", language.strings(style.language, "plan")["unlock"], "sentence")
    elif "timeline_too_long" in plan["safety"]:
        note = language.strings(style.language, "safety")["timeline_too_long"]
        parts = ("steady", "", note, "sentence long")
    else:
        parts = ("steady", words["timeline"], words["no_date"][plan["intent"]], "figure words")
    return dict(zip(("timeline_icon", "timeline_label", "timeline", "timeline_class"), parts))


def slots(plan: Plan) -> dict[str, str]:
    """Plain text for each of the template's slots. A slot with `icon` in its name names one."""
    words = _words(plan)
    style = Style(plan["language"], "lb" if plan["units"] == "imperial" else "kg", plan["us_style"])
    week = {}
    for index, habit in enumerate(_week_habits(plan)):
        week[f"week_icon_{index}"] = habit
        week[f"week_{index}"] = words["week"][habit].split(" ", 1)[
            1
        ]  # The icon replaces the emoji.
    return {
        **{
            key: words[key]
            for key in ("brand", "grams", "qr_title", "qr_prompt", "footer", "signature")
        },
        **{f"{meal}_label": label for meal, label in words["meals"].items()},
        "language": style.language,
        "date": style.day(date.fromisoformat(plan["date"])),
        "title": words["title"][plan["intent"]],
        "profile": _profile_line(plan, style),
        "energy_unit": style.energy_unit,
        "macros_heading": words["macros"],
        "rhythm_heading": words["rhythm"],
        "day_heading": words["sample_day"],
        "day_note": words["sample_note"],
        "week_heading": words["first_week"],
        "chat_icon": "chat",
        **_hero(plan, style),
        **_gap_tile(plan, style),
        **_pace_tile(plan, style),
        **_macros(plan),
        **sample_day(plan),
        **_timeline(plan, style),
        **week,
    }
