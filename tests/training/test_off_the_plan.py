"""What is said to people who are hurt, ill fed or vague, and who do not do as the plan says."""

import json
from datetime import timedelta

import pytest

from coachkit.person.facts import Person
from coachkit.workspace import Workspace
from support import ok
from training.gym import EXAMPLE, MONDAY, Gym, sets, week
from weekly_report import training_panel

pytestmark = pytest.mark.in_process
BENCH = {"name": "Bench press", "amount": "3 × 5"}


@pytest.fixture
def gym(tmp_path):
    return Gym(tmp_path)


def first_of_today(gym, day):
    return gym.run("today", day=day)["exercises"][0]


def eat_too_little(gym, day):
    for meal in ("breakfast", "lunch", "dinner"):
        flags = ("--workspace-dir", gym.root, "--meal", meal, "--name", "soup", "--calories", 200)
        ok("meal-log", "add", *flags, now=f"{MONDAY + timedelta(day)}T19:00:00+00:00")


def lose_too_fast(gym, day):
    weights = {
        f"{MONDAY + timedelta(day - ago)}T07:00:00+00:00": {"value": 80 + 0.3 * ago, "unit": "kg"}
        for ago in range(28)
    }
    (gym.root / "data/weight.json").write_text(json.dumps(weights))


@pytest.mark.parametrize(
    ("alert", "harm"), [("under_eating", eat_too_little), ("fast_loss", lose_too_fast)]
)
def test_no_load_rises_while_an_alert_stands(gym, alert, harm):
    gym.save_week(week(BENCH))
    for day in range(7):
        harm(gym, day)
    reply = gym.add({"name": "Bench press", "sets": sets(60, 5, 5, 5)}, day=7)
    after = reply["exercises"][0]["next"]
    assert (reply["held_by"], after["weight_kg"]) == ([alert], 60)
    assert "eating enough" in after["why"]
    assert gym.run("next-week")["loads"][0]["weight_kg"] == 60
    assert gym.run("progress")["week"]["minutes_target"] is None
    assert gym.refuse("clear", "--flag", alert)["code"] == "invalid_choice"
    gym.lift("Bench press", sets(60, 5, 5, 5), day=50)
    assert first_of_today(gym, 52)["weight_kg"] == 62.5


@pytest.mark.parametrize(
    ("flag", "level"),
    [
        ("hay fever", "normal"),
        ("fiebre del heno", "normal"),
        ("花粉症", "normal"),
        ("penicillin allergy", "normal"),
        ("dando pecho", "easy"),
        ("exercise intolerance", "easy"),
        ("dust allergy, heart murmur", "easy"),
        ("dolor en el pecho", "rest"),
        ("fever since Monday", "rest"),
        ("red flag: very irregular pulse", "rest"),
    ],
)
def test_how_much_a_flag_takes_from_the_day(tmp_path, flag, level):
    reply = Gym(tmp_path, flags=[flag]).run("today")
    assert (reply["readiness"]["level"], bool(reply["held_by"])) == (level, level != "normal")


@pytest.mark.parametrize("language", ["en", "es", "zh", "zh-TW"])
def test_a_flag_that_nobody_has_judged_is_named_to_them_and_to_the_model(tmp_path, language):
    gym = Gym(tmp_path, language, flags=["wears glasses"])
    assert "wears glasses" in gym.lift("Bench press", sets(60, 5))["next"]["why"]
    reply = gym.run("today")
    assert "wears glasses" in reply["readiness"]["reasons"][0]
    assert "clear --flag" in reply["warnings"][0]
    gym.run("clear", "--flag", "wears glasses")
    assert "warnings" not in gym.run("today")


@pytest.mark.parametrize(
    ("injury", "level", "is_held"),
    [
        ("not provided", "normal", False),
        ("No pain, no injuries.", "normal", False),
        ("Ninguna lesión", "normal", False),
        ("没有伤病", "normal", False),
        ("no puedo doblar la rodilla", "normal", True),
        ("无法深蹲", "normal", True),
        ("chest pain on the stairs", "rest", True),
    ],
)
def test_the_injury_answer(gym, injury, level, is_held):
    gym.save_week(week(BENCH, context={"injury": injury}))
    reply = gym.run("today")
    assert (reply["readiness"]["level"], bool(reply["held_by"])) == (level, is_held)


@pytest.mark.parametrize(
    ("has_plan", "sessions", "kg"),
    [
        (True, [sets(80, 5) + sets(70, 5, 5)], 80),
        (True, [sets(60, 5) + sets(70, 5) + sets(80, 5)], 82.5),
        (False, [sets(80, 8) + sets(70, 5, 4)], 80),
        (False, [sets(80, 5) + sets(70, 8, 8)], 82.5),
        (False, [sets(80, 5, 5, 5), sets(80, 3, 3, 3)], 80),
        (False, [sets(80, 5, 5, 8)], 82.5),
        (False, [sets(80, 2, 2, rpe=6)], 82.5),
    ],
)
def test_only_a_finished_session_earns_a_step(gym, has_plan, sessions, kg):
    if has_plan:
        gym.save_week(week(BENCH))
    replies = [gym.lift("Bench press", done, day=2 * n) for n, done in enumerate(sessions)]
    assert replies[-1]["next"]["weight_kg"] == kg


