"""The three conditions, at their boundaries, through `check`."""

import pytest

import support
from reward_engine.reward_fixtures import PLAN, TODAY, Home, days_ago, three_meals

BELOW, ABOVE, FLOOR = ["calories_below_range"], ["calories_above_range"], ["below_safety_floor"]
LOW_PLAN = "Daily Calorie Range: 900 - 1,600\n"
USER = "- **Age:** 30\n- **Sex:** male\n- **Height:** 180 cm\n"


@pytest.mark.parametrize(
    ("plan", "low", "high"),
    [
        (PLAN, 1430, 1630),
        ("- **Daily Calorie Target:** 1,530 kcal", 1377, 1683),
        ("| 每日热量范围 | 1，430～1，630 大卡 |\n| 每日热量目标 | 约 1,530 |", 1430, 1630),
        ("<!-- daily-calorie-target-kcal: 1796 -->", 1616.4, 1975.6),
        ("<!-- daily-calorie-target-kcal: 1796 -->\n*calorie target*: ≈1500", 1350, 1650),
    ],
)
def test_the_range_includes_its_ends(tmp_path, plan, low, high):
    home = Home(tmp_path, plan)
    totals = (low - 0.1, low, high, high + 0.1)
    assert [home.reasons(three_meals(total)) for total in totals] == [BELOW, [], [], ABOVE]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_plan_that_the_card_writes(tmp_path, language):
    profile = {"sex": "female", "age_years": 35, "height_cm": 168, "weight_kg": 78}
    request = {
        "profile": {**profile, "goal_weight_kg": 68, "activity_level": "lightly_active"},
        "tdee": {"recommended": 2060, "bmr": 1494},
        "locale": {"language": language},
    }
    made = support.ok("planner-calc", "plan", "--input", "-", stdin=request)
    home = Home(tmp_path, made["plan_markdown"])
    target = made["plan"]["daily_cal"]
    assert home.reasons(three_meals(target * 1.1 + 1)) == ABOVE
    assert home.reasons(three_meals(target)) == []
    assert home.stored()["daily_deficit"] == 2060 - target


@pytest.mark.parametrize(
    ("files", "floor"),
    [
        ({"PLAN.md": LOW_PLAN + "基础代谢：1500", "health-profile.md": "- **BMR:** 1434"}, 1200),
        ({"health-profile.md": "- **BMR:** 1434"}, 1147.2),
        # Mifflin-St Jeor at the latest weight, 80 kg, is 1,780.
        ({"USER.md": USER, "data/weight.json": {"2026-12-20": 80, "2026-01-05": 95}}, 1424),
        ({"PLAN.md": LOW_PLAN + USER + "- Current weight: 80 kg"}, 1424),
        ({"USER.md": USER}, 1000),
        ({}, 1000),
    ],
)
def test_the_safety_floor_from_each_source(tmp_path, files, floor):
    home = Home(tmp_path, LOW_PLAN)
    for name, content in files.items():
        home.write(name, content)
    assert home.reasons(three_meals(floor - 0.1)) == FLOOR
    assert home.reasons(three_meals(floor)) == []


@pytest.mark.in_process
def test_an_estimated_floor_follows_a_new_weight_or_age(tmp_path):
    home = Home(tmp_path, LOW_PLAN)
    home.write("USER.md", USER)
    save = ("weight-tracker", "save", "--data-dir", tmp_path / "data", "--unit", "kg", "--value")
    support.ok(*save, 80)
    assert home.reasons(three_meals(1425)) == []
    support.ok(*save, 81)
    assert home.reasons(three_meals(1425)) == FLOOR
    home.write("data/.bmr-estimate.json", "{")
    assert home.reasons(three_meals(1425)) == FLOOR
    home.write("USER.md", USER.replace("30", "40"))
    assert home.reasons(three_meals(1425)) == []


@pytest.mark.in_process
def test_a_damaged_weight_log_is_a_warning_and_the_plans_weight_serves(tmp_path):
    home = Home(tmp_path, LOW_PLAN + USER + "- Current weight: 80 kg")
    home.write("data/weight.json", "{")
    home.eat(three_meals(1400))
    reply = home.ok("check")
    assert reply["disqualify_reasons"] == FLOOR
    assert "weight log" in reply["warnings"][0]


@pytest.mark.parametrize(
    ("plan", "profile", "reasons"),
    [
        ("", "", ["incomplete_meals"]),
        ("", "- **Meals per Day:** 2-3", ["incomplete_meals"]),
        ("Pattern: 16:8", "", []),
        ("每天两餐", "", []),
        ("We chose Intermittent Fasting.", "", []),
        ("", "- **Meals per Day:** 2", []),
        ("", "- **Diet Mode:** if_16_8", []),
    ],
)
def test_two_meals_and_a_snack(tmp_path, plan, profile, reasons):
    home = Home(tmp_path, PLAN + plan)
    home.write("health-profile.md", profile)
    assert home.reasons({"meal_1": 700, "meal_2": 600, "snack": 200}) == reasons


@pytest.mark.in_process
def test_a_meal_with_no_figure_leaves_the_total_unknown(tmp_path):
    home = Home(tmp_path, PLAN + "16:8")
    assert home.reasons({"早餐": "粥", "午餐": 800, "晚餐": 700}) == ["meal_without_calories"]


@pytest.mark.in_process
def test_no_food_and_an_unreadable_file_are_told_apart(tmp_path):
    home = Home(tmp_path)
    assert home.ok("check")["disqualify_reasons"] == ["no_meals_logged"]
    home.eat('[{"meal_type": "br')
    assert home.fails("check")["code"] == "unreadable_meal_file"
    assert not home.badges.exists()


def test_no_target_replies_with_the_stored_count(tmp_path):
    home = Home(tmp_path, "Eat well.")
    home.seed(current_count=20, current_level=3)
    home.eat()
    reply = home.ok("check")
    assert reply["error"] == "no_calorie_target_in_plan"
    assert (reply["qualified_today"], reply["current_count"]) == (False, 20)


@pytest.mark.parametrize(
    ("flag", "paused"), [("Pregnant", True), ("暴食症史", True), ("Not pregnant; asthma", False)]
)
def test_health_flags_pause_every_way_of_counting(tmp_path, flag, paused):
    home = Home(tmp_path)
    home.write("USER.md", f"## Health Flags\n\n- {flag}\n")
    home.eat(day=days_ago(1))
    assert home.reasons() == ["paused_for_health_flag"] * paused
    assert home.ok("backfill")["current_count"] == (0 if paused else 2)
    assert home.ok("status")["paused"] is paused


@pytest.mark.parametrize("offset", ["28800", "480", "8", None])
def test_today_is_the_persons_own(tmp_path, offset):
    home = Home(tmp_path)
    home.write("USER.md", f"- **Timezone:** {'America/Denver' if offset else 'Asia/Shanghai'}")
    home.eat()
    home.ok("check", *(["--tz-offset", offset] if offset else []), now="2026-12-24T17:00:00Z")
    assert home.stored()["qualified_dates"] == [str(TODAY)]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["check", "--date", "2026-12-26"], "future_date"),
        (["check", "--date", "2026-02-30"], "invalid_date"),
        (["check", "--tz-offset", "99999"], "out_of_range"),
        (["check", "--workspace-dir", "no/such/folder"], "workspace_not_found"),
        (["render", "--level", "9"], "out_of_range"),
        (["render"], "usage"),
    ],
)
def test_bad_flags(tmp_path, words, code):
    assert Home(tmp_path).fails(*words)["code"] == code
