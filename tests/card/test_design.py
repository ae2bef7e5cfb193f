"""Every variant of the card, judged on its pixels."""

import io
import itertools

import pytest
import zxingcpp
from PIL import Image

from card.drawn import CLAIM, check_pixels, image_of, page_of, plan_for, renderer, shows
from coachkit import language
from coachkit.command.errors import CoachError
from plan_card import content, markup, qr
from support import ROOT

HUGE = {"age_years": 108, "height_cm": 248.8, "weight_kg": 388.8}
# Each is a profile, a TDEE and a BMR.
INTENTS = {
    "lose": ({**HUGE, "goal_weight_kg": 288.8}, 6988, 4488),
    "maintain": ({**HUGE, "intent": "maintain", "activity_level": "very_active"}, 7000, 4488),
    "recomp": ({**HUGE, "intent": "recomp", "goal_weight_kg": 288.8, "daily_steps": 0}, 7000, 4488),
    "gain": ({**HUGE, "intent": "gain", "goal_weight_kg": 398.2}, 7000, 4488),
}
SPECIAL = {
    "lose without a goal": ({"goal_weight_kg": None}, 2456, 1581),
    "gain without a goal": ({"intent": "gain", "goal_weight_kg": None}, 2456, 1581),
    "gain past its goal": ({"intent": "gain"}, 2456, 1581),
    "the most carbohydrate": (
        {"intent": "gain", "height_cm": 100, "goal_weight_kg": 88},
        7000,
        500,
    ),
    "at the floor": ({}, 1900, 1581),
    "raised to the floor": ({**HUGE, "intent": "recomp", "goal_weight_kg": None}, 800, 500),
    "gain raised to the floor": ({"intent": "gain", "goal_weight_kg": 90}, 800, 4500),
}
# Each is named for its safety code.
NOTED = {
    "minor": ({"age_years": 15}, 2456, 1581),
    "underweight": ({"weight_kg": 48}, 2456, 1581),
    "health_flag": ({"health_flags": ["pregnant"]}, 2456, 1581),
    "goal_raised": ({"goal_weight_kg": 40}, 2456, 1581),
    "goal_reached": ({"goal_weight_kg": 90}, 2456, 1581),
    "timeline_too_long": ({}, 1584, 1581),
}
LOCALES = list(itertools.product(language.available(), ("imperial", "metric")))


@pytest.mark.parametrize("claim", [None, CLAIM])
@pytest.mark.parametrize(("lang", "units"), LOCALES)
@pytest.mark.parametrize("intent", INTENTS)
def test_every_intent_with_the_widest_numbers(caplog, intent, lang, units, claim):
    page = page_of(plan_for(*INTENTS[intent], lang=lang, units=units), claim)
    check_pixels(page, 3540 if claim else 3200)
    unit = "大卡" if lang.startswith("zh") else "Cal" if units == "imperial" else "kcal"
    assert [word for word in ("Cal", "kcal", "大卡") if word in page.get_text()] == [unit]
    assert not caplog.records


@pytest.mark.parametrize(("lang", "units"), LOCALES)
@pytest.mark.parametrize("case", [*SPECIAL, *NOTED])
def test_every_note_and_special_case(case, lang, units):
    plan = plan_for(*{**SPECIAL, **NOTED}[case], lang=lang, units=units)
    page = page_of(plan)
    check_pixels(page)
    if case in NOTED:
        assert case in plan["safety"] and plan["notes"]
    for sentence in plan["notes"] or [language.strings(lang, "plan")["why"][plan["reason"]]]:
        assert shows(page, sentence)
    assert shows(page, language.strings(lang, "plan")["unlock"]) == ("without a goal" in case)


@pytest.mark.parametrize("lang", language.available())
@pytest.mark.parametrize("profile", [{"meals_per_day": 2}, {"diet_mode": "if_16_8"}])
def test_two_meals_a_day(lang, profile):
    plan, labels = plan_for(profile, lang=lang), language.strings(lang, "card")["meals"]
    page = page_of(plan)
    check_pixels(page)
    assert shows(page, labels["meal_1"]) and shows(page, labels["meal_2"])
    assert not shows(page, labels["breakfast"])


