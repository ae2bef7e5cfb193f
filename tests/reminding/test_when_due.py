"""What is sent when, and what keeps a reminder silent."""

import pytest

from reminding.reminded import MONDAY, SATURDAY, SUNDAY, WEDNESDAY, Reminded, later
from support import fails

pytestmark = pytest.mark.in_process

THREE_MEALS = ["08:30 breakfast", "13:00 lunch", "19:30 dinner"]
PILLS = ("add", "--text", "Vitamin D", "--at", "22:00")
DINNER = ("add", "--text", "Log dinner", "--at", "20:00", "--unless-logged", "dinner")


@pytest.fixture
def her(tmp_path):
    return Reminded(tmp_path)


def test_nothing_goes_until_they_agree_and_the_offer_is_made_once(her):
    assert her.run(MONDAY, "list")["offer"] and her.through(MONDAY) == []
    assert not (her.root / "data").exists()
    reply = her.run(MONDAY, "set", "--on", "--kinds", "none")
    assert (reply["on"], reply["offer"], her.due(f"{MONDAY}T13:00")) == (False, False, [])
    assert her.agree(MONDAY).through(MONDAY) == THREE_MEALS


@pytest.mark.parametrize(("at", "names"), [("12:59", []), ("14:29", ["lunch"]), ("14:30", [])])
def test_one_that_is_ninety_minutes_late_is_dropped(her, at, names):
    assert her.agree(MONDAY).names(f"{MONDAY}T{at}") == names


@pytest.mark.parametrize(
    "day_file",
    [{"lunch": 500}, [{"name": "午餐", "items": [{"name": "面"}]}], {"meal_2": 400}, "[{"],
)
def test_a_meal_that_is_or_may_be_logged_brings_none(her, day_file):
    her.write(f"data/meals/{MONDAY}.json", day_file)
    assert her.agree(MONDAY).due(f"{MONDAY}T13:00") == []


@pytest.mark.parametrize("flags", [(), ("--incomplete",)])
def test_a_closed_day_needs_no_meal_reminder(her, flags):
    her.eat(MONDAY, "breakfast")
    her.run(f"{MONDAY}T12:00", "close", *flags, script="meal-log")
    assert her.agree(MONDAY).through(MONDAY, "12:00", 10) == []


def test_a_two_meal_eaters_numbered_meals(tmp_path):
    her = Reminded(tmp_path, meals={"Lunch": "12:00", "Dinner": "18:00"}).agree(MONDAY)
    her.eat(MONDAY, "meal_1")
    assert her.through(MONDAY) == ["19:00 dinner"]


@pytest.mark.parametrize(
    ("stored", "at"),
    [
        ("6:30 PM", "19:30"),
        ("18:00-19:00", "20:00"),
        ("~6pm (home)", "19:00"),
        ("晚上七点", "20:00"),
    ],
)
def test_meal_times_as_models_wrote_them(tmp_path, stored, at):
    her = Reminded(tmp_path, meals={"Dinner": stored}).agree(MONDAY)
    assert her.through(MONDAY, "18:00", 3) == [f"{at} dinner"]


def test_they_are_told_of_a_meal_reminder_that_cannot_come(tmp_path):
    her = Reminded(tmp_path, meals={"Breakfast": "06:30", "Lunch": "varies", "Dinner": "20:30"})
    said = " ".join(her.run(MONDAY, "set", "--on")["warnings"])
    assert "no lunch reminder" in said and "dinner reminder, at 21:30" in said
    assert "breakfast" not in said and her.through(MONDAY) == ["08:00 breakfast"]


def test_meals_give_way_to_the_other_kinds(her):
    her.plan_training(5)
    her.run(SATURDAY, *PILLS)
    expected = ["08:00 weigh_in", "08:30 breakfast", "17:00 workout", "22:00 own-1"]
    assert her.agree(SATURDAY).through(SATURDAY) == expected


def test_what_is_done_is_not_asked_for_and_frees_its_place(her):
    her.plan_training(5)
    her.weigh(f"{SATURDAY}T07:00")
    her.train(SATURDAY)
    assert her.agree(SATURDAY).through(SATURDAY) == THREE_MEALS


def test_no_workout_on_a_morning_that_called_for_rest(her):
    her.plan_training(0)
    assert her.agree(MONDAY).due(f"{MONDAY}T17:00", "--dry-run")
    plan = her.read("data/training.json", {})
    her.write("data/training.json", {**plan, "readings": {MONDAY: {"readiness": "rest"}}})
    assert her.due(f"{MONDAY}T17:00") == []


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"flags": "- anorexia in 2019"}, ["22:00 own-1"]),
        ({"flags": "- avoid_weight_focus"}, [*THREE_MEALS, "22:00 own-1"]),
        ({"flags": "- pregnant"}, [*THREE_MEALS, "22:00 own-1"]),
        ({"age": 16}, [*THREE_MEALS, "22:00 own-1"]),
        ({"zone": "—"}, []),
    ],
)
def test_what_is_learnt_later_applies_at_once(her, facts, expected):
    her.agree(WEDNESDAY).run(WEDNESDAY, *PILLS)
    her.change(**facts)
    assert her.through(WEDNESDAY, "08:00", 15) == expected


