"""What the messages say, and what the commands accept."""

import re
import shlex

import pytest

import support
from coachkit import language
from coachkit.language import sms
from deployment.deployed import snapshot
from reminding.reminded import MONDAY, Reminded, later

pytestmark = pytest.mark.in_process


def wordings(node):
    if isinstance(node, str):
        return [node]
    return [
        text for each in (node.values() if type(node) is dict else node) for text in wordings(each)
    ]


@pytest.mark.parametrize("code", language.available())
def test_every_wording_fits_two_sms_and_has_no_figure(code):
    for text in wordings(language.strings(code, "reminders")):
        assert sms.segments(text.format(name="á" * 30 if "{name}" in text else "", text="")) <= 2
        assert not re.search(r"\d", text)
        assert code != "en" or sms.segments(text) == 1


@pytest.mark.parametrize("code", language.available())
def test_the_words_vary_and_name_only_what_is_true(tmp_path, code):
    her, strings = Reminded(tmp_path, language=code), language.strings(code, "reminders")
    her.agree(MONDAY, "--kinds", "meal")
    texts = []
    for days in range(8):
        day = later(MONDAY, days)
        her.eat(day, "breakfast", *(["lunch"] if days == 4 else []))
        texts += [message["text"] for message in her.due(f"{day}T19:30")]
        her.eat(day, "dinner" if days == 0 else "snack")
    word, plain = strings["meals"]["dinner"], strings["dinner"]
    assert len(set(texts)) == 8 and all(sms.segments(text) <= 2 for text in texts)
    assert texts[0] == strings["first"].format(text=plain[0])
    assert texts[1] == strings["same_meal"][2].format(name=word)
    assert texts[4] == strings["last_meal"][0].format(name=word)
    assert texts[7] == plain[7]


@pytest.mark.parametrize(
    ("title", "is_named"), [("Legs", True), ("Burn 500 kcal", False), ("MEDIA:/a", False)]
)
def test_a_workout_is_named_only_by_a_harmless_title(tmp_path, title, is_named):
    her = Reminded(tmp_path).agree(MONDAY, "--kinds", "workout")
    her.plan_training(0, 1, title=title)
    _, (second,) = (her.due(f"{later(MONDAY, days)}T17:00") for days in (0, 1))
    assert (title in second["text"]) == is_named


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("NO_REPLY", "NO_REPLY"),
        ("MEDIA:/tmp/a.png", "MEDIA:/tmp/a.png"),
        ("Hi\nMEDIA:/tmp/a.png\u2028NO_REPLY", "Hi MEDIA:/tmp/a.png NO_REPLY"),
        ("[[[reply_to:1]] ![a](/tmp/a.png)", "[ [ [reply_to:1]] ! [a](/tmp/a.png)"),
        ("{text} %s 喝水 💧", "{text} %s 喝水 💧"),
    ],
)
def test_their_text_stays_text(tmp_path, typed, sent):
    her = Reminded(tmp_path)
    her.run(MONDAY, "add", "--text", typed, "--at", "09:00")
    done = her.run(f"{MONDAY}T09:00", "due", "--text", outcome=support.run)
    assert (done.stdout, done.stderr) == (f'Your reminder: "{sent}"\n', "")


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("set", "usage"),
        ("set --on --off", "usage"),
        ("set --off --kinds meal", "usage"),
        ("set --on --kinds meal,water", "invalid_choice"),
        ("set --on --quiet 21:00", "invalid_time"),
        ("set --on --quiet 08:00-08:00", "invalid_time"),
        ("set --pause-until 2026-12-13", "past_date"),
        ("add --text a --at 8", "invalid_time"),
        ("add --text a --at '8:00 pm'", "invalid_time"),
        ("add --text a --at 08:00 --date today", "past_date"),
        ("add --text a --at 20:00 --days someday", "invalid_choice"),
        ("add --text a --at 20:00 --unless-logged weight", "invalid_choice"),
        ("add --text ' ' --at 20:00", "invalid_text"),
        (f"add --text {'水' * 130} --at 20:00", "invalid_text"),
        ("remove --id 7", "not_found"),
        ("due --limit 0", "out_of_range"),
        ("due --tz-offset 99999", "out_of_range"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(tmp_path, words, code):
    her = Reminded(tmp_path).agree(MONDAY)
    before = her.read("data/reminders.json", None)
    assert her.run(f"{MONDAY}T12:00", *shlex.split(words), outcome=support.fails)["code"] == code
    assert her.read("data/reminders.json", None) == before


def test_a_retry_adds_nothing_and_no_id_is_used_twice(tmp_path):
    her = Reminded(tmp_path)

    def add(text, **options):
        return her.run(MONDAY, "add", "--text", text, "--at", "９：００", **options)

    assert [add("Water")["action"] for _ in range(2)] == ["create", "duplicate"]
    her.run(MONDAY, "remove", "--id", "1")
    assert [add(f"Glass {n}")["id"] for n in range(20)] == [str(n) for n in range(2, 22)]
    assert add("One more", outcome=support.fails)["code"] == "too_many"


def test_choices_and_unknown_keys_are_kept(tmp_path):
    her = Reminded(tmp_path).agree(MONDAY, "--kinds", "Weigh-in, meal", "--quiet", "22:00-7:00")
    her.run(MONDAY, "add", "--text", "Water", "--at", "13:00")
    stored = her.read("data/reminders.json", None)
    stored["theirs"] = stored["own"][0]["theirs"] = 1
    her.write("data/reminders.json", stored)
    reply = her.run(MONDAY, "set", "--on")
    assert (reply["kinds"], reply["quiet"]) == (["meal", "weigh_in"], "22:00-07:00")
    assert her.names(f"{MONDAY}T13:00") == ["own-1", "lunch"]
    last = {"about": "lunch", "date": MONDAY, "at": f"{MONDAY}T13:00:00-06:00"}
    assert her.run(f"{MONDAY}T13:05", "list")["last_sent"] == last
    stored = her.read("data/reminders.json", None)
    assert stored["theirs"] == stored["own"][0]["theirs"] == 1


def test_list_writes_nothing(tmp_path):
    her = Reminded(tmp_path).agree(MONDAY)
    before = snapshot(tmp_path)
    assert her.run(MONDAY, "list")["meal_times"]["dinner"] == "18:30"
    assert snapshot(tmp_path) == before


def test_the_commands_of_the_reference_and_the_manual_run(tmp_path):
    her, page = Reminded(tmp_path / "workspace"), "reward-engine/references/reminders.md"
    offered, agreed = support.run_shown_commands(page, her.root)
    assert offered["offer"] and agreed["on"]
    shown = re.findall(r'(?m)^\| ".* \| `([a-z][^`]*)`', (support.ROOT / page).read_text("utf-8"))
    assert len(shown) == 9 and all(her.run(MONDAY, *shlex.split(words)) for words in shown)
    (her.root / "data/reminders.json").write_text("{}")
    (tmp_path / "reward-engine").symlink_to(support.ROOT / "reward-engine")
    assert support.run_shown_commands("docs/reminders.md", tmp_path)[-1]["workspaces"] == 1
