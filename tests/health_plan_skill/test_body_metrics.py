"""body-metrics.py: derived figures, contradictions and measurable red flags."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import support
from coachkit.command.errors import CoachError
from health_plan.body import body_report, scale_reading

PERSON = {"sex": "male", "height_cm": 175, "weight_kg": 80}


def report(planner_bmi=26.1, **values):
    bmi = {"bmi": planner_bmi, "classification": "Overweight", "standard": "who"}
    return body_report.build(scale_reading.parse({**PERSON, **values}), bmi)


def test_the_example_reading():
    example = support.ROOT / "health-plan/examples/scale-reading.json"
    reply = support.ok("body-metrics", "--input", example, "--bmi-standard=asian")
    figures = ("bmi", "fat_mass_kg", "fat_free_mass_kg", "ffmi", "waist_hip_ratio")
    assert [reply[key] for key in figures] == [24.9, 18.0, 58.4, 19.1, 0.89]
    assert reply["bmi_classification"] == "Overweight" and "warnings" not in reply
    assert [(each["field"], each["expected"], each["label"]) for each in reply["retest"]] == [
        ("fat_mass_kg", 18.0, "需复测/需确认"),
        ("scale_heart_rate", None, "需复测/需确认"),
    ]
    assert reply["red_flags"] == reply["downgrades"] == []


def test_a_reading_as_typed_gives_the_metric_result():
    clean = {"height_cm": 177.8, "weight_kg": 80, "fat_mass_kg": 20, "waist_cm": 88.9}
    typed = {"Height cm": "5'10\"", "weight_kg": "160斤", "fat_mass_kg": "44,09 lbs"}
    typed.update(waist_cm="３５ in", hip_cm="—")
    replies = [support.ok("body-metrics", "--input=-", stdin=each) for each in (clean, typed)]
    assert replies[0] == replies[1] and replies[0]["fat_free_mass_kg"] == 60


def test_a_misspelt_key_is_reported():
    reply = support.ok("body-metrics", "--input=-", stdin={**PERSON, "pulse": [110, 112]})
    assert "'pulse' was not checked" in reply["warnings"][0] and reply["ffmi"] is None


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"weight_kg": None}, "weight_kg is required"),
        ({"body_fat_pct": 0.23}, "not a fraction"),
        ({"waist_cm": 34}, "inches"),
        ({"systolic": 190}, "go together"),
        ({"resting_heart_rate": [70, True]}, "resting_heart_rate"),
    ],
)
def test_bad_input_names_the_cause(values, said):
    assert said in support.fails("body-metrics", "--input=-", stdin={**PERSON, **values})["error"]


@pytest.mark.parametrize(
    ("values", "fields"),
    [
        ({"bmi": 26.6}, []),
        ({"bmi": 26.7}, ["bmi"]),
        ({"fat_mass_kg": 20, "fat_free_mass_kg": 64}, ["fat_free_mass_kg"]),
        ({"fat_mass_kg": 90}, ["fat_mass_kg"]),
        ({"water_pct": 55, "water_mass_kg": 40}, ["water_mass_kg"]),
        ({"body_fat_pct": 30, "muscle_pct": 80}, ["muscle_pct"]),
        ({"muscle_mass_kg": 40, "skeletal_muscle_mass_kg": 45}, ["skeletal_muscle_mass_kg"]),
        ({"waist_cm": 90, "hip_cm": 100, "waist_hip_ratio": 0.8}, ["waist_hip_ratio"]),
        ({"systolic": 80, "diastolic": 110}, ["diastolic"]),
        ({"resting_heart_rate": [70, 104]}, ["resting_heart_rate"]),
        ({"resting_heart_rate": 35}, ["resting_heart_rate"]),
    ],
)
def test_what_needs_a_retest(values, fields):
    assert [each["field"] for each in report(**values)["retest"]] == fields


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({"resting_heart_rate": [101, 88, 104]}, "resting_heart_rate_high"),
        ({"resting_heart_rate": [100, 100, 120], "scale_heart_rate": 130}, None),
        ({"systolic": "180 mmHg", "diastolic": 90}, "blood_pressure_very_high"),
        ({"systolic": 160, "diastolic": 120}, "blood_pressure_very_high"),
        ({"systolic": 179, "diastolic": 119}, None),
        ({"previous_weight_kg": 85, "previous_weight_days_ago": 30}, "rapid_weight_change"),
        ({"previous_weight_kg": 72, "previous_weight_days_ago": 120}, "rapid_weight_change"),
        ({"previous_weight_kg": 85, "previous_weight_days_ago": 60}, None),
        ({"hrv_ms": [52, 40, 38], "hrv_baseline_ms": 50}, "hrv_below_baseline"),
        ({"hrv_ms": [30, 30, 49], "hrv_baseline_ms": 50}, None),
        ({"hrv_ms": 30, "hrv_baseline_ms": 50}, None),
        (
            {"resting_heart_rate": [67, 69], "resting_heart_rate_baseline": 60},
            "resting_heart_rate_above_baseline",
        ),
    ],
)
def test_red_flags_and_downgrades(lang, values, code):
    reply = report(locale={"language": lang}, **values)
    found = reply["downgrades" if code and "baseline" in code else "red_flags"]
    assert [each["code"] for each in found] == ([code] if code else [])
    assert len(reply["red_flags"] + reply["downgrades"]) == len(found)
    assert all(each["message"].isascii() == (lang == "en") for each in found)


@pytest.mark.parametrize(("sex", "raised"), [("male", False), ("女", True), (None, None)])
def test_the_waist_threshold_depends_on_sex(sex, raised):
    assert report(sex=sex, waist_hip_ratio=0.85)["waist_hip_raised"] is raised


@given(st.floats(35, 200), st.floats(140, 210), st.floats(5, 55))
def test_a_consistent_reading_rounded_for_display_needs_no_retest(weight, height, fat):
    lean, bmi = weight * (1 - fat / 100), weight / (height / 100) ** 2
    exact = {
        "weight_kg": weight,
        "height_cm": height,
        "bmi": bmi,
        "body_fat_pct": fat,
        "fat_mass_kg": weight - lean,
        "fat_free_mass_kg": lean,
        "muscle_mass_kg": 0.95 * lean,
        "bone_mass_kg": 0.05 * lean,
        "water_pct": 73 * lean / weight,
        "protein_pct": 22 * lean / weight,
    }
    reply = report(round(bmi, 1), **{key: round(value, 1) for key, value in exact.items()})
    assert reply["retest"] == []
    assert reply["fat_mass_kg"] + reply["fat_free_mass_kg"] == pytest.approx(weight, abs=0.16)
    assert reply["ffmi"] == pytest.approx(lean / (height / 100) ** 2, abs=0.2)


@given(
    st.sampled_from(scale_reading.KEYS),
    st.floats() | st.integers(0, 300) | st.booleans() | st.text("0123456789., kglb%斤", max_size=8),
)
def test_any_value_gives_sound_figures_or_an_error_that_names_it(key, value):
    try:
        reply = report(**{key: value})
    except CoachError as error:
        assert key in str(error)
    else:
        assert all(reply[name] is None or reply[name] >= 0 for name in ("fat_mass_kg", "ffmi"))


@pytest.mark.parametrize(("age", "name"), [(15, None), (18, "Overweight")])
def test_a_minor_gets_no_adult_class(age, name):
    reply = support.ok("body-metrics", "--input", "-", stdin={**PERSON, "age": age})
    assert reply["bmi_classification"] == name
