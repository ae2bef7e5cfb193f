"""What comes next, for people who follow the plan and for people who do not."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coachkit.body import conditions
from coachkit.records.exercise_log import ExerciseLog, working_sets
from coachkit.records.exercise_sets import LiftSet
from health_plan.training import lifts, progression
from health_plan.training.progression import Dose
from training.gym import MONDAY, Gym, sets, week

RANGE = Dose(3, 8, 12, rpe=8)


def history(name, days, unit="kg", pain=False):
    """`days` lists each session's sets, as (weight, reps) or (weight, reps, rpe)."""
    log = ExerciseLog({})
    for n, day in enumerate(days, 1):
        done = [LiftSet(each[0], unit, each[1], 0, *each[2:]) for each in day]
        hurt = pain and n == len(days)
        log.add(MONDAY + timedelta(3 * n), [lifts.described(name, done, movement=name, pain=hurt)])
    return [each for session in log.sessions() for each in session.exercises]


def following(logged, dose=None, wait=0, **options):
    return progression.next_load(logged, logged[-1].day + timedelta(wait), dose, **options)


@pytest.mark.parametrize(
    ("name", "days", "dose", "expected"),
    [
        ("bench_press", [[(60, 12)] * 3], RANGE, (62.5, 8, "heavier")),
        ("bench_press", [[(61, 12)] * 3], RANGE, (62.5, 8, "heavier")),
        ("bench_press", [[(60, 12), (60, 10), (60, 9)]], RANGE, (60, 10, "more_reps")),
        ("bench_press", [[(60, 12, 9.5)] * 3], RANGE, (60, 12, "too_hard")),
        ("bench_press", [[(60, 12)]], RANGE, (60, 12, "finish_sets")),
        ("bench_press", [[(60, 7)] * 3] * 2, RANGE, (60, 8, "finish_sets")),
        ("bench_press", [[(60, 7)] * 3] * 3, RANGE, (52.5, 8, "stalled")),
        ("bench_press", [[(60, n)] * 3 for n in (5, 6, 7)], RANGE, (60, 8, "finish_sets")),
        ("bench_press", [[(100, 1)]], RANGE, (80, 8, "fit_range")),
        ("bench_press", [[(100, 1)]], None, (100, 1, "too_hard")),
        ("bench_press", [[(80, 5), (80, 5), (100, 1)]], None, (82.5, 5, "heavier")),
        ("bench_press", [[(80, 5), (80, 5), (80, 3)]], None, (80, 5, "finish_sets")),
        ("bench_press", [[(80, 5)] * 3, [(82.5, 3)] * 3], None, (82.5, 4, "finish_sets")),
        ("bench_press", [[(80, 5), (80, 4)]] * 3, None, (70, 5, "stalled")),
        ("bench_press", [[(20, 7)] * 3] * 3, RANGE, (20, 7, "stalled")),
        ("dumbbell_bench_press", [[(24, 12)] * 3], RANGE, (26, 8, "heavier")),
        ("dumbbell_bench_press", [[(27.5, 12)] * 3], RANGE, (30, 8, "heavier")),
        ("lateral_raise", [[(10, 12)] * 3], RANGE, (10, 13, "more_reps")),
        ("lateral_raise", [[(10, 16)] * 3], RANGE, (12, 8, "heavier")),
        ("lateral_raise", [[(6, 15)] * 3], None, (7, 8, "heavier")),
        ("kettlebell_swing", [[(16, 20)] * 3], RANGE, (20, 8, "heavier")),
        ("pull_up", [[(-20, 12)] * 3], RANGE, (-17.5, 8, "less_assistance")),
        ("pull_up", [[(-2.5, 12)] * 3], RANGE, (0, 8, "less_assistance")),
        ("pull_up", [[(-20, 6)] * 3] * 3, RANGE, (-22.5, 8, "stalled")),
        ("pull_up", [[(0, 8), (0, 6), (0, 6)]], RANGE, (0, 7, "more_reps")),
        ("pull_up", [[(5, 12)] * 3], RANGE, (7.5, 8, "heavier")),
        ("push_up", [[(0, 12)] * 3], RANGE, (0, 12, "harder_version")),
        ("push_up", [[(0, 25)] * 3], None, (0, 25, "harder_version")),
    ],
)
def test_the_next_set(name, days, dose, expected):
    found = following(history(name, days), dose)
    assert (found.set.weight, found.set.reps, found.why) == expected


@pytest.mark.parametrize(("wait", "kg"), [(20, 102.5), (21, 90), (60, 80), (400, 70)])
def test_after_a_break_they_start_lighter(wait, kg):
    assert following(history("deadlift", [[(100, 5)]]), wait=wait).set.weight == kg


