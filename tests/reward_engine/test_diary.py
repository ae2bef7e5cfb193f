"""Logging foods by name: the look-up, retries, restrictions, days, and what is left."""

import pytest

import support
from reward_engine.reward_fixtures import TODAY, Home, days_ago, three_meals

BODY = {"age": 34, "sex": "female", "height": "165 cm", "weight": "78 kg", "target_weight": "66 kg"}
BANANA = {"food": "banana", "grams": 100}  # USDA gives it 89 kcal and 1.1 g of protein.
LATER = "2026-12-25T12:02:01+00:00"
in_process = pytest.mark.in_process


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path, "Daily calorie target: 1,500")


def test_a_meal_is_looked_up_summed_and_stored_for_other_skills(home):
    reply = home.log("午餐", BANANA, {"food": "olive oil", "amount": "10 g"})
    assert [(item["name"], item["calories"]) for item in reply["items"]] == [
        ("Banana", 89),
        ("Olive oil", 88),
    ]
    assert (reply["action"], reply["total_calories"], reply["protein"]) == ("create", 177, 1.1)
    assert (reply["target"], reply["remaining_calories"], reply["alerts"]) == (1500, 1323, [])
    [meal] = home.day()
    own = [meal[key] for key in ("name", "calories", "protein", "fat", "carbs")]
    assert own == ["lunch", 177, 1.1, 10.3, 22.8]
    assert [food["grams"] for food in home.ok("list")["foods"]] == [100, 10]


@pytest.mark.parametrize(
    ("item", "calories", "estimated", "warning"),
    [
        ({**BANANA, "calories": 120}, 89, False, None),
        ({**BANANA, "calories": 40}, 40, True, None),
        ({**BANANA, "calories": 200}, 200, True, None),
        ({**BANANA, "colour": "green"}, 89, False, "ignored"),
        ({"Food_ID": "banana", "grams": "２００ g"}, 178, False, None),
        ({"name": "香蕉", "amount": 2, "unit": "两"}, 89, False, None),
        ({"food": "banana", "amount": "a wheelbarrow", "calories": 150}, 150, True, None),
        ({"food": "banana", "calories": 105}, 105, True, None),
        ({"food": "banana surprise", "grams": 100, "calories": 310}, 310, True, None),
        ({"food": "mystery bar", "calories": 50, "protein": 40}, 50, True, "more energy"),
    ],
)
def test_the_table_wins_where_it_is_sure_and_the_estimate_elsewhere(
    home, item, calories, estimated, warning
):
    reply = home.log("snack", item)
    assert (reply["total_calories"], reply["items"][0]["estimated"]) == (calories, estimated)
    assert [warning in each for each in reply.get("warnings", [])] == [True] * bool(warning)


@pytest.mark.parametrize(
    ("items", "code", "cause"),
    [
        ([BANANA, {"food": "banana surprise", "grams": 90}], "no_match", "Candidates: "),
        ([{"food_id": "no-such-id", "grams": 90, "calories": 90}], "no_match", "no-such-id"),
        ([{"food": "banana", "amount": "a wheelbarrow"}], "unknown_portion", "1 whole"),
        ([{"food": "banana"}], "missing_field", "amount"),
        ([{"grams": 90, "calories": 90}], "missing_field", "item 1"),
        ([BANANA, {**BANANA, "grams": -5}], "out_of_range", "grams of item 2"),
        ([{**BANANA, "grams": float("nan")}], "invalid_number", "grams"),
        ([{**BANANA, "calories": True}], "invalid_number", "calories"),
        ([{"food": "rice", "amount": "90 kg", "calories": 90}], "out_of_range", "5,000"),
        ([{**BANANA, "name": "apple"}], "duplicate_key", "food"),
        ([], "invalid_input", "one or more"),
        (["banana"], "invalid_input", "object"),
        ([BANANA] * 101, "too_large", "100"),
    ],
)
def test_a_meal_in_doubt_is_refused_whole(home, items, code, cause):
    reply = home.fails("add", "--meal=lunch", "--items=-", "--message-id=m", stdin=items)
    assert reply["code"] == code and cause in reply["error"]
    assert not list(home.root.glob("data/**/*.json"))


