"""The whole day's sums, a span's averages, the dry run, the badge, and what to eat next."""

import json

import pytest

import support
from reward_engine.reward_fixtures import TODAY, Home, days_ago, three_meals

in_process = pytest.mark.in_process
BODY = {"age": 34, "sex": "female", "height": "165 cm", "weight": "78 kg", "target_weight": "66 kg"}
FIGURES = {"protein": 10, "carbs": 30, "fat": 8, "fiber": 4, "sugar": 9, "saturated_fat": 2}
BAR = {"food": "Zed bar", "calories": 230, **FIGURES, "sodium_mg": "150 mg", "label": True}


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path, "Daily calorie target: 1,500")


def dish(meal, name, calories, **more):
    return {"name": meal, "items": [{"name": name, "calories": calories, **more}]}


@in_process
def test_every_total_and_which_are_incomplete(home):
    empty = home.ok("list")
    assert (empty["carbs"], empty["sodium_mg"], empty["incomplete"]) == (0, 0, [])
    home.log("breakfast", BAR)
    reply = home.log("lunch", BAR, BAR)
    assert {key: reply[key] / 3 for key in FIGURES} == FIGURES
    assert (reply["sodium_mg"], reply["incomplete"]) == (450, [])
    assert reply["items_total"] == {"calories": 460, "protein": 20}
    home.ok("add", "--meal=dinner", "--calories=500", "--protein=20", "--fat=9")
    reply = home.ok("list")
    assert reply["incomplete"] == ["carbs", "fiber", "sugar", "saturated_fat", "sodium_mg"]
    assert reply["carbs_by_meal"] == {"breakfast": 30, "lunch": 60, "dinner": None}
    reply = home.ok("add", "--meal=lunch", "--calories=500", "--date=yesterday")
    assert (reply["carbs"], reply["fiber"], reply["protein_remaining"]) == (None, None, None)


@in_process
def test_another_skills_nutrients_and_names_are_read(home):
    food = {"dish_name": "麻婆豆腐", "calories": 400, "carbs_g": 12, "fiber_g": 3, "sodium": 900}
    home.eat({"午餐": {"dishes": [food]}, "fiber": 3})
    reply = home.ok("list")
    assert (reply["total_calories"], reply["fiber"], reply["sodium_mg"]) == (400, 3, 900)
    assert reply["carbs_by_meal"] == {"lunch": 12}
    assert home.ok("edit", "--name=麻婆豆腐", "--scale=2")["fiber"] == home.day()["fiber"] == 6


@in_process
def test_macros_to_go_and_water(home):
    home.profile(**BODY)
    plan = support.ok("planner-calc", "plan", "--workspace-dir", home.root, "--write")["plan"]
    water = {"food": "mineral water", "brand": "Alpine", "amount": "500 ml", "calories": 0}
    reply = home.log("snack", BAR, ("水", "300 ml"), water, ("black coffee", "1 cup"))
    assert reply["water_ml"] == 800
    carbs = plan["macros"]["carb"]["target"]
    assert reply["carbs_remaining"] == pytest.approx(carbs - reply["carbs"])
    assert reply["protein_remaining"] == pytest.approx(reply["protein_target"] - reply["protein"])


@in_process
def test_a_stored_amount_that_nobody_could_eat_stops_nothing(home):
    home.eat([dish("lunch", "water", 0, amount="9 l"), dish("dinner", "pie", 90, amount="0 g")])
    assert home.ok("add", "--meal=snack", "--calories=10")["total_calories"] == 100
    assert "pie" in [food["name"] for food in home.ok("search")["foods"]]


@in_process
def test_a_spans_averages_and_balance_leave_out_a_half_logged_day(home):
    home.write("PLAN.md", f"<!-- plan-date: {days_ago(9)} -->\nDaily calorie target: 1,500")
    home.eat(three_meals(1400), days_ago(3))
    home.eat([*three_meals(1700), dish("snack", "nuts", 200, fiber=6)], days_ago(2))
    home.eat({"lunch": 300}, days_ago(1))
    reply = home.ok("list", "--from", days_ago(6))
    assert (reply["total_calories"], reply["full_days"]) == (3600, 2)
    assert (reply["averages"]["calories"], reply["averages"]["protein"]) == (1650, None)
    assert reply["balance"] == {"days": 2, "calories": 3300, "target": 3000, "over_target": 300}
    assert reply["fiber"] == 6 and "fiber" in reply["incomplete"]
    reply = home.ok("list", "--from=yesterday")
    assert (reply["averages"], reply["balance"]) == (None, None)


