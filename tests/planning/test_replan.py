"""Re-planning from the logs."""

import json
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coachkit.body import energy
from coachkit.records import plan_file
from planner import plans, revision
from planning.simulated import MEALS, TODAY, log_meals, workspace
from support import ROOT, fails, ok


def replan(root, *flags, **options):
    return ok("planner-calc", "replan", "--workspace-dir", root, *flags, **options)


def test_a_step_is_proposed_saved_and_not_repeated_within_a_week(tmp_path):
    reply = replan(workspace(tmp_path, burn=3100, eats=2800, days=56))
    assert reply["expenditure"]["low"] <= 3100 <= reply["expenditure"]["high"]
    assert (reply["status"], reply["basis"], reply["change_kcal"]) == ("adjusted", "logs", 150)
    assert (reply["plan"]["daily_cal"], plan_file.read(tmp_path).target) == (2150, 2000)
    assert replan(tmp_path, "--write")["written"] is True
    assert plan_file.read(tmp_path).target == 2150
    early = replan(tmp_path, "--write", now="2026-12-31T12:00:00Z")
    assert (early["status"], early["written"], early["change_kcal"]) == ("too_soon", False, 0)
    assert replan(tmp_path, now="2027-01-01T12:00:00Z")["plan"]["daily_cal"] == 2300


@pytest.mark.parametrize(("target", "change"), [(1830, 0), (2110, 0), (2146, -120), (2400, -150)])
def test_a_measured_gap_must_be_wide_and_is_closed_in_part(tmp_path, target, change):
    reply = replan(workspace(tmp_path, burn=2516, eats=2516, target=target))
    assert (reply["ideal_daily_cal"], reply["change_kcal"]) == (1966, change)


@pytest.mark.in_process
def test_gaps_partial_days_a_broken_file_and_a_wild_reading_are_left_out(tmp_path):
    clean = replan(workspace(tmp_path, days=56))["expenditure"]["kcal"]
    (tmp_path / "data" / "meals" / f"{TODAY - timedelta(3)}.json").unlink()
    (tmp_path / "data" / "meals" / f"{TODAY - timedelta(14)}.json").write_text("[{")
    log_meals(tmp_path, 25, 1300, MEALS[:2])
    log_meals(tmp_path, 0, 5000)
    slip = ("--key", TODAY, "--value=70", "--unit=kg")
    ok("weight-tracker", "update", "--data-dir", tmp_path / "data", *slip)
    reply = replan(tmp_path)
    assert reply["expenditure"]["kcal"] == pytest.approx(clean, abs=25)
    assert (reply["expenditure"]["food_days"], reply["plan"]["intent"]) == (53, "lose")
    assert "left out" in reply["warnings"][0]


@pytest.mark.in_process
def test_with_no_logs_the_formula_stands_and_says_so(tmp_path):
    reply = replan(workspace(tmp_path, days=0))
    assert (reply["basis"], reply["expenditure"]) == ("formula", None)
    assert reply["ideal_daily_cal"] == 1966 and "formula" in reply["why"]


@pytest.mark.in_process
def test_an_estimate_near_the_floor_does_not_jump_back_to_the_formula(tmp_path):
    burns = (2100, 1900, 1700, 1500)
    replies = [replan(workspace(tmp_path / str(n), burn=n, eats=n, days=56)) for n in burns]
    measured = [reply["expenditure"]["kcal"] for reply in replies]
    assert measured == pytest.approx([burn + (2516 - burn) / 10 for burn in burns], abs=25)
    assert {reply["ideal_daily_cal"] for reply in replies} == {1830}
    assert "plan uses" in replies[-1]["why"] and "plan uses" not in replies[0]["why"]


@pytest.mark.parametrize(
    ("burn", "eats", "code"), [(1300, 1300, "under_eating"), (3500, 1800, "fast_loss")]
)
def test_no_target_is_lowered_under_an_alert(tmp_path, burn, eats, code):
    reply = replan(workspace(tmp_path, burn, eats, target=3200))
    assert [alert["code"] for alert in reply["alerts"]] == [code]
    assert reply["change_kcal"] == 0


