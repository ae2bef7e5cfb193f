"""Whatever holds a lifter back still does when it returns, or when the plan is oddly written."""

import json
from datetime import timedelta

import pytest

from support import ok
from training.gym import MONDAY, Gym, sets, week

pytestmark = pytest.mark.in_process
SQUAT = {"name": "Squat", "movement": "barbell_squat", "amount": "3 × 5"}


@pytest.fixture
def gym(tmp_path):
    gym = Gym(tmp_path)
    gym.save_week(week(SQUAT))
    gym.lift("Squat", sets("100 kg", 5, 5, 5), movement="barbell_squat")
    return gym


def tell(gym, **answers):
    now = f"{MONDAY + timedelta(gym.day)}T12:00:00+00:00"
    ok("user-profile", "save", "--workspace-dir", gym.root, "--input", "-", stdin=answers, now=now)


def amounts(gym, *flags, day):
    return [each["amount"] for each in gym.run("today", *flags, day=day)["exercises"]]


@pytest.mark.parametrize(
    ("first", "later", "held"),
    [
        ("red flag: chest pain", "red flag: chest pain", "red flag: chest pain"),
        ("pregnant", "8 weeks pregnant", "pregnant"),
        ("type 2 diabetes", "heart failure", "other_clinical"),
    ],
)
def test_a_clearance_does_not_cover_what_they_tell_later(gym, first, later, held):
    tell(gym, health_flags=[first])
    gym.run("clear", "--flag", held)
    tell(gym, name="Kim")
    assert gym.run("today", day=7)["readiness"]["level"] == "normal"
    tell(gym, health_flags=[later])
    reply = gym.run("today", day=8)
    assert held in reply["held_by"] and reply["readiness"]["level"] != "normal"


def test_an_injury_that_comes_back_holds_again(gym):
    hurt = week(SQUAT, context={"injury": "left knee pain"})
    gym.save_week(hurt)
    gym.run("clear", "--flag", "left knee pain")
    assert gym.save_week(hurt)["held_by"] == []
    gym.save_week(week(SQUAT, context={"injury": None}))
    assert gym.save_week(hurt)["held_by"] == ["left knee pain"]


def test_pain_on_an_easy_day_outlasts_the_next_easy_day(gym):
    gym.run("today", "--sore", day=3)
    gym.lift("Squat", sets("50 kg", 5, 5), pain=True)
    gym.run("today", "--sore", day=6)
    gym.lift("Squat", sets("45 kg", 5, 5))
    assert amounts(gym, day=9) == ["3 × 5 · 45 kg"]


def test_a_red_flag_in_a_note_holds_the_lift_and_is_raised(gym):
    done = {"name": "Squat", "sets": sets("100 kg", 5, 5, 5), "note": "fainted after the last set"}
    reply = gym.add(done, day=3)
    assert reply["exercises"][0]["next"]["weight_kg"] == 90
    assert "red flag" in reply["warnings"][0]


def test_a_lighter_planned_load_wins_after_a_break_and_is_otherwise_warned_of(gym):
    lighter = week({**SQUAT, "amount": "3 × 5 · 40 kg"})
    assert "102.5 kg" in gym.save_week(lighter, day=3)["warnings"][-1]
    assert amounts(gym, day=3) == ["3 × 5 · 102.5 kg"]
    assert "from their log" not in gym.save_week(lighter, day=700)["warnings"][-1]
    assert amounts(gym, day=700) == ["3 × 5 · 40 kg"]


def test_a_break_does_not_bring_back_a_first_load_that_they_have_passed(gym):
    gym.save_week(week({**SQUAT, "amount": "3 × 5 · 40 kg"}))
    gym.lift("Squat", sets("100 kg", 5, 5, 5), day=3)
    assert amounts(gym, day=25) == ["3 × 5 · 90 kg"]


def test_ordinary_words_are_no_red_flag(gym):
    reply = gym.lift("Squat", sets("100 kg", 5, 5, 5), day=3, note="a bit out of breath")
    assert reply["next"]["weight_kg"] == 102.5
    gym.save_week(week(SQUAT, context={"injury": "no chest pain or injuries"}))
    assert gym.run("today")["readiness"]["level"] == "normal"


def test_a_distance_settles_what_a_time_means(gym):
    reply = gym.add({"name": "run", "minutes": "8:30", "distance": "1 mi"})
    assert reply["exercises"][0]["minutes"] == 8.5


def test_next_week_warns_that_its_days_are_not_eased(gym):
    assert "warnings" not in gym.run("next-week")
    tell(gym, conditions=["pregnant"])
    assert "easy" in gym.run("next-week")["warnings"][0]