@pytest.mark.parametrize("damaged", [None, "my-foods.json", f"meals/{TODAY}.json", "weight.json"])
def test_a_dry_run_gives_the_same_reply_and_writes_nothing(home, damaged):
    home.profile(**BODY, food_restrictions=["peanut allergy"])
    home.ok("remember", "--name=My shake", "--calories=200")
    for days in (1, 2, 3):
        home.eat(three_meals(800), days_ago(days))
    for meal in ("breakfast", "lunch"):
        home.ok("add", "--meal", meal, "--calories=200")
    if damaged:
        home.write(f"data/{damaged}", "{")
    items, flags = (
        ({**BAR, "contains": ["peanuts"]}, ("my shake", "1")),
        ["--message-id=m", "--check-badge"],
    )
    before = home.files()
    dry = home.log("dinner", *items, flags=[*flags, "--dry-run"])
    assert home.files() == before
    assert dry["alerts"][0]["code"] == "under_eating" and "peanut" in "".join(dry["warnings"])
    real = home.log("dinner", *items, flags=flags)
    if damaged:
        del dry["warnings"], real["warnings"]
    assert dry == real


def test_a_dry_run_makes_no_folder(home):
    before = home.files()
    assert home.log("lunch", BAR, flags=["--dry-run", "--check-badge"])["total_calories"] == 230
    assert home.files() == before


def test_one_call_logs_a_meal_and_counts_the_day_in_under_2_kb(tmp_path):
    home = Home(tmp_path)
    home.eat(three_meals()[:2])
    home.ok("add", "--meal=dinner", "--calories=830")
    assert not home.badges.exists()
    home.ok("delete", "--meal=dinner")
    foods = ("chicken breast", "8 oz"), ("white rice", "1.5 cups"), ("broccoli", "1 cup")
    items = [{"food": food, "amount": amount} for food, amount in (*foods, ("olive oil", "1 tbsp"))]
    home.seed(current_count=2)
    add = home.arguments("add", "--meal=dinner", "--items=-", "--check-badge")
    printed = support.run(*add, stdin=items).stdout
    badge = json.loads(printed)["badge"]
    assert (badge["level_up"], home.stored()["current_count"]) == (True, 3)
    assert badge.keys() == home.ok("check").keys()
    assert len(printed.encode()) < 2000


@pytest.mark.parametrize(
    ("language", "allergy", "dish"),
    [
        ("en", "peanut allergy", "chicken satay"),
        ("es", "alergia al maní", "pollo con maní"),
        ("zh", "花生过敏", "宫保鸡丁"),
    ],
)
def test_a_meal_with_an_alert_and_a_warning_is_under_2_kb(home, language, allergy, dish):
    home.profile(**BODY, language=language, food_restrictions=[allergy])
    for days in (1, 2, 3, 4):
        home.eat(three_meals(800), days_ago(days))
    foods = (dish, "white rice", "broccoli", "banana")
    items = [{"food": food, "amount": "150 g", "calories": 200, **FIGURES} for food in foods]
    add = home.arguments("add", "--meal=lunch", "--items=-", "--check-badge")
    printed = support.run(*add, stdin=items).stdout
    reply = json.loads(printed)
    assert reply["alerts"][0]["message"] and allergy in reply["warnings"][-1]
    assert reply["badge"]["alerts"] == [{"code": "under_eating", "say": True}]
    assert len(printed.encode()) < 2000


@in_process
def test_a_failed_badge_check_is_not_the_meals_failure(home):
    home.write("data/badges.json", "{")
    reply = home.log("lunch", BAR, flags=["--check-badge"])
    assert (reply["total_calories"], reply["badge"]["code"]) == (230, "damaged_store")


def usuals(home, *flags):
    return [usual["name"] for usual in home.ok("suggest", *flags)["usuals"]]


