"""Under 18: the child's energy, no adult BMI verdict, and no adult's protein limit."""

import re

import pytest

from card.drawn import check_pixels, page_of, plan_for, shows
from coachkit import language
from coachkit.person.facts import Person
from coachkit.workspace import Workspace
from journeys.coach import Coach, handoff
from plan_card import content
from support import ok

pytestmark = pytest.mark.in_process

BOY = {"age": 16, "sex": "male", "height": 175, "weight": "60 kg", "activity_level": "sedentary"}


@pytest.mark.parametrize("intent", ["lose", "maintain", "recomp", "gain"])
@pytest.mark.parametrize(("kg", "is_low"), [(46.1, False), (41, False), (40.9, True)])
def test_a_girl_is_underweight_only_under_bmi_16(intent, kg, is_low):
    plan = plan_for({"age_years": 14, "height_cm": 160, "weight_kg": kg, "intent": intent})
    assert ("underweight" in plan["safety"]) == is_low
    assert ("healthy range" in " ".join(content.slots(plan).values())) == is_low
    assert plan["bmi_current_class"] is plan["bmi_target_class"] is None


@pytest.mark.parametrize(
    ("body", "kcal"),
    [
        ("60 175 16 male sedentary", 2305),  # 88.5 - 990.4 + 1602 + 1580.25 + 25
        ("50 160 14 female moderately_active", 2342),  # 135.3 - 431.2 + 1.31 * 1994.4 + 25
        ("90 175 16 male sedentary", 2748),  # The child's, at the 76.6 kg of BMI 25.
        ("150 160 14 female sedentary", 2723),  # The adult's is larger.
        ("60 175 18 male sedentary", 1931),
    ],
)
def test_the_calculators_use_the_larger_formula(body, kcal):
    names = ("--weight", "--height", "--age", "--sex", "--activity")
    flags = [word for pair in zip(names, body.split()) for word in pair]
    assert ok("planner-calc", "tdee", *flags)["tdee"] == kcal
    assert ok("planner-calc", "forward-calc", *flags, "--target-weight", 58)["tdee"]["tdee"] == kcal
    at_goal = ok("planner-calc", "maintenance-tdee", "--goal-weight", *flags[1:])
    assert at_goal["maintenance_tdee"] == kcal
    verdict = ok("planner-calc", "bmi", *flags[:6])["classification"]
    assert (verdict is None) == (int(flags[5]) < 18)


def test_a_plan_saved_on_the_adults_formula_moves_to_the_childs(tmp_path):
    coach = Coach(tmp_path)
    coach.save(**BOY)
    assert coach.plan("--write")["plan"]["daily_cal"] == 2305
    as_before = re.sub("2,?305", "1943", coach.read("PLAN.md"))
    for copy in (tmp_path / "data").glob("plan-history.json*"):
        copy.unlink()
    coach.write("PLAN.md", as_before)
    assert coach.plan()["plan"]["tdee"] == coach.plan("--saved")["plan"]["daily_cal"] == 2305


@pytest.mark.parametrize(("tdee", "bmr"), [(2000, 1600), (1943, 1618.8)])  # The adult formula's.
def test_a_hand_offs_tdee_stands(tmp_path, tdee, bmr):
    coach = Coach(tmp_path)
    boy = {"age_years": 16, "sex": "male", "height_cm": 175, "weight_kg": 60}
    coach.adopt(handoff(tdee, bmr, **boy, activity_level="sedentary"))
    for flag in ("--saved", "--write", "--saved"):
        assert coach.plan(flag)["plan"]["daily_cal"] == tdee


@pytest.mark.parametrize(
    ("lang", "profile"),
    [
        ("en", {"age_years": 14, "conditions": ["kidney_disease"]}),
        ("es", {"conditions": ["kidney_disease", "pregnant"], "meals_per_day": 3}),
        ("zh", {"conditions": ["dialysis", "breastfeeding"]}),
        ("zh-TW", {"age_years": 17, "conditions": ["dialysis", "bariatric_surgery"]}),
    ],
)
def test_only_the_kidney_team_sets_protein_for_growth(tmp_path, lang, profile):
    plan = plan_for(profile, lang=lang)
    page, words = page_of(plan), language.strings(lang, "safety")
    check_pixels(page)
    assert plan["macros"]["protein"] is plan["sample_meals"] is None
    assert plan["macros"]["hand_portions_per_meal"]["protein_palms"] is None
    assert shows(page, words["kidney_team"])
    assert shows(page, language.strings(lang, "card")["kidney"]["ask_team"])
    assert not {words["kidney_disease"], words["dialysis"]} & set(plan["notes"])

    coach = Coach(tmp_path)
    coach.adopt(handoff(**profile))
    assert coach.plan("--protein", 60, "--write")["plan"]["macros"]["protein"] is None
    assert Person(Workspace(tmp_path)).targets.today.protein is None


@pytest.mark.parametrize(("age", "goal_kg"), [(69, 55), (70, 62.1)])
def test_the_older_adults_bound_applies_from_70(age, goal_kg):
    assert plan_for({"age_years": age, "goal_weight_kg": 55})["goal_weight_kg"] == goal_kg