@pytest.mark.in_process
def test_a_regain_is_named_and_its_way_back_is_saved_only_when_asked_for(tmp_path):
    data = workspace(tmp_path, days=0, goal=90) / "data"
    assert replan(tmp_path, "--write")["status"] == "maintenance"
    assert fails("planner-calc", "replan", "--workspace-dir", tmp_path, "--way-back")["code"] == (
        "no_regain"
    )
    held = ok("weight-tracker", "trend", "--data-dir", data)
    assert (held["goal_weight"], held["to_goal"], held["goal_reached_on"]) == (90, 0, str(TODAY))

    regained = {str(TODAY + timedelta(day)): 90 + min(day / 14, 3) for day in range(91)}
    (data / "weight.json").write_text(json.dumps(regained))
    later = {"now": f"{TODAY + timedelta(90)}T12:00:00Z"}
    reply = replan(tmp_path, "--write", **later)
    assert [alert["code"] for alert in reply["alerts"]] == ["regain"]
    assert (reply["way_back"]["intent"], plan_file.read(tmp_path).intent) == ("lose", "maintain")
    seen = ok("weight-tracker", "trend", "--data-dir", data, **later)
    assert (seen["status"], seen["to_goal"], seen["should_ask"]) == ("rising", 3, True)
    assert seen["maintenance_band"] == {"low": 88, "high": 92}

    replan(tmp_path, "--way-back", "--write", **later)
    saved = plan_file.read(tmp_path)
    assert (saved.target, saved.goal_weight_kg) == (reply["way_back"]["daily_cal"], 90)


@pytest.mark.in_process
def test_the_goal_moves_to_maintenance_and_stays_there(tmp_path):
    reply = replan(workspace(tmp_path, goal=90.5), "--write")
    assert (reply["status"], reply["plan"]["safety"]) == ("maintenance", ["goal_reached"])
    assert reply["plan"]["daily_cal"] == reply["expenditure"]["kcal"]
    assert replan(tmp_path, now="2027-01-02T12:00:00Z")["plan"]["intent"] == "maintain"


@pytest.mark.in_process
def test_a_new_health_flag_ends_the_deficit_at_once(tmp_path):
    ok("planner-calc", "plan", "--workspace-dir", workspace(tmp_path), "--write")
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
    saved = plan_file.read(tmp_path).target  # The logs show more than the formula's 2,516.
    assert (reply["status"], saved) == (
        "maintenance",
        reply["expenditure"]["kcal"],
    ) and saved > 2516
    assert not any(map(str.isdigit, replan(tmp_path)["why"]))


def test_a_gap_inside_the_estimates_margin_moves_nothing():
    request = plans.Request(energy.Body(90, 180, 40, "male"), 2620, 1830, "maintain")
    assert revision.revise(request, 2500, None, TODAY, doubt_kcal=130).status == "unchanged"
    assert revision.revise(request, 2500, None, TODAY, doubt_kcal=110).plan.target.daily_cal == 2620


def test_a_conditions_cap_on_the_pace_does_not_wait():
    body = energy.Body(120, 180, 40, "male", ("kidney_disease",))
    revised = revision.revise(plans.Request(body, 3200, 2100, "lose", 90), 2200, TODAY, TODAY)
    assert revised.plan.target.daily_cal == 3200 - 550


@pytest.mark.in_process
def test_another_skills_change_starts_the_week_of_waiting(tmp_path):
    summary = workspace(tmp_path, days=0, target=2400) / "data" / "last-recalc-summary.json"
    summary.write_text('{"date": "2026-12-22"}')
    assert replan(tmp_path)["status"] == "too_soon"
    assert replan(tmp_path, now="2026-12-29T12:00:00Z")["change_kcal"] == -150


@pytest.mark.parametrize("example", ["with-goalweight", "without-goalweight", "zh"])
def test_a_hand_off_with_nothing_logged_keeps_its_target(tmp_path, example):
    hand_off = ROOT / f"plan-card/examples/sample-input-{example}.json"
    ok("user-profile", "adopt", "--workspace-dir", tmp_path, "--input", hand_off)
    reply = replan(tmp_path, now="2027-01-10T12:00:00Z")
    assert (reply["basis"], reply["status"], reply["change_kcal"]) == ("handoff", "unchanged", 0)
    assert reply["ideal_daily_cal"] == reply["previous_daily_cal"]


def test_there_must_be_a_plan(tmp_path):
    assert (
        fails("planner-calc", "replan", "--workspace-dir", tmp_path)["code"]
        == "no_calorie_target_in_plan"
    )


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
    request = plans.Request(energy.Body(90, 180, age, "male"), tdee, 1830, intent, goal)
    revised = revision.revise(request, old, TODAY - timedelta(age_of_plan), TODAY)
    new = revised.plan.target.daily_cal
    assert new >= 1830
    if age < 18:
        assert new > tdee - 50
        assert new >= old and revised.plan.intent in ("maintain", "gain")
    assert new == old or abs(new - old) >= 50 or revised.status == "maintenance"
    if revised.cause not in ("maintenance", "safety"):
        assert abs(new - old) <= (150 if age_of_plan >= 7 else 0)
    plan = revised.plan
    assert plan.request.tdee == tdee
    if plan.intent == "lose":
        assert plan.target.deficit == (tdee - new if new < tdee else None)
        assert tdee - new <= 1100 and (new < tdee or plan.completion is None)