def test_usuals_are_their_own_meals_that_fit_what_is_left(home):
    home.profile(food_restrictions=["peanut allergy"], dislikes=["salmon"])
    dinners = [
        *[dish("dinner", "grilled salmon", 500)] * 3,
        *[dish("dinner", "Lulu's noodles", 500, contains=["peanuts"])] * 3,
        *[dish("dinner", "lasagna", 900)] * 3,
        dish("dinner", "tuna salad", 450),
        *[dish("dinner", "omelette", 400, protein=28)] * 2,
        *[{"name": "dinner", "calories": 300}] * 3,
        dish("snack", "snack bar", 95),
        *[dish("Morning", "Morning", 300)] * 3,
    ]
    for ago, dinner in enumerate(dinners, 1):
        home.eat([dinner], days_ago(ago))
    home.eat([dish("dinner", "soup", 200)], days_ago(61))
    home.eat({"lunch": 900})
    reply = home.ok("suggest", "--meal=dinner")
    assert (reply["avoid"], reply["dislikes"]) == (["peanut allergy"], ["salmon"])
    assert [usual["name"] for usual in reply["usuals"]] == ["omelette", "tuna salad"]
    assert usuals(home) == ["omelette", "tuna salad", "snack bar"]
    first = reply["usuals"][0]
    assert (reply["remaining_calories"], first["calories"], first["protein"]) == (600, 400, 28)
    copied = home.ok("repeat", "--from", first["date"], "--meal", first["meal"])
    assert copied["remaining_calories"] == 200 and usuals(home) == ["snack bar"]


@in_process
def test_a_usual_is_all_that_a_repeat_of_it_would_log(home):
    home.eat({"dinner": [{"name": "rice", "cal": 200}, {"name": "cod", "cal": 300}]}, days_ago(1))
    [usual] = home.ok("suggest")["usuals"]
    copied = home.ok("repeat", "--from", usual["date"], "--meal", usual["meal"])
    assert (usual["name"], usual["calories"], copied["total_calories"]) == ("rice + cod", 500, 500)


@in_process
def test_with_no_plan_any_usual_fits_and_todays_come_last(tmp_path):
    home = Home(tmp_path, "")
    assert usuals(home) == []
    home.eat([dish("lunch", "feast", 2500), dish("dinner", "toast", 200)], days_ago(1))
    home.eat([dish("breakfast", "toast", 200)])
    assert usuals(home) == ["feast", "toast"]


@pytest.mark.parametrize(
    ("eaten", "meal", "hour", "is_new_day"),
    [
        (("breakfast", "lunch"), "breakfast", "08", True),
        (("breakfast", "dinner"), "早餐", "05", True),
        (("breakfast", "lunch"), "breakfast", "04", False),
        (("breakfast", "snack"), "breakfast", "08", False),
        (("lunch", "dinner"), "breakfast", "08", False),
        (("breakfast", "lunch"), "dinner", "08", False),
    ],
)
def test_after_night_shifts_a_breakfast_begins_the_new_day(home, eaten, meal, hour, is_new_day):
    home.profile(day_starts_at="12:00")
    home.eat(dict.fromkeys(eaten, 400), days_ago(1))
    expected, later = str(TODAY if is_new_day else days_ago(1)), f"{TODAY}T11:00:00+00:00"
    assert home.log(meal, BAR, now=f"{TODAY}T{hour}:00:00+00:00")["date"] == expected
    assert (
        home.log("lunch", BAR, now=later)["date"] == home.ok("list", now=later)["date"] == expected
    )


@in_process
def test_the_badge_and_a_repeat_follow_that_new_day(home):
    home.profile(day_starts_at="12:00")
    home.eat(three_meals(1000), days_ago(1))
    morning = {"now": f"{TODAY}T09:00:00+00:00"}
    reply = home.ok("repeat", "--from=yesterday", "--meal=breakfast", **morning)
    assert (reply["date"], reply["total_calories"]) == (str(TODAY), 300)
    for meal in ("lunch", "dinner"):
        home.ok("add", "--meal", meal, "--calories=600", **morning)
    assert home.ok("check", **morning)["qualified_today"]
    assert home.stored()["qualified_dates"] == [str(TODAY)]
