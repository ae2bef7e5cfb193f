"""The sample day: the fitted one, a standard one that suits the person, or the plate formula."""

from __future__ import annotations

import math
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping
from typing import Literal

from coachkit import language
from coachkit.language.formats import Style
from coachkit.person.plan_reply import PlanJson, SampleMealJson, catalogue_of
from plan_card import advice

_BREAKFAST_PROTEIN_BOUNDS = (32, 38)
_LOW_CARB_MODES = ("keto", "low_carb")
_ROWS = ("breakfast", "lunch", "dinner", "snacks")
_MACROS: tuple[Literal["protein", "fat", "carbs"], ...] = ("protein", "fat", "carbs")
_PLUS = " + "
# The half-widths that fill a line of a fitted meal, at the usual size and at the small one.
_LINE, _DENSE_LINE = 44, 50
_FLOWING_LINE = 46  # What a small line holds on average, where the text wraps by itself.
_LONGEST_ROW = 41


def style_of(plan: PlanJson) -> Style:
    """A plan that 1.0.0 made has `units` alone."""
    unit = plan.get("unit") or ("lb" if plan["units"] == "imperial" else "kg")
    return Style(catalogue_of(plan), unit, plan["us_style"])


def width(text: str) -> int:
    """A text's length, with each Chinese character as two."""
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def _is_restricted(plan: PlanJson) -> bool:
    return bool(plan.get("food_restrictions") or plan.get("allergies"))


def avoids_foods(plan: PlanJson) -> bool:
    return _is_restricted(plan) or plan["macros"]["diet_mode"] in ("plant_based", *_LOW_CARB_MODES)


def _suits(day: Mapping[str, str], plan: PlanJson) -> bool:
    """Whether a day that was written for a condition names nothing that they avoid or dislike."""
    if avoids_foods(plan) or not plan.get("dislikes"):
        return not avoids_foods(plan)
    from coachkit import foods

    disliked = foods.NamedFoods(plan["dislikes"])
    return not any(disliked.includes(day[row]) for row in _ROWS)


def _formula(plan: PlanJson) -> str:
    """The line under the day. It names no food, so it suits whatever they avoid.

    Under real portions the plate formula would contradict them, so their sum stands there.
    """
    words, found = language.strings(catalogue_of(plan), "card"), advice.traits(plan)
    if "kidney" in found or "bariatric_surgery" in found:
        return str(words["kidney" if "kidney" in found else "bariatric"]["day"]["formula"])
    if "weight_loss_drug" in found:
        return str(words["fitted"]["protein_first"])
    if fitted := plan["sample_meals"]:
        items = [item for meal in fitted for item in meal["items"]]
        totals = {key: round(sum(item[key] for item in items)) for key in _MACROS}
        return str(words["fitted"]["totals"].format(**totals))
    formulas = {"imperial": words["formula"], **words["fitted"]["formulas"]}
    prefix = "low_carb_" if plan["macros"]["diet_mode"] in _LOW_CARB_MODES else ""
    return str(formulas[prefix + plan["units"]])


def _standard(plan: PlanJson) -> dict[str, str]:
    words, found = language.strings(catalogue_of(plan), "card"), advice.traits(plan)
    if "hide_numbers" in found:
        return dict(words["support"]["day"])
    if "kidney" in found:
        return dict(words["kidney"]["day"])
    if "bariatric_surgery" in found:
        return dict(words["bariatric"]["day"])
    protein = plan["macros"]["protein"]
    tier = bisect_right(_BREAKFAST_PROTEIN_BOUNDS, protein["target"] / 3 if protein else 0)
    if found & {"minor", "pregnant"}:
        tier = min(tier, 1)  # The last breakfast is a protein supplement.
    breakfast = words["breakfasts"][min(tier, len(words["breakfasts"]) - 1)]
    others = {key: words[key] for key in ("lunch", "dinner", "snacks", "formula")}
    return {"breakfast": breakfast, **others}


def _meal_text(meal: SampleMealJson, code: str, room: float = math.inf) -> str:
    """The meal as a sentence, or as a list if that is too long or an older plan lacks it."""
    if meal.get("text") and width(meal["text"]) <= room:
        return meal["text"]
    pattern = language.strings(code, "card")["fitted"]["item"]
    items = (pattern.format(name=item["name"], portion=item["portion"]) for item in meal["items"])
    return str(language.strings(code, "menu")["comma"].join(items))


