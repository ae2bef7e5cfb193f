"""edit and repeat, on our files and on those of other skills."""

import json
import shlex
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coachkit.nutrition import Nutrients
from coachkit.records import meal_file
from coachkit.records.meal_items import Item
from reward_engine.reward_fixtures import Home, days_ago, three_meals

STEW = {"food": "Nana's stew", "amount": "2 cups", "calories": 400, "protein": 30}
in_process = pytest.mark.in_process


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.mark.parametrize(
    ("flags", "name", "calories", "protein"),
    [
        ("--name bananas --grams 200", "Banana", 178, 2.2),
        ("--name 香蕉 --amount 一两", "Banana", 44, 0.5),
        ("--name banana --calories 120", "Banana", 120, 1.1),
        ("--name banana --food 'olive oil'", "Olive oil", 884, 0),
        ("--name banana --food 'Fritter thing' --calories 300", "Fritter thing", 300, None),
        ('--name "nana\'s stew" --amount "3 cups"', "Nana's stew", 600, 45),
        ('--name "nana\'s stew" --amount 1', "Nana's stew", 200, 15),
        ('--name "nana\'s stew" --scale 0.25', "Nana's stew", 100, 7.5),
        ('--name "nana\'s stew" --protein 20', "Nana's stew", 400, 20),
        ('--name "nana\'s stew" --grams 300 --calories 350', "Nana's stew", 350, 30),
        ("--items -", "Banana", 267, 3.3),
        ('--name "nana\'s stew" --items -', "Banana", 267, 3.3),
    ],
)
def test_an_edit_changes_one_food_and_the_meals_own_figures(home, flags, name, calories, protein):
    home.log("lunch", ("banana", "100 g"), STEW)
    reply = home.ok("edit", *shlex.split(flags), stdin=[{"food": "banana", "grams": 300}])
    [item], [meal] = reply["items"], home.day()
    assert (item["name"], item["calories"], item["protein"]) == (name, calories, protein)
    assert len(meal["items"]) == 2 and calories in [food["calories"] for food in meal["items"]]
    for key in ("calories", "protein", "fat", "carbs"):
        assert meal[key] == round(sum(food.get(key, 0) for food in meal["items"]), 2)


@in_process
def test_a_figure_from_the_label_outlives_a_change_of_amount(home):
    home.log("lunch", ("banana", "100 g"))
    home.ok("edit", "--calories=120")
    assert home.ok("edit", "--amount=50 g")["total_calories"] == 60


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--name banana", "usage"),
        ("--meal lunch --items - --scale 2", "usage"),
        ("--meal lunch --name banana --amount '6000 g'", "out_of_range"),
        ("--name banana --grams 50", "missing_field"),
        ("--meal lunch --grams 50", "missing_field"),
        ("--meal lunch --name cake --grams 50", "not_found"),
        ("--meal lunch --name lunch --grams 50", "not_found"),
        ("--meal dinner --grams 50", "not_found"),
        ('--name "nana\'s stew" --grams 50', "unknown_portion"),
        ("--meal snack --food 'banana surprise'", "no_match"),
        ("--meal lunch --name banana --calories 9900", "out_of_range"),
    ],
)
def test_a_refused_edit_changes_nothing(home, flags, code):
    home.log("lunch", ("banana", "100 g"), STEW)
    home.log("snack", ("banana", "1"))
    before = home.day()
    assert home.fails("edit", *shlex.split(flags))["code"] == code
    assert home.day() == before


@in_process
def test_a_food_or_a_meal_moves(home):
    home.log("lunch", ("banana", "100 g"), STEW)
    home.ok("edit", "--name=banana", "--to-meal=snack_pm")
    home.ok("edit", "--meal=lunch", "--to-meal=晚餐")
    meals = [(meal["name"], meal["calories"], meal["protein"]) for meal in home.day()]
    assert meals == [("snack_pm", 89, 1.1), ("dinner", 400, 30)]
    assert home.fails("delete", "--meal=snack_am")["code"] == "not_found"


