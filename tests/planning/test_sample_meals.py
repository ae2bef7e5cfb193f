"""The fitted sample day: its sums, what it leaves out, and how often there is one."""

import random
import re
import statistics
from datetime import date

import pytest

from coachkit import foods, language, nutrition
from coachkit.body import energy
from coachkit.body.own_targets import OwnTargets
from coachkit.language.formats import Style
from coachkit.parsing import vocabulary
from journeys.coach import handoff as document
from planner import handoff, plans
from planner.menus import cuisine, day, dishes, servings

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


def total_of(meals):
    """Taken afresh from the food table."""
    parts = (foods.lookup(item["food_id"]).nutrients(item["grams"]) for item in items_of(meals))
    return nutrition.total(parts)


def check_day(plan, meals):
    wanted, kcal = plans.macro_targets(plan), plan.target.daily_cal
    avoided = {"alcohol"}.union(*(AVOIDS[name] for name in plan.request.food_restrictions))
    avoided |= VEGAN if plan.diet_mode == "plant_based" else set()
    total, eggs = total_of(meals), 0
    assert [meal["meal"] for meal in meals] == [share["meal"] for share in wanted["allocation"]]
    for meal, share in zip(meals, wanted["allocation"]):
        assert meal["calories"] == sum(item["calories"] for item in meal["items"])
        assert abs(meal["calories"] - share["cal"]) <= 0.05 * kcal
        assert 2 <= len({item["food_id"] for item in meal["items"]}) == len(meal["items"]) <= 7
        for item in meal["items"]:
            assert item["name"].lower() in meal["text"].lower() and item["portion"] in meal["text"]
    for item in items_of(meals):
        food = foods.lookup(item["food_id"])
        assert not food.contains & avoided, food.id
        assert item["calories"] == round(food.nutrients(item["grams"]).calories)
        assert re.match(r"(\d+½?|[¼½¾])( |$)", item["portion"])
        eggs += item["grams"] / 50 if re.search(r"-eggs?$", food.id) else 0
    for macro, grams in (("protein", total.protein), ("fat", total.fat), ("carb", total.carbs)):
        least, most = wanted[macro]["min"], wanted[macro]["max"]
        least, most = (0.9 * most, 1.03 * most) if most - least < 4 else (least, most)
        assert least <= grams <= most, macro
    assert abs(total.calories - kcal) <= 0.05 * kcal
    assert total.carbs <= CARB_LIMITS.get(plan.diet_mode, 10_000)
    assert total.sodium_mg < 2300 and total.fiber < 60 and total.calcium_mg >= 600
    assert eggs < 7


@pytest.mark.parametrize("name", cuisine.names())
def test_any_day_adds_up_and_leaves_out_what_is_avoided(name):
    chance, unfitted = random.Random(name), 0
    for _ in range(75):
        plan = random_plan(chance)
        style = Style(chance.choice(language.available()), chance.choice(("kg", "lb")))
        meals = day.sample_meals(plan, style, name)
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
        for kind in ("everyday", "mediterranean", "keto", "kidney", "lean", "spare"):
            for kind_of in (kind, f"spare {kind}"):
                amounts = cuisine.portions(name, kind_of)
                for meal in ("breakfast", "lunch", "dinner"):
                    templates = cuisine.templates(name, kind_of, meal)
                    parts = [part for one in templates for part in one.parts]
                    assert parts or kind_of != kind
                    for food_id in {food_id for part in parts for food_id in part.food_ids}:
                        food = foods.lookup(food_id)
                        assert food.contains is not None and "alcohol" not in food.contains
                        assert None not in (food.per_100g.sodium_mg, food.per_100g.calcium_mg)
                        assert not re.search(
                            "sashimi|sushi|ceviche|smoked|deli|liver|^raw", food_id
                        )
                        units = {"g", "oz", *dict(food.portions)}
                        assert {amount.unit for amount in amounts[food_id]} <= units, food_id
    for code in language.available():
        assert language.strings(code, "menu")["cuisine"] in cuisine.names()


@pytest.mark.parametrize("name", cuisine.names())
def test_every_dish_has_a_wording_and_two_foods_that_it_cannot_lack(name):
    forms = language.strings("en", "menu")["dishes"]
    kinds = ("everyday", "mediterranean", "keto", "kidney", "lean", "spare")
    for kind in (*kinds, "spare keto", "spare kidney"):
        for meal in ("breakfast", "lunch", "dinner"):
            for form, parts in cuisine.templates(name, kind, meal):
                needed = [part for part in parts if not (part.optional or part.is_side)]
                solid = [part for part in needed if not part.food_ids[-1].endswith("-oil")]
                assert form in forms and len(solid) >= 2, parts


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        (
            "en",
            "A salad of chickpeas (1 cup) with Greek yogurt (1 cup), dressed with olive oil "
            "(1 tsp). On the side: pear (1)",
        ),
        (
            "es",
            "Ensalada de garbanzos (1 taza) con yogur griego (1 taza); se aliña con aceite de "
            "oliva (1 cdta.). Aparte: pera (1)",
        ),
        ("zh", "沙拉：鹰嘴豆 1 杯，拌希腊酸奶 1 杯，淋橄榄油 1 茶匙；另配西洋梨 1 个"),
    ],
)
def test_a_meal_reads_as_a_dish(code, sentence):
    units = {"chickpeas": "cup", "greek-yogurt": "cup", "olive-oil": "tsp", "pear": "item"}
    meal = [
        servings.serving(foods.lookup(food, code), cuisine.Amount(1, unit), False, food == "pear")
        for food, unit in units.items()
    ]
    assert dishes.sentence("salad", meal, Style(code)) == sentence


