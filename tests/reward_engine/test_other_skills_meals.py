"""Nothing of another skill's meal is lost by any edit, whatever shape it is stored in."""

import json
import re
import shlex
import tempfile
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import support
from coachkit.records import meals
from reward_engine.reward_fixtures import Home

# Each "kept…" is something of theirs that we do not read, or that no edit here is about.
RICE = {"dish_name": "rice", "cal": 200, "amount_g": 150, "fiber": 2, "photo": "kept1"}
FISH = {"name": "fish", "kcal": "300 kcal", "source": "kept2", "tags": ["kept3"]}
NOTES = {"note": "kept4", "time": {"at": "kept5"}}
LUNCHES = [
    {"foods": [RICE, FISH], **NOTES},
    {"calories": 700, "p": 40, "dishes": [RICE, FISH, "kept6"], **NOTES},
    {"cal": 500, "items": ["kept6", "kept7"], "foods": [RICE, FISH], **NOTES},
    {"cal": 200, "items": [RICE], **NOTES},
    {"cal": 500, "items": "rice and kept6", **NOTES},
    {"foods": {"rice": RICE, "fish": FISH}, **NOTES},
    {"foods": RICE, **NOTES},
    {**RICE, **NOTES},
]
DINNER = {"total_calories": 400, "note": "kept8"}
DAYS = [
    lambda lunch: [{"meal_name": "午餐", **lunch}, {"type": "dinner", "name": "kept9", **DINNER}],
    lambda lunch: {"mood": "kept9", "meals": [{"name": "lunch", **lunch}]},
    lambda lunch: {"notes": "kept9", "lunch": lunch, "dinner": DINNER},
    lambda lunch: {"meals": {"Lunch": [lunch], "dinner": 400}, "steps": "kept9"},
]
EDITS = [
    "edit --meal lunch --scale 0.5",
    "edit --meal lunch --to-meal dinner",
    "edit --name rice --to-meal snack",
    "add --meal lunch --name Zuzu --calories 90",
    "add --meal dinner --items -",
    "edit --meal dinner --to-meal lunch --scale 2",
    "edit --meal lunch --calories 450",
    "edit --meal lunch --food Zuzu --calories 450",
    "edit --name rice --grams 300 --message-id m",
    "edit --name rice --protein 9 --label",
    "edit --name rice --food Zuzu --calories 90",
    "edit --name rice --items -",
    "edit --name rice --scale 2 --to-meal dinner",
    "delete --meal dinner --name Zaza",
]
TWO_FOODS = [{"food": "Zuzu", "calories": 50}, {"food": "Zaza", "calories": 60}]


def kept(document):
    return set(re.findall(r"kept\d", json.dumps(document)))


def is_sum_right(edit, before, after):
    """Of the edits whose effect on the day's calories is the same for every shape."""
    lunch = sum(meal.calories for meal in before.meals if meal.kind == "lunch")
    changes = {EDITS[0]: -lunch / 2, EDITS[1]: 0, EDITS[2]: 0, EDITS[3]: 90, EDITS[4]: 110}
    return edit not in changes or abs(after.calories - before.calories - changes[edit]) <= 2


def check_edits(folder, document, edits):
    home = Home(Path(folder))
    home.eat(document)
    for edit in edits:
        before = home.day()
        reply = support.reply_of(support.run(*home.arguments(*shlex.split(edit)), stdin=TWO_FOODS))
        assert kept(home.day()) == kept(document), edit
        if reply["ok"]:
            assert is_sum_right(edit, meals.parse(before), meals.parse(home.day())), edit
        else:
            assert reply["code"] != "internal_error" and home.day() == before


@pytest.mark.parametrize("lunch", LUNCHES)
def test_no_edit_loses_anything(tmp_path, lunch):
    for day, edit in product(DAYS, EDITS):
        check_edits(tempfile.mkdtemp(dir=tmp_path), day(lunch), [edit])


@pytest.mark.in_process
def test_other_calories_leave_their_macros_alone(tmp_path):
    home = Home(tmp_path)
    home.eat({"lunch": {"foods": [{"name": "pie", "cal": 400, "f": 9, "c": 30}]}})
    assert [home.ok("edit", "--calories", kcal)["carbs"] for kcal in (800, 250)] == [30, 30]


@pytest.mark.in_process
@settings(max_examples=50)
@given(*map(st.sampled_from, (DAYS, LUNCHES)), st.lists(st.sampled_from(EDITS), max_size=5))
def test_no_series_of_edits_loses_anything(day, lunch, edits):
    with tempfile.TemporaryDirectory() as folder:
        check_edits(folder, day(lunch), edits)
