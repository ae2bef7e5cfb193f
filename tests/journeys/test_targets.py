"""A day has one target, whichever script is asked and however many plans have followed it."""

import json
import os
from datetime import datetime, timedelta
from pathlib import Path

import pytest

import support
from journeys.coach import Coach, handoff

pytestmark = pytest.mark.in_process

MONDAY = datetime.fromisoformat("2026-11-02T12:00:00+00:00")


@pytest.fixture
def coach(tmp_path):
    coach = Coach(tmp_path)
    coach.now = MONDAY
    return coach


def targets_of(coach, ago=0):
    """The diary's and the weekly report's target for one day."""
    day = coach.now.date() - timedelta(ago)
    reported = {each["date"]: each["target"] for each in coach.week("--week-of", day)["days"]}
    return {coach.diary("list", "--date", day)["target"], reported[str(day)]}


def statuses(coach, monday=MONDAY):
    return [day["status"] for day in coach.week("--week-of", monday.date())["days"]]


def modified(coach, name, days_ago):
    moment = (coach.now - timedelta(days_ago)).timestamp()
    os.utime(coach.root / name, (moment, moment))


def test_a_new_pace_limit_gives_one_figure_with_no_new_plan_and_changes_no_past_day(coach):
    coach.adopt(handoff(2681, 1500, weight_kg=100, rate_kg=1))
    coach.live(3, kcal=lambda _: 1581)
    coach.save(conditions=["glucose_lowering_drug"])
    assert targets_of(coach) == {coach.plan("--saved")["plan"]["daily_cal"]} == {2131}
    assert targets_of(coach, 1) == {1581}
    coach.live(1, kcal=lambda _: 2131)
    assert statuses(coach)[:4] == ["on_target"] * 4
    assert coach.run("badge-calc", "backfill")["added"] == 4


@pytest.mark.parametrize(
    ("conflict", "settled"),
    [
        ({"age_years": 16}, {"age": 35}),
        ({"weight_kg": 42}, {"weight": "82 kg"}),
        ({"weight_kg": 42}, None),
    ],
)
def test_a_later_handoff_protects_until_the_fact_is_given_again(coach, conflict, settled):
    coach.adopt(handoff())
    (losing,) = targets_of(coach)
    coach.live(2)
    second = coach.adopt(handoff(**conflict))
    assert second["no_deficit"] and "hand-off" in second["warnings"][0]
    assert coach.diary("list")["no_deficit"] and coach.plan()["plan"]["intent"] == "maintain"
    assert targets_of(coach) == {coach.plan("--saved")["plan"]["daily_cal"]} != {losing}
    assert targets_of(coach, 1) == {losing}
    coach.save(name="Ida")
    assert coach.show()["no_deficit"]
    coach.live(1)
    coach.save(**settled) if settled else coach.weigh(82)
    assert not coach.show()["no_deficit"] and targets_of(coach) == {losing}


def test_a_later_handoff_ends_no_protection(coach):
    coach.adopt(handoff(age_years=16))
    assert coach.adopt(handoff(age_years=75))["no_deficit"]


def test_a_week_is_judged_by_its_own_plan_however_many_have_followed(coach):
    coach.adopt(handoff())
    (first,) = targets_of(coach)
    coach.live(7, kcal=lambda _: first)
    for intent in ("maintain", "gain"):
        coach.plan("--intent", intent, "--write")
        coach.live(7)
    week = coach.week("--week-of", MONDAY.date())
    assert (week["days_on_target"], week["target"]) == (7, first)
    assert targets_of(coach, 21) == {first} and targets_of(coach, 22) == {None}
    assert coach.run("badge-calc", "check", "--date", MONDAY.date())["qualified_today"]


def test_plans_from_before_the_history_are_read_with_no_write_and_kept_at_the_next_save(coach):
    coach.adopt(handoff())
    coach.live(7)
    coach.plan("--intent", "maintain", "--write")
    coach.live(7)
    expected = [targets_of(coach, ago) for ago in (15, 14, 8, 7, 1)]
    for path in coach.root.glob("data/plan-history.json*"):
        path.unlink()
    assert [targets_of(coach, ago) for ago in (15, 14, 8, 7, 1)] == expected
    assert expected[0] == {None} and expected[2] != expected[3]
    assert not list(coach.root.glob("data/plan-history*"))
    coach.plan("--intent", "gain", "--write")
    assert [targets_of(coach, ago) for ago in (15, 14, 8, 7, 1)] == expected


