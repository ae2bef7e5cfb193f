"""`add`, `edit`, `delete` and `list`."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import reply_of, run
from training.gym import Gym, sets, week

pytestmark = pytest.mark.in_process
BENCH = {"name": "Bench press", "sets": [{"weight": "80kg", "reps": 5, "count": 5}]}


@pytest.fixture
def gym(tmp_path):
    return Gym(tmp_path)


@pytest.mark.real_processes
def test_a_second_session_has_last_time_a_record_and_the_next_load(tmp_path):
    gym = Gym(tmp_path, "zh", "kg (jin)")
    first = gym.add({**BENCH, "name": "卧推"})["exercises"][0]
    assert (first["last_time"], first["records"], first["estimated_max_kg"]) == (None, [], 93.3)
    second = gym.lift(
        "Bench Press (Barbell)", [*sets(40, 10, warm_up=True), *sets("165斤", 5, 5)], 3
    )
    assert second["last_time"]["text"] == "80 kg × 5, 5, 5, 5, 5"
    assert [each["kind"] for each in second["records"]] == ["weight", "estimated_max"]
    assert (second["next"]["weight_kg"], second["next"]["reps"]) == (85, 5)
    assert "加一档" in second["next"]["why"]
    listed = gym.run("list")
    assert (listed["total_sets"], listed["volume_kg"]) == (8, 2000 + 400 + 825)
    assert [each["date"] for each in listed["sessions"]] == ["2026-03-05", "2026-03-02"]
    assert gym.run("list", "--from", "today")["total_sets"] == 3


@pytest.mark.parametrize(
    ("first", "second", "weight", "is_same"),
    [
        ({"name": "深蹲"}, {"name": "Back squat", "movement": "barbell_squat"}, 100, True),
        ({"name": "press de banca"}, {"name": "臥推"}, 60, True),
        ({"name": "绳索夹胸", "movement": "cable_fly"}, {"name": "Cable Fly"}, 15, True),
        ({"name": "绳索夹胸", "movement": "cable_fly"}, {"name": "绳索夹胸"}, 15, True),
        ({"name": "绳索夹胸"}, {"name": "绳索夹胸", "movement": "cable_fly"}, 15, True),
        ({"name": "Zercher Carries"}, {"name": "zercher-carries"}, 60, True),
        ({"name": "press", "movement": "overhead_press"}, {"name": "Press"}, 30, True),
        ({"name": "Pull Up (Assisted)"}, {"name": "辅助引体向上"}, 20, True),
        ({"name": "DB bench", "movement": "bench_press"}, {"name": "哑铃卧推"}, 20, True),
        ({"name": "Bench press"}, {"name": "Bench press", "equipment": "dumbbell"}, 30, False),
        ({"name": "Bench press"}, {"name": "Incline bench press"}, 60, False),
        ({"name": "Goblet squat"}, {"name": "Squat"}, 24, False),
    ],
)
def test_which_names_are_one_lift(gym, first, second, weight, is_same):
    gym.add({**first, "sets": sets(weight, 8)})
    again = gym.add({**second, "sets": sets(weight, 8)}, day=2)
    assert bool(again["exercises"][0]["last_time"]) is is_same
    assert ("known_lifts" in again) is not is_same


def test_squats_with_and_without_a_bar_stay_apart(gym):
    gym.lift("Squat", sets(100, 5))
    assert gym.lift("Squat", sets(None, 15), day=1)["last_time"] is None
    assert gym.lift("Squat", sets(100, 5), day=2)["last_time"]["date"] == "2026-03-02"


def test_plates_are_in_the_unit_that_they_lift_in(tmp_path):
    gym = Gym(tmp_path, unit="lb")
    bench = gym.lift("Bench press", sets(185, 5, 5))
    assert (bench["next"]["weight"], bench["next"]["weight_kg"]) == (190, 86.18)
    assert (bench["estimated_max"], bench["unit"]) == (215.8, "lb")
    gym.lift("Deadlift", sets("100 kg", 5))
    assert gym.lift("Deadlift", sets(102.5, 5), day=3)["next"]["text"] == "105 kg × 5"


def test_cardio_and_steps(tmp_path):
    gym = Gym(tmp_path, unit="lb")
    gym.add({"name": "Run", "minutes": "25:30", "distance": 3}, steps="4,000")
    reply = gym.add({"name": "慢跑", "minutes": "1h 5m", "distance": "10公里"}, steps=9000, day=1)
    (run,) = reply["exercises"]
    assert (run["last_time"]["minutes"], run["last_time"]["distance_km"]) == (25.5, 4.83)
    assert (run["records"][0]["kind"], run["distance"], run["next"]) == ("distance", 6.21, None)
    assert gym.add(steps=12000)["steps"] == 12000
    session = gym.stored()["2026-03-03"]["exercises"][0]
    assert [session[key] for key in ("activity", "category", "duration_min")] == [
        "running",
        "cardio",
        65,
    ]
    listed = gym.run("list")
    assert (listed["total_sessions"], listed["minutes"], listed["steps"]) == (2, 90, 16000)


@pytest.mark.parametrize(
    ("exercise", "code", "cause"),
    [
        ({"sets": sets(800, 5)}, "out_of_range", "more than anyone lifts"),
        ({"sets": sets(200, 80)}, "out_of_range", "swapped"),
        ({"name": "Dumbbell curl", "sets": sets(200, 8)}, "out_of_range", "that of one"),
        ({"sets": sets(80, 5000)}, "out_of_range", "reps"),
        ({"sets": sets(80, -5)}, "out_of_range", "reps"),
        ({"sets": sets(80, 5.5)}, "invalid_number", "whole"),
        ({"sets": sets(-80, 5)}, "out_of_range", "assistance"),
        ({"sets": sets(80, 5, count=10**6)}, "out_of_range", "count"),
        ({"sets": sets(80, 5, rpe=12)}, "out_of_range", "rpe"),
        ({"sets": sets("heavy", 5)}, "invalid_number", "weight"),
        ({"sets": sets(True, 5)}, "invalid_number", "weight"),
        ({"sets": sets("80 km", 5)}, "invalid_choice", "unit"),
        ({"sets": [{"weight_kg": 80, "reps": 5}]}, "invalid_input", "weight_kg"),
        ({"sets": [{"weight": 80}]}, "missing_field", "reps or seconds"),
        ({"sets": "5x5"}, "invalid_input", "object"),
        ({}, "missing_field", "sets, minutes or a distance"),
        ({"name": " ", "minutes": 5}, "missing_field", "name"),
        ({"name": "Run", "minutes": 10, "distance": "50 km"}, "out_of_range", "too fast"),
        ({"name": "Run", "minutes": 3000}, "out_of_range", "minutes"),
    ],
)
def test_an_absurd_set_is_refused_with_its_cause_and_nothing_is_written(gym, exercise, code, cause):
    document = {"exercises": [BENCH, {"name": "Bench press", **exercise}], "steps": 100}
    refusal = gym.refuse("add", "--input", "-", "--message-id", "m", stdin=document)
    assert (refusal["code"], cause in refusal["error"]) == (code, True), refusal
    assert not list(gym.root.glob("data/*"))


def test_a_leap_is_logged_with_a_warning_and_is_no_record(gym):
    gym.add(BENCH)
    reply = gym.add({"name": "Bench press", "sets": sets(185, 5)}, day=2)
    assert reply["exercises"][0]["records"] == [] and "its unit" in reply["warnings"][0]
    assert reply["exercises"][0]["next"]["weight_kg"] == 80
    gym.lift("Deadlift", sets(60, 5))
    assert gym.lift("Deadlift", sets(120, 5), day=200)["next"]["weight_kg"] == 122.5


def test_an_earlier_day_is_compared_with_what_came_before_it(gym):
    gym.add(BENCH, day=5)
    earlier = gym.add({"name": "Bench press", "sets": sets(70, 5)}, flags=("--date", "yesterday"))
    assert earlier["exercises"][0]["last_time"] is None
    assert earlier["exercises"][0]["next"]["weight_kg"] == 82.5
    future = gym.refuse("add", "--input", "-", "--date", "2026-04-01", stdin={"steps": 5})
    assert future["code"] == "future_date"


@pytest.mark.parametrize("was_killed", [False, True])
def test_a_retried_message_logs_once(gym, was_killed):
    first = gym.add(BENCH, flags=("--message-id", "m1"))
    for path in gym.root.glob("data/workout-messages.*") if was_killed else ():
        path.unlink()
    again = gym.add(BENCH, flags=("--message-id", "m1"), day=1)
    assert (again["action"], again["exercises"]) == ("duplicate", first["exercises"])
    for _ in range(2):
        gym.run("delete", "--name=卧推", "--set=1", "--date=yesterday", "--message-id=m2")
        for path in gym.root.glob("data/workout-messages.*") if was_killed else ():
            path.unlink()
    assert gym.run("list")["total_sets"] == 4


@pytest.mark.real_processes
def test_simultaneous_messages_are_all_kept_once(gym):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: gym.add(BENCH, flags=("--message-id", n % 3)), range(6)))
    assert gym.run("list")["total_sets"] == 15


def test_corrections(gym):
    warm = {"name": "Squat", "sets": [*sets(60, 5, warm_up=True), *sets(100, 5, 5)]}
    gym.add(BENCH, warm, steps=500)
    assert gym.refuse("edit", "--reps", 4)["code"] == "ambiguous_entry"
    assert gym.refuse("edit", "--name", "dip", "--reps", 4)["code"] == "not_found"
    assert gym.refuse("edit", "--number", 1, "--weight", 900)["code"] == "out_of_range"
    gym.run("edit", "--name", "squat", "--weight", "225 lb")
    gym.run("edit", "--number", 2, "--set", 3, "--reps", 3)
    hurt = gym.run("edit", "--name", "卧推", "--exercise", "Overhead press", "--pain")
    assert hurt["exercises"][0]["next"]["code"] == "pain"
    assert [(each["movement"], each.get("text")) for each in hurt["day"]] == [
        ("overhead_press", "80 kg × 5, 5, 5, 5, 5"),
        ("barbell_squat", "225 lb × 5, 3"),
        (None, None),
    ]
    assert hurt["day"][1]["sets"][0] == {"weight": 60, "unit": "kg", "reps": 5, "warm_up": True}
    assert gym.refuse("delete")["code"] == "usage"
    assert len(gym.run("delete", "--name", "Overhead press")["day"]) == 2
    gym.run("delete", "--all")
    assert gym.stored() == {}


def test_an_edit_keeps_the_other_skills_keys_and_ends_an_imports_claim(gym):
    run = {"activity": "running", "category": "cardio", "duration_min": 30, "calories_kcal": 300}
    run.update(distance=3, distance_unit="mi", shoes="red", import_id="a")
    gym.file.parent.mkdir()
    gym.file.write_text(json.dumps({"2026-03-02": {"exercises": [run], "total_calories": 300}}))
    assert (
        gym.add({"name": "Jog", "minutes": 9}, day=1)["exercises"][0]["last_time"]["minutes"] == 30
    )
    gym.run("edit", "--date", "yesterday", "--minutes", 40)
    del run["import_id"]
    run.update(duration_min=40, calories_kcal=400)
    day = gym.stored()["2026-03-02"]
    assert run.items() <= day["exercises"][0].items() and "import_id" not in day["exercises"][0]
    assert day["total_calories"] == 400
    gym.run("edit", "--date", "yesterday", "--exercise", "Cycling")
    assert gym.stored()["2026-03-02"]["exercises"][0]["activity"] == "cycling"


def test_lifting_with_no_sets_is_no_cardio_and_a_step_count_is_not_edited(gym):
    gym.add({"name": "Weight training", "minutes": 45}, steps=700)
    assert gym.run("edit", "--minutes", 50)["exercises"][0]["minutes"] == 50
    assert gym.refuse("edit", "--number", 2, "--minutes", 5)["code"] == "not_found"
    assert [gym.run("progress")["week"][key] for key in ("minutes", "strength_days")] == [0, 1]


@pytest.mark.parametrize(
    ("told", "code"),
    [
        ({"pain": True}, "pain"),
        ({"note": "left shoulder hurt on the last set"}, "pain"),
        ({"note": "肩膀有点疼"}, "pain"),
        ({"note": "me duele el hombro"}, "pain"),
        ({"note": "felt great, no pain"}, "heavier"),
        ({"note": "肩膀不疼了"}, "heavier"),
        ({"note": "trained in Spain"}, "heavier"),
        ({"note": "a pain to find a bench", "pain": False}, "heavier"),
    ],
)
def test_pain_for_the_session_or_one_exercise(gym, told, code):
    assert gym.add(BENCH, **told)["exercises"][0]["next"]["code"] == code
    assert gym.add({**BENCH, "name": "Deadlift", **told})["exercises"][0]["next"]["code"] == code


@pytest.mark.parametrize("done", [[], sets(40, 5, warm_up=True)])
def test_pain_that_ended_a_lift_before_its_working_sets_counts(gym, done):
    gym.add(BENCH)
    assert gym.lift("Bench press", done, day=2, pain=True)["next"]["weight_kg"] == 70
    assert gym.lift("Bench press", sets(70, 5), day=4)["next"]["weight_kg"] == 72.5


KEYS = "name movement sets minutes distance pain note weight reps seconds count rpe warm_up amount"
KEYS += " activity category lifts duration_min distance_unit steps equipment"
LEAVES = st.sampled_from(
    [None, True, 0, -1, 8, 1e308, "", "Dip", "steps", "strength", "3 × 8", "5 kg x5"]
)
ANY_JSON = st.recursive(
    LEAVES,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=6,
)


@settings(max_examples=40)
@given(st.dictionaries(st.sampled_from(KEYS.split()), ANY_JSON, max_size=3))
def test_odd_input_or_an_odd_session_of_theirs_is_no_crash(tmp_path_factory, odd):
    gym = Gym(tmp_path_factory.mktemp("gym"))
    gym.file.parent.mkdir()
    gym.file.write_text(json.dumps({"2026-03-01": {"exercises": [{"name": "Dip", **odd}]}}))
    dip = {"name": "Dip", "amount": "3 × 8", **odd}
    for command, *flags, document in (
        ("save-week", "--input", "-", week(dip)),
        ("add", "--input", "-", {"exercises": [{"name": "Dip", "sets": sets(5, 5), **odd}]}),
        *((name, None) for name in ("list", "progress", "today", "next-week")),
        ("edit", "--date=yesterday", "--minutes=5", None),
    ):
        done = gym.run(command, *flags, stdin=document, check=run)
        assert reply_of(done).get("code") != "internal_error", done.stderr


@pytest.mark.in_process
def test_an_entry_that_a_new_time_zone_puts_in_tomorrow_can_be_changed(tmp_path):
    gym = Gym(tmp_path)
    gym.add({"name": "Barbell squat", "sets": sets("95 kg", 10)}, day=1)
    tomorrow = ("--date", gym.first + timedelta(1))
    assert gym.run("edit", *tomorrow, "--weight", "95 lb", day=0)["action"] == "updated"
    later = ("--date", gym.first + timedelta(2))
    assert gym.refuse("edit", *later, "--weight", "95 lb")["code"] == "future_date"
