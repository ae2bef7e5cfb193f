"""Protection follows the person from script to script, and alerts stop a target from falling."""

import pytest

import support
from journeys.coach import MAN, handoff

pytestmark = pytest.mark.in_process


def codes(reply):
    return [alert["code"] for alert in reply["alerts"]]


@pytest.mark.parametrize("is_older_card", [False, True])
def test_a_flag_known_only_to_the_cards_plan_protects_until_it_is_removed(coach, is_older_card):
    assert coach.take_card(handoff(health_flags=["breastfeeding"]))["daily_cal"] == 2250 + 330
    if is_older_card:
        new = ("plan-basis", "plan-conditions", "plan-wish")
        lines = coach.read("PLAN.md").split("\n")
        coach.write("PLAN.md", "\n".join(x for x in lines if not any(name in x for name in new)))
    coach.save(weight="82 kg", name="Ana")
    planned = coach.plan("--intent", "lose", "--goal-weight", 68, "--write")["plan"]
    assert (planned["daily_deficit"], planned["safety"]) == (None, ["health_flag"])
    coach.write("PLAN.md", "Daily Calorie Target: 1,500\nAge: 35\nHeight: 168 cm")
    assert coach.replan("--write")["plan"]["daily_cal"] >= 2250
    assert coach.save(remove_conditions=["breastfeeding"])["no_deficit"] is False
    assert coach.plan()["plan"]["daily_deficit"] > 0


@pytest.mark.parametrize("harm", ["delete", "empty", "cut", "cut in a character", "rewrite"])
def test_harm_to_the_profile_ends_no_protection(coach, harm):
    coach.save(**{**MAN, "sex": "female"}, name="小雨")
    coach.plan("--write")
    coach.save(health_flags=["怀孕12周"])
    path = coach.root / "USER.md"
    whole = path.read_bytes()
    left = {
        "empty": b"",
        "cut": whole[: whole.index(b"## Health")],
        "cut in a character": whole[: whole.index("怀".encode()) + 1],
        "rewrite": b"- Age: 40\n- Height: 180 cm\n\n## Health Flags\nNone\n",
    }
    path.write_bytes(left[harm]) if harm in left else path.unlink()
    assert coach.plan()["plan"]["safety"] == coach.replan()["plan"]["safety"] == ["health_flag"]
    assert coach.run("badge-calc", "status")["paused"] is True
    coach.save(name="Yu")
    assert "怀孕12周" in coach.read("USER.md") and coach.read("USER.md") == coach.read(
        "USER.md.bak"
    )


def test_a_profile_emptied_with_no_copy_gets_no_deficit_until_the_flags_are_saved_again(coach):
    coach.save(**MAN)
    coach.plan("--write")
    (coach.root / "USER.md.bak").unlink()
    coach.write("USER.md", "")
    for command in (coach.plan, coach.replan):
        assert command(outcome=support.fails)["code"] == "damaged_store"
    assert coach.save(name="Sam")["flags_lost"] and not coach.save(conditions=[])["flags_lost"]
    assert coach.plan()["plan"]["daily_deficit"] == 660


def test_a_flag_in_another_encoding_is_refused_and_not_misread(coach):
    coach.save(**MAN)
    text = coach.read("USER.md").replace("None", "- 懷孕").replace("—", "-")
    (coach.root / "USER.md").write_bytes(text.encode("big5"))
    assert coach.plan(outcome=support.fails)["code"] == "invalid_encoding"


def test_a_stale_deficit_earns_no_badge_once_she_is_breastfeeding(coach):
    coach.save(**{**MAN, "sex": "female"})
    planned = coach.plan("--write")["plan"]
    assert coach.save(conditions=["Breastfeeding"])["needs_replan"] is True
    for kcal, qualifies in ((planned["daily_cal"], False), (planned["tdee"] + 330, True)):
        coach.write(
            "data/meals/2026-12-25.json", {"breakfast": 500, "lunch": 500, "dinner": kcal - 1000}
        )
        assert coach.run("badge-calc", "check")["qualified_today"] is qualifies
    assert coach.run("badge-calc", "status")["milk_tea_cups"] == 0
    assert coach.replan("--write")["plan"]["daily_cal"] == planned["tdee"] + 330
    assert coach.show()["needs_replan"] is False