def test_a_squat_beside_a_barbell_squat_has_no_bar(gym):
    gym.save_week(week(SQUAT, {"name": "深蹲", "movement": "squat", "amount": "3 × 20"}))
    assert amounts(gym, day=3) == ["3 × 5 · 102.5 kg", "3 × 20"]


@pytest.mark.parametrize(
    ("amount", "usual", "easy"),
    [
        ("1 × 5 · 140 kg + 4 × 8 · 100 kg", None, "1 × 5 · 125 kg + 2 × 8 · 90 kg"),
        ("4 × AMRAP · 100 kg", None, "2 × AMRAP · 90 kg"),
        ("3-4 × 8-12 · 60 kg", "3-4 × 8 · 60 kg", "2 × 8 · 52.5 kg"),
    ],
)
def test_any_amount_keeps_its_loads_and_is_eased(gym, amount, usual, easy):
    gym.save_week(week({"name": "Deadlift", "movement": "deadlift", "amount": amount}))
    assert amounts(gym, day=3) == [usual or amount]
    assert amounts(gym, "--sore", day=4) == [easy]


def test_pain_lightens_an_amount_that_does_not_progress(gym):
    gym.save_week(week({**SQUAT, "amount": "3 × AMRAP · 100 kg"}))
    gym.run("edit", "--name", "Squat", "--pain")
    assert amounts(gym, day=3) == ["3 × AMRAP · 90 kg"]
    assert gym.run("next-week")["jobs"][0]["exercises"][0]["amount"] == "3 × AMRAP · 90 kg"


@pytest.mark.parametrize(
    ("history", "measure", "verdict"),
    [
        (
            [(0, 10), (0, 10), (0, 11), (0, 12), (0, 12), (10, 6), (12.5, 5), (15, 5)],
            "weight",
            "up",
        ),
        ([(-20, 10), (-15, 10), (-10, 8), (0, 3), (0, 3), (0, 4), (0, 4), (0, 5)], "weight", "up"),
        ([(0, 3), (0, 3), (0, 2), (0, 2), (0, 2), (-20, 8), (-25, 9), (-30, 9)], "weight", "down"),
        ([(0, 5), (0, 6), (10, 2), (0, 7), (0, 8), (-20, 15), (0, 9), (0, 10)], "reps", "up"),
    ],
)
def test_reps_are_compared_only_at_one_load(tmp_path, history, measure, verdict):
    gym = Gym(tmp_path)
    for n, (kg, reps) in enumerate(history):
        gym.lift("Pull-up", sets(f"{kg} kg", reps), day=4 * n, movement="pull_up")
    [found] = gym.run("progress")["exercises"]
    assert (found["measure"], found["change"]["verdict"]) == (measure, verdict)


@pytest.mark.parametrize(
    ("done", "cause"),
    [
        ({"movement": "biceps_curl", "sets": sets("140 kg", 8)}, "more than anyone"),
        ({"movement": "lateral_raise", "sets": sets("100 kg", 15)}, "more than anyone"),
        ({"movement": "face_pull", "sets": sets("700 kg", 1)}, "more than anyone"),
        ({"movement": "pull_up", "sets": sets(None, 900)}, "more than anyone"),
        ({"movement": "bench_press", "sets": sets("5 kg", 80)}, "swapped"),
        ({"movement": "walking", "minutes": "1:30"}, "1h 30m"),
    ],
)
def test_what_cannot_be_meant_is_refused(gym, done, cause):
    before = gym.stored()
    reply = gym.refuse("add", "--input", "-", stdin={"exercises": [{"name": "it", **done}]})
    assert cause in reply["error"] and gym.stored() == before


def test_an_edit_changes_only_what_it_names(tmp_path):
    gym = Gym(tmp_path)
    theirs = {"activity": "cycling", "duration_min": "40", "distance": 10, "sets": 4}
    gym.file.parent.mkdir()
    gym.file.write_text(json.dumps({str(MONDAY): {"exercises": [theirs], "total_calories": 0}}))
    gym.run("edit", "--number", 1, "--note", "good")
    assert gym.stored()[str(MONDAY)]["exercises"] == [{**theirs, "note": "good"}]


def test_a_run_that_was_really_a_lift_counts_as_one(tmp_path):
    gym = Gym(tmp_path)
    gym.add({"name": "run", "minutes": 30, "distance": "5 km"})
    reply = gym.run("edit", "--exercise", "Deadlift", "--weight", "100 kg", "--reps", 5)
    assert reply["exercises"][0]["next"] and "distance" not in reply["exercises"][0]
    totals = gym.run("progress")["week"]
    assert (totals["strength_days"], totals["minutes"]) == (1, 0)
