"""People whose trips, slips and habits could hide a harm, or earn a verdict that is untrue."""

from datetime import timedelta

import pytest

from coachkit import language
from coachkit.language import sms
from coachkit.language.formats import Style
from journeys.test_assessment import WEEKLY, codes, started

pytestmark = pytest.mark.in_process


def go_away(coach, first, last):
    days = (coach.now.date() + timedelta(ahead) for ahead in (first, last))
    coach.run("user-profile", "away", "--from", next(days), "--to", next(days))


def lose_fast(coach, days, from_kg):
    target = coach.diary("list")["target"]
    coach.live(days, lambda day: from_kg - 0.25 * day, lambda _: target)


def test_a_trip_hides_no_fast_loss_and_the_quiet_week_after_it_has_no_praise(tmp_path):
    coach = started(tmp_path, 2700, rate_kg=0.25, weight_kg=100)
    lose_fast(coach, 28, 100)
    go_away(coach, 0, 1)
    assert codes(coach.trend()) == ["fast_loss"] and not coach.trend()["should_ask"]
    lose_fast(coach, 7, 93)
    week = coach.week()
    assert codes(week) == [] and week["message"].startswith(WEEKLY["headline_plain"])
    lose_fast(coach, 2, 91.25)
    assert codes(coach.trend()) == ["fast_loss"]


def test_the_quiet_week_after_a_trip_still_holds_the_target(tmp_path):
    coach = started(tmp_path, 2700, rate_kg=0.25, weight_kg=100)
    go_away(coach, 25, 26)
    coach.live(28, lambda day: 100 - 0.25 * day)
    assert codes(coach.trend()) == []
    assert "target_held" in coach.plan("--calories", 1700)["plan"]["safety"]


@pytest.mark.parametrize("condition", ["weight_loss_drug", "glucose_lowering_drug"])
def test_with_a_condition_the_first_week_back_hides_no_fast_loss(tmp_path, condition):
    coach = started(tmp_path, weight_kg=100, conditions=[condition])
    go_away(coach, 1, 25)
    lose_fast(coach, 28, 100)
    assert codes(coach.week()) == ["fast_loss"]


@pytest.mark.parametrize(("conditions", "expected"), [(["weight_loss_drug"], 1), ([], 0)])
def test_one_small_meal_and_a_snack_are_raised_on_a_weight_loss_drug(
    tmp_path, conditions, expected
):
    coach = started(tmp_path, conditions=conditions)
    for _ in range(6):
        coach.now += timedelta(1)
        coach.write(f"data/meals/{coach.now.date()}.json", {"dinner": 450, "snack": 150})
    assert codes(coach.diary("list")).count("under_eating") == expected


def test_the_water_of_a_holiday_gives_no_pace_and_no_date_as_it_goes(tmp_path):
    coach = started(tmp_path, rate_kg=0.5)
    coach.live(49, lambda day: 82 - day / 14, lambda _: 1700)
    assert coach.trend()["outlook"]["goal_date"]
    coach.live(15)
    coach.live(13, lambda day: 78.5 + 3 * 0.75 ** (day - 1) - day / 14, lambda _: 1700)
    ahead = coach.trend()["outlook"]
    assert (ahead["status"], ahead["goal_date"]) == ("on_pace", None)
    assert coach.week()["weight"]["change"] is None


def test_a_planned_gain_over_a_gap_is_no_water(tmp_path):
    coach = started(tmp_path, intent="gain", weight_kg=60, goal_weight_kg=70)
    coach.live(90, lambda day: None if 50 < day < 64 else 60 + 0.3 * day / 7)
    assert coach.trend()["outlook"]["goal_date"]


def test_weeks_of_gain_on_their_own_target_earn_no_praise_and_no_date(tmp_path):
    coach = started(tmp_path)
    coach.plan("--calories", 2000, "--write")
    coach.live(70, lambda day: 82 + day * 0.05, lambda _: 2000)
    week = coach.week()
    assert WEEKLY["headline_strong"] not in week["message"]
    assert week["next_week"]["why"] == WEEKLY["why_not_moving"]
    card = coach.plan("--saved")["plan"]
    assert (card["daily_cal"], card["daily_deficit"], card["weeks"]) == (2000, None, None)


def test_a_target_does_not_fit_someone_who_only_averages_it(tmp_path):
    coach = started(tmp_path, rate_kg=0.5)
    coach.live(70, lambda day: 82 - day * 0.07, lambda day: 500 if day % 2 else 2900)
    assert coach.replan()["reason"] == "learning"


def test_a_slip_of_the_unit_downwards_is_doubted_and_its_plan_can_be_taken_back(tmp_path):
    coach = started(tmp_path, weight_kg=110)
    coach.now += timedelta(60)
    coach.weigh(106, "lb")
    assert "far from" in coach.replan("--write")["warnings"][0]
    coach.run("weight-tracker", "save", "--value", 106, "--unit", "kg", "--correct")
    assert "`plan`" in coach.replan()["warnings"][0]
    assert coach.plan()["plan"]["intent"] == "lose"


@pytest.mark.parametrize("code", language.available())
def test_the_weekly_message_has_room_for_any_alert_and_a_new_target(code):
    change = language.strings(code, "weekly")["sms_change"].format(amount=Style(code).energy(1711))
    for alert in language.strings(code, "alerts").values():
        text = f"{alert} {change}"
        assert sms.segments(text) <= (2 if text.isascii() else 3), alert