@pytest.mark.parametrize(
    ("weight", "pain", "day", "kg"), [(80, True, 400, 55), (185, True, 4, 70), (185, False, 30, 70)]
)
def test_pain_a_break_and_a_mistyped_load_do_not_hide_each_other(gym, weight, pain, day, kg):
    gym.save_week(week(BENCH))
    gym.lift("Bench press", sets(80, 5, 5, 5))
    gym.lift("Bench press", sets(weight, 5, 5, 5), day=2, pain=pain)
    assert first_of_today(gym, day)["weight_kg"] == kg


@pytest.mark.parametrize(
    ("name", "amount", "kg"), [("Bench press", "3 × 5 · 60 kg", 52.5), ("Run", "20 min", None)]
)
def test_pain_is_remembered_where_no_set_was_ever_done(gym, name, amount, kg):
    gym.save_week(week({"name": name, "amount": amount}))
    gym.add({"name": name, "pain": True})
    planned = first_of_today(gym, 2)
    assert (planned["code"], planned["weight_kg"]) == ("pain", kg)


def test_a_first_session_texted_set_by_set_breaks_no_record(gym):
    replies = [gym.add({"name": "Deadlift", "sets": sets(kg, 5)}) for kg in (60, 70, 120)]
    assert not any(each["exercises"][0]["records"] or "warnings" in each for each in replies)


def test_a_mistyped_load_is_no_record_in_the_check_in(gym):
    gym.lift("Bench press", sets(80, 5))
    gym.lift("Bench press", sets(185, 5), day=7)
    assert training_panel.of(Person(Workspace(gym.root)), MONDAY + timedelta(7)).records == []


@pytest.mark.parametrize(
    ("planned", "kg"),
    [
        ({"name": "Squat", "movement": "squat"}, 102.5),
        ({"name": "深蹲"}, 102.5),
        ({"name": "Bodyweight squat", "movement": "squat"}, None),
        ({"name": "徒手深蹲"}, None),
        ({"name": "Squat", "amount": "3 × 5 · 10 kg"}, 10),
    ],
)
def test_a_plain_squat_is_the_one_that_they_do(gym, planned, kg):
    gym.save_week(week({"amount": "3 × 5", **planned}))
    gym.lift("Back squat", sets(100, 5, 5, 5))
    assert first_of_today(gym, 2)["weight_kg"] == kg
    assert gym.run("progress", "--exercise", "sentadilla")["exercises"][0]["name"] == "Back squat"


@pytest.mark.parametrize(
    ("amount", "expected"),
    [
        ("3 × 10 · 20-25 kg", "2 × 10 · 17.5 kg"),
        ("3 × 10 (20 kg)", "2 × 10 · 17.5 kg"),
        ("3 × 10 - 20 kg", "2 × 10 · 17.5 kg"),
        ("3 × 10 · 2 × 20 kg", "2 × 10 · 17.5 kg"),
        ("10次×3组，20公斤", "10次×2组 · 17.5 kg"),
        ("10 × 3 组 · 20 kg", "10 × 2 组 · 17.5 kg"),
        ("10-12 reps x 3 sets @ 20 kg", "10 reps x 2 sets · 17.5 kg"),
    ],
)
def test_an_amount_as_plans_write_it_on_an_easy_day(gym, amount, expected):
    gym.save_week(week({"name": "Lat pulldown", "amount": amount}))
    assert gym.run("today", "--sore")["exercises"][0]["amount"] == expected


def test_a_load_that_cannot_be_progressed_earns_a_warning(gym):
    reply = gym.save_week(week({"name": "Bench press", "amount": "60 kg to failure"}))
    assert any("3 × 8-12" in each for each in reply["warnings"])


def test_a_day_needs_no_title(gym):
    assert gym.save_week([{"day": 1, "title": None, "rest_day": True}])["days"][0]["title"] == ""


def test_a_week_of_raised_pulse_does_not_become_the_baseline(gym):
    pulses = enumerate([50, 52, 51, *[60] * 7])
    replies = [gym.run("today", "--resting-heart-rate", each, day=day) for day, each in pulses]
    assert [each["readiness"]["level"] for each in replies[4:]] == ["easy"] * 6


def test_pulses_saved_with_a_scale_reading_count_towards_readiness(gym):
    reading = {"height_cm": 170, "weight_kg": 70, "resting_heart_rate": [50, 52, 51, 60]}
    flags = ("--workspace-dir", gym.root, "--save", "--input", "-")
    ok("body-metrics", *flags, stdin=reading, now=f"{MONDAY}T08:00:00+00:00")
    assert gym.run("today", "--resting-heart-rate", 61, day=1)["readiness"]["level"] == "easy"


