"""The safety rulings: by example, and as properties of every accepted input."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coachkit import language
from coachkit.body import conditions, energy
from coachkit.body.own_targets import HigherDays, OwnTargets
from coachkit.command.errors import CoachError
from coachkit.language.formats import Style
from coachkit.parsing import vocabulary
from coachkit.records import plan_file
from planner import plan_output, plans
from support import fails, ok

TODAY = date(2026, 12, 25)


def handoff(tdee=2400, bmr=1600, **profile):
    person = {
        "sex": "female",
        "age_years": 35,
        "height_cm": 170,
        "weight_kg": 85,
        "goal_weight_kg": 70,
    }
    return {"profile": {**person, **profile}, "tdee": {"recommended": tdee, "bmr": bmr}}


@pytest.mark.parametrize(
    ("document", "codes", "expected"),
    [
        (handoff(), [], {"daily_cal": 1740, "weeks": 25.0, "estimated_completion": "2027-06-18"}),
        (
            handoff(age_years=17),
            ["minor"],
            {"intent": "maintain", "requested_intent": "lose", "daily_cal": 2400},
        ),
        (handoff(age_years=18), [], {"intent": "lose"}),
        (handoff(age_years=69, goal_weight_kg=58), [], {"goal_weight_kg": 58}),
        (handoff(age_years=70, goal_weight_kg=58), ["goal_raised"], {"goal_weight_kg": 63.6}),
        (
            handoff(weight_kg=53.4, intent="recomp"),
            ["underweight"],
            {"intent": "maintain", "daily_cal": 2400},
        ),
        (handoff(health_flags=["Breastfeeding"]), ["health_flag"], {"daily_deficit": None}),
        (handoff(health_flags=["asthma"]), [], {"daily_deficit": 660}),
        (handoff(age_years=15, intent="gain"), [], {"daily_cal": 2675}),
        (handoff(goal_weight_kg=45), ["goal_raised"], {"goal_weight_kg": 53.5, "bmi_target": 18.5}),
        (handoff(goal_weight_kg=85), ["goal_reached"], {"intent": "maintain", "daily_cal": 2400}),
        (
            handoff(tdee=1604),
            ["timeline_too_long"],
            {"daily_cal": 1600, "weeks": None, "timeline_locked": False},
        ),
        (
            handoff(tdee=1650),
            ["timeline_too_long"],
            {"rate_kg_per_week": 0.05, "estimated_completion": None},
        ),
        (
            handoff(tdee=2030),
            [],
            {"daily_cal": 1600, "rate_kg_per_week": 0.39, "floor_clamped": True},
        ),
        (handoff(goal_weight_kg=None), [], {"daily_deficit": 385, "timeline_locked": True}),
        (handoff(tdee=1500, intent="recomp"), [], {"daily_cal": 1600, "daily_deficit": 0}),
        (handoff(tdee=900, bmr=800, intent="maintain"), [], {"daily_cal": 1000}),
        (handoff(intent="gain", goal_weight_kg=80), [], {"weeks": None, "timeline_locked": False}),
    ],
)
def test_rulings(document, codes, expected):
    reply = ok("planner-calc", "plan", "--input", "-", stdin=document)
    assert reply["plan"]["safety"] == codes
    assert {key: reply["plan"][key] for key in expected} == expected
    for code in codes:
        sentence = language.strings("en", "safety")[
            {"health_flag": "breastfeeding"}.get(code, code)
        ]
        assert sentence.format(energy="Cal") in reply["plan_markdown"]
    assert ("unlock" in reply["plan_markdown"]) == reply["plan"]["timeline_locked"]


@pytest.mark.parametrize("is_on_top", [False, True])
@pytest.mark.parametrize(
    ("extra", "named", "avoided"),
    [
        ({"conditions": ["pregnant"]}, ["pregnant"], []),
        ({"Health Flags": "on dialysis"}, ["dialysis"], []),
        ({"food_restrictions": ["no pork"]}, [], ["no pork"]),
        ({"pregnant": True}, ["pregnant"], []),
        ({"screening": [{"pregnant": "Yes", "dialysis": "No."}]}, ["pregnant"], []),
        ({"usesGlp1": 1, "ckd": [False]}, ["weight_loss_drug"], []),
        ({"allergies": {"egg": True, "fish": False}}, [], ["egg"]),
        ({"isPregnant": "yes"}, ["pregnant"], []),
        ({"pregnancy_weeks": 14}, ["pregnant"], []),
        ({"has_eating_disorder": 1}, ["eating_disorder"], []),
        ({"health": {"breastfeeding": True, "pregnant": False}}, ["breastfeeding"], []),
        ({"medications": ["insulin"]}, ["glucose_lowering_drug"], []),
        ({"allergies": ["egg"], "peanut_allergy": True}, [], ["egg", "peanut allergy"]),
        *(({"pregnant": no}, [], []) for no in (False, None, 0, "", [], {}, "No", "none", "false")),
        ({"feature_flags": ["new"], "terms_and_conditions": "agreed", "user_id": 7}, [], []),
    ],
)
def test_a_condition_counts_wherever_the_hand_off_has_it(extra, named, avoided, is_on_top):
    document = {**handoff(), **extra} if is_on_top else handoff(**extra)
    plan = ok("planner-calc", "plan", "--input", "-", stdin=document)["plan"]
    assert (plan["conditions"], plan["food_restrictions"]) == (named, avoided)
    assert (plan["daily_deficit"] == 660) == (named in ([], ["weight_loss_drug"]))


@pytest.mark.parametrize(
    "extra",
    [
        {"health_flags": [f"flag {n}" for n in range(50_000)]},
        {"food_restrictions": [f"food {n}" for n in range(101)]},
        {"medications": [f"drug {n}" for n in range(101)]},
        {f"key {n}": True for n in range(501)},
    ],
)
def test_a_hand_off_has_limits(extra):
    for document in (handoff(**extra), {**handoff(), **extra}):
        assert fails("planner-calc", "plan", "--input", "-", stdin=document)["code"] == "too_large"


def test_no_room_for_a_deficit_is_an_error():
    reply = fails("planner-calc", "plan", "--input", "-", stdin=handoff(tdee=1600))
    assert reply["code"] == "tdee_below_floor"


WEIGHTS = st.floats(25, 400) | st.floats(45, 120)
WEEKDAYS = st.sets(st.integers(0, 6), min_size=1).map(lambda days: tuple(sorted(days)))
REQUESTS = st.builds(
    plans.Request,
    light_days=st.just((0, 3)),
    person=st.builds(
        energy.Body,
        WEIGHTS,
        st.floats(100, 250) | st.floats(150, 190),
        st.integers(13, 110) | st.sampled_from([17, 18, 35, 69, 70]),
        st.sampled_from(vocabulary.SEXES),
        st.sampled_from([(), (), ("asthma",), ("厌食症",)])
        | st.lists(st.sampled_from(conditions.NAMES), max_size=2).map(tuple),
    ),
    tdee=st.integers(800, 7000) | st.integers(1700, 2800),
    bmr=st.floats(500, 4500) | st.floats(1000, 2000),
    intent=st.sampled_from(("lose", "lose", *vocabulary.INTENTS)),
    goal_kg=st.none() | WEIGHTS,
    rate_kg=st.none() | st.floats(0.001, 5),
    deadline=st.none() | st.none() | st.integers(1, 4000).map(lambda n: TODAY + timedelta(n)),
    diet_mode=st.sampled_from((None, *vocabulary.DIET_MODES)),
    bmi_standard=st.sampled_from(["who", "asian"]),
    activity=st.sampled_from(vocabulary.ACTIVITY_LEVELS),
    daily_steps=st.none(),
    meals=st.sampled_from([2, 3]),
    activity_assumed=st.just(False),
    food_restrictions=st.just(()),
    baseline=st.none(),
    held_cal=st.just(0),
    has_pursued_goal=st.booleans(),
    maintenance=st.none(),
    dislikes=st.just(()),
    is_measured=st.just(False),
    keeps_calories=st.just(False),
    own=st.just(OwnTargets())
    | st.builds(
        OwnTargets,
        st.none() | st.integers(0, 20_000) | st.integers(1000, 3500),
        st.none() | st.integers(0, 400),
        st.none() | st.builds(HigherDays, WEEKDAYS, st.integers(1, 1500)),
    ),
)


def check_own_targets(request, plan, needs_equal_days):
    own, days = request.own, list(plan["day_targets"].values())
    assert min(days) >= plan["calorie_floor"]
    assert sum(days) == pytest.approx(7 * plan["daily_cal"], abs=3)
    if needs_equal_days:
        assert len(set(days)) == 1
    if plan["higher_days"]:
        assert not plan["light_days"] and 0 < max(days) - min(days) <= 600
        assert days.count(max(days)) == len(plan["higher_days"]) <= 3
        even = plans.make(request._replace(own=own._replace(higher_days=None)), TODAY).target
        assert 0 <= plan["daily_cal"] - even.daily_cal <= max(even.deficit or 0, 0) / 2
    is_met = (
        own.calories in (None, plan["daily_cal"])
        and own.protein_g in (None, plan["own_protein_g"])
        and (not own.higher_days or max(days) - min(days) == own.higher_days.extra_kcal)
    )
    assert is_met or plan["notes"]


@settings(max_examples=900)
@given(REQUESTS)
def test_every_plan_is_safe(request):
    person, floor = request.person, max(round(request.bmr), 1000)
    try:
        reply = plan_output.reply(plans.make(request, TODAY), Style())
    except CoachError as error:
        assert request.intent == "lose" and request.own.calories is None
        assert (
            request.tdee <= floor if error.code == "tdee_below_floor" else request.goal_kg is None
        )
        return
    plan, macros = reply["plan"], reply["plan"]["macros"]
    square = (person.height_cm / 100) ** 2

    assert plan["daily_cal"] >= floor
    assert plan_file.parse(reply["plan_markdown"]).target == plan["daily_cal"]
    if plan["intent"] == "lose":
        assert 0 < request.tdee - plan["daily_cal"] == plan["daily_deficit"] <= 1100
        assert plan["goal_weight_kg"] is None or plan["goal_weight_kg"] / square > 18.49999
    if plan["intent"] == "recomp":
        assert 0 <= plan["daily_deficit"] <= (200 if request.own.calories is None else 550)
    flags, mode = set(person.health_flags), macros["diet_mode"]
    flagged = flags & {"pregnant", "breastfeeding", "eating_disorder", "厌食症"}
    protected = person.age < 18 or person.weight_kg / square < 18.49999 or flagged
    if protected:
        assert plan["daily_cal"] >= request.tdee + 330 * ("breastfeeding" in flags)
    lowest_bmi = 16 if person.age < 18 else 18.5
    if person.weight_kg / square < lowest_bmi - 0.00001:
        assert "underweight" in plan["safety"] and "doctor" in reply["plan_markdown"]
    elif person.weight_kg / square > lowest_bmi + 0.00001:
        assert "underweight" not in plan["safety"]
    assert (plan["bmi_current_class"] is None) == (person.age < 18)
    if person.age >= 70 and (plan["daily_deficit"] or 0) > 0:
        lowest = min(person.weight_kg, plan["goal_weight_kg"] or 400) / square
        assert lowest > {"who": 21.99999, "asian": 19.99999}[request.bmi_standard]
    if flags & {"glucose_lowering_drug", "kidney_disease", "dialysis"}:
        assert request.tdee - plan["daily_cal"] <= 550
    has_kidneys = flags & {"kidney_disease", "dialysis"}
    is_for_team = has_kidneys and (person.age < 18 or flags & {"pregnant", "breastfeeding"})
    assert (macros["protein"] is None) == bool(is_for_team)
    check_own_targets(request, plan, protected or "glucose_lowering_drug" in flags)
    assert plan_file.parse(reply["plan_markdown"]).own == plans.make(request, TODAY).own
    if is_for_team:
        return
    if has_kidneys:
        per_kg = 1.2 if "dialysis" in flags else 0.8
        reference = plan["pursued_goal_weight_kg"] or person.weight_kg
        assert macros["protein"]["max"] <= per_kg * reference + 0.1
    elif protected or "glucose_lowering_drug" in flags:
        assert mode not in ("keto", "low_carb", "if_16_8", "if_5_2")
    elif request.diet_mode and person.weight_kg / square > 18.50001:
        assert mode == request.diet_mode
    assert ("clinician" in plan["safety"]) == bool(flags & conditions.CLINICAL)
    assert not plan["safety"] or plan["notes"] or plan["avoid_weight_focus"]
    if plan["estimated_completion"]:
        assert (
            TODAY
            <= date.fromisoformat(plan["estimated_completion"])
            <= TODAY + timedelta(weeks=260)
        )

    for name in ("protein", "fat", "carb"):
        assert 0 <= macros[name]["min"] <= macros[name]["target"] <= macros[name]["max"]
    kcal = (
        4 * macros["protein"]["target"] + 9 * macros["fat"]["target"] + 4 * macros["carb"]["target"]
    )
    assert kcal == pytest.approx(plan["daily_cal"], abs=1)
    protein, palms = macros["protein"], macros["hand_portions_per_meal"]["protein_palms"]
    in_palms = palms * 25 * len(macros["allocation"])
    slack = 3.8 if protein["max"] - protein["min"] < 19 else 0  # Narrower than a quarter palm.
    assert protein["min"] - slack <= in_palms <= protein["max"] + slack
    most_protein = 1.8 * 30 * square
    if plan["own_protein_g"] and not has_kidneys:
        most_protein = 2.4 * min(person.weight_kg, 30 * square)
    assert macros["protein"]["max"] <= most_protein + 0.1
    assert macros["carb"]["max"] <= {"keto": 50, "low_carb": 130}.get(mode, 9999)
    if mode == "if_5_2":
        light, regular = macros["five_two"].values()
        assert floor <= light <= regular
        assert 2 * light + 5 * regular == pytest.approx(7 * plan["daily_cal"], abs=3)
