"""Re-planning from the logs."""

import json
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coachkit.body import energy
from coachkit.workspace import plan_file
from planner import expenditure, plans, revision
from planning import simulated
from planning.simulated import TODAY
from support import fails, ok

MEALS = ("breakfast", "lunch", "dinner")


def log_meals(root, ago, kcal, meals=MEALS):
    day = [{"meal_type": meal, "calories": kcal / len(meals)} for meal in meals]
    (root / "data" / "meals" / f"{TODAY - timedelta(ago)}.json").write_text(json.dumps(day))


def person(root, burn=2800, eats=2000, target=2000, days=28, goal=78, flags="None"):
    """A man who ends at 90 kg, with exact logs. The formula gives him 2,516 kcal, floor 1,830."""
    (root / "data" / "meals").mkdir(parents=True)
    (root / "USER.md").write_text(
        f"- Age: 40\n- Sex: male\n- Height: 180 cm\n## Health Flags\n{flags}\n"
    )
    (root / "health-profile.md").write_text(f"- Target Weight: {goal} kg\n")
    (root / "PLAN.md").write_text(
        f"- **Daily Calorie Target:** {target}\n- Daily Calorie Deficit: 550\n"
    )
    weights = {
        str(TODAY - timedelta(ago)): 90 + ago * (burn - eats) / 7700 for ago in range(days + 1)
    }
    (root / "data" / "weight.json").write_text(json.dumps(weights))
    for ago in range(1, days + 1):
        log_meals(root, ago, eats)
    return root


def replan(root, *flags, **options):
    return ok("planner-calc", "replan", "--workspace-dir", root, *flags, **options)


def test_a_step_is_proposed_saved_and_not_repeated_within_a_week(tmp_path):
    reply = replan(person(tmp_path))
    assert reply["expenditure"]["low"] <= 2800 <= reply["expenditure"]["high"]
    assert reply["expenditure"]["kcal"] == pytest.approx(2800, abs=25)
    assert (reply["status"], reply["change_kcal"], reply["plan"]["daily_cal"]) == (
        "adjusted",
        150,
        2150,
    )
    assert plan_file.read(tmp_path).target == 2000
    assert replan(tmp_path, "--write")["written"] is True
    assert plan_file.read(tmp_path).target == 2150
    early = replan(tmp_path, "--write", now="2026-12-31T12:00:00Z")
    assert (early["status"], early["written"], early["plan"]["daily_cal"]) == (
        "too_soon",
        False,
        2150,
    )
    assert replan(tmp_path, now="2027-01-01T12:00:00Z")["plan"]["daily_cal"] == pytest.approx(
        2250, abs=25
    )


def test_gaps_partial_days_a_broken_file_and_a_wild_reading_are_left_out(tmp_path):
    person(tmp_path)
    (tmp_path / "data" / "meals" / f"{TODAY - timedelta(3)}.json").unlink()
    (tmp_path / "data" / "meals" / f"{TODAY - timedelta(4)}.json").write_text("[{")
    log_meals(tmp_path, 5, 1300, MEALS[:2])
    log_meals(tmp_path, 6, 450)
    log_meals(tmp_path, 0, 5000)
    ok(
        "weight-tracker",
        "update",
        "--data-dir",
        tmp_path / "data",
        "--key",
        TODAY,
        "--value",
        70,
        "--unit",
        "kg",
    )
    reply = replan(tmp_path)
    assert reply["expenditure"]["kcal"] == pytest.approx(2800, abs=25)
    assert (reply["expenditure"]["food_days"], reply["plan"]["intent"]) == (20, "lose")
    assert "left out" in reply["warnings"][0]


@pytest.mark.parametrize(
    ("case", "said"),
    [({"days": 10}, "fully logged"), ({"burn": 1200, "eats": 1200}, "not believable")],
)
def test_poor_logs_fall_back_to_the_formula_and_say_so(tmp_path, case, said):
    reply = replan(person(tmp_path, **case))
    assert (reply["basis"], reply["expenditure"], reply["ideal_daily_cal"]) == (
        "formula",
        None,
        1966,
    )
    assert "formula" in reply["why"] and said in reply["why"]


def test_the_goal_moves_to_maintenance_and_stays_there(tmp_path):
    reply = replan(person(tmp_path, goal=90.5), "--write")
    assert (reply["status"], reply["plan"]["safety"]) == ("maintenance", ["goal_reached"])
    assert reply["plan"]["daily_cal"] == reply["expenditure"]["kcal"]
    assert replan(tmp_path, now="2027-01-02T12:00:00Z")["plan"]["intent"] == "maintain"


def test_a_new_health_flag_ends_the_deficit_at_once(tmp_path):
    ok("planner-calc", "plan", "--workspace-dir", person(tmp_path), "--write")
    ok(
        "user-profile",
        "save",
        "--workspace-dir",
        tmp_path,
        "--input",
        "-",
        stdin={"health_flags": ["anorexia"]},
    )
    reply = replan(tmp_path, "--write")
    assert (reply["status"], plan_file.read(tmp_path).target) == ("maintenance", 2516)


def test_a_gap_inside_the_estimates_margin_moves_nothing():
    request = plans.Request(energy.Person(90, 180, 40, "male"), 2620, 1830, "maintain")
    assert revision.revise(request, 2500, None, TODAY, doubt_kcal=130).status == "unchanged"
    assert revision.revise(request, 2500, None, TODAY, doubt_kcal=110).plan.target.daily_cal == 2620


def test_there_must_be_a_plan(tmp_path):
    assert (
        fails("planner-calc", "replan", "--workspace-dir", tmp_path)["code"]
        == "no_calorie_target_in_plan"
    )


def test_accuracy_on_simulated_people():
    error, coverage = simulated.accuracy(map(simulated.steady, range(400)))
    assert error <= 100 and 85 <= coverage <= 95


def test_old_weigh_ins_carry_no_estimate():
    weights, intake, _ = simulated.steady(1, days=49)
    stale = {day: kg for day, kg in weights.items() if (TODAY - day).days > 12}
    with pytest.raises(expenditure.ThinData, match="last 10 days"):
        expenditure.estimate(stale, intake, TODAY)


@settings(max_examples=500)
@given(
    st.integers(1900, 4500),
    st.integers(900, 4500),
    st.integers(0, 20),
    st.sampled_from(["lose", "maintain", "recomp", "gain"]),
    st.sampled_from([16, 40]),
    st.sampled_from([None, 70, 90, 100]),
)
def test_every_revision_is_small_weekly_and_safe(tdee, old, age_of_plan, intent, age, goal):
    request = plans.Request(energy.Person(90, 180, age, "male"), tdee, 1830, intent, goal)
    revised = revision.revise(request, old, TODAY - timedelta(age_of_plan), TODAY)
    new = revised.plan.target.daily_cal
    assert new >= 1830
    if age < 18:
        assert intent == "gain" or new > tdee - 50
        assert new >= old and revised.plan.intent in ("maintain", "gain")
    if revised.status != "maintenance" and new != 1830:
        assert abs(new - old) <= (150 if age_of_plan >= 7 else 0)
    if revised.plan.intent == "lose":
        assert new < revised.plan.request.tdee