@in_process
def test_a_candidate_can_be_logged_by_its_id(home):
    refusal = home.fails("add", "--meal=lunch", "--name=banana surprise", "--grams=200")
    food = refusal["candidates"][0]
    reply = home.ok("add", "--meal=lunch", "--food-id", food["id"], "--grams=100")
    assert (reply["items"][0]["name"], reply["total_calories"]) == (food["name"], food["calories"])


@in_process
def test_protein_is_unknown_then_partial(home):
    assert home.ok("list")["protein"] == 0
    assert home.ok("add", "--meal=lunch", "--calories=500")["protein"] is None
    reply = home.ok("add", "--meal=lunch", "--calories=200", "--protein=30", "--fat=5", "--carbs=8")
    assert (reply["protein"], reply["protein_complete"], reply["protein_target"]) == (
        30,
        False,
        None,
    )


@pytest.mark.parametrize("conditions", [[], ["kidney_disease"], ["dialysis"], ["eating_disorder"]])
def test_the_targets_are_the_planners(tmp_path, conditions):
    home = Home(tmp_path, "")
    home.profile(**BODY, conditions=conditions)
    plan = support.ok("planner-calc", "plan", "--workspace-dir", tmp_path, "--write")["plan"]
    reply = home.log("lunch", BANANA)
    assert reply["target"] == plan["daily_cal"] == reply["remaining_calories"] + 89
    assert reply["protein_target"] == plan["macros"]["protein"]["target"]
    assert reply["protein_min"] == plan["macros"]["protein"]["min"]
    assert reply["hide_numbers"] == reply["no_deficit"] == (conditions == ["eating_disorder"])
    assert reply["protein_is_limit"] == (conditions in (["kidney_disease"], ["dialysis"]))


@in_process
def test_the_meal_that_completes_a_fourth_low_day_raises_the_alert(home):
    for days in (1, 2, 3):
        home.eat(three_meals(800), days_ago(days))
    home.eat(three_meals()[:2])
    assert home.ok("list")["alerts"] == []
    assert [alert["code"] for alert in home.log("dinner", BANANA)["alerts"]] == ["under_eating"]


@pytest.mark.parametrize(
    ("name", "content"), [("data/weight.json", "{"), ("PLAN.md", "目标 1500".encode("gbk"))]
)
def test_another_files_damage_stops_no_meal(home, name, content):
    home.write(name, content)
    reply = home.log("lunch", BANANA)
    assert reply["total_calories"] == 89 and name.split("/")[-1] in reply["warnings"][0]


@in_process
def test_while_the_plan_is_unreadable_figures_are_hidden(home):
    """The plan may be the only record of an eating disorder."""
    assert home.log("lunch", BANANA)["hide_numbers"] is False
    home.write("PLAN.md", "目标 1500".encode("gbk"))
    for reply in home.log("dinner", BANANA), home.ok("list"), home.ok("list", "--from=yesterday"):
        assert (reply["hide_numbers"], reply["no_deficit"], reply["target"]) == (True, True, None)


@in_process
def test_a_retry_changes_nothing_whatever_has_happened_since(home):
    def retry(**options):
        reply = home.log("dinner", BANANA, flags=["--message-id=SM1"], **options)
        return reply["action"], reply["date"], reply["total_calories"]

    assert retry() == ("create", str(TODAY), 89)
    assert retry(now="2026-12-26T00:00:30+00:00") == ("duplicate", str(TODAY), 89)
    home.ok("edit", "--grams=200")
    assert retry() == ("duplicate", str(TODAY), 178)
    for store in home.root.glob("data/meal-messages.json*"):
        store.unlink()  # As if it had been killed between its two writes.
    assert retry(now="2026-12-26T00:00:30+00:00") == ("duplicate", str(TODAY), 178)
    home.ok("delete", "--meal=dinner")
    assert retry() == ("duplicate", str(TODAY), 0)


def test_of_simultaneous_retries_one_is_logged(home):
    replies = home.at_once(4, "add", "--meal=snack", "--calories=10", "--message-id=SM1")
    assert sorted(reply["action"] for reply in replies) == ["create", *["duplicate"] * 3]
    assert home.day()[0]["calories"] == 10