def test_a_zone_that_makes_no_sense_is_no_zone(her):
    her.agree(MONDAY).write("USER.md", "- Timezone: Central-ish\n")
    reply = her.run(f"{MONDAY}T13:00+00:00", "due")
    assert reply["messages"] == [] and "no time zone" in str(reply["findings"])


@pytest.mark.parametrize(
    ("kinds", "recalls"), [("meal,weigh_in", [3, 7, 14, 30]), ("weigh_in", [14, 30])]
)
def test_silence_is_met_with_less_and_then_nothing(her, kinds, recalls):
    her.agree(MONDAY, "--kinds", kinds)
    days = {"weigh_in": [], "recall": [], "lunch": []}
    for silent in range(34):
        for at in ("08:00", "11:00", "13:00"):
            for name in her.names(f"{later(MONDAY, silent)}T{at}"):
                days[name].append(silent)
    lunches = [0, 1, 2] if "meal" in kinds else []
    assert days == {"weigh_in": [2, 5], "recall": recalls, "lunch": lunches}


@pytest.mark.parametrize("sign", ["write_in", "weigh", "train", "eat", "go_away"])
def test_any_sign_of_life_brings_them_back(her, sign):
    day = later(MONDAY, 42)
    assert her.agree(MONDAY).due(f"{later(day, 1)}T13:00") == []
    getattr(her, sign)(day, *{"eat": ["snack"], "go_away": [day]}.get(sign, []))
    assert her.names(f"{later(day, 1)}T13:00") == ["lunch"]


def test_away_or_silent_only_their_plain_own_go_on(her):
    her.agree(MONDAY).run(MONDAY, *PILLS)
    her.run(MONDAY, *DINNER)
    assert her.through(MONDAY, "19:00", 4) == ["20:00 own-2", "22:00 own-1"]
    assert her.through(later(MONDAY, 4), "19:00", 4) == ["22:00 own-1"]
    her.go_away(SATURDAY, SUNDAY)
    assert her.through(SATURDAY, hours=48) == ["22:00 own-1"] * 2


def test_a_pause_ends_by_itself_and_off_ends_all(her):
    her.agree(MONDAY).run(MONDAY, *PILLS)
    assert her.run(MONDAY, "set", "--pause-until", "today")["paused_until"] == MONDAY
    assert her.through(MONDAY, hours=33) == ["22:00 own-1", "08:30 breakfast"]
    assert her.run(WEDNESDAY, "set", "--off")["removed"][0]["text"] == "Vitamin D"
    assert her.through(WEDNESDAY) == [] and her.run(WEDNESDAY, "set", "--on")["reminders"] == []


def test_asking_for_fewer_ends_no_pause(her):
    her.agree(MONDAY).run(MONDAY, "set", "--pause-until", WEDNESDAY)
    assert WEDNESDAY in her.run(MONDAY, "set", "--on", "--kinds", "meal")["warnings"][0]
    assert her.through(MONDAY) == []
    assert her.agree(MONDAY).through(MONDAY) == THREE_MEALS


def test_quiet_hours_that_swallow_the_weekly_report_are_warned_of(her):
    reply = her.run(MONDAY, "set", "--on", "--kinds", "weekly_report", "--quiet", "19:00-08:00")
    assert "weekly_report" in reply["warnings"][0]


@pytest.mark.parametrize("sign", ["flag", "pressure", "alert"])
def test_no_workout_is_urged_over_a_red_flag_or_an_alert(her, sign):
    her.plan_training(0)
    assert her.agree(MONDAY, "--kinds", "workout").due(f"{MONDAY}T17:00", "--dry-run")
    if sign == "flag":
        her.change(flags="- red flag: chest pain")
    elif sign == "pressure":
        reading = {"at": f"{MONDAY}T08:00:00-06:00", "systolic": 190, "diastolic": 125}
        her.write("data/body-metrics.json", {"readings": [reading]})
    else:
        for ago in range(1, 6):
            little = dict.fromkeys(("breakfast", "lunch", "dinner"), 200)
            her.write(f"data/meals/{later(MONDAY, -ago)}.json", little)
    assert her.due(f"{MONDAY}T17:00") == []


