"""Own calories, own protein and higher days, from the command line to the day's target."""

import json
from datetime import date, timedelta

import pytest

from card.drawn import check_pixels, page_of, shows
from coachkit import language
from coachkit.body import energy
from coachkit.body.own_targets import HigherDays, OwnTargets
from coachkit.person.facts import Person
from coachkit.workspace import Workspace
from journeys.coach import MAN, Coach
from planner import plans

pytestmark = pytest.mark.in_process

DAY = date(2026, 12, 25)
# He burns 2,516 kcal, and his floor is 1,830. The tests' day is a Friday.
OWN = ("--calories", "2,100", "--protein", "180 g", "--higher-days", "Friday,sat")


@pytest.fixture
def coach(tmp_path):
    made = Coach(tmp_path)
    made.save(**MAN)
    return made


@pytest.fixture
def target_on(coach, monkeypatch):
    """The target of the day so many days from now, as the diary and the badges ask for it."""

    def asked(days):
        monkeypatch.setenv("NANORHINO_NOW", coach.now.isoformat())
        return Person(Workspace(coach.root)).targets.on(coach.now.date() + timedelta(days))

    return asked


@pytest.mark.parametrize(
    ("answers", "flags", "kcal", "codes"),
    [
        ({}, "--calories 1900", 1900, []),
        ({}, "--calories 900", 1830, ["calories_raised"]),
        ({}, "--calories 2516", 2516, ["calories_maintain"]),
        ({}, "--calories 99999", 2516, ["calories_maintain"]),
        (
            {"age": 75, "weight": "70 kg"},  # At the lowest weight for his age.
            "--calories 1900 --intent maintain",
            2001,
            ["calories_raised"],
        ),
        ({}, "--calories 0", 1830, ["calories_raised"]),
        ({}, "--calories 2600 --intent recomp", 2600, []),
        ({}, "--calories 1900 --intent recomp", 1966, ["calories_raised"]),
        ({"target_weight": "90 kg"}, "--calories 2400", 2400, ["goal_reached"]),
        ({}, "--calories 1900 --activity very_active", 2057, ["calories_raised"]),
        ({}, "--calories 2400 --intent maintain", 2400, []),
        ({}, "--calories 1900 --intent maintain", 2216, ["calories_raised"]),
        ({}, "--calories 5000 --intent gain", 3066, ["calories_lowered"]),
        ({}, "--calories 2000 --intent gain", 2516, ["calories_maintain"]),
        ({"conditions": ["dialysis"]}, "--calories 1900", 1966, ["clinician", "calories_raised"]),
        (
            {"conditions": ["breastfeeding"]},
            "--calories 2600",
            2846,
            ["health_flag", "calories_raised"],
        ),
        ({"conditions": ["pregnant"]}, "--calories 2900", 2900, ["health_flag"]),
    ],
)
def test_own_calories_become_the_nearest_safe_plan(coach, answers, flags, kcal, codes):
    if answers:
        coach.save(**answers)
    plan = coach.plan(*flags.split(), "--write")["plan"]
    assert (plan["daily_cal"], plan["safety"], len(plan["notes"])) == (kcal, codes, len(codes))
    assert plan["floor_clamped"] == (kcal == 1830)
    again = coach.plan()["plan"]
    assert (again["daily_cal"], again["intent"]) == (kcal, plan["intent"])


def test_the_pace_and_the_date_follow_own_calories(coach):
    plan = coach.plan("--calories", 2076)["plan"]
    assert (plan["daily_deficit"], plan["rate_kg_per_week"], plan["weeks"]) == (440, 0.4, 30)


@pytest.mark.parametrize(
    ("answers", "asked", "grams", "code"),
    [
        ({}, 5000, 216, "protein_lowered"),
        ({"weight": "140 kg"}, 300, 233, "protein_lowered"),  # At the weight for BMI 30.
        ({}, 20, 63, "protein_raised"),
        ({"conditions": ["dialysis"]}, 180, 93, "protein_lowered"),
        ({"conditions": ["kidney_disease"]}, 180, 62.4, "protein_set"),
        ({"conditions": ["pregnant"]}, 200, 144, "protein_lowered"),
        ({"weight": "55 kg"}, 110, 110, "underweight"),
    ],
)
def test_own_protein_has_bounds(tmp_path, answers, asked, grams, code):
    coach = Coach(tmp_path)
    coach.save(**{**MAN, **answers})
    plan = coach.plan("--protein", asked)["plan"]
    assert (plan["macros"]["protein"]["target"], plan["safety"][-1]) == (grams, code)


