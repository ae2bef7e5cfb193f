"""What the card says: the text of each slot in the template."""

from __future__ import annotations

from datetime import date

from coachkit import language
from coachkit.drawing import HAN_FAMILIES
from coachkit.language.formats import Style
from coachkit.person.plan_reply import PlanJson, catalogue_of
from plan_card import advice, figures, meal_section

Plan = PlanJson
first_week = advice.first_week

# How the page makes room for no note, one, two, three and four.
_PAGE_CLASSES = ("", "noted", "noted close", "noted roomy", "noted close")
_MOST_NOTES = len(_PAGE_CLASSES) - 1
_MOST_NOTES_WITH_RHYTHM = 2
_LONGEST_HABIT = 42
_WIDEST_NOTICE_WITH_PROMPT, _WIDEST_NOTICE_WITH_TITLE = 150, 260  # In half-widths.
# The icon of each habit that has none under its own name.
_ICONS = {
    **dict.fromkeys(("stroll", "play"), "walk"),
    **dict.fromkeys(("rest", "teen_sleep"), "sleep"),
    **dict.fromkeys(("thirst", "fluids"), "water"),
    **dict.fromkeys(("midwife", "doctor", "team", "sugar", "talk"), "care"),
    **dict.fromkeys(("adult", "company"), "people"),
    **dict.fromkeys(("feel", "kindness", "appetite"), "heart"),
    **dict.fromkeys(("salt", "regular"), "meals"),
}


def _support(style: Style) -> dict[str, str]:
    """The card for someone with an eating disorder. It is given no figure, so it can show none."""
    words = language.strings(style.language, "card")["support"]
    plain = ("title", "lead_label", "lead", "reason", "day_heading", "hard_heading")
    return {
        **{key: words[key] for key in plain},
        **{f"hard_{index}": text for index, text in enumerate(words["hard"])},
        **{
            f"time_{key}_{index}": text
            for index, time in enumerate(words["times"])
            for key, text in time.items()
        },
        "urgent": words["urgent_us" if style.us else "urgent"],
        "profile": words["subtitle"],
        "rhythm_heading": words["rhythm"],
        "timeline_icon": "people",
        "timeline_label": "",
        "timeline": words["help"],
        "timeline_class": "sentence long",
    }


def _notes(plan: PlanJson, timeline: str, week: str) -> dict[str, str]:
    """The safety notes, then an uneven week. They replace the reason and, if many, the rhythm."""
    sentences = language.strings(catalogue_of(plan), "safety")
    # A plan that 1.0.0 made has only the codes.
    given = plan["notes"] if "notes" in plan else [sentences[code] for code in plan["safety"]]
    notes = [note for note in given if note != timeline]
    notes = [*notes[: _MOST_NOTES - 1], week] if week else notes[:_MOST_NOTES]
    slots = {f"note_{index}": note for index, note in enumerate(notes)}
    if notes:
        slots["reason"] = ""
    if len(notes) > _MOST_NOTES_WITH_RHYTHM:
        slots["rhythm_heading"] = ""
    return {**slots, "page_class": _PAGE_CLASSES[len(notes)]}


def _week(plan: PlanJson) -> dict[str, str]:
    texts = [text.split(" ", 1)[1] for text in first_week(plan)]  # The icon replaces the emoji.
    is_long = max(map(meal_section.width, texts)) > _LONGEST_HABIT
    slots = {"week_wraps" if is_long else "week_on_lines": "yes"}
    # The icon for protein is a drumstick, which someone who avoids a food may not eat.
    icons = {**_ICONS, "protein": "meals"} if meal_section.avoids_foods(plan) else _ICONS
    for index, (habit, text) in enumerate(zip(advice.habits(plan), texts)):
        slots[f"week_icon_{index}"] = icons.get(habit, habit)
        slots[f"week_{index}"] = text
    return slots


def _claim(code: str, notice: str) -> dict[str, str]:
    """The words beside the QR code. A long notice takes the prompt's room, and then the title's."""
    words, width = language.strings(code, "card"), meal_section.width(notice)
    return {
        "qr_notice": notice,
        "qr_plain": "" if notice else "yes",
        "qr_title": words["qr_title"] if width <= _WIDEST_NOTICE_WITH_TITLE else "",
        "qr_prompt": words["qr_prompt"] if width <= _WIDEST_NOTICE_WITH_PROMPT else "",
        "notice_font": HAN_FAMILIES[language.strings(code, "format")["han_forms"]],
    }


def slots(plan: PlanJson, qr_notice: str = "") -> dict[str, str]:
    """Plain text for each of the template's slots. A slot with `icon` in its name names one."""
    words = language.strings(catalogue_of(plan), "card")
    style = meal_section.style_of(plan)
    own = _support(style) if plan.get("hide_numbers") else figures.slots(plan, style)
    notes = _notes(plan, own["timeline"], figures.uneven_week(plan, style))
    return {
        **{key: words[key] for key in ("brand", "footer", "signature")},
        **_claim(style.language, qr_notice),
        **{f"{meal}_label": label for meal, label in words["meals"].items()},
        "language": style.language,
        "date": style.day(date.fromisoformat(plan["date"])),
        "week_heading": words["this_week" if plan.get("under_way") else "first_week"],
        "chat_icon": "chat",
        **own,
        **notes,
        **meal_section.slots(plan, has_rhythm="rhythm_heading" not in notes),
        **_week(plan),
    }


def sample_day(plan: PlanJson) -> dict[str, str]:
    """The day as it is drawn. Many notes leave a fitted day no room for the formula."""
    day = meal_section.sample_day(plan)
    return {**day, "formula": slots(plan)["formula"]} if plan.get("sample_meals") else day
