"""`save-week`, `today` and `next-week`."""

import json

import pytest

from support import ROOT, ok
from training.gym import EXAMPLE, Gym, sets, week

pytestmark = pytest.mark.in_process
SESSION = [
    {"name": "Bench press", "amount": "4 × 6-8 · 60 kg", "rpe": "7-8"},
    {"name": "Plank", "amount": "3 × 30 s"},
    {"name": "Rowing machine", "amount": "20 min"},
    {"name": "Calf stretch", "amount": "2 × 30 s a side"},
]


@pytest.fixture
def gym(tmp_path):
    gym = Gym(tmp_path)
    gym.save_week(week(*SESSION))
    return gym


def amounts(reply):
    return [each["amount"] for each in reply["exercises"]]


def test_today_follows_the_log_and_an_easy_day_costs_no_progress(gym):
    assert amounts(gym.run("today"))[0] == "4 × 6 · 60 kg"
    gym.add(
        {"name": "卧推", "sets": sets(60, 8, 8, 8, 8)},
        {"name": "Plank", "sets": [{"seconds": 30, "count": 3}]},
    )
    (bench, *_) = gym.run("today")["exercises"]
    assert (bench["weight_kg"], bench["done"]["text"]) == (60, "60 kg × 8, 8, 8, 8")
    normal = ["4 × 6 · 62.5 kg", "3 × 35 s", "20 min", "2 × 30 s a side"]
    assert amounts(gym.run("today", day=2)) == normal
    gym.run("today", "--sore")
    easy = gym.run("today")
    assert amounts(easy) == ["2 × 8 · 52.5 kg", "2 × 25 s", "14 min", "2 × 30 s a side"]
    assert [each["rpe"] for each in easy["exercises"]] == ["5-6", "5-6", "5-6", None]
    gym.lift("Bench press", sets(52.5, 8, 8))
    assert amounts(gym.run("today", day=4)) == normal


def test_months_of_easy_days_do_not_wear_the_load_away(gym):
    gym.lift("Bench press", sets(60, 6, 6, 6, 6))
    loads = set()
    for day in range(5, 60, 5):
        bench = gym.run("today", "--sore", day=day)["exercises"][0]
        loads.add(bench["weight_kg"])
        gym.lift("Bench press", sets(bench["weight_kg"], 6, 6))
    assert loads == {52.5}


@pytest.mark.parametrize(
    ("flag", "readings", "level"),
    [
        ("--resting-heart-rate", [95], "normal"),
        ("--resting-heart-rate", [104], "easy"),
        ("--resting-heart-rate", [104, 103], "rest"),
        ("--resting-heart-rate", [104, 103, 70], "normal"),
        ("--resting-heart-rate", [50, 52, 51, 60], "normal"),
        ("--resting-heart-rate", [50, 52, 51, 60, 59], "easy"),
        ("--resting-heart-rate", [50, 52, 51, 60, None, None, None, 59], "normal"),
        ("--resting-heart-rate", [78, 80, 79, 81, 80], "normal"),
        ("--hrv", [20], "normal"),
        ("--hrv", [70, 66, 72, 50], "normal"),
        ("--hrv", [70, 66, 72, 50, 52], "easy"),
        ("--hrv", [30, 28, 31, 29, 30], "normal"),
        ("--sleep-hours", [4.5], "easy"),
        ("--sleep-hours", [0], "easy"),
        ("--sleep-hours", [5.5], "normal"),
        ("--sleep-hours", [5.5, "5.5 h"], "easy"),
        ("--sleep-hours", [4, 8], "normal"),
        ("--sore", ["true", "false"], "normal"),
        ("--unwell", ["true"], "rest"),
    ],
)
def test_readiness(gym, flag, readings, level):
    replies = [
        gym.run("today", flag, each, day=n) for n, each in enumerate(readings) if each is not None
    ]
    ready = replies[-1]["readiness"]
    assert (ready["level"], bool(ready["reasons"])) == (level, level != "normal")
    assert bool(replies[-1]["exercises"]) is (level != "rest")


def test_a_red_flag_on_the_scale_stops_training_until_it_is_cleared(gym):
    def measure(day):
        reading = {"height_cm": 170, "weight_kg": 70, "systolic": 190, "diastolic": 100}
        flags = ("--workspace-dir", gym.root, "--save", "--input", "-")
        ok("body-metrics", *flags, stdin=reading, now=f"2026-03-0{day + 2}T08:00:00+00:00")
        return gym.run("today", day=day)

    assert measure(0)["readiness"]["level"] == "rest"
    assert gym.run("clear", "--flag", "blood_pressure_very_high", day=1)["held_by"] == []
    assert measure(2)["held_by"] == ["blood_pressure_very_high"]
    assert gym.refuse("clear", "--flag", "asthma")["code"] == "invalid_choice"


@pytest.mark.parametrize(
    ("context", "flags", "level"),
    [
        ({"experience": "2 years"}, [], "normal"),
        ({"experience": "not provided"}, [], "easy"),
        ({}, ["weight_loss_drug"], "normal"),
        ({}, ["pregnant"], "easy"),
        ({}, ["爬楼时胸痛"], "rest"),
    ],
)
def test_what_is_on_record_sets_the_level(tmp_path, context, flags, level):
    gym = Gym(tmp_path, flags=flags)
    gym.save_week(week(*SESSION, context=context))
    gym.save_week(week(*SESSION))
    reply = gym.run("today")
    assert (reply["readiness"]["level"], reply["context"]) == (level, context)


