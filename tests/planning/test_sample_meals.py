"""The fitted sample day: its sums, what it leaves out, and how often there is one."""

import random
import re
from datetime import date

import pytest

from coachkit import foods, language
from coachkit.body import energy
from coachkit.language.formats import Style
from coachkit.parsing import vocabulary
from journeys.coach import handoff as document
from planner import handoff, plans
from planner.menus import cuisine, day

TODAY = date(2026, 9, 28)
FLESH = {"meat", "pork", "beef", "lamb", "poultry", "gelatin"}
VEGAN = {*FLESH, "fish", "shellfish", "dairy", "egg", "honey"}
AVOIDS = {
    "vegetarian": {*FLESH, "fish", "shellfish"},
    "vegan": VEGAN,
    "pescatarian": FLESH,
    "halal": {"pork", "gelatin"},
    "no pork": {"pork"},
    "no beef": {"beef"},
    "nuts": {"peanuts", "tree_nuts"},
    **{name: {name} for name in ("dairy", "egg", "gluten", "fish", "shellfish", "soy")},
}
CARB_LIMITS = {"keto": 50, "low_carb": 130}


def plan_of(kcal, kg, flags=(), age=40, **wishes):
    person = energy.Body(kg, (kg / 24) ** 0.5 * 100, age, "female", flags)
    return plans.make(plans.Request(person, kcal, 900, "maintain", **wishes), TODAY)


def random_plan(chance):
    """Any target, for someone who eats 20 to 36 kcal a kilogram."""
    kcal = chance.randint(1000, 3500)
    return plan_of(
        kcal,
        round(min(max(kcal / chance.uniform(20, 36), 45), 110)),
        chance.choice([()] * 12 + [("kidney_disease",), ("dialysis",)]),
        diet_mode=chance.choice(vocabulary.DIET_MODES),
        meals=chance.choice((2, 3, 3)),
        food_restrictions=tuple(chance.sample(sorted(AVOIDS), chance.choice((0, 1, 1, 2, 3)))),
    )


def items_of(meals):
    return [item for meal in meals for item in meal["items"]]


def check_day(plan, meals):
    """Sums are taken afresh from the food table."""
    wanted, kcal = plans.macro_targets(plan), plan.target.daily_cal
    avoided = {"alcohol"}.union(*(AVOIDS[name] for name in plan.request.food_restrictions))
    avoided |= VEGAN if plan.diet_mode == "plant_based" else set()
    total, eggs = foods.Nutrients(), 0
    assert [meal["meal"] for meal in meals] == [share["meal"] for share in wanted["allocation"]]
    for meal, share in zip(meals, wanted["allocation"]):
        assert meal["calories"] == sum(item["calories"] for item in meal["items"])
        assert abs(meal["calories"] - share["cal"]) <= 0.05 * kcal
        assert 2 <= len({item["food_id"] for item in meal["items"]}) == len(meal["items"]) <= 7
    for item in items_of(meals):
        food = foods.lookup(item["food_id"])
        assert not food.contains & avoided, food.id
        assert item["calories"] == round(food.nutrients(item["grams"]).calories)
        assert re.match(r"(\d+½?|[¼½¾])( |$)", item["portion"])
        total += food.nutrients(item["grams"])
        eggs += item["grams"] / 50 if re.search(r"-eggs?$", food.id) else 0
    least, most = wanted["protein"]["min"], wanted["protein"]["max"]
    least, most = (0.9 * most, 1.03 * most) if least == most else (least, most)
    assert abs(total.calories - kcal) <= 0.05 * kcal
    assert least <= total.protein <= most
    assert total.carbs <= CARB_LIMITS.get(plan.diet_mode, 10_000)
    assert eggs < 7


@pytest.mark.parametrize("name", cuisine.names())
def test_any_day_adds_up_and_leaves_out_what_is_avoided(name):
    chance, unfitted = random.Random(name), 0
    for _ in range(75):
        plan = random_plan(chance)
        meals = day.sample_meals(plan, Style("en", chance.choice(("kg", "lb"))), name)
        if meals is None:
            unfitted += 1
        else:
            check_day(plan, meals)
    assert unfitted <= 2


