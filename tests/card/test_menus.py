"""The sample day as it is drawn: fitted, or the plate formula alone."""

import re

import pytest

from card.drawn import CLAIM, check_pixels, page_of, plan_for, renderer, shows
from coachkit import foods, language
from plan_card import content, markup
from planner.menus import cuisine

LANGUAGES = language.available()
MANY_NOTES = {"conditions": ["weight_loss_drug", "glucose_lowering_drug"], "rate_kg": 1}
BIG = ({"intent": "maintain", "weight_kg": 105, "height_cm": 195}, 3500, 2100)


def check_agrees(plan, page):
    for text in filter(None, content.sample_day(plan).values()):
        assert shows(page, text)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("profile", "tdee", "bmr"),
    [
        ({"food_restrictions": ["vegetarian", "nuts"]}, 2456, 1581),
        ({**BIG[0], "meals_per_day": 3}, *BIG[1:]),
        ({"meals_per_day": 2, "conditions": ["kidney_disease"], "rate_kg": 1}, 2456, 1581),
        ({"meals_per_day": 3, **MANY_NOTES}, 3900, 1581),
    ],
)
def test_a_fitted_day_shows_each_portion_and_each_meals_calories(lang, profile, tdee, bmr):
    plan = plan_for(profile, tdee, bmr, lang=lang, units="metric")
    page = page_of(plan)
    check_pixels(page)
    check_agrees(plan, page)
    style = content.meal_section.style_of(plan)
    assert all(shows(page, style.energy(meal["calories"])) for meal in plan["sample_meals"])
    assert not re.search(r"\b(oz|cups?)\b", page.get_text())


def test_an_imperial_day_is_in_ounces_and_cups():
    day = content.sample_day(plan_for({"meals_per_day": 3}))
    assert "oz" in day["lunch"] and "cup" in day["lunch"] + day["dinner"]


def test_under_real_portions_stands_their_sum_and_no_plate_formula():
    plan = plan_for({"meals_per_day": 3})
    protein = sum(item["protein"] for meal in plan["sample_meals"] for item in meal["items"])
    line = content.sample_day(plan)["formula"]
    assert f"{protein:.0f}\xa0g of protein" in line and "formula" not in line


@pytest.mark.parametrize("profile", [{"conditions": ["weight_loss_drug"]}, MANY_NOTES])
def test_on_a_weight_loss_drug_the_card_says_protein_first(profile):
    assert shows(page_of(plan_for(profile)), "protein first")


@pytest.mark.parametrize("condition", [None, "bariatric_surgery", "eating_disorder"])
@pytest.mark.parametrize(
    ("lang", "flag", "word"),
    [
        ("en", "egg allergy", "egg"),
        ("es", "alergia al huevo", "huevo"),
        ("zh", "鸡蛋过敏", "蛋羹|[鸡煮叶煎炒]蛋"),
        ("zh-TW", "對蛋過敏", "[雞煮葉包炒蒸]蛋|蛋餅"),
    ],
)
def test_an_allergy_among_the_flags_is_on_no_card(condition, lang, flag, word):
    def day(*flags):
        profile = {"health_flags": [*flags], "conditions": [condition] if condition else []}
        return content.sample_day(plan_for(profile, lang=lang))

    assert not re.search(word, str(day(flag)).lower())
    assert day("hay fever") == day() != day(flag)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_someone_who_avoids_a_food_is_told_to_check_labels(lang):
    note = language.strings(lang, "card")["fitted"]["labels_note"]
    page = page_of(plan_for({"health_flags": ["peanut allergy"]}, lang=lang))
    check_pixels(page)
    assert shows(page, note)
    assert content.slots(plan_for({"meals_per_day": 3}, lang=lang))["day_note"] != note


def test_a_day_for_a_condition_gives_way_only_to_a_dislike_that_it_names():
    plan = plan_for({"conditions": ["bariatric_surgery"], "meals_per_day": 3})
    assert "Flaky fish" in content.sample_day({**plan, "dislikes": ["olives"]})["dinner"]
    assert content.sample_day({**plan, "dislikes": ["pescado"]})["dinner"] == ""


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("condition", [None, "dialysis", "bariatric_surgery", "eating_disorder"])
def test_with_a_restriction_that_is_not_understood_no_food_is_named(lang, condition):
    profile = {"food_restrictions": ["low FODMAP"], "conditions": [condition] * bool(condition)}
    plan = plan_for(profile, lang=lang)
    page = page_of(plan)
    check_agrees(plan, page)
    for food_id in ("egg", "chicken", "white-rice", "pasta", "toast", "corn-tortilla", "salmon"):
        name = foods.lookup(food_id, lang).name.split()[0].lower()
        assert name not in page.get_text().lower()


def test_a_low_carb_formula_has_no_starch():
    plan = plan_for({"diet_mode": "keto", "food_restrictions": ["low FODMAP"]})
    assert "non-starchy" in content.sample_day(plan)["formula"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_fonts_have_every_food(lang):
    names = "".join(foods.lookup(food_id, lang).name for food_id in sorted(cuisine.food_ids()))
    letters = sorted(set(names + "¼½¾") - {" "})
    slots = content.slots(plan_for({"meals_per_day": 2}, lang=lang))
    for start in range(0, len(letters), 100):
        text = "\n".join("".join(letters[at : at + 20]) for at in range(start, start + 100, 20))
        assert shows(renderer().page(*markup.fill({**slots, "dishes_0": text.strip()}, None)), text)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_five_two_week_shows_both_kinds_of_day(lang):
    plan = plan_for({"diet_mode": "if_5_2"}, lang=lang)
    page, style = page_of(plan, CLAIM), content.meal_section.style_of(plan)
    assert all(shows(page, style.energy(kcal)) for kcal in plan["macros"]["five_two"].values())


def longer(text):
    return text + " " + text[-round(len(text) * 0.4) + 1 :].lower().strip()


@pytest.mark.parametrize("profile", [{}, {"meals_per_day": 3}, {"meals_per_day": 2}])
def test_the_day_and_the_week_take_longer_words(monkeypatch, profile):
    words = language.strings("en", "card")
    for key in ("lunch", "dinner", "snacks"):
        monkeypatch.setitem(words, key, longer(words[key]))
    monkeypatch.setitem(words, "week", {key: longer(text) for key, text in words["week"].items()})
    monkeypatch.setitem(words["meals"], "snacks", "Colaciones")
    plan = plan_for({**BIG[0], **profile}, *BIG[1:])
    for meal in plan["sample_meals"] or ():
        meal["text"] = longer(meal["text"])
    page = page_of(plan)
    check_pixels(page)
    check_agrees(plan, page)