@pytest.mark.parametrize("is_rewritten", [False, True])
@pytest.mark.parametrize("has_history", [False, True])
def test_a_target_that_someone_else_wrote_holds_from_the_files_date(
    coach, is_rewritten, has_history
):
    coach.adopt(handoff())
    (ours,) = targets_of(coach)
    coach.live(10)
    text = coach.read("PLAN.md")
    if not has_history:
        coach.write("PLAN.md.bak", text) if is_rewritten else None
        for path in coach.root.glob("data/plan-history.json*"):
            path.unlink()
    theirs = (
        "**Daily Calorie Target:** 1,900" if is_rewritten else text.replace(f"{ours:,}", "1,900")
    )
    coach.write("PLAN.md", theirs)
    modified(coach, "PLAN.md", 3)
    for _ in range(2):  # The second time, a later plan has replaced it.
        assert [targets_of(coach, ago) for ago in (4, 3, 1)] == [{ours}, {1900}, {1900}]
        coach.plan("--intent", "maintain", "--write")


def test_a_day_before_any_plan_is_only_logged_but_can_earn_a_badge_day(coach):
    coach.live(2, kcal=lambda _: 1590)
    coach.adopt(handoff())
    assert statuses(coach)[:2] == ["logged"] * 2
    assert coach.run("badge-calc", "backfill")["added"] == 2


@pytest.mark.parametrize("chosen_later", [False, True])
@pytest.mark.parametrize(
    ("light", "wrong"), [((0, 3), None), ((1, 5), None), ((), None), ((1, 2, 3), 3)]
)
def test_five_two_takes_either_figure_for_up_to_two_light_days(coach, chosen_later, light, wrong):
    mode = {} if chosen_later else {"diet_mode": "if_5_2"}
    coach.adopt(handoff(2600, 1400, weight_kg=80, goal_weight_kg=72, **mode))
    coach.save(diet_mode="if_5_2")
    low, high = coach.plan("--saved")["plan"]["macros"]["five_two"].values()
    assert high > 1.25 * low and targets_of(coach) == {low}
    coach.live(7, kcal=lambda number: low if number - 1 in light else high)
    assert statuses(coach) == ["under" if day == wrong else "on_target" for day in range(7)]
    assert coach.run("badge-calc", "backfill")["added"] == (7 if wrong is None else 6)


def test_named_light_days_outlast_a_new_plan_and_end_with_protection(coach):
    coach.adopt(handoff(2600, 1400, weight_kg=80, goal_weight_kg=72, diet_mode="if_5_2"))
    coach.plan("--light-days", "Tuesday, sat", "--write")
    plan = coach.plan("--rate-kg", 0.4, "--write")["plan"]
    low, high = plan["macros"]["five_two"].values()
    assert plan["light_days"] == ["tue", "sat"]
    days = coach.week("--week-of", MONDAY.date())["days"]
    assert [day["target"] for day in days] == [high, low, high, high, high, low, high]
    assert "two days" in coach.plan("--light-days", "mon", outcome=support.fails)["error"]
    coach.save(conditions=["pregnant"])
    assert {day["target"] for day in coach.week("--week-of", MONDAY.date())["days"]} == {2600}


def test_a_day_under_the_alerts_threshold_earns_no_badge_day(coach):
    coach.write("PLAN.md", "Daily Calorie Target: 1,002\nBMR: 1,002")
    coach.live(5, kcal=lambda _: 960)
    reply = coach.run("badge-calc", "check", "--date", MONDAY.date())
    assert reply["disqualify_reasons"] == ["below_safety_floor"]
    assert [alert["code"] for alert in reply["alerts"]] == ["under_eating"]


def test_a_damaged_history_hides_no_present_target_and_blocks_no_protection(coach):
    coach.adopt(handoff())
    (target,) = targets_of(coach)
    for name in ("plan-history.json", "plan-history.json.bak"):
        coach.write(f"data/{name}", "[]")
    reply = coach.diary("list")
    assert reply["target"] == target and "Earlier plans" in reply["warnings"][0]
    assert coach.save(conditions=["pregnant"])["no_deficit"]
    assert coach.diary("list")["target"] == 2250


