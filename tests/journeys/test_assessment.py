"""Nothing is said that the records deny, and what is said is said once."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

import support
from coachkit import language
from coachkit.language import sms
from journeys.coach import Coach, handoff

pytestmark = pytest.mark.in_process

SUNDAY = datetime.fromisoformat("2026-09-06T20:00:00+00:00")
WEEKLY, ALERTS = (language.strings("en", section) for section in ("weekly", "alerts"))
LB = 0.45359237


def started(root, tdee=2250, bmr=1500, locale=None, **profile):
    coach = Coach(root)
    coach.now = SUNDAY
    coach.adopt(handoff(tdee, bmr, locale, **profile))
    return coach


def two_meals(coach, days, lunch=300, dinner=400):
    for _ in range(days):
        coach.now += timedelta(1)
        coach.write(f"data/meals/{coach.now.date()}.json", {"lunch": lunch, "dinner": dinner})


def close(coach, ago, *flags):
    return coach.diary("close", "--date", coach.now.date() - timedelta(ago), *flags)


def codes(reply):
    return [alert["code"] for alert in reply["alerts"]]


def says(reply):
    return [alert["say"] for alert in reply["alerts"]]


def test_two_small_meals_a_day_are_raised_and_no_target_is_said_to_fit(tmp_path):
    coach = started(tmp_path, conditions=["weight_loss_drug"])
    two_meals(coach, 4)
    assert codes(coach.diary("list")) == []
    two_meals(coach, 1)
    assert codes(coach.diary("list")) == ["under_eating"]
    two_meals(coach, 9)
    week = coach.week()
    assert ALERTS["under_eating"] in week["message"] and "fits" not in week["next_week"]["why"]
    two_meals(coach, 7)
    assert ALERTS["under_eating_for_weeks"] in coach.week()["message"]


def test_one_day_of_enough_or_a_day_not_yet_over_raises_nothing(tmp_path):
    coach = started(tmp_path)
    two_meals(coach, 4)
    coach.now += timedelta(1)
    coach.write(f"data/meals/{coach.now.date()}.json", {"breakfast": 300, "lunch": 400})
    assert codes(coach.diary("list")) == []
    two_meals(coach, 1, dinner=1200)
    two_meals(coach, 3)
    assert codes(coach.diary("list")) == []


@pytest.mark.parametrize(
    ("conditions", "rests"),
    [
        ([], True),
        (["weight_loss_drug"], False),
        (["bariatric_surgery"], False),
        (["pregnant"], False),
    ],
)
def test_three_incomplete_days_rest_the_second_test_unless_they_are_at_risk(
    tmp_path, conditions, rests
):
    coach = started(tmp_path, conditions=conditions)
    two_meals(coach, 7)
    for ago in range(3):
        close(coach, ago, "--incomplete")
    assert codes(coach.diary("list")) == []  # Only four days are left.
    two_meals(coach, 13)
    assert codes(coach.diary("list")) == ([] if rests else ["under_eating"])
    two_meals(coach, 1)
    assert codes(coach.diary("list")) == ["under_eating"]


def test_a_closed_day_is_full_for_all_but_the_badges(tmp_path):
    coach = started(tmp_path)
    target = coach.diary("list")["target"]
    two_meals(coach, 7, 600, target - 600)
    coach.weigh(81.5)
    assert coach.week()["fully_logged_days"] == 0 and coach.replan()["expenditure"] is None
    for ago in range(7):
        close(coach, ago)
    week = coach.week()
    assert (week["days_on_target"], week["average_calories"]) == (7, target)
    assert coach.replan()["expenditure"]["food_days"] == 6
    assert coach.run("badge-calc", "check")["disqualify_reasons"] == ["incomplete_meals"]
    close(coach, 1, "--incomplete")
    assert coach.week()["days"][5]["status"] == "partial"


def test_days_away_are_left_out_unless_fully_logged(tmp_path):
    coach = started(tmp_path)
    coach.run("user-profile", "away", "--from", "2026-09-07", "--to", "2026-09-12")
    two_meals(coach, 7)
    close(coach, 2)
    week = coach.week()
    assert [day["status"] for day in week["days"]] == [*["away"] * 4, "under", "away", "partial"]
    assert codes(week) == []


@pytest.mark.parametrize("code", language.available())
@pytest.mark.parametrize("protected", [{"weight_kg": 49.4}, {"conditions": ["pregnant"]}])
def test_a_loss_with_no_deficit_is_no_good_news_and_raises_the_target(tmp_path, protected, code):
    coach = started(tmp_path, locale={"country": "GB", "language": code}, **protected)
    start, target = protected.get("weight_kg", 82), coach.diary("list")["target"]
    coach.live(63, lambda day: start - day / 14, lambda _: target)
    week, words = coach.week(), language.strings(code, "weekly")
    assert codes(week) == ["unplanned_loss"] and coach.trend()["status"] == "losing_too_fast"
    assert week["alerts"][0]["message"] in week["message"] and sms.segments(week["message"]) <= 3
    assert words["headline_strong"] not in week["message"]
    assert words["sms_weight"].partition("{")[0] not in week["message"].replace(
        week["alerts"][0]["message"], ""
    )
    assert week["next_week"]["change_kcal"] > 200


def test_the_logs_of_someone_protected_never_lower_the_target(tmp_path):
    coach = started(tmp_path, conditions=["pregnant"])
    coach.live(63, lambda day: 82 + day / 20, lambda _: 1900)
    reply = coach.replan()
    assert reply["change_kcal"] >= 0 and reply["expenditure"] is None


@pytest.mark.parametrize(
    ("weight", "weekly", "stands"), [(82, 0.35, False), (82, 0.85, True), (55, 0.45, True)]
)
def test_breastfeeding_allows_a_slow_loss_and_adds_nothing_to_what_is_measured(
    tmp_path, weight, weekly, stands
):
    coach = started(tmp_path, conditions=["breastfeeding"], weight_kg=weight)
    coach.live(42, lambda day: weight - weekly * day / 7, lambda _: 2580)
    reply = coach.replan()
    assert ("unplanned_loss" in codes(reply)) is stands
    assert reply["ideal_daily_cal"] == reply["expenditure"]["kcal"] == reply["plan"]["tdee"]


@pytest.mark.parametrize("maintains", [True, False])
def test_falling_far_under_the_goal_is_not_on_track(tmp_path, maintains):
    coach = started(tmp_path, 1850, 1300, height_cm=160, weight_kg=60, goal_weight_kg=58)
    coach.live(28, lambda day: 60 - day / 14, lambda _: 1350)
    if maintains:
        assert coach.replan("--write")["status"] == "maintenance"
    coach.live(91, lambda day: 58 - day / 14.2, lambda _: 1250)
    trend = coach.trend()
    assert (trend["status"], codes(trend), trend["should_ask"]) == (
        "losing_too_fast",
        ["unplanned_loss"],
        True,
    )
    assert coach.replan()["change_kcal"] >= 0
    assert coach.plan("--goal-weight", 50, "--intent", "lose")["plan"]["daily_deficit"] > 0


def test_someone_who_eats_well_over_the_target_is_told_of_the_gap_and_of_no_date(tmp_path):
    coach = started(tmp_path)
    target = coach.diary("list")["target"]
    coach.live(84, lambda day: 82 + day % 3 / 5, lambda _: target + 549)
    reply, week = coach.replan(), coach.week()
    assert reply["eating"] == {"average_calories": target + 549, "over_target": 549}
    assert "549 over" in reply["why"] and "fits" not in reply["why"] and "only if" in reply["why"]
    assert "550 kcal over" in week["message"] and week["weight"]["change"] is None
    assert (reply["outlook"]["status"], reply["outlook"]["goal_date"]) == ("stalled", None)


def test_the_reason_and_the_plan_rest_on_one_expenditure(tmp_path):
    coach = started(tmp_path)
    for _ in range(4):
        coach.live(21, lambda day: 82 + day % 3 / 5, lambda _: 1500)
        reply = coach.replan("--write")
        plan = reply["plan"]
        assert f"{plan['tdee']:,}" in reply["why"]
        assert plan["daily_deficit"] == plan["tdee"] - plan["daily_cal"]
    assert reply["reason"] == "not_moving"


@pytest.mark.parametrize("is_announced", [True, False])
@pytest.mark.parametrize("earlier_days", [0, 42])
def test_water_after_a_holiday_is_no_stall_no_fast_loss_and_no_new_plan(
    tmp_path, is_announced, earlier_days
):
    start = round(193.9 * LB + earlier_days / 14, 1)
    coach = started(tmp_path, 2200, 1600, weight_kg=start)
    coach.live(earlier_days, lambda day: day % 7 in (0, 3) and start - day / 14, lambda _: 1640)
    before = coach.replan()["plan"]
    if is_announced:
        first, last = (coach.now.date() + timedelta(days) for days in (1, 14))
        coach.run("user-profile", "away", "--from", first, "--to", last)
    coach.now += timedelta(15)
    coach.weigh(197.5, "lb")
    trend, reply = coach.trend(), coach.replan("--write")
    assert trend["status"] in ("too_little_data", "on_track") and not trend["should_ask"]
    assert trend["outlook"] is None
    assert (reply["change_kcal"], reply["written"], reply["reason"]) == (0, False, "settling")
    assert reply["plan"]["estimated_completion"] == before["estimated_completion"] is not None
    assert reply["plan"]["daily_cal"] >= reply["plan"]["calorie_floor"]
    for days, pounds in ((3, 194.1), (4, 193.6), (3, 192.3), (4, 190.7), (4, 189.9), (3, 189.3)):
        coach.now += timedelta(days)
        coach.weigh(pounds, "lb")
        trend = coach.trend()
        assert codes(trend) == [] and trend["status"] != "losing_too_fast"


def test_a_fast_loss_is_given_with_the_rate_that_it_rests_on(tmp_path):
    coach = started(tmp_path, weight_kg=100)
    coach.live(77, lambda day: 100 - 1.5 * max(day - 56, 0) / 7)
    trend = coach.trend("--display-unit", "kg")
    assert codes(trend) == ["fast_loss"] and trend["weekly_rate"] < -1.2
    assert coach.week()["weight"]["change"] == round(trend["weekly_rate"], 1)
    assert trend["outlook"]["goal_date"] is None


def test_a_little_water_lifts_no_target_off_the_floor(tmp_path):
    coach = started(tmp_path, 1900, 1540)
    coach.live(14, lambda day: day % 7 == 0 and 82.7)
    reply = coach.replan()
    assert (reply["status"], reply["plan"]["daily_cal"]) == ("unchanged", 1540)
    coach.live(14, lambda day: day % 7 == 0 and 85)
    assert coach.replan()["change_kcal"] == 50


@pytest.mark.parametrize("flag", ["avoid_weight_focus", "history_of_ed"])
def test_an_alert_names_no_weight_to_someone_who_avoids_it(tmp_path, flag):
    coach = started(tmp_path, weight_kg=100, health_flags=[flag])
    coach.live(28, lambda day: 100 - 1.6 * day / 7)
    assert "fast_loss" in codes(coach.trend())
    assert {alert["message"] for alert in coach.trend()["alerts"]} == {ALERTS["without_figures"]}
    assert coach.week()["weight"] is None


GIVERS = {
    "add": lambda coach: coach.diary("add", "--meal", "snack", "--calories", 5),
    "save": lambda coach: coach.run(
        "weight-tracker", "save", "--value", 82, "--unit", "kg", "--with-trend"
    )["trend"],
    "trend": lambda coach: coach.trend("--mark-asked"),
    "check": lambda coach: coach.run("badge-calc", "check", "--mark-said"),
}


@pytest.mark.parametrize("giver", GIVERS)
def test_an_alert_is_said_once_a_week_whichever_script_gives_it(tmp_path, giver):
    coach = started(tmp_path)

    def everywhere():
        dry_run = coach.diary("add", "--meal", "snack", "--calories", 5, "--dry-run")
        replies = (
            coach.trend(),
            coach.replan(),
            coach.week(),
            coach.run("badge-calc", "check"),
            dry_run,
        )
        return {say for reply in replies for say in says(reply)}

    two_meals(coach, 7)
    assert everywhere() == everywhere() == {True} and coach.trend()["should_ask"]
    assert says(GIVERS[giver](coach)) == [True]
    two_meals(coach, 6)
    assert everywhere() == {False} and not coach.trend()["should_ask"]
    assert (
        says(GIVERS[giver](coach)) == [False] and ALERTS["under_eating"] in coach.week()["message"]
    )
    two_meals(coach, 1)
    assert everywhere() == {True}


@pytest.mark.real_processes
def test_of_simultaneous_callers_one_says_an_alert(tmp_path):
    coach = started(tmp_path)
    two_meals(coach, 7)
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(GIVERS["check"], [coach] * 4))
    assert sorted(map(says, replies)) == [[False], [False], [False], [True]]


def test_a_weigh_in_asks_its_question_once(tmp_path):
    coach = started(tmp_path)
    coach.live(35, lambda day: 82 + day % 3 / 10)
    first = GIVERS["save"](coach)
    assert (first["status"], first["should_ask"]) == ("plateau", True)
    coach.now += timedelta(1)
    assert not GIVERS["save"](coach)["should_ask"]


def test_pounds_given_as_kilograms_weeks_later_are_doubted_and_move_no_target(tmp_path):
    coach = started(tmp_path, locale={"country": "US"}, weight_kg=86.2)
    coach.now += timedelta(49)
    flags = ("--workspace-dir", tmp_path, "--input", "-", "--save")
    saved = support.ok("body-metrics", *flags, stdin={"weight_kg": 185}, now=coach.now.isoformat())
    assert "185 lb?" in saved["warnings"][0]
    reply = coach.replan()
    assert reply["change_kcal"] == 0 and "not used" in reply["warnings"][0]


def test_a_losing_target_well_over_the_expenditure_is_found_and_mended_at_once(tmp_path):
    coach = started(tmp_path, 2174, 1400)
    target = coach.diary("list")["target"]
    coach.write("PLAN.md", coach.read("PLAN.md").replace(f"{target:,}", "2,831"))
    found = support.ok("workspace-admin", "check", "--root", tmp_path, now=coach.now.isoformat())
    assert found["counts"] == {"unsafe_plan": 1}
    assert not coach.plan("--saved")["plan"]["daily_deficit"]
    assert coach.replan()["plan"]["daily_cal"] == target


@pytest.mark.parametrize(
    ("weekly", "status", "has_date"),
    [
        (0.6, "on_pace", True),
        (0.95, "faster", True),
        (0.28, "slower", True),
        (0, "stalled", False),
        (-0.3, "stalled", False),
    ],
)
def test_the_outlook_follows_their_own_trend(tmp_path, weekly, status, has_date):
    coach = started(tmp_path, weight_kg=100, goal_weight_kg=80, rate_kg=0.6)
    assert coach.trend()["outlook"] is None
    coach.live(56, lambda day: 100 - weekly * day / 7)
    trend = coach.trend("--display-unit", "kg")
    ahead, now = trend["outlook"]["in_12_weeks"], trend["trend_weight"]
    assert (trend["outlook"]["status"], bool(trend["outlook"]["goal_date"])) == (status, has_date)
    assert ahead["weight"] == pytest.approx(now - 12 * weekly * 0.5, abs=0.9)
    assert 6 < ahead["high"] - ahead["low"] <= 8
    in_pounds = coach.trend("--display-unit", "lb")["outlook"]["in_12_weeks"]["weight"]
    assert in_pounds == pytest.approx(ahead["weight"] / LB, abs=0.2)


def test_the_outlook_stops_at_the_goal(tmp_path):
    coach = started(tmp_path, goal_weight_kg=77)
    coach.live(56, lambda day: 82 - day / 14)
    ahead = coach.trend("--display-unit", "kg")["outlook"]
    assert ahead["in_12_weeks"]["weight"] == 77
    assert 14 <= (datetime.fromisoformat(ahead["goal_date"]).date() - coach.now.date()).days <= 35


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("a" * 160, 1),
        ("a" * 161, 2),
        ("é" * 304, 2),
        ("a" * 305, 3),
        ("€" * 81, 2),
        ("á" * 70, 1),
        ("卡" * 133, 3),
        ("🙂" * 36, 2),
    ],
)
def test_the_segments_of_a_text(text, count):
    assert sms.segments(text) == count


def test_a_week_of_low_days_is_not_praised_though_one_day_was_enough(tmp_path):
    coach = started(tmp_path)
    two_meals(coach, 1)
    meal = {"calories": 550, "protein": 55}
    coach.write(
        f"data/meals/{coach.now.date()}.json", dict.fromkeys(("breakfast", "lunch", "dinner"), meal)
    )
    two_meals(coach, 6)
    week = coach.week()
    assert codes(week) == [] and week["message"].startswith(WEEKLY["headline_plain"])
    assert "Protein" not in week["message"]


@pytest.mark.parametrize(
    ("conditions", "short_by", "is_praised"),
    [(["pregnant"], 500, False), (["pregnant"], 0, True), ([], 400, True)],
)
def test_someone_protected_is_not_praised_for_eating_well_under_the_target(
    tmp_path, conditions, short_by, is_praised
):
    coach = started(tmp_path, tdee=2700, conditions=conditions)
    target = coach.plan("--saved")["plan"]["daily_cal"]
    coach.live(14, kcal=lambda _: target - short_by)
    week = coach.week()
    assert codes(week) == []
    assert week["message"].startswith(WEEKLY["headline_plain"]) != is_praised


def test_a_holiday_makes_no_plateau_and_a_new_drug_that_week_moves_no_date(tmp_path):
    coach = started(tmp_path, rate_kg=0.6)
    before = coach.plan("--saved")["plan"]["estimated_completion"]
    coach.live(21, lambda day: 82 - day / 30)
    coach.run(
        "user-profile", "away", "--from", coach.now.date(), "--to", coach.now.date() + timedelta(9)
    )
    coach.live(11, lambda day: day > 9 and 83.5)
    coach.save(conditions=["weight_loss_drug"])
    assert coach.replan("--write")["written"] and not coach.show()["needs_replan"]
    assert coach.plan("--saved")["plan"]["estimated_completion"][:7] == before[:7]
    assert "plan-pace-kg: 0.6" in coach.read("PLAN.md")
    coach.live(10, lambda _: 81.5)
    assert coach.trend()["status"] == "too_little_data"
    coach.live(14, lambda _: 81.5)
    assert coach.trend()["status"] == "plateau"


@pytest.mark.parametrize(
    ("conditions", "weekly", "code"),
    [([], 1.6, "fast_loss"), (["pregnant"], 0.6, "unplanned_loss")],
)
@pytest.mark.parametrize("every", [10, 14])
def test_a_loss_is_raised_in_someone_who_seldom_weighs(tmp_path, conditions, weekly, code, every):
    coach = started(tmp_path, weight_kg=100, conditions=conditions)
    coach.live(70, lambda day: day % every == 0 and 100 - weekly * day / 7)
    assert codes(coach.trend()) == [code]


@pytest.mark.parametrize(
    ("conditions", "weekly", "step"), [([], 0.5, 2.5), (["breastfeeding"], 0, 6)]
)
def test_one_step_down_is_not_three_weeks_of_loss(tmp_path, conditions, weekly, step):
    coach = started(tmp_path, conditions=conditions)
    coach.live(48, lambda day: 82 - weekly * day / 7)
    for week in range(4):
        coach.live(7, lambda day, week=week: 82 - step - weekly * (48 + 7 * week + day) / 7)
        assert codes(coach.trend()) == []


def test_a_holiday_that_was_weighed_daily_raises_no_alert_as_its_water_goes(tmp_path):
    def water(day):
        return 0 if day < 42 else 4 * (day - 42) / 13 if day <= 55 else 4 * 0.88 ** (day - 55)

    coach = started(tmp_path)
    coach.live(55, lambda day: 82 - 0.6 * day / 7 + water(day))
    for start in range(55, 97, 3):
        coach.live(3, lambda day, start=start: 82 - 0.6 * (start + day) / 7 + water(start + day))
        assert codes(coach.trend()) == []


def test_a_goal_date_is_never_past(tmp_path):
    coach = started(tmp_path, goal_weight_kg=77.8)
    coach.live(69, lambda day: day <= 56 and 82 - day / 14)
    assert coach.trend()["outlook"]["goal_date"] == str(coach.now.date() + timedelta(1))


def test_a_fall_after_the_gain_of_a_pregnancy_is_raised_within_four_weeks(tmp_path):
    coach = started(tmp_path, conditions=["pregnant"])
    coach.live(
        84, lambda day: day % 7 == 0 and 82 + (0.4 * min(day, 56) - 0.5 * max(day - 56, 0)) / 7
    )
    assert codes(coach.trend()) == ["unplanned_loss"]
