"""search, and a person's own and recent foods."""

import shlex

import pytest

import support
from reward_engine.reward_fixtures import Home, days_ago

in_process = pytest.mark.in_process


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def found(home, *flags):
    return [food["name"] for food in home.ok("search", *flags)["foods"]]


def test_a_search_needs_no_workspace():
    foods = support.ok("meal-log", "search", "--query=香蕉", "--language=zh", "--limit=2")["foods"]
    banana = [foods[0][key] for key in ("name", "calories", "protein", "fat", "carbs", "per")]
    assert len(foods) == 2 and banana == ["香蕉", 89, 1.1, 0.3, 22.8, "100 g"]
    assert foods[0]["portions"][0]["grams"] > 50


@pytest.mark.parametrize(
    ("flags", "code"),
    [([], "usage"), (["--query= "], "missing_field"), (["--query=a", "--limit=0"], "out_of_range")],
)
def test_a_search_that_cannot_be_made(flags, code):
    assert support.fails("meal-log", "search", *flags)["code"] == code


@in_process
def test_own_and_recent_foods_lead_and_the_plain_food_stays(home):
    assert found(home, "--query=rice")[0] == "White rice"
    home.log("lunch", ("brown rice", "1 cup"), flags=["--date", days_ago(13)])
    home.log("lunch", ("fried rice", "1 cup"), flags=["--date", days_ago(14)])
    home.ok("add", "--meal=dinner", "--calories=500")
    home.ok("remember", "--name=Dad's rice", "--calories=300")
    assert found(home, "--query=rice")[:3] == ["Dad's rice", "Brown rice", "White rice"]
    assert found(home, "--query=rice", "--limit=2") == ["Dad's rice", "White rice"]
    assert found(home) == ["Dad's rice", "Brown rice"]
    assert found(home, "--query=?!") == []
    assert home.log("snack", ("rice", "100 g"))["items"][0]["name"] == "White rice"


@in_process
def test_a_recent_estimate_is_offered_but_not_assumed(home):
    home.eat([{"name": "lunch", "foods": [{"name": "Zuzu wrap", "cal": 640}]}], days_ago(2))
    [food, *_] = home.fails("add", "--meal=lunch", "--name=zuzu wrap", "--amount=1")["candidates"]
    assert (food["calories"], food["per"], food["source"]) == (640, "serving", "recent")
    assert home.log("lunch", {"food_id": food["id"], "amount": "half"})["total_calories"] == 320


@pytest.mark.parametrize(
    ("label", "eaten", "calories", "grams"),
    [
        ("", {}, 240, None),
        ("", {"amount": "2"}, 480, None),
        ("--servings 4", {"amount": "1 serving"}, 60, None),
        ("--amount '2 scoops'", {"amount": "3 scoops"}, 360, None),
        ("--amount '2 scoops'", {"amount": "1"}, 240, None),
        ("--amount '330 ml'", {"amount": "2"}, 480, None),
        ("--amount '4 pieces (60 g)'", {"amount": "2 pieces"}, 120, 30),
        ("--amount '330 ml'", {"amount": "165ml"}, 120, None),
        ("--amount 两片", {"amount": "一片"}, 120, None),
        ("--grams 60", {"grams": 30}, 120, 30),
        ("--amount '60 g'", {"amount": "2 servings"}, 480, 120),
        ("--grams 60 --amount '1 bar'", {"amount": "2 bars"}, 480, 120),
        ("", {"grams": 30, "calories": 111}, 111, 30),
        ("", {"amount": "1 oz", "calories": 111}, 111, 28.3),
    ],
)
def test_an_own_food_wins_over_the_tables(home, label, eaten, calories, grams):
    home.ok("remember", "--name=Granola", "--calories=240", "--protein=24", *shlex.split(label))
    [item] = home.log("snack", {"food": "granola", **eaten})["items"]
    assert (item["calories"], item["grams"], item["fat"]) == (calories, grams, None)
    assert item["protein"] == calories / 10


@in_process
def test_a_recipe_is_shared_out_and_keeps_what_it_contains(home):
    home.profile(food_restrictions=["no peanuts"])
    recipe = [{"food": "banana", "grams": 400}, {"food": "peanut butter", "grams": 100}]
    flags = ("--name=Monday mash", "--items=-", "--servings=4", "--grams=400")
    kept = home.ok("remember", *flags, stdin=recipe)
    whole = sum(item["calories"] for item in kept["items"])
    reply = home.log("snack", ("monday mash", "2 servings"))
    assert (reply["total_calories"], reply["items"][0]["grams"]) == (round(whole / 2), 200)
    assert "peanuts" in reply["warnings"][0]


@in_process
def test_remembering_again_or_forgetting_leaves_the_diary_alone(home):
    assert home.ok("remember", "--name=My shake", "--calories=200")["action"] == "created"
    home.log("snack", ("my shake", "1"))
    assert home.ok("remember", "--name=my shakes", "--calories=300")["action"] == "updated"
    assert home.log("lunch", ("my shake", "1"))["total_calories"] == 500
    home.ok("forget", "--name=MY SHAKE")
    assert home.fails("forget", "--name=my shake")["code"] == "not_found"
    assert home.ok("edit", "--meal=snack", "--amount=2")["total_calories"] == 700


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--name=bar", "usage"),
        ("--name= --calories=90", "missing_field"),
        ("--name=bar --calories=1600 --grams=100", "out_of_range"),
        ("--name=bar --calories=90 --servings=0", "out_of_range"),
    ],
)
def test_a_food_that_cannot_be_is_not_kept(home, flags, code):
    assert home.fails("remember", *flags.split())["code"] == code
    assert not (home.root / "data/my-foods.json").exists()


@in_process
def test_a_damaged_list_of_own_foods_comes_back_from_its_copy(home):
    home.ok("remember", "--name=My shake", "--calories=200")
    home.write("data/my-foods.json", {"foods": [5]})
    reply = home.log("snack", ("my shake", "1"))
    assert reply["total_calories"] == 200 and "restored" in reply["warnings"][0]