def sample_day(plan: PlanJson) -> dict[str, str]:
    """What the card draws. A row that it leaves out is empty; two meals are lunch and dinner."""
    if not plan.get("personal_day"):
        return _standard(plan)
    day = {**dict.fromkeys(_ROWS, ""), "formula": _formula(plan)}
    if fitted := plan["sample_meals"]:
        texts = [_meal_text(meal, catalogue_of(plan)) for meal in fitted]
        return {**day, **dict(zip(_ROWS[3 - len(texts) :], texts))}
    if plan["hide_numbers"]:
        support = language.strings(catalogue_of(plan), "card")["support"]
        return dict(support["day" if _suits(support["day"], plan) else "open_day"])
    if "bariatric_surgery" not in plan["conditions"] or not _suits(_standard(plan), plan):
        return day
    return {**_standard(plan), **({"breakfast": ""} if "two_meals" in advice.traits(plan) else {})}


def _lines(text: str, meal: SampleMealJson, longest: int) -> list[str]:
    """A meal's text in lines that part no food from its portion, and no Chinese word."""
    portions = "|".join(rf" \(?{re.escape(item['portion'])}" for item in meal["items"])
    lines = [""]
    for piece in re.findall(rf"(?:{portions}|[^ ，、；：])+[ ，、；：]?", text):
        if lines[-1] and width(lines[-1] + piece.rstrip()) > longest:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def _fitted_slots(plan: PlanJson, fitted: list[SampleMealJson], has_room: bool) -> dict[str, str]:
    """Each meal's calories stand beside it, so the day takes the rhythm's room if that is free."""
    words, style = language.strings(catalogue_of(plan), "card"), style_of(plan)
    most_lines = (15 if has_room else 12) // len(fitted)
    texts = [_meal_text(meal, style.language, most_lines * _FLOWING_LINE) for meal in fitted]
    pairs = list(zip(fitted, texts))
    is_dense = not has_room or any(len(_lines(t, meal, _LINE)) > most_lines for meal, t in pairs)
    classes = {"fitted": True, f"of{len(fitted)}": True, "tall": has_room, "dense": is_dense}
    note = "labels_note" if _is_restricted(plan) else "note"
    if not has_room and _formula(plan) == words["fitted"]["protein_first"]:
        note = "first_note"  # There is no room for the line under the day, which says it.
    slots = {
        "rhythm_heading": "",
        "day_note": words["fitted"][note],
        "day_class": " ".join(name for name, applies in classes.items() if applies),
        "formula": _formula(plan) if has_room else "",
    }
    for index, (meal, text) in enumerate(pairs):
        lines = _lines(text, meal, _DENSE_LINE if is_dense else _LINE)
        slots[f"dishes_{index}"] = "\n".join(lines) if len(lines) <= most_lines else text
        slots[f"dishes_label_{index}"] = words["meals"][meal["meal"]]
        slots[f"dishes_energy_{index}"] = style.energy(meal["calories"])
    return slots


def slots(plan: PlanJson, has_rhythm: bool) -> dict[str, str]:
    words = language.strings(catalogue_of(plan), "card")
    if fitted := plan.get("sample_meals"):
        return _fitted_slots(plan, fitted, has_rhythm)
    day = sample_day(plan)
    if not day["lunch"]:
        return {
            "day_heading": words["fitted"]["plate_heading"],
            "day_note": "",
            "day_class": "",
            "plate": day["formula"].replace(_PLUS, "\n+ "),
            "formula": words["fitted"]["ask"],
        }
    is_long = max(width(day[row]) for row in _ROWS) > _LONGEST_ROW
    day["day_note"] = words["sample_note"] if day["breakfast"] in words["breakfasts"] else ""
    day.update({"day_class": "", "day_wraps" if is_long else "day_on_lines": "yes"})
    if "two_meals" in advice.traits(plan):  # There is no breakfast, and the rest go by number.
        day.update(breakfast="", day_note="", day_class="short")
        day.update(lunch_label=words["meals"]["meal_1"], dinner_label=words["meals"]["meal_2"])
    return day
