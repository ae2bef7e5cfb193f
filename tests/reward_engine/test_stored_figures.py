"""Whose figures the diary stores, and what it learns from corrections and labels."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coachkit.nutrition import Nutrients
from coachkit.records import own_foods
from coachkit.records.meal_items import Item
from food_log import helpings
from reward_engine.reward_fixtures import Home, days_ago

in_process = pytest.mark.in_process
LATTE = {"food": "latte", "brand": "Beanery", "amount": "1 grande", "calories": 190}
STEW = {"food": "Nana's stew", "amount": "2 cups", "calories": 400, "protein": 30}


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def logged(home, item):
    [row] = home.log("snack", item)["items"]
    return row["calories"], row["basis"]


@pytest.mark.parametrize(
    ("item", "calories", "basis"),
    [
        ({"food": "banana", "grams": 100, "calories": 125}, 89, "table"),
        ({"food": "banana", "grams": 100, "calories": 140}, 140, "estimate"),
        ({"food": "banana", "amount": "1", "calories": 115}, 105, "table"),
        ({"food": "banana", "amount": "1", "calories": 135}, 135, "estimate"),
        ({"food": "banana", "grams": 100, "calories": 95, "brand": "Acme"}, 95, "estimate"),
        ({"food": "banana", "grams": 100, "calories": 95, "label": True}, 95, "label"),
        ({"food": "banana", "grams": 100, "calories": 95, "label": "no"}, 89, "table"),
        ({"food": "banana", "grams": 100, "calories": 400, "label": "true"}, 400, "label"),
        ({"food": "banana", "grams": 100, "calories": 400, "label": 1}, 400, "label"),
        ({"food": "Starbucks grande latte", "amount": "1", "calories": 190}, 190, "estimate"),
        ({"food": "McDonald's McChicken", "amount": "1", "calories": 400}, 400, "estimate"),
        ({"food": "麦当劳汉堡", "amount": "1个", "calories": 248}, 248, "estimate"),
        ({"food": "large fries", "amount": "1", "calories": 480}, 480, "estimate"),
        (
            {"food": "zeds", "amount": "10 zeds", "calories": 70, "per": "5 zeds (15 g)"},
            140,
            "estimate",
        ),
        ({"food": "zeds", "grams": 45, "calories": 70, "per": "5 zeds (15 g)"}, 210, "estimate"),
        (
            {"food": "饼干", "grams": 50, "calories": "2092千焦", "per": "100克", "label": True},
            250,
            "label",
        ),
        ({"food": "Zed bar", "calories": "836.8 kJ", "label": True}, 200, "label"),
        ({"food_id": "banana", "brand": "Acme", "grams": 100, "calories": 95}, 95, "estimate"),
        ({"dish_name": "oat bar", "grams": 45, "calories": 400, "per": "100 g"}, 180, "estimate"),
        (
            {
                "food": "whey",
                "amount": "3 scoops",
                "calories": 240,
                "per": "2 scoops",
                "label": True,
            },
            360,
            "label",
        ),
    ],
)
def test_whose_figure_is_stored(home, item, calories, basis):
    assert logged(home, item) == (calories, basis)
    assert home.ok("list")["foods"][0]["basis"] == basis


@in_process
def test_a_brand_borrows_nothing_from_the_table_unless_there_is_no_estimate(home):
    [row] = home.log("snack", LATTE)["items"]
    assert (row["brand"], row["protein"], row["food_id"]) == ("Beanery", None, None)
    reply = home.log("snack", {"food": "banana", "brand": "Acme", "grams": 100})
    assert reply["items"][0]["calories"] == 89 and "may differ" in reply["warnings"][0]


@pytest.mark.parametrize(
    ("item", "code"),
    [
        ({"food": "banana", "grams": 100, "label": True}, "missing_field"),
        ({"food": "bar", "amount": "1 cup", "calories": 400, "per": "100 g"}, "invalid_input"),
        ({"food": "bar", "amount": "1 bar", "calories": 400, "per": "100 g"}, "invalid_input"),
        ({"food": "cola", "amount": "1", "calories": 42, "per": "100 ml"}, "invalid_input"),
        ({"food": "bar", "calories": 400, "per": "100 g"}, "invalid_input"),
        ({"food": "bar", "calories": 90, "label": "maybe"}, "invalid_choice"),
        ({"food": "bar", "calories": 90, "contains": [["milk"]]}, "invalid_text"),
        ({"food": "bar", "calories": 90, "contains": list(map(str, range(41)))}, "too_large"),
        ({"food": "bar", "calories": 90, "sodium_mg": -1}, "out_of_range"),
    ],
)
def test_an_item_that_cannot_be_is_refused(home, item, code):
    assert home.fails("add", "--meal=lunch", "--items=-", stdin=[item])["code"] == code


@in_process
def test_a_label_beats_an_own_food_and_an_own_food_any_estimate(home):
    home.ok("remember", "--name=shake", "--brand=Acme", "--calories=240")
    reply = home.log("lunch", {"food": "Acme shake", "amount": "1", "calories": 700})
    assert reply["total_calories"] == 240 and "far from" in reply["warnings"][0]
    assert logged(home, {"food": "shake", "brand": "Acme", "calories": 300}) == (240, "own")
    assert logged(home, {"food": "shake", "brand": "Other", "calories": 300}) == (300, "estimate")
    assert logged(home, {"food": "Acme shake", "calories": 99, "label": True}) == (99, "label")


@pytest.mark.parametrize(
    ("first", "corrected", "later", "expected"),
    [
        (LATTE, 400, LATTE, (400, "own")),
        (LATTE, 400, {**LATTE, "amount": "2 grande"}, (800, "own")),
        (LATTE, 400, {**LATTE, "amount": "2"}, (800, "own")),
        (LATTE, 400, {**LATTE, "food": "Beanery Lattes", "brand": None}, (400, "own")),
        (LATTE, 400, {**LATTE, "amount": "1 venti"}, (190, "estimate")),
        (LATTE, 400, {**LATTE, "amount": "1 small"}, (190, "estimate")),
        (LATTE, 400, {**LATTE, "brand": "Rival"}, (190, "estimate")),
        ({**LATTE, "amount": "100 g"}, 60, {**LATTE, "amount": "1"}, (190, "estimate")),
        ({**LATTE, "amount": None}, 400, {**LATTE, "amount": "1 cup"}, (190, "estimate")),
        (LATTE, 400, {**LATTE, "amount": "half"}, (200, "own")),
        ({**LATTE, "amount": "1 bar"}, 400, {**LATTE, "amount": "1"}, (400, "own")),
        ({**LATTE, "amount": "1 bar"}, 400, {**LATTE, "amount": None}, (400, "own")),
        ({**LATTE, "amount": "1 bar"}, 400, {**LATTE, "amount": "1 serving"}, (400, "own")),
        ({**LATTE, "amount": None}, 400, {**LATTE, "amount": "2"}, (800, "own")),
        ({**LATTE, "amount": "33 cl"}, 400, {**LATTE, "amount": "660 ml"}, (800, "own")),
        ({**LATTE, "amount": "一杯"}, 200, {**LATTE, "amount": "一大杯"}, (190, "estimate")),
        ({**STEW, "amount": None}, 560, {**STEW, "amount": "1 bowl"}, (560, "own")),
        (STEW, 560, {**STEW, "amount": "1 cup", "calories": 200}, (280, "own")),
        (STEW, 620, STEW, (400, "estimate")),
        (STEW, 620, {**STEW, "calories": None}, (620, "own")),
        (("bananas", "100 g"), 120, ("香蕉", "50 g"), (60, "own")),
        (("banana", "1"), 130, {"food": "banana", "amount": "2", "calories": 210}, (260, "own")),
    ],
)
def test_a_correction_is_used_for_the_same_food(home, first, corrected, later, expected):
    home.log("lunch", first, flags=["--date", days_ago(400)])
    home.ok("edit", "--date", days_ago(400), "--calories", corrected)
    assert logged(home, later) == expected


def test_a_label_is_used_again_until_it_is_forgotten(home):
    label = "--name=crisps --brand=Crunchy --grams=25 --calories=520 --sodium-mg=600 --per=100g"
    home.ok("add", "--meal=lunch", "--label", "--contains=milk", *label.split())
    again = {"food": "crisps", "brand": "crunchy", "grams": 50, "calories": 150}
    assert logged(home, again) == (260, "own")
    food = home.ok("list")["foods"][1]
    assert (food["sodium_mg"], home.day()[1]["items"][0]["contains"]) == (300, ["milk"])
    home.ok("forget", "--name=crisps", "--brand=Crunchy")
    assert logged(home, again) == (150, "estimate")


@pytest.mark.parametrize(
    "edit",
    [
        "--scale 0.5",
        "--amount 2",
        "--sodium-mg 170 --carbs 19",
        "--food latte --brand Beanery --calories 90",
        "--grams 9 --calories 9",
    ],
)
def test_what_is_not_their_figure_teaches_nothing(home, edit):
    home.log("lunch", LATTE)
    home.ok("edit", *edit.split())
    assert logged(home, LATTE) == (190, "estimate")


@pytest.mark.parametrize("amount", ["1 grande", None])
def test_the_figure_for_a_half_is_not_taken_for_the_whole(home, amount):
    home.log("lunch", {**LATTE, "amount": amount})
    home.ok("edit", "--scale=0.5")
    home.ok("edit", "--calories=110")
    assert logged(home, {**LATTE, "amount": amount or "1 serving"}) == (220, "own")


@in_process
def test_the_latest_word_on_a_food_stands(home):
    home.ok("remember", "--name=My shake", "--calories=200")
    home.log("lunch", ("my shake", "1"))
    home.ok("edit", "--calories=220")
    assert logged(home, ("my shake", "1")) == (220, "own")
    home.ok("remember", "--name=My shake", "--calories=300")
    assert logged(home, ("my shake", "1")) == (300, "own")


@in_process
def test_each_size_keeps_its_own_label(home):
    for amount, calories in ("1 large", 500), ("1 small", 230), ("2 large", 960):
        home.log("lunch", {**LATTE, "amount": amount, "calories": calories, "label": True})
    assert logged(home, {**LATTE, "amount": "1 small"}) == (230, "own")
    assert logged(home, {**LATTE, "amount": "1 large"}) == (480, "own")


@in_process
def test_their_plain_food_is_not_silently_a_brands(home):
    home.ok("remember", "--name=latte", "--calories=90")
    assert (
        "may differ" in home.log("lunch", {**LATTE, "amount": "1", "calories": None})["warnings"][0]
    )


@pytest.mark.parametrize(
    ("edit", "macros"),
    [
        ("--calories=180", (13, 7, 19)),
        ("--calories=130", (13, None, None)),
        ("--calories=400", (13, None, None)),
        ("--calories=130 --fat=0 --carbs=20", (13, 0, 20)),
    ],
)
def test_macros_that_no_longer_fit_the_calories_are_unknown(home, edit, macros):
    latte = {**LATTE, "protein": 13, "fat": 7, "carbs": 19}
    home.log("lunch", latte)
    reply = home.ok("edit", *edit.split())
    assert ("carbs" in reply["incomplete"]) == ("warnings" in reply) == (None in macros)
    for row in (reply["items"][0], home.log("dinner", latte)["items"][0]):
        assert (row["protein"], row["fat"], row["carbs"]) == macros


def test_only_the_latest_corrections_are_kept():
    own = own_foods.OwnFoods({"foods": []})
    for number in range(own_foods.CORRECTIONS_KEPT + 1):
        own.learn(Item(f"dish {number}", Nutrients(number)))
    assert not own.corrections("dish 0") and own.corrections("dish 1")[0].figures.calories == 1


@pytest.mark.parametrize(
    ("commands", "calories"),
    [
        (
            [
                "add --name 'Protein bar' --amount '1 bar' --calories 150 --label",
                "edit --amount '2 bars'",
            ],
            300,
        ),
        (
            [
                "remember --name 'Oven chips' --calories 240 --grams 150",
                "add --name 'Oven chips' --grams 100",
                "remember --name 'Oven chips' --calories 450 --grams 150",
                "edit --grams 200",
            ],
            320,
        ),
        (
            [
                "remember --name 'Acme juice' --amount '8 fl oz' --calories 110",
                "add --name 'Acme juice' --amount '12 oz'",
            ],
            165,
        ),
        (["add --name 'Protein bar' --calories 150", "edit --amount '2 bars'"], 300),
        (["add --name 'Zed pie' --amount '1 large' --calories 300", "edit --amount half"], 150),
        (["add --name banana --grams 100 --calories 200", "edit --food banana --grams 50"], 100),
        (["add --name banana --grams 100 --calories 200", "edit --items -"], 100),
        (
            [
                "add --name banana --brand A --grams 9 --calories 90",
                "edit --food banana --brand B --grams 100",
            ],
            89,
        ),
        (["add --name banana --amount 1 --calories 140", "edit --grams 59"], 70),
        (["add --name banana --grams 100 --calories 200 --label", "edit --grams 50"], 100),
        (["add --name banana --grams 118", "edit --calories 200", "edit --amount 2"], 400),
    ],
)
def test_a_new_amount_scales_what_was_stored(home, commands, calories):
    for words in map(shlex.split, commands):
        reply = home.ok(
            *words,
            *(["--meal=lunch"] if words[0] == "add" else []),
            stdin=[{"food": "banana", "grams": 50}],
        )
    assert reply["total_calories"] == calories


@in_process
def test_an_amount_that_cannot_be_compared_is_refused_and_not_looked_up(home):
    home.ok("add", "--meal=snack", "--name=Protein bar", "--calories=150")
    assert "--scale" in home.fails("edit", "--amount=60 g")["error"]
    assert "--scale" in home.fails("edit", "--food=protein bar", "--grams=60")["error"]
    assert "--scale" in home.fails("edit", "--amount=20")["error"]
    home.log("lunch", {"food": "Zed pie", "amount": "2 slices", "calories": 500})
    assert "--scale" in home.fails("edit", "--meal=lunch", "--amount=half a pie")["error"]
    home.log("dinner", {**LATTE, "amount": "1 small"})
    assert "--scale" in home.fails("edit", "--meal=dinner", "--amount=1 large")["error"]


@settings(max_examples=40)
@given(st.sampled_from(["", "cups", "slices", "g", "ml", "large", "wedges", "个"]), st.data())
def test_in_any_one_unit_the_figures_follow_the_count(unit, data):
    old, new = (data.draw(st.integers(1, 20)) for _ in range(2))
    helping = Item("pie", Nutrients(old * 50), amount=f"{old} {unit}".strip())
    assert helpings.resized(helping, None, f"{new} {unit}".strip(), "en").figures[0] == new * 50