def theirs(grams, extra=()):
    rice = {"name": "rice", "amount_g": grams, "cal": grams * 2, "p": grams // 10, "photo": "a.jpg"}
    foods = [rice, {"name": "fish", "cal": 300, "p": 40}, *extra]
    totals = {key: sum(food[key] for food in foods) for key in ("cal", "p")}
    meal = {"name": "lunch", **totals, "foods": foods}
    return {"total_calories": totals["cal"], "target": 1500, "meals": [meal]}


@pytest.mark.parametrize(
    ("before", "flags", "after"),
    [
        (theirs(100), "--name rice --grams 150", theirs(150)),
        ({"lunch": 500, "dinner": 9}, "--meal lunch --calories 450", {"lunch": 450, "dinner": 9}),
        (
            [{"type": "lunch", "calories": 500, "protein_g": 30}],
            "--scale 0.5",
            [{"type": "lunch", "calories": 250, "protein_g": 15}],
        ),
    ],
)
def test_another_skills_file_is_edited_in_its_own_shape(home, before, flags, after):
    home.eat(before)
    home.ok("edit", *flags.split())
    assert home.day() == after


@in_process
def test_a_food_joins_another_skills_meal_under_its_keys(home):
    home.eat(theirs(100))
    home.ok("add", "--meal=lunch", "--name=egg", "--calories=70", "--protein=6")
    day = home.day()
    egg = day["meals"][0]["foods"][-1]
    assert (egg["cal"], egg["p"]) == (70, 6) and day == theirs(100, [egg])


@in_process
def test_a_day_of_the_first_release_gains_names_and_totals(home):
    home.eat(three_meals())
    home.log("lunch", ("banana", "100 g"))
    meals = [(meal["name"], meal["calories"], meal["protein"]) for meal in home.day()]
    assert meals == [("breakfast", 300, 0), ("lunch", 489, 1.1), ("dinner", 830, 0)]


@pytest.mark.parametrize(
    ("flags", "meals"),
    [
        ("", [("breakfast", 300, 0), ("lunch", 500, 31), ("snack", 99, 0)]),
        ("--meal 午餐", [("lunch", 500, 31)]),
        ("--meal lunch --to-meal dinner", [("dinner", 500, 31)]),
        ("--name rice", [("lunch", 200, 0)]),
    ],
)
def test_same_as_yesterday(home, flags, meals):
    foods = [{"name": "rice", "cal": 200}, {"name": "fish", "cal": 300}]
    home.eat({"早餐": 300, "lunch": {"p": 31, "foods": foods}, "shake": 99}, days_ago(1))
    words = ("repeat", "--from=yesterday", "--message-id=m", *flags.split())
    assert [home.ok(*words)["action"] for _ in range(2)] == ["create", "duplicate"]
    assert [(meal["name"], meal["calories"], meal["protein"]) for meal in home.day()] == meals


@in_process
def test_a_repeat_says_what_is_missing_or_there_already(home):
    home.eat({"lunch": 500}, days_ago(1))
    assert "only lunch" in home.fails("repeat", "--from=yesterday", "--meal=dinner")["error"]
    assert home.fails("repeat", "--from", days_ago(2))["code"] == "not_found"
    home.eat({"lunch": 400})
    assert "already" in home.ok("repeat", "--from", days_ago(1))["warnings"][0]


GRAMS = st.none() | st.integers(0, 500).map(lambda tenths: tenths / 10)
FOOD = st.tuples(st.integers(0, 600), GRAMS, GRAMS, GRAMS, GRAMS).map(
    lambda figures: Item("food", Nutrients(*figures))
)
STEP = st.tuples(
    st.sampled_from(["lunch", "snack"]), st.none() | st.integers(0, 9), st.lists(FOOD, max_size=2)
)


@settings(max_examples=40)
@given(st.lists(STEP, max_size=8))
def test_after_any_edits_a_meals_figures_are_the_sum_of_its_foods(steps):
    with tempfile.TemporaryDirectory() as folder, meal_file.editing(Path(folder, "d.json")) as day:
        for name, place, foods in steps:
            logged = [each for meal in day.log.meals for each in meal_file.items_of(meal)]
            if logged and place is not None:
                day.replace(logged[place % len(logged)], foods)
            elif foods:
                day.add(name, foods)
            for meal in day.log.meals:
                assert meal.entry["items"]
                for key in Nutrients._fields[:4]:
                    foods = meal.entry["items"]
                    assert meal.entry[key] == round(sum(food.get(key, 0) for food in foods), 2)


@pytest.mark.parametrize(("food", "grams"), [("bean burrito", 200), ("chicken burrito", 300)])
def test_another_food_of_another_usual_size_is_pointed_out(tmp_path, food, grams):
    home = Home(tmp_path)
    home.log("dinner", ("beef burrito", "1"))
    reply = home.ok("edit", "--food", food)
    assert reply["items"][0]["grams"] == grams
    assert ("where it was 300 g" in "".join(reply.get("warnings", []))) == (grams != 300)


RICE = {
    "name": "rice",
    "cal": 200,
    "brand": "Acme",
    "fiber": 2,
    "photo": "r.jpg",
    "portion": "1 cup",
}
FISH = {"dish_name": "fish", "cal": 300, "tags": ["fried"]}
NOTES = {"photo": "lunch.jpg", "note": "with Ana"}
LUNCH = {"cal": 500, "p": 44, **NOTES, "foods": [RICE, FISH]}


@pytest.mark.parametrize(
    ("before", "flags", "after"),
    [
        ([{"name": "午餐", **LUNCH}], "--meal lunch", [{"name": "dinner", **LUNCH}]),
        ({"lunch": LUNCH}, "--meal lunch", {"dinner": LUNCH}),
        ({"lunch": LUNCH, "dinner": 90}, "--meal lunch", {"dinner": [90, LUNCH]}),
        ({"lunch": [RICE, FISH]}, "--name rice", {"lunch": [FISH], "dinner": RICE}),
        (
            [{"name": "dinner", "cal": 90}, {"type": "lunch", "name": "Pho", "cal": 400, **NOTES}],
            "--meal lunch",
            [{"name": "dinner", "cal": 90}, {"type": "dinner", "name": "Pho", "cal": 400, **NOTES}],
        ),
        (
            [{"name": "lunch", **NOTES, "foods": [RICE]}],
            "--name rice",
            [{"name": "dinner", **NOTES, "foods": [RICE]}],
        ),
        (
            {"lunch": LUNCH, "dinner": {"foods": [FISH]}},
            "--name rice",
            {"lunch": {**LUNCH, "cal": 300, "foods": [FISH]}, "dinner": {"foods": [FISH, RICE]}},
        ),
    ],
)
def test_a_move_loses_nothing_of_another_skills_meal(home, before, flags, after):
    home.eat(before)
    home.ok("edit", "--to-meal=dinner", *flags.split())
    assert home.day() == after


@in_process
def test_a_meal_of_ours_joins_the_one_that_it_is_moved_to(home):
    home.log("lunch", ("banana", "100 g"), STEW)
    home.log("dinner", ("banana", "200 g"))
    home.ok("edit", "--meal=lunch", "--to-meal=dinner", "--scale=2")
    assert [(meal["calories"], len(meal["items"])) for meal in home.day()] == [(1156, 3)]


@in_process
def test_half_of_another_skills_meal(home):
    home.eat({"lunch": {**LUNCH, "cal": 600, "foods": [RICE, FISH, "pickles"]}})
    assert home.ok("edit", "--meal=lunch", "--scale=0.5")["total_calories"] == 300
    foods = [
        {**RICE, "cal": 100, "fiber": 1, "portion": "0.5 cup"},
        {**FISH, "cal": 150},
        "pickles",
    ]
    assert home.day() == {"lunch": {**NOTES, "cal": 300, "p": 22, "foods": foods}}


@in_process
def test_another_dish_keeps_the_meals_notes(home):
    home.eat({"lunch": {"cal": 500, "p": 30, "items": "rice and fish", **NOTES}})
    reply = home.ok("edit", "--food=Zuzu wrap", "--calories=450")
    assert (reply["total_calories"], reply["protein"]) == (450, None)
    assert NOTES.items() <= home.day()["lunch"].items()


@pytest.mark.parametrize(
    ("flags", "total"),
    [("--grams=100", None), ("--scale=2", None), ("--calories=130", 700), ("--calories=450", 750)],
)
def test_a_food_with_no_figure_was_already_in_its_meals(home, flags, total):
    home.eat([{"name": "lunch", "calories": 700, "foods": [{"name": "rice"}, FISH]}])
    if total is None:
        assert "--calories" in home.fails("edit", "--name=rice", flags)["error"]
    else:
        assert home.ok("edit", "--name=rice", flags)["total_calories"] == total


@pytest.mark.parametrize("flags", ["--meal=lunch", "--name=banana"])
def test_a_retried_edit_is_made_once(home, flags):
    def halved():
        reply = home.ok("edit", flags, "--scale=0.5", "--message-id=m")
        return reply["action"], reply["total_calories"], reply.get("warnings")

    home.log("lunch", ("banana", "200 g"), flags=["--message-id=m"])
    assert [halved(), halved()] == [("updated", 89, None), ("duplicate", 89, None)]
    for store in home.root.glob("data/meal-messages.json*"):
        store.unlink()  # As if it had been killed between its two writes.
    assert halved() == ("duplicate", 89, None)


@in_process
def test_a_retried_delete_leaves_the_other_helping(home):
    home.log("snack", ("banana", "100 g"), ("banana", "100 g"))
    replies = [home.ok("delete", "--meal=snack", "--name=banana", "--message-id=m") for _ in "12"]
    assert [(r["action"], r["total_calories"]) for r in replies] == [
        ("deleted", 89),
        ("duplicate", 89),
    ]
    for store in home.root.glob("data/meal-messages.json*"):
        store.unlink()  # As if it had been killed between its two writes.
    reply = home.ok("delete", "--meal=snack", "--name=banana", "--message-id=m")
    assert (reply["action"], reply["items"], reply["total_calories"]) == ("duplicate", [], 89)


@in_process
def test_a_used_id_with_other_content_says_what_differs(home):
    flags = ["--message-id=m"]
    home.log("breakfast", STEW, flags=flags)
    assert "warnings" not in home.log("breakfast", {**STEW, "calories": 420}, flags=flags)
    reply = home.log("lunch", ("banana", "2 cups"), flags=flags)
    [warning] = reply["warnings"]
    assert (reply["action"], reply["total_calories"]) == ("duplicate", 400)
    assert all(word in warning for word in ("'breakfast', not 'lunch'", "banana", "m-2"))
    assert "amounts" not in warning


@in_process
def test_a_retry_that_is_only_worded_otherwise_is_not_urged_to_log_again(home):
    home.ok("add", "--meal=lunch", "--name=banana", "--grams=100", "--message-id=m")
    reply = home.log("午餐", ("Banana", "100 g"), flags=["--message-id=m", "--date", days_ago(0)])
    assert (reply["action"], reply.get("warnings")) == ("duplicate", None)
    reply = home.log("lunch", ("banana", "100 g"), flags=["--message-id=m", "--date=yesterday"])
    assert "yesterday" in reply["warnings"][0]


@in_process
def test_an_id_that_the_last_release_stored_still_counts(home):
    home.write("data/meal-messages.json", {"m": str(days_ago(3))})
    reply = home.log("lunch", STEW, flags=["--message-id=m"])
    assert (reply["action"], reply["date"]) == ("duplicate", str(days_ago(3)))


ENTRY = st.sampled_from(
    [LUNCH, {"cal": 90, **NOTES}, {"foods": [RICE]}, {"items": "soup", "cal": 7}]
)
NAME = st.sampled_from(["breakfast", "lunch", "dinner", "snack"])


@settings(max_examples=60)
@given(
    st.dictionaries(NAME, ENTRY, min_size=1),
    st.booleans(),
    st.lists(st.tuples(st.integers(0, 9), st.booleans(), NAME), max_size=5),
)
def test_no_moves_change_a_days_calories_or_lose_a_photo(entries, is_listed, moves):
    listed = [{"name": name, **entry} for name, entry in entries.items()]
    document = json.loads(json.dumps(listed if is_listed else entries))
    photos, day = json.dumps(document).count("photo"), meal_file.MealFile(None, document)
    calories = day.log.calories
    for place, is_whole, name in moves:
        logged = [each for meal in day.log.meals for each in meal_file.items_of(meal)]
        chosen = logged[place % len(logged)]
        day.move([chosen.meal], name, False) if is_whole else day.move_food(chosen, name, False)
        assert (day.log.calories, json.dumps(document).count("photo")) == (calories, photos)