def test_the_ten_sections_come_in_order():
    page = page_of(plan_for({}), CLAIM)
    marks = [
        "NanoRhino",
        "190 lb → 155 lb",
        "1,796",
        "~660",
        "84–112",
        "~718",
        "3 eggs",
        "Plate formula",
        "April 2027",
        "Scan to",
        "Log every meal",
        "Text me anytime",
    ]
    tops = [min(box.y0 for box in page.search_for(mark)) for mark in marks]
    assert tops == sorted(tops)


@pytest.mark.parametrize(
    "body", ["7K3M9QXD", "a:b&c=<d> 100%", "领取" * 7, "x7Kq" * 10, "Zq9_" * 40]
)
def test_the_qr_code_survives_a_carrier(body):
    claim = qr.payload({"kind": "sms_claim", "number": "+1 (202) 555-0142", "body": body})
    page = page_of(plan_for({}), claim)
    for image in (image_of(page).resize((480, 1573)), image_of(page, 480)):
        squeezed = io.BytesIO()
        image.save(squeezed, "JPEG", quality=50)
        found = zxingcpp.read_barcodes(Image.open(squeezed))
        assert [code.text for code in found] == [f"SMSTO:+12025550142:{body}"]


@pytest.mark.parametrize("width", [240, 481, 777, 1080, 2001])
def test_the_png_has_the_size_asked_for_and_the_pixels_of_the_page(width):
    page = page_of(plan_for({}, lang="zh"))
    data, drawn_width = renderer().png(page, width, 10**8)
    image = Image.open(io.BytesIO(data))
    assert image.size == (drawn_width, round(width * 3200 / 1080)) and drawn_width == width
    scale = (width / page.rect.width, 0, 0, image.height / page.rect.height, 0, 0)
    assert image.tobytes() == page.get_pixmap(matrix=scale).samples


@pytest.mark.parametrize("lang", language.available())
def test_the_fullest_card_fits_the_default_budget_at_full_size(lang):
    plan = plan_for({"conditions": ["eating_disorder", "dialysis"]}, lang=lang)
    assert renderer().png(page_of(plan, CLAIM + "x" * 152), 1080, 614_400)[1] == 1080


@pytest.mark.parametrize(
    ("slot", "text", "code"),
    [
        ("lunch", "rice + " * 12, "card_overflow"),
        ("reason", "word " * 45, "card_overflow"),
        ("lunch", "饕餮", "missing_glyph"),
        ("lunch", "Борщ", "missing_glyph"),
    ],
)
def test_text_that_cannot_be_shown_is_an_error(slot, text, code):
    slots = {**content.slots(plan_for({})), slot: text}
    with pytest.raises(CoachError) as raised:
        renderer().page(*markup.fill(slots, None))
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("protein", "english", "chinese"),
    [
        (95.9, "Greek", "2 个"),
        (96, "3 eggs", "3 个"),
        (113.9, "3 eggs", "3 个"),
        (114, "Whey", "3 个"),
    ],
)
def test_breakfast_follows_the_protein_of_one_meal(protein, english, chinese):
    for lang, word in (("en", english), ("zh", chinese)):
        assert (
            word
            in content.sample_day({"language": lang, "macros": {"protein": {"target": protein}}})[
                "breakfast"
            ]
        )


@pytest.mark.parametrize(
    ("steps", "activity", "habit"),
    [
        (4999, "very_active", "walks"),
        (None, "sedentary", "walks"),
        (5000, None, "strength"),
        (11999, None, "strength"),
        (12000, None, "sleep"),
        (None, None, "strength"),
    ],
)
def test_the_movement_habit(steps, activity, habit):
    week = content.first_week(plan_for({"daily_steps": steps, "activity_level": activity}))
    assert len(week) == 5 and habit in week[3]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_meal_reference_matches_the_catalogue(lang):
    words = language.strings(lang, "card")
    reference = (ROOT / "plan-card/references/meal-templates.md").read_text("utf-8")
    meals = [
        *words["breakfasts"],
        *(words[key] for key in ("lunch", "dinner", "snacks", "formula")),
    ]
    for who in ("support", "kidney", "bariatric"):
        meals += words[who]["day"].values()
    assert not [meal for meal in meals if meal not in reference]