def findings(coach):
    reply = support.ok(
        "workspace-admin", "check", "--root", coach.root, "--full", now=coach.now.isoformat()
    )
    return {finding["code"] for finding in reply["findings"]}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("my-foods", []),
        ("meal-messages", []),
        ("badges", {"calorie_target": [1]}),
        ("body-metrics", 7),
        ("weight-check-in", {"asked_on": "soon"}),
        ("onboarding", {"disputed": {"age": "young"}}),
        ("plan-history", {"plans": [{"from": "2026-11-02"}]}),
    ],
)
def test_check_reads_each_store_with_its_owners_parser(coach, name, content):
    coach.write("USER.md", "Name: Ida")
    assert findings(coach) == set()
    coach.write(f"data/{name}.json", json.dumps(content))
    assert "damaged_file" in findings(coach)


def test_check_and_the_planner_both_leave_out_a_weigh_in_dated_tomorrow(coach):
    coach.adopt(handoff())
    tomorrow = (coach.now + timedelta(hours=19)).isoformat()
    coach.write("data/weight.json", {**json.loads(coach.read("data/weight.json")), tomorrow: 49})
    assert coach.plan()["plan"]["intent"] == "lose" and findings(coach) == {"warning"}


def test_a_long_fall_past_the_goal_is_a_loss_in_every_script(coach):
    coach.save(age=40, sex="male", height=175, weight="90 kg", target_weight="72 kg")
    coach.live(400, lambda day: max(90 - day / 10, 70))
    assert coach.trend()["to_goal"] == 0  # It would be 2 kg to gain.
    assert coach.plan()["plan"]["requested_intent"] == "lose"


def test_an_erase_that_is_stopped_leaves_no_copy_to_bring_a_file_back(coach, monkeypatch):
    coach.adopt(handoff())
    unlink = Path.unlink

    def unlink_until_the_log(path, **options):
        unlink(path, **options)
        if path.name == "weight.json":
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "unlink", unlink_until_the_log)
    coach.run("workspace-admin", "erase", "--confirm", coach.root.name, outcome=support.fails)
    assert not list(coach.root.rglob("*.bak"))


def test_replan_starts_from_the_target_that_a_new_pace_limit_has_set(coach):
    coach.adopt(handoff(2900, 1800, weight_kg=110, rate_kg=1))
    coach.live(70, lambda day: 110 - day / 20, lambda _: 1800)
    coach.save(conditions=["glucose_lowering_drug"])
    assert targets_of(coach) == {coach.replan("--write")["plan"]["daily_cal"]} == {2350}


@pytest.mark.parametrize(
    ("begun", "ended"),
    [
        ({"conditions": ["pregnant"]}, {"remove_conditions": ["pregnant"]}),
        ({"diet_mode": "if_5_2"}, {"diet_mode": "balanced"}),
    ],
)
def test_a_change_to_the_profile_changes_no_past_day(coach, begun, ended):
    coach.adopt(handoff(2600, 1400, weight_kg=80, goal_weight_kg=72))
    lived = []
    for change in ({"name": "Ida"}, begun, ended):
        coach.save(**change)
        lived.append(targets_of(coach))
        coach.live(7)
    assert lived[0] == lived[2] != lived[1]
    for _ in range(2):
        assert [targets_of(coach, ago) for ago in (21, 14, 7)] == lived
        coach.plan("--intent", "gain", "--write")


def test_a_second_section_of_health_flags_protects_until_it_is_removed(coach):
    coach.adopt(handoff())
    coach.write("USER.md", coach.read("USER.md") + "\n## Health Flags\n- pregnant\n")
    assert targets_of(coach) == {2250}
    assert not coach.save(remove_conditions=["pregnant"])["no_deficit"]


@pytest.mark.parametrize("wish", [("--higher-days", "fri,sat"), ("--protein", 120)])
def test_sharing_the_calories_out_differently_keeps_their_mean(coach, wish):
    coach.adopt(handoff(2456, 1500, goal_weight_kg=72))  # At 10 kg to go, the table's pace eases.
    (saved,) = targets_of(coach)
    coach.live(2)
    coach.weigh(81.6)
    assert coach.plan()["plan"]["daily_cal"] > saved + 200
    reply = coach.plan(*wish, "--write")
    assert (reply["plan"]["daily_cal"], reply["basis"]) == (saved, "handoff")
    assert "plan-pace-kg" not in coach.read("PLAN.md")