@pytest.mark.parametrize("name", cuisine.names())
def test_on_a_weight_loss_drug_the_day_is_smaller_and_each_meal_starts_with_protein(name):
    lighter = []
    for kcal in range(1200, 2500, 131):
        plan = plan_of(kcal, 68, ("weight_loss_drug",))
        meals = day.sample_meals(plan, Style(), name)
        ordinary = day.sample_meals(plan_of(kcal, 68), Style(), name)
        check_day(plan, meals)
        ours, theirs = (sum(item["grams"] for item in items_of(each)) for each in (meals, ordinary))
        lighter.append(ours / theirs)
        assert total_of(meals).protein >= 1.33 * 68
        assert all(
            foods.lookup(meal["items"][0]["food_id"]).per_100g.protein >= 5 for meal in meals
        )
    assert max(lighter) < 1 and statistics.mean(lighter) < 0.85


def test_with_diabetes_the_day_keeps_to_the_carbohydrate_that_the_card_aims_for():
    for kcal in range(1300, 2800, 97):
        plan = plan_of(kcal, 75, ("glucose_lowering_drug",))
        aim = plans.macro_targets(plan)["carb"]["target"]
        assert total_of(day.sample_meals(plan, Style())).carbs <= aim * 1.03


@pytest.mark.parametrize("name", cuisine.names())
def test_the_highest_protein_target_of_their_own_has_a_day(name):
    for kcal, kg in ((1400, 60), (1900, 75), (2000, 95), (3200, 100)):
        plan = plan_of(kcal, kg, own=OwnTargets(protein_g=int(kg * 2.4)))
        assert plans.macro_targets(plan)["protein"]["target"] > kg * 2.35
        check_day(plan, day.sample_meals(plan, Style(), name))


def test_there_is_no_day_where_protein_and_fat_leave_no_carbohydrate():
    plan = plan_of(1500, 75, diet_mode="keto", own=OwnTargets(protein_g=175))
    assert plans.macro_targets(plan)["carb"]["max"] == 0
    assert day.sample_meals(plan, Style()) is None


def test_there_is_no_day_without_a_protein_figure():
    assert day.sample_meals(plan_of(2000, 55, ("kidney_disease",), age=14), Style()) is None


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


@pytest.mark.parametrize("flag", ["allergic to avocado", "alergia al aguacate", "對酪梨過敏"])
def test_an_allergy_with_no_tag_leaves_off_what_it_names(flag):
    with_it = {"avocado", "guacamole"}
    assert with_it <= ids_over_many_days(name="mexican", diet_mode="keto")
    assert not with_it & ids_over_many_days((flag,), name="mexican", diet_mode="keto")


def test_a_milk_allergy_leaves_the_plant_milks_for_calcium():
    found = ids_over_many_days(("milk allergy",))
    assert "soy-milk" in found and "low-fat-milk" not in found


def test_a_dislike_leaves_out_that_food_and_not_its_class():
    found = ids_over_many_days(diet_mode="mediterranean", dislikes=("I hate salmon", "olives"))
    assert "salmon" in ids_over_many_days(diet_mode="mediterranean") - found
    assert "olive-oil" in found
    assert "salmon" in ids_over_many_days(dislikes=("cod",))


@pytest.mark.parametrize(
    ("profile", "is_fitted"),
    [
        ({}, False),
        ({"rate_kg": 0.5, "conditions": ["kidney_disease"], "food_restrictions": []}, False),
        ({"diet_mode": "balanced"}, True),
        ({"meals_per_day": 3}, True),
        ({"conditions": ["weight_loss_drug"]}, True),
        ({"health_flags": ["鸡蛋过敏"]}, True),
        ({"health_flags": ["hay fever", "allergic to penicillin"]}, False),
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


@pytest.mark.parametrize("name", cuisine.names())
def test_a_restriction_with_no_tag_still_has_a_day_and_one_nut_rules_out_all(name):
    for kcal in range(1800, 2400, 100):
        plan = plan_of(kcal, 70, ("peanut allergy",), food_restrictions=("avocado", "no citrus"))
        served = [
            foods.lookup(i["food_id"]) for i in items_of(day.sample_meals(plan, Style(), name))
        ]
        assert not any(food.contains & AVOIDS["nuts"] for food in served)
        assert not any(re.search("avocado|guacamole|orange|salsa", food.id) for food in served)


def test_diabetes_without_a_drug_also_keeps_to_the_cards_carbohydrate_aim():
    for kcal in range(1500, 2700, 100):
        plan = plan_of(kcal, 65, ("type 2 diabetes",))
        aim = plans.macro_targets(plan)["carb"]["target"]
        assert total_of(day.sample_meals(plan, Style())).carbs <= 1.03 * aim
