"""Every command gives one person the same goal, intent, weight, unit and expenditure."""

import pytest

import support
from journeys.coach import MAN, handoff

pytestmark = pytest.mark.in_process


def test_a_models_plan_above_maintenance_with_a_higher_goal_is_one_to_gain(coach):
    coach.save(age=25, sex="male", height=178, weight="63 kg", target_weight="72 kg")
    coach.write("PLAN.md", "# My plan\n- **Daily Calorie Target:** 2,800 kcal\n")
    coach.live(28, lambda day: 63 + day / 28)
    revised = coach.replan()
    assert (revised["plan"]["intent"], revised["plan"]["goal_weight_kg"]) == ("gain", 72)
    assert revised["change_kcal"] >= -150 and "goal_reached" not in revised["plan"]["safety"]
    assert (coach.trend()["status"], coach.plan()["plan"]["intent"]) == ("on_track", "gain")


def test_a_goal_set_with_the_plan_is_everyones_goal(coach):
    coach.save(**{**MAN, "target_weight": "75 kg"})
    coach.plan("--goal-weight", 82, "--write")
    goals = (
        coach.trend()["goal_weight"],
        coach.replan()["plan"]["goal_weight_kg"],
        coach.plan()["plan"]["goal_weight_kg"],
        coach.show()["profile"]["target_weight_kg"],
    )
    assert goals == (82,) * 4


@pytest.mark.parametrize("every", [1, 9])
def test_one_log_gives_one_current_weight(coach, every):
    coach.save(**MAN)
    coach.plan("--write")
    coach.live(27, lambda day: day % every == 0 and 90 - day / 10 + 1.2 * (day == 27))
    weight = coach.trend()["trend_weight"]
    assert coach.plan()["plan"]["weight_kg"] == coach.replan()["plan"]["weight_kg"] == weight
    assert coach.show()["profile"]["weight_kg"] == 88.5  # As recorded.
    assert weight == 88.5 if every == 9 else 87.2 < weight < 88.1


def test_a_typo_in_a_sparse_log_does_not_reach_the_goal(coach):
    coach.save(**MAN)
    coach.plan("--write")
    coach.live(20, {10: 89, 20: 68}.get)
    revised = coach.replan()["plan"]
    assert revised["intent"] == "lose"
    assert revised["weight_kg"] == coach.trend()["trend_weight"] == pytest.approx(89, abs=0.5)


def test_a_weigh_in_dated_next_year_is_kept_warned_about_and_not_used(coach):
    coach.save(**MAN)
    coach.write("data/weight.json", {"2026-12-24": 90, "2027-12-24": 60})
    planned, trend = coach.plan("--write"), coach.trend()
    assert planned["plan"]["weight_kg"] == trend["trend_weight"] == 90
    assert "2027-12-24" in planned["warnings"][0] and "future" in trend["warnings"][0]
    assert len(coach.run("weight-tracker", "load")) == 2


@pytest.mark.parametrize(
    ("weight", "goal", "shown"),
    [("170 lb", "145 lb", 145), ("170 lb", "145.1 lb", 145.1), ("150斤", "126.5斤", 126.5)],
)
@pytest.mark.parametrize("by", ["save", "plan"])
def test_a_goal_reads_back_as_it_was_typed(coach, weight, goal, shown, by):
    coach.save(age=30, sex="female", height=165, weight=weight)
    if by == "save":
        coach.save(target_weight=goal)
    text = coach.plan("--write", *["--goal-weight", goal] * (by == "plan"))["plan_markdown"]
    assert coach.trend()["goal_weight"] == shown and f"Goal weight: {shown} " in text
    status = coach.run("user-profile", "status")
    assert status["in_their_units"]["target_weight"].split()[0] == str(shown)


def test_jin_is_a_unit_to_speak_in(coach):
    coach.save(**MAN)
    flags = ("set-unit", "--health-profile", coach.root / "health-profile.md", "--unit")
    assert support.ok("weight-tracker", *flags, "斤")["unit"] == "jin"
    assert (coach.trend()["unit"], coach.trend()["trend_weight"]) == ("jin", 180)
    assert coach.run("weight-tracker", "load")[0]["value"] == 180
    assert coach.show()["profile"]["unit_preference"] == coach.plan()["plan"]["unit"] == "jin"
    support.ok("weight-tracker", *flags, "kg")
    assert coach.trend()["unit"] == "kg"


def test_a_higher_goal_with_no_intent_is_not_called_reached(coach):
    coach.save(**{**MAN, "weight": "70 kg", "target_weight": "80 kg"})
    document = handoff(weight_kg=70, goal_weight_kg=80)
    card = support.ok("planner-calc", "plan", "--input", "-", stdin=document)
    for reply in (card, coach.plan("--write"), coach.plan()):
        assert reply["plan"]["intent"] == "maintain" and "gain" in reply["warnings"][0]
        assert "already" not in reply["plan_markdown"] and "is above" in reply["plan_markdown"]


def test_the_goal_outlives_reaching_it_and_a_lower_one_starts_again(coach):
    coach.take_card(handoff(goal_weight_kg=80))
    coach.live(40, lambda day: 82 - day / 15)
    assert coach.replan("--write")["plan"]["safety"] == ["goal_reached"]
    coach.live(20, lambda day: 80.5)
    assert coach.plan()["plan"]["intent"] == coach.replan()["plan"]["intent"] == "maintain"
    assert coach.trend()["goal_weight"] == coach.show()["profile"]["target_weight_kg"] == 80
    coach.save(target_weight="74 kg")
    assert coach.plan()["plan"]["to_lose_kg"] == pytest.approx(6.5, abs=0.3)


def test_the_pace_agreed_is_kept_by_the_next_plan(coach):
    coach.save(**MAN)
    agreed = coach.plan("--rate-kg", 0.3, "--write")["plan"]["daily_cal"]
    assert coach.plan()["plan"]["daily_cal"] == coach.replan()["ideal_daily_cal"] == agreed


@pytest.mark.parametrize("tdee", [1900, 2900])
@pytest.mark.parametrize("is_older_card", [False, True])
def test_a_cards_tdee_stays_the_authority_and_is_scaled_like_the_formula(
    coach, tdee, is_older_card
):
    card = coach.take_card(handoff(tdee, bmr=1534))
    if is_older_card:
        lines = coach.read("PLAN.md").split("\n")
        coach.write("PLAN.md", "\n".join(line for line in lines if "plan-basis" not in line))
    coach.weigh(82)
    coach.live(8)
    assert coach.plan()["plan"]["daily_cal"] == card["daily_cal"]
    assert coach.replan("--write")["change_kcal"] == 0
    coach.plan("--activity", "sedentary", "--write")
    coach.write("PLAN.md", "Daily Calorie Target: 1,700\nAge: 35\nSex: female\nHeight: 168 cm")
    coach.weigh(78)
    assert coach.plan()["plan"]["tdee"] == round(tdee * (1494 * 1.2) / (1534 * 1.375))


def test_a_meal_before_the_days_start_belongs_to_the_day_before(coach):
    coach.save(**MAN, day_starts_at="4:00", timezone="asia/tokyo")
    target = coach.plan("--write")["plan"]["daily_cal"]
    coach.now = coach.now.replace(hour=17)  # 02:00 on the 26th in Tokyo.
    for meal in ("breakfast", "lunch", "dinner"):
        added = coach.run("meal-log", "add", "--meal", meal, "--calories", target // 3)
    assert added["date"] == "2026-12-25" and coach.run("badge-calc", "check")["qualified_today"]