def test_a_fast_with_no_room_over_the_floor_says_so(tmp_path):
    coach = started(tmp_path, 2000, 1500, diet_mode="if_5_2")
    plan = coach.plan("--higher-days", "sat")["plan"]
    safety = language.strings("en", "safety")
    assert set(plan["day_targets"].values()) == {1500}
    assert plan["notes"] == [safety["light_days_no_room"]]


def test_a_level_that_is_reached_during_an_alert_is_not_celebrated(tmp_path):
    coach = started(tmp_path, locale={"country": "GB", "language": "en"})
    lose_fast(coach, 28, 82)
    for ago in (3, 2, 1):
        reply = coach.run("badge-calc", "check", "--date", coach.now.date() - timedelta(ago))
    assert codes(reply) == ["fast_loss"] and reply["level_up"] and reply["badge_image"] is None
    assert reply["new_badge"]["message"] == WEEKLY["headline_care"]


@pytest.mark.parametrize("facts", [{"conditions": ["pregnant"]}, {"age": 15}])
def test_no_drink_is_suggested_to_someone_who_must_not_have_it(tmp_path, facts):
    coach = started(tmp_path)
    wine = ("--meal", "dinner", "--name", "red wine", "--amount", "2 glasses", "--calories", 250)
    coach.diary("add", *wine)
    coach.now += timedelta(1)
    coach.diary("add", "--meal", "dinner", "--name", "black coffee", "--calories", 5)
    coach.now += timedelta(1)
    assert [each["name"] for each in coach.diary("suggest")["usuals"]] == ["Red wine"]
    coach.save(**facts)
    reply = coach.diary("suggest")
    assert (reply["usuals"], reply["avoid"]) == ([], ["alcohol"])
    assert "alcohol" in coach.diary("add", *wine, "--dry-run")["warnings"][0]


@pytest.mark.parametrize(
    ("label", "amount", "estimate", "stored"),
    [
        ({"amount": "1 pack", "calories": 170}, "12", 85, 85),
        ({"amount": "1 serving", "calories": 160}, "6", 320, 320),
        ({"amount": "1 slice", "calories": 290}, "half", 1150, 1150),
        ({"amount": "1 slice", "calories": 290}, None, 2200, 2200),
        ({"amount": "100 g", "calories": 355}, "250 g cooked", 390, 390),
        ({"amount": "1 can", "calories": 90}, "1", 140, 90),
        ({"amount": "1 slice", "calories": 35}, "2", 160, 70),
        ({"amount": "1 slice", "calories": 290}, "2 slices", 200, 580),
        ({"amount": "100 g", "calories": 355}, "200 g", 300, 710),
    ],
)
def test_a_label_overrules_the_estimate_only_in_its_own_measure(
    tmp_path, label, amount, estimate, stored
):
    coach, food = started(tmp_path), {"food": "thing", "brand": "Acme"}
    flags = ("add", "--meal", "snack", "--items", "-")
    coach.diary(*flags, stdin=[{**food, **label, "label": True}])
    reply = coach.diary(*flags, stdin=[{**food, "amount": amount, "calories": estimate}])
    assert reply["items"][0]["calories"] == stored


def test_a_closed_day_whose_meals_were_taken_back_is_no_fast(tmp_path):
    coach = started(tmp_path)
    coach.diary("add", "--meal", "lunch", "--calories", 500)
    coach.diary("close")
    coach.diary("delete", "--meal", "lunch")
    coach.diary("close", "--date", "yesterday")
    span = coach.diary("list", "--from", "yesterday")
    assert (span["full_days"], span["averages"]["calories"]) == (1, 0)


def test_logs_that_no_body_could_burn_set_no_target(tmp_path):
    coach = started(tmp_path)
    coach.live(90, lambda _: 82, lambda _: 5800)
    reply = coach.plan()
    assert reply["basis"] == "handoff" and "kilojoules" in reply["warnings"][0]


@pytest.mark.parametrize(
    ("allergy", "contains"),
    [("alergia a los frutos de cáscara", "tree_nuts"), ("frutos secos", "frutos de cáscara")],
)
def test_the_label_term_for_nuts_in_spain_is_known(tmp_path, allergy, contains):
    coach = started(tmp_path, food_restrictions=[allergy])
    flags = ("--meal", "snack", "--name", "barrita", "--calories", 200, "--contains", contains)
    assert "tree nuts" in coach.diary("add", *flags)["warnings"][0]


def test_new_figures_for_their_own_food_keep_its_allergens(tmp_path):
    coach, food = started(tmp_path, food_restrictions=["peanuts"]), ("--name", "energy balls")
    coach.diary("remember", *food, "--calories", 200, "--contains", "peanuts")
    coach.diary("remember", *food, "--calories", 300)
    assert "peanuts" in coach.diary("add", "--meal", "snack", *food)["warnings"][0]


def test_the_table_overrules_no_sugar_or_salt_that_the_model_knows_of(tmp_path):
    oats = ("--name", "oatmeal", "--grams", 250, "--calories", 190)
    reply = started(tmp_path).diary(
        "add", "--meal", "lunch", *oats, "--sugar=12", "--sodium-mg=300"
    )
    assert (reply["items"][0]["basis"], reply["sugar"], reply["sodium_mg"]) == ("table", 12, 300)


def test_an_edit_leaves_no_more_sugar_than_carbohydrate(tmp_path):
    coach = started(tmp_path)
    assert coach.diary("add", "--meal", "snack", "--name", "apple", "--grams", 200)["sugar"] > 15
    reply = coach.diary("edit", "--carbs", 10)
    assert (reply["carbs"], reply["sugar"]) == (10, None)