def test_a_late_riser_is_asked_to_weigh_when_quiet_hours_end(her):
    her.agree(WEDNESDAY, "--quiet", "23:00 – 10:30")
    assert her.through(WEDNESDAY, hours=12) == ["10:30 weigh_in"]


def test_a_night_shift(tmp_path):
    meals = {"Breakfast": "18:00", "Lunch": "00:30", "Dinner": "06:00"}
    her = Reminded(tmp_path, meals=meals, day_starts="12:00")
    assert "--quiet" in her.run(WEDNESDAY, "set", "--on", outcome=fails)["error"]
    her.agree(WEDNESDAY, "--quiet", "09:00-17:00")
    her.eat(later(WEDNESDAY, -1), "lunch", "dinner")
    her.eat(WEDNESDAY, "lunch")
    assert her.through(WEDNESDAY, hours=36) == ["17:00 weigh_in", "19:00 breakfast", "07:00 dinner"]


def test_a_breakfast_that_begins_a_day_off_ends_the_nights_reminders(tmp_path):
    her = Reminded(tmp_path, meals={"Dinner": "06:00"}, day_starts="12:00")
    assert her.agree(MONDAY, "--quiet", "09:00-17:00").due(f"{MONDAY}T07:00", "--dry-run")
    her.eat(MONDAY, "breakfast")
    assert her.due(f"{MONDAY}T07:00") == []


def test_closing_a_day_is_a_sign_of_life(her):
    her.agree(MONDAY).run(SATURDAY, "close", "--incomplete", script="meal-log")
    assert her.names(f"{SUNDAY}T13:00") == ["lunch"]


def test_starting_nights_holds_ours_until_their_sleep_is_known(her):
    her.agree(MONDAY).change(day_starts="11:00")
    assert her.through(MONDAY) == [] and "--quiet" in her.run(MONDAY, "list")["warnings"][0]


@pytest.mark.parametrize(
    ("day", "at", "utc"), [("2026-03-08", "02:30", "08:30"), ("2026-11-01", "01:30", "06:30")]
)
def test_an_hour_that_the_clocks_skip_or_repeat(her, day, at, utc):
    her.run(day, "add", "--text", "Insulin", "--at", at)
    polls = [f"{hour:02}:30" for hour in range(5, 11)]
    assert [poll for poll in polls if her.due(f"{day}T{poll}+00:00")] == [utc]


@pytest.mark.parametrize(
    ("home", "there", "when"),
    [
        ("America/New_York", "America/Los_Angeles", f"{MONDAY}T13:00"),
        ("Pacific/Honolulu", "Pacific/Kiritimati", f"{later(MONDAY, 1)}T13:05"),
        ("Pacific/Kiritimati", "Pacific/Honolulu", f"{later(MONDAY, -1)}T13:05"),
    ],
)
def test_a_move_repeats_nothing(tmp_path, home, there, when):
    her = Reminded(tmp_path, home).agree(MONDAY)
    her.write_in(f"{MONDAY}T12:00")
    assert her.names(f"{MONDAY}T13:00") == ["lunch"]
    her.move(there)
    assert her.due(when) == []


def test_their_own_need_no_switch_and_keep_their_days(her):
    reply = her.run(f"{MONDAY}T22:10", *PILLS, "--days", "Monday, wed")
    assert reply["next"] == f"{WEDNESDAY}T22:00:00-06:00" and not reply["on"]
    her.run(MONDAY, "add", "--text", "Call", "--at", "22:00", "--date", "tomorrow")
    sent = [her.names(f"{later(MONDAY, days)}T22:15") for days in range(9)]
    assert sent == [[], ["own-2"], ["own-1"], [], [], [], [], ["own-1"], []]
    assert [each["id"] for each in her.run(SUNDAY, "list")["reminders"]] == ["1"]


def test_after_midnight_dinner_is_the_evenings(her):
    her.run(MONDAY, "add", "--text", "Dinner?", "--at", "00:30", "--unless-logged", "cena")
    her.eat(MONDAY, "dinner")
    assert [her.names(f"{later(MONDAY, days)}T00:30") for days in (1, 2)] == [[], ["own-1"]]


@pytest.mark.parametrize("place", ["workspace/skills", "home/.openclaw/skills"])
def test_ours_stay_off_beside_notification_manager(tmp_path, monkeypatch, place):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    her = Reminded(tmp_path / "workspace").agree(MONDAY)
    (tmp_path / place / "notification-manager").mkdir(parents=True)
    assert her.due(f"{MONDAY}T13:00") == [] and not her.run(MONDAY, "list")["on"]
    for words in (("set", "--on"), PILLS):
        assert her.run(MONDAY, *words, outcome=fails)["code"] == "other_skill"