def test_a_heavy_and_a_light_day_of_one_lift_each_follow_their_own():
    logged, heavy = history("bench_press", [[(80, 5)] * 5, [(55, 10)] * 3]), Dose(5, 5, 5)
    found = [following(logged, dose, other_doses=[heavy, RANGE]).set for dose in (heavy, RANGE)]
    assert [(each.weight, each.reps) for each in found] == [(82.5, 5), (55, 11)]


LIFTS = st.sampled_from(["bench_press", "lateral_raise", "leg_press", "kettlebell_swing", "dip"])
WEIGHTS = st.integers(-60, 300).map(lambda halves: halves / 2) | st.sampled_from([0, 10, 20, 60])
DAYS = st.lists(
    st.lists(st.tuples(WEIGHTS, st.integers(1, 25)), min_size=1, max_size=4), min_size=1, max_size=5
)
DOSES = st.none() | st.builds(
    lambda n, low, more: Dose(n, low, low + more),
    st.integers(1, 4),
    st.integers(1, 15),
    st.integers(0, 5),
)
UNITS = st.sampled_from(["kg", "lb"])


@given(LIFTS, DAYS, DOSES, UNITS, st.integers(0, 90), st.booleans())
def test_pain_or_a_caution_never_asks_for_more(name, days, dose, unit, wait, is_pain):
    logged = history(name, days, unit, pain=is_pain)
    found = following(logged, dose, wait, is_held=not is_pain, other_doses=[Dose(5, 5, 5)])
    done = working_sets(logged[-2 if found.why == "leap" else -1 :])
    assert any(found.set.weight <= each.weight and found.set.reps <= each.reps for each in done)


@given(LIFTS, DAYS, DOSES, UNITS, st.integers(0, 90))
def test_a_step_is_the_smallest_that_exists(name, days, dose, unit, wait):
    logged = history(name, days, unit)
    (found, why), done = following(logged, dose, wait), working_sets(logged[-1:])
    if why == "leap":
        assert found.weight < max(each.weight for each in done)
        return
    if found.weight not in [each.weight for each in done]:
        is_dumbbell = name == "lateral_raise" and (unit == "kg" or found.weight < 15)
        step = {"kg": 4 if name == "kettlebell_swing" else 2.5, "lb": 5}[unit]
        assert found.weight % step == 0 or (is_dumbbell and found.weight % 1 == 0)
        assert found.weight <= max(each.weight for each in done) + step


@given(st.integers(1, 24), st.integers(3, 22), st.integers(3, 12), UNITS)
def test_a_step_of_over_a_tenth_waits_for_the_reps_that_earn_it(weight, reps, planned, unit):
    logged = history("lateral_raise", [[(weight, reps)] * 3], unit)
    found = following(logged, Dose(3, planned, planned)).set
    if found.weight > 1.101 * weight and reps < 20:
        assert found.weight * (30 + found.reps) <= weight * (30 + reps) + 1e-6
    assert reps < 20 or found.weight > weight


@pytest.mark.parametrize("flag", [*conditions.NAMES, "chest pain on the stairs", "bad knee"])
def test_a_condition_or_a_flag_holds_every_load(tmp_path, flag):
    gym = Gym(tmp_path, flags=[flag])
    gym.save_week(week({"name": "Bench press", "amount": "3 × 8"}))
    reply = gym.add({"name": "Bench press", "sets": sets(60, 8, 8, 8)})
    after = reply["exercises"][0]["next"]
    assert (after["weight_kg"], reply["held_by"]) == (60, [flag])
    assert after["code"] == ("red_flag" if "chest" in flag else "held")
    assert {each["weight_kg"] for each in gym.run("next-week")["loads"]} == {60}
    assert all(each["weight_kg"] <= 60 for each in gym.run("today", day=2)["exercises"])
    gym.run("clear", "--flag", flag)
    stays = flag in ("pregnant", "eating_disorder")
    assert gym.run("today", day=3)["exercises"][0]["weight_kg"] == (60 if stays else 62.5)
    assert gym.run("clear", "--flag", flag, "--undo")["held_by"] == [flag]


@pytest.mark.parametrize(
    ("flags", "injury", "held_by"),
    [
        (["peanut allergy", "avoid_weight_focus"], "None", []),
        ([], "无明显伤病", []),
        ([], "No injuries", []),
        ([], "no surgery, but my back aches", ["no surgery, but my back aches"]),
        ([], ["膝踝不适"], ["膝踝不适"]),
    ],
)
def test_what_holds_nothing(tmp_path, flags, injury, held_by):
    document = week({"name": "Dip", "amount": "3 × 8"}, context={"injury": injury})
    assert Gym(tmp_path, flags=flags).save_week(document)["held_by"] == held_by
