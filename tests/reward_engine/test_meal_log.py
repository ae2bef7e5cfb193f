"""meal-log.py, on its own files and on those of other skills."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reward_engine.reward_fixtures import TODAY, Home, days_ago
from rewards import meal_log


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def add(home, meal, calories, *flags):
    return home.ok("add", "--meal", meal, "--calories", calories, *flags)


def stored(home):
    return json.loads((home.root / f"data/meals/{TODAY}.json").read_bytes())


def leaves(value):
    if isinstance(value, (dict, list)):
        children = value.values() if isinstance(value, dict) else value
        return [leaf for child in children for leaf in leaves(child)]
    return [value]


def test_a_day_from_first_meal_to_counted(home):
    assert add(home, "早餐", "４００", "--name", "粥")["action"] == "create"
    assert add(home, "Lunch", "500 kcal")["action"] == "create"
    assert add(home, "lunch", 90, "--name", "apple")["action"] == "append"
    assert add(home, "dinner", "540,5")["total_calories"] == 1530.5
    first = stored(home)[0]
    assert (first["meal_type"], first["name"], first["calories"]) == ("breakfast", "breakfast", 400)
    assert [(item["name"], item["calories"]) for item in first["items"]] == [("粥", 400)]
    lunch = {"meal_type": "lunch", "calories": 590, "items": ["lunch", "apple"]}
    assert home.ok("list")["meals"][1] == lunch
    assert home.ok("check")["current_count"] == 1

    assert home.ok("delete", "--meal", "lunch", "--name", "Apple")["total_calories"] == 1440.5
    assert home.ok("delete", "--meal", "早餐", "--name", "粥")["main_meals"] == 2
    assert home.ok("delete", "--meal", "dinner")["total_calories"] == 500


@pytest.mark.in_process
def test_the_day_follows_the_flags(home):
    assert add(home, "snack", 90, "--date", days_ago(3))["date"] == str(days_ago(3))
    assert add(home, "snack", 90, "--tz-offset", 46800)["date"] == str(days_ago(-1))
    assert home.ok("list")["meals"] == []


@pytest.mark.parametrize(
    "document",
    [
        [{"name": "午餐", "calories": 500, "items": [{"name": "rice", "calories": 200}], "p": 31}],
        [{"meal_type": "lunch", "calories": 0, "foods": [{"name": "rice", "cal": 500}]}],
        {"date": "2026-12-25", "mood": "calm", "meals": [{"type": "lunch", "cal": 500}]},
        {"lunch": 500, "notes": "ate out"},
        {"Lunch": {"total_calories": 500, "dishes": ["rice"], "photo": "a.jpg"}},
        {"lunch": [{"name": "rice", "calories": 500}]},
        {"meals": {"lunch": {"items": [{"name": "rice", "calories": 500}]}}},
    ],
)
def test_adding_to_another_skills_file_loses_nothing(home, document):
    home.eat(document)
    reply = add(home, "lunch", 90, "--name", "apple")
    assert (reply["action"], reply["total_calories"], reply["main_meals"]) == ("append", 590, 1)
    assert type(stored(home)) is type(document)
    assert home.ok("delete", "--meal", "lunch", "--name", "apple")["total_calories"] == 500
    assert set(leaves(document)) - {0} <= set(leaves(stored(home)))
    assert home.ok("delete", "--meal", "lunch")["total_calories"] == 0


@pytest.mark.in_process
def test_deleting_a_food_lowers_the_meals_own_total(home):
    foods = [{"name": "rice", "cal": 200}, {"name": "fish", "cal": 300}]
    home.eat([{"name": "lunch", "calories": 500, "foods": foods}, {"name": "shake", "cal": 99}])
    assert home.ok("delete", "--meal", "lunch", "--name", "rice")["total_calories"] == 399
    assert home.ok("delete", "--meal", "shake")["total_calories"] == 300


@pytest.mark.in_process
def test_deleting_a_food_invents_no_figure(home):
    home.eat([{"name": "lunch", "calories": None, "foods": ["rice", "fish"]}])
    assert home.ok("delete", "--meal", "lunch", "--name", "rice")["main_meals"] == 0


KCAL = st.integers(0, 900)
FOODS = st.lists(st.just("tea") | st.fixed_dictionaries({"cal": KCAL}), max_size=2)
MEAL = st.fixed_dictionaries(
    {}, optional={"calories": st.none() | KCAL, "items": FOODS, "foods": FOODS}
)
NAME = st.sampled_from(["lunch", "午餐", "snack", "shake"])
KEYED = st.dictionaries(NAME, KCAL | MEAL | st.lists(MEAL, max_size=2), max_size=3).map(
    lambda day: {"dinner": 500, **day}
)
LISTED = st.lists(st.builds(lambda name, meal: {"name": name, **meal}, NAME, MEAL), max_size=3)


@settings(max_examples=40)
@given(KEYED | LISTED, st.booleans(), st.sampled_from(["lunch", "snack"]), KCAL)
def test_adding_and_deleting_move_the_total_by_that_food_alone(day, wrapped, meal, calories):
    with tempfile.TemporaryDirectory() as folder:
        path = Home(Path(folder)).eat({"meals": day} if wrapped else day)
        before = meal_log.listing(path)["total_calories"]
        assert meal_log.add(path, meal, calories, "apple")["total_calories"] == before + calories
        assert meal_log.delete(path, meal, "apple")["total_calories"] == before


def test_simultaneous_adds_are_all_kept(home):
    replies = home.at_once(8, "add", "--meal", "snack", "--calories", 10)
    assert sorted(reply["total_calories"] for reply in replies) == list(range(10, 90, 10))


@pytest.mark.in_process
def test_a_day_that_another_skill_deleted_stays_deleted(home):
    add(home, "lunch", 500)
    home.eat().unlink()
    assert home.ok("list")["meals"] == []
    assert add(home, "dinner", 300)["total_calories"] == 300


@pytest.mark.in_process
def test_the_copy_replaces_broken_json_but_not_another_skills_newer_write(home):
    add(home, "lunch", 500)
    newer = {"lunch": 500, "dinner": {"calories": "lots"}}
    home.eat(newer)
    assert home.fails("add", "--meal", "snack", "--calories", 9)["code"] == "unreadable_meal_file"
    assert stored(home) == newer

    path = home.eat('{"lunch": 5')
    reply = home.ok("list")
    assert reply["total_calories"] == 500 and "restored" in reply["warnings"][0]
    assert path.with_suffix(".json.damaged-1").read_text() == '{"lunch": 5'


@pytest.mark.in_process
def test_broken_json_with_no_copy_is_left_alone(home):
    path = home.eat('{"lunch": 5')
    assert home.fails("add", "--meal", "snack", "--calories", 9)["code"] == "damaged_store"
    assert path.read_text() == '{"lunch": 5'


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("add --meal brekkie --calories 300", "invalid_choice"),
        ("add --meal lunch --calories nan", "invalid_number"),
        ("add --meal dinner --calories -1", "out_of_range"),
        ("add --meal lunch --calories 9900", "out_of_range"),
        ("add --meal lunch --calories 300 --date 2027-01-01", "future_date"),
        ("delete --meal dinner", "not_found"),
        ("delete --meal lunch --name cake", "not_found"),
        ("delete --meal lunch --name=", "not_found"),
        ("delete --meal lunch --date 2026-01-01", "not_found"),
    ],
)
def test_a_refused_command_changes_nothing(home, words, code):
    home.eat({"lunch": 500})
    assert home.fails(*words.split())["code"] == code
    assert stored(home) == {"lunch": 500}