@pytest.mark.parametrize(
    ("meal", "food", "flags", "now", "is_warned"),
    [
        ("lunch", "香蕉", [], "2026-12-25T12:02:00+00:00", True),
        ("lunch", "banana", [], LATER, False),
        ("lunch", "apple", [], support.NOW, False),
        ("dinner", "banana", [], support.NOW, False),
        ("lunch", "banana", ["--message-id=2"], support.NOW, False),
    ],
)
def test_the_same_food_twice_in_two_minutes_is_logged_with_a_warning(
    home, meal, food, flags, now, is_warned
):
    home.log("lunch", BANANA)
    reply = home.log(meal, (food, "100 g"), flags=flags, now=now)
    assert reply["total_calories"] > 89 and ("warnings" in reply) == is_warned


@pytest.mark.parametrize(
    ("restriction", "flags", "named"),
    [
        ("vegetarian", "--name=bacon --grams=20", "meat"),
        ("海鲜过敏", "--name=虾 --calories=90", "shellfish"),
        ("peanut allergy", "--name=Nana's-peanut-thing --calories=90", "peanuts"),
        ("no kiwi", "--name=kiwis --amount=2", "no kiwi"),
        ("芒果过敏", "--name=芒果布丁 --calories=90", "芒果过敏"),
        ("芒果过敏", "--name=苹果 --amount=1", None),
        ("vegetarian", "--name=banana --amount=1", None),
    ],
)
def test_a_restricted_food_is_logged_with_a_reminder(home, restriction, flags, named):
    home.profile(food_restrictions=[restriction])
    reply = home.ok("add", "--meal=snack", *flags.split())
    assert reply["total_calories"] > 0
    assert [named in each for each in reply.get("warnings", [])] == [True] * bool(named)


@pytest.mark.parametrize(
    ("answers", "item", "is_warned"),
    [
        ({"food_restrictions": ["peanut allergy"]}, {"food": "chicken satay"}, True),
        ({"food_restrictions": ["peanut allergy"]}, {"food": "pb toast"}, True),
        ({"food_restrictions": ["milk allergy"]}, {"food": "chili cheese dog"}, True),
        ({"health_flags": ["peanut allergy"]}, {"food": "peanuts"}, True),
        ({"health_flags": ["allergic to avocado"]}, {"food": "guacamole"}, True),
        ({"health_flags": ["hay fever"]}, {"food": "peanuts"}, False),
        ({"food_restrictions": ["vegan"]}, {"food": "vegan cheese"}, False),
        ({"food_restrictions": ["芹菜过敏"]}, {"food": "Zed soup", "contains": ["celery"]}, True),
        ({"food_restrictions": ["nut allergy"]}, {"food": "banana", "contains": "tree_nuts"}, True),
        ({"food_restrictions": ["no kiwi"]}, {"food": "Zed tart", "contains": "egg, Kiwi"}, True),
        (
            {"food_restrictions": ["no dairy"]},
            {"food": "latte", "brand": "Z", "contains": []},
            True,
        ),
        ({"food_restrictions": ["no dairy"]}, {"food": "fries", "brand": "Dairy Queen"}, False),
    ],
)
def test_a_reminder_goes_by_the_table_the_name_and_the_models_word(home, answers, item, is_warned):
    home.profile(**answers)
    reply = home.log("lunch", {**item, "amount": "1", "calories": 300})
    assert ("restriction" in "".join(reply.get("warnings", []))) == is_warned


@in_process
def test_an_alert_is_to_be_said_until_a_real_meal_has_given_it(home):
    def says(*flags):
        reply = home.log("snack", BANANA, flags=[*flags, "--check-badge"])
        [alert] = reply["alerts"]
        assert reply["badge"]["alerts"] == [alert] and alert["code"] == "under_eating"
        return alert["say"]

    for days in range(1, 6):
        home.eat(three_meals(800), days_ago(days))
    assert home.ok("list")["alerts"][0]["say"]
    home.ok("edit", "--date=yesterday", "--meal=lunch", "--scale=1")
    assert [says("--dry-run"), says(), says(), says("--dry-run")] == [True, True, False, False]


def test_their_word_on_whether_a_day_was_everything(home):
    def full_days():
        return home.ok("list", "--from=yesterday")["full_days"]

    home.eat({"dinner": 1400})
    home.eat(three_meals(), days_ago(1))
    reply = home.ok("close")
    assert (reply["mark"], reply["total_calories"], full_days()) == ("closed", 1400, 2)
    assert home.ok("close", "--date=yesterday", "--incomplete")["mark"] == "incomplete"
    assert full_days() == 1


