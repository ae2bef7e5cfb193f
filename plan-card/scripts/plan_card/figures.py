"""The slots of the usual card: the target, the tiles, the macros, the rhythm and the timeline."""

from __future__ import annotations

from datetime import date

from coachkit import language
from coachkit.language.formats import Style
from coachkit.person.plan_reply import PlanJson
from plan_card import advice


def _is_calm(plan: PlanJson) -> bool:
    """Whether to leave weight out: by their wish, or since holding it steady is not the aim."""
    found = advice.traits(plan)
    is_growing = plan["intent"] == "maintain" and found & {"minor", "underweight", "breastfeeding"}
    return bool(is_growing or found & {"avoid_weight_focus", "pregnant"})


def _has_no_room(plan: PlanJson) -> bool:
    """Whether a losing plan's target has been raised to the expenditure or past it."""
    return plan["intent"] == "lose" and plan["daily_cal"] >= plan["tdee"]


def _heading(plan: PlanJson, style: Style) -> dict[str, str]:
    words, is_calm = language.strings(style.language, "card"), _is_calm(plan)
    weights = () if is_calm else (plan["weight_kg"], plan["pursued_goal_weight_kg"])
    journey = " → ".join(style.weight(kg) for kg in weights if kg)
    facts = (journey, style.height(plan["height_cm"]), words["age"].format(age=plan["age_years"]))
    why = language.strings(style.language, "plan")["why"][plan["reason"]]
    is_own = plan.get("own_calories") == plan["daily_cal"]
    return {
        "title": words["calm"]["title"] if is_calm else words["title"][plan["intent"]],
        "profile": " · ".join(filter(None, facts)),
        "target_label": words["own_calories" if is_own else "target"],
        "target": style.number(plan["daily_cal"]),
        "target_unit": words["a_day"].format(energy=style.energy_unit),
        "reason": words["calm"]["reason"] if is_calm or _has_no_room(plan) else why,
    }


def _tile(name: str, label: str, value: str, unit: str = "") -> dict[str, str]:
    kind = "" if unit else "words"
    return {f"{name}_label": label, name: value, f"{name}_unit": unit, f"{name}_class": kind}


def _gap_tile(plan: PlanJson, style: Style) -> dict[str, str]:
    words, deficit = language.strings(style.language, "card"), plan["daily_deficit"]
    is_unsaid = deficit is None and plan["intent"] != "maintain"  # As a saved plan may leave it.
    if is_unsaid and not _has_no_room(plan):
        label = words["surplus" if plan["intent"] == "gain" else "deficit"]
        return _tile("gap", label, words["built_in"])
    if not deficit:
        return _tile("gap", words["balance"], words["no_deficit"])
    label = words["deficit" if deficit > 0 else "surplus"]
    return _tile("gap", label, f"~{style.number(abs(deficit))}", style.energy_unit)


def _pace_tile(plan: PlanJson, style: Style) -> dict[str, str]:
    words, rate = language.strings(style.language, "card"), plan["rate_kg_per_week"]
    if _is_calm(plan) or _has_no_room(plan):
        return _tile("pace", words["calm"]["focus_label"], words["calm"]["focus"])
    label = words["pace"]
    if rate is None:
        key = {"recomp": "recomp_pace", "maintain": "steady"}.get(plan["intent"], "gradual")
        return _tile("pace", label, words[key])
    if style.customary != style:
        label += f" · {style.pace(rate)} {style.pace_unit}"
    sign = "+" if plan["intent"] == "gain" else ""
    return _tile("pace", label, sign + style.customary.pace(rate), style.customary.pace_unit)


def _macros(plan: PlanJson, style: Style) -> dict[str, str]:
    words, macros = language.strings(style.language, "card"), plan["macros"]
    slots = {"macros_heading": words["macros"], "grams": words["grams"]}
    for name in ("protein", "fat", "carb"):
        slots[f"{name}_label"] = words[name]
        if (grams := macros[name]) is None:
            continue
        low, target, high = map(round, (grams["min"], grams["target"], grams["max"]))
        slots[name] = f"{low}–{high}" if low != high else str(low)
        slots[f"{name}_note"] = words["aim_for"].format(grams=target)
    slots["carb_class"] = "thousands" if macros["carb"]["max"] >= 999.5 else ""
    if (protein := macros["protein"]) is None:
        return {**slots, "protein_team": words["kidney"]["ask_team"], "protein_class": "limit"}
    if own := plan.get("own_protein_g"):
        slots["protein"] = str(own)
    if "kidney" in advice.traits(plan):
        return {**slots, "protein_note": words["kidney"]["protein_note"], "protein_class": "limit"}
    at_least = words["at_least"].format(grams=round(protein["min"]))
    return {**slots, "protein_note": words["own_target"] if own else at_least, "protein_class": ""}


def _rhythm(plan: PlanJson, style: Style) -> dict[str, str]:
    words = language.strings(style.language, "card")
    heading = "two_meal_rhythm" if "two_meals" in advice.traits(plan) else "rhythm"
    slots = {"rhythm_heading": words[heading], "energy_unit": style.energy_unit}
    for share in plan["macros"]["allocation"]:
        slots[f"{share['meal']}_pct"] = str(share["pct"])
        slots[f"{share['meal']}_cal"] = style.number(share["cal"])
    return slots


def _timeline(plan: PlanJson, style: Style) -> dict[str, str]:
    words = language.strings(style.language, "card")
    if _is_calm(plan):
        calm = words["calm"]
        parts = ("heart", calm["progress_label"], calm["progress"], "figure words")
    elif plan["estimated_completion"] and plan["goal_weight_kg"]:
        goal = words["reach"].format(weight=style.weight(plan["goal_weight_kg"]))
        month = style.month(date.fromisoformat(plan["estimated_completion"]))
        label = words["on_this_target" if plan.get("under_way") else "completion"]
        parts = ("date", f"{label} · {goal}", month, "figure")
    elif plan["timeline_locked"]:
        parts = ("lock", "", language.strings(style.language, "plan")["unlock"], "sentence")
    elif "timeline_too_long" in plan["safety"]:
        note = language.strings(style.language, "safety")["timeline_too_long"]
        parts = ("steady", "", note, "sentence long")
    else:
        parts = ("steady", words["timeline"], words["no_date"][plan["intent"]], "figure words")
    return dict(zip(("timeline_icon", "timeline_label", "timeline", "timeline_class"), parts))


def uneven_week(plan: PlanJson, style: Style) -> str:
    """The sentence that gives the week's two kinds of day, if its days differ."""
    words, by_day = language.strings(style.language, "card"), plan.get("day_targets", {})
    if len(set(by_day.values())) < 2:
        return ""
    named = plan["higher_days"] or plan["light_days"] or []
    *first, last = (words["weekdays"][day] for day in named)
    days = words["and"].format(first=words["comma"].join(first), last=last) if first else last
    usual = next(kcal for day, kcal in by_day.items() if day not in named)
    sentence: str = words["higher_days" if plan["higher_days"] else "five_two"]
    return sentence.format(days=days, own=style.energy(by_day[named[0]]), usual=style.energy(usual))


def slots(plan: PlanJson, style: Style) -> dict[str, str]:
    words = language.strings(style.language, "card")
    filled = {"day_heading": words["sample_day"]}
    for part in (_heading, _gap_tile, _pace_tile, _macros, _rhythm, _timeline):
        filled.update(part(plan, style))
    return filled