@pytest.mark.parametrize(
    ("exercise", "minutes"),
    [({"name": "Elliptical", "equipment": "machine"}, 30), ({"name": "Plank"}, 0)],
)
def test_what_counts_as_cardio(gym, exercise, minutes):
    gym.add({**exercise, "minutes": 30})
    assert gym.run("progress")["week"]["minutes"] == minutes


def test_metres_with_no_unit_are_not_stored_as_kilometres(gym):
    document = {"exercises": [{"name": "Swim", "distance": 1000}]}
    assert gym.refuse("add", "--input", "-", stdin=document)["code"] == "out_of_range"


def test_a_key_that_changes_no_figure_is_passed_over_with_a_warning(gym):
    done = [{"weight": 185, "unit": "lb", "reps": 5, "tempo": "3-1-1"}]
    reply = gym.add({"name": "Bench press", "sets": done, "muscles": ["chest"]}, mood="good")
    assert (reply["exercises"][0]["text"], len(reply["warnings"])) == ("185 lb × 5", 3)
    dated = {"steps": 100, "date": "2026-03-01"}
    assert "--date" in gym.refuse("add", "--input", "-", stdin=dated)["error"]


def test_a_note_of_pain_that_is_added_later_counts(gym):
    gym.lift("Bench press", sets(80, 5), note="nothing hurt")
    assert gym.run("edit", "--reps", 6)["exercises"][0]["next"]["code"] == "heavier"
    assert gym.run("edit", "--note", "shoulder hurts")["exercises"][0]["next"]["code"] == "pain"


@pytest.mark.parametrize(("country", "unit"), [("", "kg"), ("US", "lb")])
def test_a_load_in_no_known_unit_is_asked_about_once(gym, country, unit):
    (gym.root / "health-profile.md").unlink()
    (gym.root / "USER.md").write_text(f"- **Country:** {country}\n")
    reply = gym.add({"name": "Squat", "sets": sets(95, 10, 10)})
    assert (reply["unit"], len(reply["warnings"])) == (unit, 1)
    assert gym.run("edit", "--weight", "95 lb")["unit"] == "lb"
    reply = gym.add({"name": "Deadlift", "sets": sets(135, 5)})
    assert reply["exercises"][0]["text"] == "135 lb × 5" and "warnings" not in reply


def test_with_an_eating_disorder_a_long_day_or_no_rest_is_pointed_out(tmp_path):
    gym = Gym(tmp_path, flags=["eating_disorder"])
    minutes = enumerate([120, *[20] * 6])
    replies = [gym.add({"name": "Run", "minutes": each}, day=day) for day, each in minutes]
    assert ["warnings" in each for each in replies] == [True, *[False] * 5, True]


def test_a_poster_warns_of_a_movement_only_while_it_hurts(gym):
    gym.run("save-week", "--input", EXAMPLE)
    gym.add({"name": "Dumbbell bench press", "pain": True})
    assert gym.run("edit", "--weight", 20, "--reps", 10)["exercises"][0]["text"] == "20 kg × 10"
    following = gym.run("next-week", "--output", gym.root / "week.json")["output"]
    flags = ("--provider=local", "--size=1024x1536", "--out-dir", gym.root / "posters")
    ok("generate_daily_images", "--jobs", following, *flags)
    gym.run("save-week", "--input", following)
    assert gym.run("next-week")["jobs"][0]["exercises"][0]["cues"][0] == "Only if pain-free"
    gym.lift("Dumbbell bench press", sets(18, 10), day=7)
    assert "pain" not in str(gym.run("next-week")["jobs"][0]["exercises"][0]["cues"])


def test_a_change_is_the_one_between_the_figures_that_are_shown(gym):
    for n, kg in enumerate([100, 105, 100, 90, 85, 80, 80, 90]):
        gym.lift("Deadlift", sets(kg, 1), day=7 * n)
    assert gym.run("progress")["exercises"][0]["change"]["amount_kg"] == -10


@pytest.mark.parametrize(
    ("lifted", "hurt"),
    [
        ({"name": "Back squat"}, {"name": "Squat", "movement": "squat"}),
        ({"name": "绳索夹胸", "movement": "cable_fly"}, {"name": "绳索夹胸"}),
    ],
)
def test_pain_with_no_sets_is_put_down_to_the_lift_that_they_do(gym, lifted, hurt):
    gym.save_week(week({"name": lifted["name"], "amount": "3 × 5"}))
    gym.add({**lifted, "sets": sets(50, 5, 5, 5)})
    gym.add({**hurt, "pain": True}, day=2)
    assert first_of_today(gym, 4)["weight_kg"] == 45
