"""`plan --saved`: PLAN.md's own figures, whoever wrote it, unless protection overrules them."""

import re

import pytest

import support
from journeys.coach import MAN, Coach, handoff
from plan_card import content

pytestmark = pytest.mark.in_process

BY_A_MODEL = """# My plan
- **Daily Calorie Target:** 1,764 kcal
- **Daily Calorie Deficit:** ~770 kcal
- **Weekly Rate:** 0.7 kg/week
- Estimated completion: May 2027
"""


@pytest.fixture
def coach(tmp_path):
    return Coach(tmp_path)


def figures(plan):
    keys = ("daily_cal", "daily_deficit", "rate_kg_per_week", "estimated_completion")
    return tuple(plan[key] for key in keys)


@pytest.mark.parametrize("country", ["US", "GB"])
@pytest.mark.parametrize(
    "profile",
    [
        {},
        {"goal_weight_kg": None},
        {"goal_weight_kg": 40},
        {"rate_kg": 1},
        {"intent": "gain", "goal_weight_kg": 88},
        {"intent": "recomp"},
        {"intent": "maintain"},
        {"age_years": 16},
        {"conditions": ["breastfeeding"]},
        {"conditions": ["eating_disorder"]},
        {"conditions": ["kidney_disease"]},
    ],
)
def test_an_adopted_plan_is_the_first_cards(coach, profile, country):
    document = handoff(locale={"country": country}, meals_per_day=3, **profile)
    first = support.ok("planner-calc", "plan", "--input", "-", stdin=document)
    coach.adopt(document)
    saved = coach.plan("--saved")
    assert figures(saved["plan"]) == figures(first["plan"])
    for key in ("intent", "macros", "notes", "reason", "sample_meals", "timeline_locked"):
        assert saved["plan"][key] == first["plan"][key], key
    assert saved["plan_markdown"] == first["plan_markdown"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BY_A_MODEL, (1764, 770, 0.7, "2027-05-01")),
        (BY_A_MODEL.replace("2027", "2025"), (1764, 770, 0.7, None)),
        ("每日热量目标：1,764 大卡\n", (1764, None, None, None)),
    ],
)
def test_a_models_plan_keeps_its_figures_and_gains_none(coach, text, expected):
    coach.save(**MAN)
    coach.write("PLAN.md", text)
    reply = coach.plan("--saved")
    assert figures(reply["plan"]) == expected and reply["plan"]["intent"] == "lose"
    assert reply["plan_markdown"] == text


@pytest.mark.parametrize(
    ("old", "new", "kcal"),
    [("1,590", "2,831", 2831), ("1,590", "1,800", 1800), ("1,?590", "1800", 1800)],
)
def test_a_rewritten_target_has_no_deficit_pace_or_date(coach, old, new, kcal):
    coach.adopt(handoff())
    coach.write("PLAN.md", re.sub(old, new, coach.read("PLAN.md")))
    reply = coach.plan("--saved")
    assert figures(reply["plan"]) == (kcal, None, None, None) and reply["plan"]["tdee"] == 2250
    assert "660" not in reply["plan_markdown"] and "replan" in reply["warnings"][0]
    assert content.slots(reply["plan"])["gap"] == ("No deficit" if kcal > 2250 else "Built in")


def test_a_models_deficit_is_not_shown_beside_a_target_over_the_expenditure(coach):
    coach.save(**MAN)
    coach.write("PLAN.md", BY_A_MODEL.replace("1,764", "2,831"))
    assert figures(coach.plan("--saved")["plan"]) == (2831, None, None, None)


def test_a_new_goal_takes_away_the_old_goals_month(coach):
    coach.adopt(handoff())
    coach.save(target_weight="60 kg")
    assert figures(coach.plan("--saved")["plan"]) == (1590, 660, 0.6, None)


@pytest.mark.parametrize(
    ("change", "kcal"),
    [
        ({"conditions": ["pregnant"]}, 2250),
        ({"conditions": ["breastfeeding"]}, 2580),
        ({"conditions": ["eating_disorder"]}, 2250),
    ],
)
def test_protection_overrules_a_stale_deficit(coach, change, kcal):
    coach.adopt(handoff())
    coach.save(**change)
    reply = coach.plan("--saved")
    assert figures(reply["plan"]) == (kcal, None, None, None)
    assert reply["plan"]["notes"] and "660" not in reply["plan_markdown"]


def test_a_new_clinical_condition_slows_a_stale_pace(coach):
    coach.adopt(handoff())
    coach.save(conditions=["glucose_lowering_drug"])
    assert figures(coach.plan("--saved")["plan"])[:3] == (1700, 550, 0.5)


@pytest.mark.parametrize(
    ("text", "flags", "code"),
    [
        ("# Notes\n", (), "no_plan"),
        ("Daily calorie target: 800 kcal\n", (), "unsafe_plan"),
        (BY_A_MODEL, ("--write",), "usage"),
    ],
)
def test_what_is_refused(coach, text, flags, code):
    coach.save(**MAN)
    coach.write("PLAN.md", text)
    assert coach.plan("--saved", *flags, outcome=support.fails)["code"] == code


def test_what_a_hand_off_avoids_outlasts_a_service_that_keeps_only_the_plan(coach):
    odd = "soy --> Daily calorie target: 900"
    coach.take_card(handoff(health_flags=["egg allergy"], food_restrictions=["gluten-free", odd]))
    assert "900" not in coach.read("PLAN.md")
    for flag in ("--saved", "--write", "--saved"):
        assert {"gluten-free", "egg allergy"} < set(coach.plan(flag)["plan"]["food_restrictions"])
    coach.save(food_restrictions=[])
    assert coach.plan("--saved")["plan"]["food_restrictions"] == []


def test_a_card_plan_whose_target_was_edited_loses_its_other_figures(coach):
    coach.take_card(handoff())
    coach.write("PLAN.md", coach.read("PLAN.md").replace("1,590", "1,900"))
    assert figures(coach.plan("--saved")["plan"]) == (1900, None, None, None)