@pytest.mark.parametrize("name", cuisine.names())
def test_each_restriction_alone_has_a_day_at_both_ends(name):
    for restriction in AVOIDS:
        for kcal, kg in ((1000, 48), (3500, 95)):
            plan = plan_of(kcal, kg, food_restrictions=(restriction,))
            check_day(plan, day.sample_meals(plan, Style(), name))


def test_every_food_exists_and_can_be_measured_in_every_language():
    for name in cuisine.names():
        for kind in ("everyday", "mediterranean", "keto", "kidney", "spare"):
            for kind_of in (kind, f"spare {kind}"):
                amounts = cuisine.portions(name, kind_of)
                for meal in ("breakfast", "lunch", "dinner"):
                    parts = [part for one in cuisine.templates(name, kind_of, meal) for part in one]
                    assert parts or kind_of != kind
                    for food_id in {food_id for part in parts for food_id in part.food_ids}:
                        food = foods.lookup(food_id)
                        assert food.contains is not None and "alcohol" not in food.contains
                        assert not re.search(
                            "sashimi|sushi|ceviche|smoked|deli|liver|^raw", food_id
                        )
                        units = {"g", "oz", *dict(food.portions)}
                        assert {amount.unit for amount in amounts[food_id]} <= units, food_id
    for code in language.available():
        assert language.strings(code, "menu")["cuisine"] in cuisine.names()


def ids_over_many_days(flags=(), name="american", **wishes):
    days = (plan_of(kcal, 65, flags, **wishes) for kcal in range(1900, 1918))
    meals = (day.sample_meals(plan, Style(), name) for plan in days)
    return {item["food_id"] for one in meals for item in items_of(one)}


def test_pregnancy_leaves_out_soft_cheese_and_tuna():
    risky = {"feta", "greek-salad", "canned-tuna"}
    assert risky & ids_over_many_days(diet_mode="mediterranean")
    assert not risky & ids_over_many_days(("pregnant",), diet_mode="mediterranean")


def test_a_kidney_day_has_none_of_the_foods_richest_in_potassium():
    rich = {"banana", "avocado", "sweet-potato", "roasted-potatoes", "orange-juice"}
    assert rich & ids_over_many_days()
    assert not rich & ids_over_many_days(("kidney_disease",))


@pytest.mark.parametrize("name", cuisine.names())
def test_a_mediterranean_day_has_olive_oil_and_no_red_meat(name):
    found = ids_over_many_days(name=name, diet_mode="mediterranean")
    assert "olive-oil" in found
    assert not any(foods.lookup(food_id).contains & {"beef", "pork"} for food_id in found)


def test_an_allergy_among_the_health_flags_counts():
    assert "salmon" in ids_over_many_days()
    assert "salmon" not in ids_over_many_days(("fish allergy",))


@pytest.mark.parametrize(
    ("profile", "is_fitted"),
    [
        ({}, False),
        ({"rate_kg": 0.5, "conditions": ["kidney_disease"], "food_restrictions": []}, False),
        ({"diet_mode": "balanced"}, True),
        ({"meals_per_day": 3}, True),
        ({"food_restrictions": "海鲜过敏"}, True),
        ({"food_restrictions": ["vegan", "low FODMAP"]}, False),
        ({"food_restrictions": ["kosher"]}, False),
        ({"meals_per_day": 3, "conditions": ["eating_disorder"]}, False),
        ({"meals_per_day": 3, "conditions": ["bariatric_surgery"]}, False),
    ],
)
def test_which_hand_offs_get_a_day(profile, is_fitted):
    first, again = (handoff.reply(document(**profile), TODAY)["plan"] for _ in range(2))
    assert (first["sample_meals"] is not None) == is_fitted
    assert first == again


def test_a_warning_names_the_restriction_that_was_not_understood(capsys):
    handoff.reply(document(food_restrictions=["vegan", "low FODMAP"]), TODAY)
    warning = capsys.readouterr().err
    assert "low FODMAP" in warning and "vegan" not in warning