@in_process
def test_one_call_closes_the_logged_days_of_a_week(home):
    for days in (0, 1, 3, 9):
        home.eat({"lunch": 700}, days_ago(days))
    assert home.ok("close", "--from", days_ago(6))["dates"] == [str(days_ago(3)), str(days_ago(1))]
    assert home.ok("list", "--from", days_ago(9))["full_days"] == 2
    home.ok("close", "--from", days_ago(3), "--date=today", "--incomplete")
    assert home.ok("list", "--from", days_ago(9))["full_days"] == 0


@in_process
def test_closing_an_empty_or_unmeasured_day_says_what_follows(home):
    assert "fast" in home.ok("close", "--date=yesterday")["warnings"][0]
    assert home.ok("list", "--from=yesterday")["averages"]["calories"] == 0
    home.eat({"lunch": "a sandwich"})
    assert "lunch has no calories" in home.ok("close")["warnings"][0]
    assert home.fails("close", "--date", days_ago(-1))["code"] == "future_date"


@in_process
def test_a_food_with_a_name_that_tells_nothing_goes_by_its_id(home):
    home.profile(food_restrictions=["egg allergy"])
    item = {"food": "the usual", "food_id": "mayonnaise", "amount": "1 dollop", "calories": 90}
    assert "egg allergy" in home.log("lunch", item)["warnings"][0]


@in_process
def test_a_reminder_tells_an_allergy_from_a_diet(home):
    home.profile(food_restrictions=["vegetarian", "peanut allergy", "no dairy"])
    [warning] = home.ok("add", "--meal=lunch", "--name=pad thai", "--grams=300")["warnings"]
    assert "'peanut allergy' (peanuts)" in warning and "'vegetarian' (fish," in warning
    assert "dairy" not in warning


@in_process
def test_the_reply_says_when_the_day_is_only_utcs(home):
    assert home.ok("list")["timezone_known"] is False
    assert home.ok("list", "--tz-offset=0")["timezone_known"] is True
    home.profile(timezone="UTC")
    assert home.ok("list")["timezone_known"] is True


@in_process
def test_a_meal_at_two_in_the_morning_belongs_to_the_day_before(home):
    home.profile(day_starts_at="04:00")
    night = {"now": "2026-12-26T02:00:00+00:00"}
    assert home.log("snack", BANANA, **night)["date"] == str(TODAY)
    assert home.ok("list", "--date=yesterday", **night)["date"] == str(days_ago(1))
    assert home.log("snack", BANANA, flags=["--date=2026-12-26"], **night)["date"] == "2026-12-26"


@in_process
def test_a_meal_logged_in_auckland_is_corrected_in_honolulu(home):
    day = home.log("lunch", BANANA, flags=["--tz-offset=46800"])["date"]
    there, later = ("--meal=lunch", "--tz-offset=-36000"), {"now": "2026-12-25T22:00:00+00:00"}
    assert day in home.fails("delete", *there, **later)["error"]
    assert home.ok("edit", *there, "--date", day, "--grams=200", **later)["total_calories"] == 178
    assert home.ok("delete", *there, "--date", day, **later)["total_calories"] == 0


@in_process
def test_on_a_two_meal_plan_meal_2_follows_lunch(tmp_path):
    home = Home(tmp_path, "Daily calorie target: 1,500\n16:8")
    home.ok("add", "--meal=lunch", "--calories=700")
    assert home.ok("add", "--meal=meal_2", "--calories=800")["action"] == "create"
    assert home.ok("check")["qualified_today"]
    assert home.ok("delete", "--meal=meal_2")["total_calories"] == 700


@in_process
def test_a_span_of_days(home):
    home.eat({"lunch": {"cal": 500, "p": 30}}, days_ago(3))
    home.eat("{", days_ago(2))
    home.log("lunch", BANANA)
    reply = home.ok("list", "--from", days_ago(6), "--to", TODAY)
    days = [(day["date"], day["total_calories"], day["protein"]) for day in reply["days"]]
    assert days == [(str(days_ago(3)), 500, 30), (str(TODAY), 89, 1.1)]
    assert [food["name"] for food in reply["foods"]] == ["lunch", "Banana"]
    assert str(days_ago(2)) in reply["warnings"][0]
    assert home.fails("list", "--from", days_ago(366))["code"] == "out_of_range"
    assert home.fails("list", "--from=today", "--to=yesterday")["code"] == "out_of_range"
