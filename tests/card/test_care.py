"""The cards of people with a condition, or who need more care for another reason."""

import itertools
import re

import pytest

from card.drawn import CLAIM, check_pixels, page_of, plan_for, shows
from coachkit import language
from coachkit.body import conditions
from plan_card import content

WEIGHT = r"(?i)weigh|\b(lb|kg)\b|goal|pace|scale|体重|公斤|斤|减脂|每周节奏|速度"
COUNTING = r"(?i)\d|cal\b|calor|protein|carb|\blog|热量|大卡|蛋白质|碳水|记录"
MORE_PROTEIN = r"At least|Hit the protein|6 oz|\(~\d+g\)|至少|吃够蛋白质|150g|（约 \d+g）"
NEEDS_FOOD = {
    "pregnant": ({"conditions": ["pregnant"]}, "midwife"),
    "breastfeeding": ({"conditions": ["breastfeeding"]}, "Rest"),
    "minor": ({"age_years": 15}, "parent"),
    "minor who gains": ({"age_years": 15, "intent": "gain"}, "parent"),
    "underweight": ({"weight_kg": 48}, "check-up"),
    "underweight and gaining": ({"weight_kg": 48, "intent": "gain"}, "check-up"),
}


def all_words(plan, page):
    """What the card and the reply's advice say, but for the date."""
    shown = page.get_text().replace(content.slots(plan)["date"], "")
    return " ".join([shown, *content.first_week(plan), *content.sample_day(plan).values()])


@pytest.mark.parametrize("lang", language.available())
@pytest.mark.parametrize(
    ("profile", "claim"),
    [
        ({"health_flags": ["anorexia, active"], "meals_per_day": 2}, None),
        ({"conditions": list(conditions.NAMES), "weight_kg": 45, "age_years": 16}, CLAIM),
    ],
)
def test_an_eating_disorder_gets_a_card_with_nothing_to_count(lang, profile, claim):
    plan = plan_for(profile, lang=lang)
    page = page_of(plan, claim)
    check_pixels(page, 3540 if claim else 3200)
    assert not re.findall(f"{WEIGHT}|{COUNTING[4:]}", all_words(plan, page).replace("988", ""))
    assert shows(page, language.strings(lang, "card")["support"]["urgent_us"])
    abroad = plan_for(profile, lang=lang, units="metric")
    assert shows(page, "988") and "988" not in content.slots(abroad)["urgent"]
    assert list(content.sample_day(plan)) == list(content.sample_day(plan_for({})))
    assert len(content.first_week(plan)) == 5


@pytest.mark.parametrize("lang", language.available())
@pytest.mark.parametrize(
    "profile",
    [
        {"goal_weight_kg": 40},
        {"goal_weight_kg": None},
        {"goal_weight_kg": 90},
        {"weight_kg": 48},
        {"intent": "recomp"},
        {"intent": "gain", "goal_weight_kg": 90},
    ],
)
def test_avoiding_weight_focus_keeps_the_target_and_drops_the_weight(lang, profile):
    plan = plan_for({**profile, "health_flags": ["avoid_weight_focus"]}, lang=lang)
    said = " ".join(text for slot, text in content.slots(plan).items() if "icon" not in slot)
    assert f"{plan['daily_cal']:,}" in said and not re.findall(WEIGHT, said)


def test_the_patterns_find_what_the_usual_card_says():
    for lang in ("en", "zh"):
        plan = plan_for({}, lang=lang)
        said = all_words(plan, page_of(plan))
        for pattern in (WEIGHT, COUNTING, MORE_PROTEIN):
            assert len({found[0] for found in re.finditer(pattern, said)}) >= 4


@pytest.mark.parametrize(
    ("lang", "condition"),
    list(zip(language.available(), itertools.cycle(("kidney_disease", "dialysis")))),
)
def test_nothing_urges_protein_on_someone_with_kidney_disease(lang, condition):
    plan = plan_for({"conditions": [condition]}, lang=lang)
    page = page_of(plan)
    check_pixels(page)
    assert shows(page, language.strings(lang, "card")["kidney"]["protein_note"])
    assert not re.findall(MORE_PROTEIN, all_words(plan, page))


@pytest.mark.parametrize("lang", language.available())
@pytest.mark.parametrize(
    "profile",
    [
        {"health_flags": ["avoid_weight_focus"]},
        {"conditions": ["pregnant", "glucose_lowering_drug"]},
        {"conditions": ["breastfeeding", "dialysis", "other_clinical"]},
        {"conditions": ["glucose_lowering_drug", "weight_loss_drug", "bariatric_surgery"]},
        {"conditions": [name for name in conditions.NAMES if name != "eating_disorder"]},
    ],
)
def test_the_first_four_notes_are_shown(lang, profile):
    plan = plan_for(profile, lang=lang)
    page = page_of(plan)
    check_pixels(page)
    assert bool(plan["notes"]) == ("conditions" in profile)
    assert all(shows(page, note) for note in plan["notes"][:4])


@pytest.mark.parametrize("hide_numbers", [False, True])
@pytest.mark.parametrize("count", range(5))
def test_any_number_of_long_notes_fills_the_page_exactly(count, hide_numbers):
    notes = [f"Note {letter}: " + "please ask your doctor " * 7 for letter in "abcd"[:count]]
    page = page_of({**plan_for({}), "notes": notes, "hide_numbers": hide_numbers})
    check_pixels(page)
    assert all(shows(page, note) for note in notes)
    assert page.search_for("Text me anytime")[0].y0 == pytest.approx(2323, abs=2)


@pytest.mark.parametrize("who", NEEDS_FOOD)
def test_those_who_need_food_most_get_a_week_about_eating_enough(who):
    profile, word = NEEDS_FOOD[who]
    week = content.first_week(plan_for(profile))
    assert len(set(week)) == 5 and word in " ".join(week) and "Three meals" in week[0]
    assert not re.findall("Weigh|Log|Water first|strength", " ".join(week))


def test_no_supplement_is_suggested_in_pregnancy_or_to_a_minor():
    large = {"intent": "gain", "height_cm": 185, "goal_weight_kg": 90}
    people = ({}, {"age_years": 16}, {"conditions": ["pregnant"]})
    days = [content.sample_day(plan_for({**large, **person})) for person in people]
    assert ["Whey" in day["breakfast"] for day in days] == [True, False, False]


@pytest.mark.parametrize("condition", sorted(conditions.CLINICAL))
def test_no_clinical_condition_is_told_to_drink_two_litres(condition):
    week = content.first_week(plan_for({"conditions": [condition]}))
    assert len(set(week)) == 5 and "liters" not in " ".join(week)
    assert re.search("team|doctor", week[-1])


def test_a_plan_from_the_first_release_keeps_its_safety_note():
    newer = ("conditions", "hide_numbers", "avoid_weight_focus", "notes")
    plan = {key: value for key, value in plan_for({"age_years": 15}).items() if key not in newer}
    assert language.strings("en", "safety")["minor"] in content.slots(plan).values()
