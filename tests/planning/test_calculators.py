"""The calculator commands, on figures worked out from the formulas."""

import pytest

from support import fails, ok

MAN = "--weight 90 --height 180 --age 40 --sex male"  # BMR 900 + 1125 - 200 + 5 = 1830.
GOAL = f"{MAN} --activity moderately_active --target-weight 78"  # TDEE 2836.


def calc(line):
    return ok("planner-calc", *line.split())


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("bmi --weight 90 --height 180", {"bmi": 27.8, "classification": "Overweight"}),
        (
            "bmi --weight 65.5 --height 153 --standard Asian",
            {"bmi": 28.0, "classification": "Obese"},
        ),
        ("bmi --weight 160 --height 200", {"classification": "Obese (Class III)"}),
        (f"bmr {MAN}", {"bmr": 1830.0, "method": "mifflin_st_jeor"}),
        ("bmr --weight 90 --height 180 --age 40 --sex other", {"bmr": 1747.0}),
        (f"bmr {MAN} --body-fat 20", {"bmr": 1925.2, "method": "katch_mcardle"}),
        (
            f"tdee {MAN} --activity Lightly-Active",
            {"tdee": 2516, "tdee_low": 2416, "multiplier": 1.375},
        ),
        ("calorie-target --tdee 2300 --rate-kg 0,5", {"daily_cal": 1750, "daily_deficit": 550}),
        ("calorie-target --tdee 3000 --rate-kg 2", {"daily_cal": 1900, "safety": ["pace_capped"]}),
        ("calorie-target --tdee 1400 --rate-kg 1", {"daily_cal": 1000, "floor_clamped": True}),
        ("safety-floor --bmr 940.5", {"calorie_floor": 1000}),
        ("recommend-rate --to-lose-kg 9.9", {"rate_default_kg": 0.35, "rate_high_lbs": 1.1}),
        ("recommend-rate --to-lose-kg 10", {"rate_default_kg": 0.6}),
        ("recommend-rate --to-lose-kg 25", {"rate_default_kg": 0.7, "rate_high_kg": 1.0}),
        (
            f"forward-calc {GOAL}",
            {
                "daily_cal": 2176,
                "weeks": 20.0,
                "estimated_completion": "2027-05-14",
                "maintenance_tdee": 2643,
            },
        ),
        (f"forward-calc {GOAL} --tz-offset 50400", {"estimated_completion": "2027-05-15"}),
        (
            f"forward-calc {GOAL} --age 16",
            {"intent": "maintain", "safety": ["minor"], "daily_deficit": None},
        ),
        (
            f"reverse-calc {GOAL} --deadline 2027-10-01",
            {
                "required_rate_kg": 0.3,
                "safe_daily_cal": 2506,
                "safe_completion": "2027-10-01",
                "rate_safe": True,
            },
        ),
        (
            f"reverse-calc {GOAL} --deadline 2027-01-22",
            {
                "required_rate_kg": 3.0,
                "rate_safe": False,
                "cal_safe": False,
                "safe_daily_cal": 1830,
                "safe_rate_kg": 0.91,
            },
        ),
        (
            f"maintenance-tdee {MAN.replace('weight 90', 'goal-weight 78')} --activity sedentary",
            {"maintenance_tdee": 2052},
        ),
        ("unit-convert --value 180 --from lbs --to kg", {"from": "lbs", "result": 81.65}),
        ("unit-convert --value 130 --from jin --to kg", {"result": 65}),
        ("unit-convert --value 11 --from st --to lb", {"result": 154}),
        ("unit-convert --value 70 --from in --to cm", {"result": 177.8}),
    ],
)
def test_replies(line, expected):
    reply = calc(line)
    assert {key: reply[key] for key in expected} == expected


def test_macros():
    reply = calc("macro-targets --weight 90 --cal 1800 --target-weight 80 --meals 2")
    assert reply["protein"] == {"min": 96, "target": 112, "max": 128, "unit": "g"}
    assert reply["fat"] == {"min": 40, "target": 55, "max": 70, "unit": "g"}
    assert reply["carb"] == {"min": 164.5, "target": 214.2, "max": 264, "unit": "g"}
    assert reply["allocation"] == [{"meal": f"meal_{n}", "pct": 50, "cal": 900} for n in (1, 2)]
    assert reply["hand_portions_per_meal"] == {
        "protein_palms": 2,
        "fat_thumbs": 3,
        "carb_cupped_hands": 4.5,
    }


def test_protein_stops_at_the_weight_of_bmi_30():
    assert calc("macro-targets --weight 200 --cal 2500 --height 200")["protein"]["target"] == 168


@pytest.mark.parametrize(
    ("line", "code", "named"),
    [
        ("", "usage", "command"),
        ("bmi --weight 90", "usage", "--height"),
        ("bmi --weight nan --height 180", "invalid_number", "--weight"),
        ("bmi --weight 90 --height 1.8", "out_of_range", "metres"),
        (f"tdee {MAN} --activity lazy", "invalid_choice", "sedentary"),
        (f"reverse-calc {GOAL} --deadline 2026-12-25", "deadline_past", "--deadline"),
        (f"reverse-calc {GOAL} --deadline 2027-02-30", "invalid_date", "--deadline"),
        ("calorie-target --tdee 950 --rate-kg 0.5", "tdee_below_floor", "950"),
        ("unit-convert --value 1 --from kg --to cm", "invalid_choice", "both"),
        ("plan --input - --write", "usage", "--input"),
    ],
)
def test_errors_name_their_cause(line, code, named):
    reply = fails("planner-calc", *line.split())
    assert reply["code"] == code and named in reply["error"]