@pytest.mark.parametrize(
    ("flags", "mean", "low", "high", "codes"),
    [
        ("fri,sat --calories 2100", 2100, 2014, 2314, []),
        ("fri,sat", 1916, 1830, 2130, ["higher_days_floor"]),
        ("sat --extra 99999 --calories 2100", 2100, 2014, 2614, ["higher_days_eased"]),
        ("thu,fri,sat,sun --calories 2100", 2100, 1971, 2271, ["higher_days_eased"]),
        (
            "fri,sat,sun --extra 600 --activity sedentary",  # Half of a deficit of 366 stays.
            2010,
            1830,
            2250,
            ["higher_days_eased", "higher_days_floor"],
        ),
    ],
)
def test_higher_days(coach, flags, mean, low, high, codes):
    reply = coach.plan("--higher-days", *flags.split(), "--write")
    plan, days = reply["plan"], reply["plan"]["day_targets"]
    assert (plan["daily_cal"], days["mon"], days["sat"], plan["safety"]) == (mean, low, high, codes)
    assert plan["daily_deficit"] == plan["tdee"] - mean and "thu" not in plan["higher_days"]
    assert f"Daily calorie target: {mean:,} kcal" in coach.read("PLAN.md")
    assert coach.plan("--write")["plan"]["day_targets"] == days


@pytest.mark.parametrize(
    "answers", [{"age": 17}, {"conditions": ["glucose_lowering_drug"]}, {"diet_mode": "if_5_2"}]
)
def test_some_get_no_higher_days(coach, answers):
    coach.save(**answers)
    plan = coach.plan("--higher-days", "fri,sat")["plan"]
    assert plan["day_targets"]["fri"] == plan["day_targets"]["tue"] and not plan["higher_days"]
    assert "stay equal" in plan["notes"][-1]


def test_they_last_until_they_are_given_back(coach, target_on):
    usual = coach.plan()["plan"]
    coach.plan(*OWN, "--write")
    coach.live(3)
    later = coach.plan("--goal-weight", 80, "--write")["plan"]
    assert (later["daily_cal"], later["own_protein_g"]) == (2100, 180)
    assert later["day_targets"] == coach.plan("--saved")["plan"]["day_targets"]
    assert json.loads(coach.read("data/plan-history.json"))["plans"][-1]["own_protein_g"] == 180
    assert coach.plan("--rate-kg", 0.5)["plan"]["daily_deficit"] == 550
    assert coach.plan("--intent", "maintain")["plan"]["daily_cal"] == 2516
    assert coach.plan("--extra", 140)["plan"]["day_targets"]["sat"] == 2200

    given_back = ("--calories", "auto", "--protein", "AUTO", "--higher-days", "none")
    plan = coach.plan(*given_back, "--goal-weight", 78, "--write")["plan"]
    assert (plan["macros"], plan["day_targets"]) == (usual["macros"], usual["day_targets"])
    assert [target_on(days).calories for days in (-3, -2, -1, 0)] == [2314, 2314, 2014, 1856]
    assert [target_on(days).protein["target"] for days in (-1, 0)] == [180, 109.2]


@pytest.mark.parametrize(("goal", "kcal", "deficit"), [(78, 2000, 516), (90, 2216, None)])
def test_a_maintainers_low_figure_is_a_wish_to_lose_what_is_left(coach, goal, kcal, deficit):
    coach.plan("--intent", "maintain", "--goal-weight", goal, "--write")
    plan = coach.plan("--calories", 2000)["plan"]
    assert (plan["daily_cal"], plan["daily_deficit"]) == (kcal, deficit)
    assert plan["requested_intent"] == plan["intent"]


def test_a_figure_that_protection_raised_is_not_kept_as_their_own(coach):
    coach.save(conditions=["breastfeeding"])
    assert coach.plan("--calories", 1500, "--write")["plan"]["own_calories"] is None


def test_higher_days_that_would_be_lost_in_a_days_estimates_are_left_out():
    request = plans.Request(energy.Body(60, 150, 60, "female"), 1130, 1100)
    plan = plans.make(request._replace(own=OwnTargets(higher_days=HigherDays((4, 5, 6)))), DAY)
    assert (plan.day_targets, plan.safety) == ([1100] * 7, ("higher_days_no_room",))


def test_a_moved_target_takes_own_calories_with_it_and_keeps_each_day_on_the_floor():
    own = OwnTargets(2100, higher_days=HigherDays((4, 5)))
    plan = plans.make(plans.Request(energy.Body(90, 180, 40, "male"), 2516, 1830, own=own), DAY)
    moved = plans.at_calories(plan, 1830)
    assert (moved.own.calories, min(moved.day_targets)) == (1916, 1830)