@pytest.mark.parametrize(
    ("amount", "expected"),
    [
        ("3x10", "3x10 · 32.5 kg"),
        ("3 sets of 8 to 10 @ 25 kg", "3 sets of 8 · 32.5 kg"),
        ("3 series de 10", "3 series de 10 · 32.5 kg"),
        ("每侧 3 组 × 10 次，25公斤", "每侧 3 组 × 10 次 · 32.5 kg"),
        ("３組，每組１０下", "3組,每組10下 · 32.5 kg"),
        ("25kg 3×10", "3×10 · 32.5 kg"),
        ("3 × 30 m", "3 × 30 m"),
        ("as many as you can", "as many as you can"),
    ],
)
def test_an_amount_keeps_its_own_words(tmp_path, amount, expected):
    gym = Gym(tmp_path)
    gym.save_week(week({"name": "Lat pulldown", "amount": amount}))
    gym.lift("高位下拉", sets(30, 10, 10, 10))
    assert amounts(gym.run("today", day=1)) == [expected]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_next_weeks_posters_have_the_loads_and_saving_it_again_adds_no_step(tmp_path, language):
    gym, output = Gym(tmp_path, language), tmp_path / "posters/week.json"
    document = json.loads((ROOT / f"health-plan/examples/week-{language}.json").read_bytes())
    document["jobs"][0]["exercises"].append({"name": "Dip", "amount": "3 × 6"})
    days = gym.save_week(document)["days"]
    assert [each["training"] for each in days] == [True] * 6 + [False]
    gym.lift("Dumbbell bench press", sets(24, 10, 10, 10))
    gym.lift("Dip", sets(None, 6, 6, 6))
    reply = gym.run("next-week", "--output", output, day=6)
    assert reply["starts"] == "2026-03-09"
    assert [(each["weight_kg"], each["reps"]) for each in reply["loads"]] == [(26, 10), (None, 7)]
    prompts = ok(
        "generate_daily_images", "--jobs", output, "--dry-run", "--out-dir", tmp_path / "p"
    )
    assert "26 kg" in prompts["jobs"][0]["prompt"] and "warnings" not in prompts
    gym.run("save-week", "--input", output)
    assert gym.run("today")["rest_day"] is True
    assert gym.run("next-week")["jobs"] == json.loads(output.read_bytes())["jobs"]
    assert gym.run("today", day=7)["exercises"][0]["weight_kg"] == 26


@pytest.mark.parametrize(
    ("document", "code"),
    [
        ({}, "missing_field"),
        ([{"day": 1, "prompt": "A poster"}], "missing_field"),
        ([{"day": 8, "rest_day": True}], "out_of_range"),
        ([{"day": 1, "rest_day": True}] * 2, "duplicate_job"),
        (week({"name": "Bench press", "amount": "3 × 5 · 900 kg"}), "out_of_range"),
        (week({"name": "Bench press"}), "missing_field"),
        (week(*SESSION, starts="2062-03-02"), "invalid_date"),
    ],
)
def test_a_bad_week_leaves_the_saved_one(gym, document, code):
    assert gym.refuse("save-week", "--input", "-", stdin=document)["code"] == code
    assert len(gym.run("today")["exercises"]) == len(SESSION)


@pytest.mark.real_processes
def test_before_and_after_a_week_is_saved(tmp_path):
    gym = Gym(tmp_path)
    assert gym.refuse("next-week")["code"] == "no_saved_week"
    reply = gym.run("today", "--sleep-hours", 4)
    assert (reply["has_week"], reply["exercises"], reply["readiness"]["level"]) == (
        False,
        [],
        "easy",
    )
    gym.run("save-week", "--input", EXAMPLE, "--starts", "yesterday")
    assert gym.run("today", day=14)["title"] == "Lower body strength"
    assert gym.refuse("next-week", "--output", gym.file)["code"] == "invalid_output"


@pytest.mark.parametrize(("language", "size"), [("es", "1024x1536"), ("zh-TW", "1536x1024")])
def test_long_amounts_with_loads_fit_a_poster_and_read_back(tmp_path, written, language, size):
    gym, output = Gym(tmp_path, language), tmp_path / "week.json"
    day = json.loads(EXAMPLE.read_bytes())["jobs"][0]
    day["exercises"][0].update(name="One-arm dumbbell row", amount="3 × 10 a side")
    day["exercises"][1].update(name="Pull-up", amount="3 × 8-10")
    gym.save_week([day])
    gym.lift("One-arm dumbbell row", sets(12.5, 12, 12, 12))
    gym.lift("Pull-up", sets(-25, 10, 10, 10))
    row, pull_up = gym.run("next-week", "--output", output)["loads"]
    assert "10-13" in row["amount"] and "-22" not in pull_up["amount"]
    flags = ("--provider=local", "--allow-partial", "--size", size, "--out-dir", tmp_path / "p")
    ok("generate_daily_images", "--jobs", output, *flags)
    drawn = "".join(span["text"] for span in written).replace(" ", "").replace("·", "")
    assert all(each["amount"].replace(" ", "").replace("·", "") in drawn for each in (row, pull_up))
    other = Gym(tmp_path / "other", language)
    other.run("save-week", "--input", output, "--starts", "today")
    assert [each["weight_kg"] for each in other.run("today")["exercises"]] == [12.5, -22.5, None]


def test_their_devices_baseline_serves_until_they_have_their_own(gym):
    reading = {"height_cm": 170, "weight_kg": 70, "hrv_baseline_ms": 70}
    ok("body-metrics", "--workspace-dir", gym.root, "--save", "--input", "-", stdin=reading)
    levels = [gym.run("today", "--hrv", 50, day=day)["readiness"]["level"] for day in (0, 1)]
    assert levels == ["normal", "easy"]