@pytest.mark.parametrize("kcal", [800, 550])
def test_weeks_of_starving_raise_both_alerts_and_lower_nothing(coach, kcal):
    coach.save(age=28, sex="female", height=168, weight="62 kg", target_weight="53 kg")
    target = coach.plan("--rate-kg", 0.2, "--write")["plan"]["daily_cal"]
    coach.live(42, lambda day: 62 - 0.9 * day / 7, lambda day: kcal)
    revised, trend = coach.replan("--write"), coach.trend()
    assert codes(revised) == codes(trend) == ["under_eating", "fast_loss"]
    assert revised["change_kcal"] >= 0 and revised["expenditure"]["food_days"] >= 35
    assert trend["status"] == "losing_too_fast"
    faster = coach.plan("--rate-kg", 1, "--write")
    assert faster["plan"]["daily_cal"] >= target and faster["pace_options"]["faster_kg"] is None


@pytest.mark.parametrize(
    ("days", "kcal", "stands"), [(3, 900, False), (4, 1440, True), (7, 1480, False)]
)
def test_under_eating_takes_four_days_under_four_fifths_of_the_bmr(coach, days, kcal, stands):
    coach.save(**MAN)  # His BMR is 1,830.
    coach.live(days, kcal=lambda day: kcal)
    assert codes(coach.trend()) == ["under_eating"] * stands


def test_insulin_slows_the_plan_at_once_and_ends_keto(coach):
    coach.save(**{**MAN, "weight": "120 kg"}, diet_mode="keto")
    assert coach.plan("--rate-kg", 0.7, "--write")["plan"]["macros"]["carb"]["max"] == 50
    saved = coach.save(health_flags=["type 2 diabetes on insulin", "mild asthma"])
    assert saved["unclassified_flags"] == ["mild asthma"]
    for reply in (coach.plan(), coach.replan("--write")):
        plan = reply["plan"]
        assert (plan["daily_deficit"], plan["macros"]["diet_mode"]) == (550, "balanced")
        assert plan["daily_cal"] == round(2130 * 1.375) - 550 and "clinician" in plan["safety"]
        assert "blood sugar" in reply["plan_markdown"]


@pytest.mark.parametrize(
    ("profile", "safety", "said", "figures"),
    [
        ({"conditions": ["pregnant"]}, ["health_flag"], "340 kcal", {"daily_cal": 2250}),
        ({"conditions": ["kidney_disease"]}, ["clinician"], "kidney team", {"daily_deficit": 550}),
        ({"conditions": "weight_loss_drug"}, ["clinician"], "doctor", {"daily_deficit": 660}),
        ({"weight_kg": 37, "intent": "gain"}, ["underweight"], "see a doctor", {"daily_cal": 2525}),
        ({"age_years": 82, "goal_weight_kg": 52}, ["goal_raised"], "lowest", {"bmi_target": 22}),
        (
            {"age_years": 82, "weight_kg": 58, "goal_weight_kg": None},
            ["goal_reached"],
            "at your age",
            {"daily_cal": 2250},
        ),
    ],
)
def test_what_each_condition_and_age_does_to_a_plan(coach, profile, safety, said, figures):
    plan = coach.take_card(handoff(**profile))
    assert plan["safety"] == safety and said in coach.read("PLAN.md")
    assert figures.items() <= plan.items()


@pytest.mark.parametrize(
    ("named", "grams"),
    [(["kidney_disease"], (54.4, 54.4)), (["kidney_disease", "dialysis"], (68, 81.6))],
)
def test_protein_for_kidneys(coach, named, grams):
    protein = coach.take_card(handoff(conditions=named))["macros"]["protein"]
    assert (protein["min"], protein["max"]) == grams