def test_own_calories_are_not_second_guessed_for_age(coach):
    coach.save(age=55)
    assert coach.plan()["pace_options"]["lean_slower"]
    assert not coach.plan("--calories", 1800)["pace_options"]["lean_slower"]


@pytest.mark.parametrize(
    "flags", ["--extra 300", "--light-days tue,fri", "--calories 2000 --rate-kg 1"]
)
def test_a_flag_that_changes_nothing_is_named(coach, flags):
    assert flags.split()[-2] in coach.plan(*flags.split())["warnings"][0]


@pytest.mark.parametrize(("intent", "goal", "kcal"), [("lose", 78, 2600), ("gain", 95, 2400)])
def test_auto_gives_back_the_plan_that_own_calories_ended(coach, intent, goal, kcal):
    usual = coach.plan("--intent", intent, "--goal-weight", goal, "--write")["plan"]
    assert coach.plan("--calories", kcal, "--write")["plan"]["intent"] == "maintain"
    assert coach.plan("--calories", "auto")["plan"] == {**usual, "activity_assumed": False}


def test_a_lower_expenditure_changes_none_of_them_unasked(coach):
    flags = ("--calories", 2400, "--higher-days", "fri,sat,sun", "--extra", 600, "--write")
    agreed = coach.plan(*flags)["plan"]["day_targets"]
    coach.live(56, kg=lambda day: 90 + day * 0.03, kcal=lambda day: 2400)
    revised, later = coach.replan(), coach.plan("--protein", 160)
    for plan in (revised["plan"], later["plan"]):
        assert plan["tdee"] < 2400 and (plan["intent"], plan["safety"]) == ("lose", [])
        assert (plan["day_targets"], plan["estimated_completion"]) == (agreed, None)
    assert "--calories auto" in later["warnings"][0]


def test_own_calories_end_with_the_goal_that_they_were_for(coach):
    coach.plan("--calories", 2300, "--write")
    plan = coach.plan("--goal-weight", 90)["plan"]
    assert (plan["daily_cal"], plan["safety"]) == (2516, ["goal_reached"])


def test_a_planned_evening_out_earns_its_badge_day(coach):
    coach.plan(*OWN, "--write")
    earned = []
    for _ in ("fri", "sat", "sun"):
        meals = {"breakfast": 500, "lunch": 600, "dinner": 1350}
        coach.write(f"data/meals/{coach.now.date()}.json", meals)
        earned.append(coach.run("badge-calc", "check")["qualified_today"])
        coach.live(1)
    assert earned == [True, True, False]


@pytest.mark.parametrize(
    ("change", "kcal", "protein"),
    [
        ({"conditions": ["pregnant"]}, [2516, 2516], 126),
        ({"conditions": ["glucose_lowering_drug"]}, [2100, 2100], 180),
        ({"conditions": ["kidney_disease"]}, [2314, 2014], 62.4),
    ],
)
def test_they_give_way_to_protection_at_once(coach, target_on, change, kcal, protein):
    coach.plan(*OWN, "--write")
    coach.live(1)
    coach.save(**change)
    for flag in ("--saved", "--write"):
        assert [target_on(days).calories for days in (-1, 0, 1)] == [2314, *kcal]
        plan = coach.plan(flag)["plan"]
        assert [plan["day_targets"][day] for day in ("sat", "sun")] == kcal
        assert plan["macros"]["protein"]["target"] == target_on(0).protein["target"] == protein


def test_a_rewritten_target_ends_the_higher_days(coach, target_on):
    coach.plan(*OWN, "--write")
    coach.write("PLAN.md", coach.read("PLAN.md").replace("2,100 kcal", "1,850 kcal"))
    assert (target_on(0).calories, target_on(0).protein["target"]) == (1850, 180)


@pytest.mark.parametrize("lang", language.available())
def test_the_saved_card_shows_them(coach, lang):
    coach.save(language=lang)
    coach.plan(*OWN, "--write")
    coach.live(7)
    page, words = page_of(coach.plan("--saved")["plan"]), language.strings(lang, "card")
    check_pixels(page)
    said = (words["own_calories"], words["own_target"], words["on_this_target"])
    assert all(shows(page, text) for text in ("2,314", "2,014", words["weekdays"]["sat"], *said))


def test_the_saved_card_names_the_light_days(coach):
    coach.save(diet_mode="if_5_2")
    coach.plan("--light-days", "tue,fri", "--rate-kg", 0.3, "--write")
    assert shows(page_of(coach.plan("--saved")["plan"]), "1,830 kcal on Tuesday and Friday")
