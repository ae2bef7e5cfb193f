"""`plan --workspace-dir`, as the planning conversation uses it."""

import pytest

from coachkit.records import plan_file
from support import fails, ok, run_shown_commands

MAN = {"age": 40, "sex": "male", "height": 180, "weight": "90 kg", "target_weight": "78 kg"}

pytestmark = pytest.mark.in_process


def onboard(root, **answers):
    ok("user-profile", "save", "--workspace-dir", root, "--input", "-", stdin={**MAN, **answers})
    return root


def plan(root, *flags):
    return ok("planner-calc", "plan", "--workspace-dir", root, *flags)


@pytest.mark.parametrize(
    ("answers", "flags", "activity"),
    [
        ({}, [], "lightly_active"),
        ({"work_type": "sedentary"}, [], "sedentary"),
        ({"work_type": "active"}, [], "moderately_active"),
        ({"work_type": "active", "activity_level": "very_active"}, [], "very_active"),
        ({"activity_level": "very_active"}, ["--activity", "sedentary"], "sedentary"),
    ],
)
def test_where_the_activity_comes_from(tmp_path, answers, flags, activity):
    assert plan(onboard(tmp_path, **answers), *flags)["plan"]["activity"] == activity
    assert not (tmp_path / "PLAN.md").exists()


@pytest.mark.real_processes
def test_the_chat_plan_is_the_cards_plan(tmp_path):
    chat = plan(onboard(tmp_path))
    profile = {
        key: chat["plan"][key]
        for key in ("sex", "age_years", "height_cm", "weight_kg", "goal_weight_kg")
    }
    handoff = {
        "profile": profile,
        "tdee": {"recommended": 2516, "bmr": 1830},
        "locale": {"country": "GB"},
    }
    card = ok("planner-calc", "plan", "--input", "-", stdin=handoff)
    assert (card["plan"], card["plan_markdown"]) == (chat["plan"], chat["plan_markdown"])


@pytest.mark.real_processes
def test_write_saves_the_plan_and_keeps_what_others_wrote(tmp_path):
    old = "# Plan\n- **Daily Calorie Range:** 1,430 - 1,630\n\n## Clinic\nBlood test in May\n"
    (tmp_path / "PLAN.md").write_text(old)
    plan(onboard(tmp_path), "--rate-kg", "0.5", "--write")
    stored = plan_file.read(tmp_path)
    assert (stored.target, stored.deficit, stored.calorie_range) == (1966, 550, None)
    assert "## Clinic\nBlood test in May" in (tmp_path / "PLAN.md").read_text()
    assert (tmp_path / "PLAN.md.bak").read_text() == old
    health = (tmp_path / "health-profile.md").read_text("utf-8")
    assert "- **BMR:** 1830\n" in health and "- **Activity Level:** lightly_active\n" in health


def test_faster_ends_at_the_floor_and_slower_at_the_gentlest_pace(tmp_path):
    onboard(tmp_path)
    for direction, last in (("faster_kg", 0.62), ("slower_kg", 0.2)):
        reply = plan(tmp_path)
        for _ in range(6):
            if rate := reply["pace_options"][direction]:
                reply = plan(tmp_path, "--rate-kg", rate)
        assert (reply["plan"]["rate_kg_per_week"], reply["pace_options"][direction]) == (last, None)


def test_deadlines_and_the_pace_cap(tmp_path):
    onboard(tmp_path, activity_level="very_active")
    assert plan(tmp_path, "--deadline", "2027-10-01")["deadline_met"] is True
    rushed = plan(tmp_path, "--deadline", "2027-01-15")
    assert rushed["deadline_met"] is False
    plan(tmp_path, "--activity", "lightly_active", "--deadline", "2027-01-15", "--write")
    assert plan_file.read(tmp_path).chosen_rate_kg == 0.62  # What the floor allowed.
    assert (rushed["plan"]["rate_kg_per_week"], rushed["plan"]["safety"]) == (1, ["pace_capped"])


@pytest.mark.parametrize(("age", "leans"), [(50, False), (51, True)])
def test_over_fifty_leans_slower(tmp_path, age, leans):
    assert plan(onboard(tmp_path, age=age))["pace_options"]["lean_slower"] is leans


def test_a_flag_in_the_profile_means_maintenance(tmp_path):
    reply = plan(onboard(tmp_path, health_flags=["binge eating"]), "--rate-kg", "1")["plan"]
    assert (reply["intent"], reply["safety"], reply["daily_cal"]) == (
        "maintain",
        ["health_flag"],
        2516,
    )


def test_a_protected_plan_promises_no_steady_weight(tmp_path):
    text = plan(onboard(tmp_path, health_flags=["pregnant"]))["plan_markdown"]
    assert "not a limit" in text and "steady" not in text


def test_words_where_a_sex_or_a_goal_should_be_still_give_a_plan(tmp_path):
    onboard(tmp_path)
    (tmp_path / "USER.md").write_text("Age: 40\nHeight: 5'11\"\nSex: prefer not to say")
    (tmp_path / "health-profile.md").write_text("Target Weight: not sure yet")
    reply = plan(tmp_path)
    assert (reply["plan"]["sex"], reply["plan"]["timeline_locked"]) == ("other", True)
    assert len(reply["warnings"]) == 2


def test_chinese_plan_lines(tmp_path):
    (tmp_path / "locale.json").write_text('{"lang": "zh-CN"}')
    text = plan(onboard(tmp_path))["plan_markdown"]
    for line in (
        "每日热量目标：1,856 大卡",
        "每日热量缺口：约 660 大卡",
        "90 kg / 180 斤",
        "0.6 kg/周",
        "2027年5月",
    ):
        assert line in text


@pytest.mark.parametrize(
    ("lacking", "code"),
    [("weight", "missing_weight"), ("age", "missing_field"), ("height", "missing_field")],
)
def test_nothing_is_assumed_that_safety_rests_on(tmp_path, lacking, code):
    onboard(tmp_path, **{lacking: None})
    assert fails("planner-calc", "plan", "--workspace-dir", tmp_path, "--write")["code"] == code
    assert not (tmp_path / "PLAN.md").exists()


def test_the_commands_in_the_skill_run(tmp_path):
    onboard(tmp_path)
    run_shown_commands("weight-loss-planner/SKILL.md", tmp_path)
    assert plan_file.read(tmp_path).deficit == 385
    assert plan(tmp_path)["plan"]["macros"]["diet_mode"] == "mediterranean"
