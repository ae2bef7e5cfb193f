"""`due` as hosts call it: many workspaces, rival callers, faults and kills."""

import json
import subprocess

import pytest

import support
from coachkit.command.errors import CoachError
from deployment.deployed import snapshot
from outreach import polling
from reminding.reminded import MONDAY, SUNDAY, Reminded

LUNCH = f"{MONDAY}T13:00:00-06:00"


def people(root, count, day=MONDAY):
    everyone = [Reminded(root / f"person-{number}") for number in range(count)]
    for each in everyone:
        each.write("data/reminders.json", {"on": True})
        each.eat(day, "breakfast")
    return everyone


def poll(root, *flags, now=LUNCH):
    return support.ok("reminders", "due", "--root", root, *flags, now=now)


def reached(reply):
    return [int(message["workspace"][7:]) for message in reply["messages"]]


def test_simultaneous_callers_share_the_messages(tmp_path):
    people(tmp_path, 25)
    words, env = support.command("reminders", "due", "--root", tmp_path), support.environment(LUNCH)
    callers = [subprocess.Popen(words, env=env, stdout=subprocess.PIPE) for _ in range(4)]
    replies = [json.loads(caller.communicate()[0]) for caller in callers]
    assert sorted(number for reply in replies for number in reached(reply)) == list(range(25))


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("data/reminders.json", "[1", "damaged_file"),
        ("data/reminders.json", {"on": True, "sent": [7]}, "damaged_file"),
        ("data/reminders.json", {"on": True, "own": [{"at": "soon"}]}, "damaged_file"),
        ("USER.md", "怀孕".encode("gbk"), "not_unicode"),
        ("PLAN.md", "怀孕".encode("gbk"), "not_unicode"),
    ],
)
def test_a_bad_workspace_is_reported_and_stops_nobody(tmp_path, name, content, code):
    people(tmp_path, 3)[1].write(name, content)
    reply = poll(tmp_path)
    assert reached(reply) == [0, 2]
    assert [(each["workspace"], each["code"]) for each in reply["findings"]] == [("person-1", code)]


@pytest.mark.in_process
def test_a_message_that_cannot_be_marked_is_not_handed_out(tmp_path):
    (people(tmp_path, 2)[0].root / "data/reminders.json.bak").mkdir()
    reply = poll(tmp_path, "--limit", 1)
    assert (reached(reply), reply["findings"][0]["code"]) == ([1], "write_failed")


@pytest.mark.in_process
def test_a_damaged_store_is_restored_and_repeats_nothing(tmp_path):
    (her,) = people(tmp_path, 1)
    assert her.names(LUNCH) == ["lunch"]
    her.write("data/reminders.json", '{"on": tr')
    assert her.names(LUNCH) == [] and her.names(f"{MONDAY}T19:30") == ["dinner"]


@pytest.mark.in_process
def test_a_limit_or_a_slow_run_leaves_the_rest_for_the_next(tmp_path, monkeypatch):
    people(tmp_path, 5)
    first = poll(tmp_path, "--limit", 2)
    with monkeypatch.context() as slow:
        slow.setattr(polling, "WRITING_SECONDS", 0)
        second = poll(tmp_path)
    replies = (first, second, poll(tmp_path, "--limit", 2))
    expected = [([0, 1], True), ([2], True), ([3, 4], False)]
    assert [(reached(reply), reply["more"]) for reply in replies] == expected


@pytest.mark.in_process
def test_a_backlog_of_reports_holds_up_nobodys_reminder(tmp_path):
    evening = f"{SUNDAY}T19:00:00-06:00"
    people(tmp_path, 3, SUNDAY)[2].run(SUNDAY, "add", "--text", "Insulin", "--at", "19:00")
    replies = [poll(tmp_path, "--limit", 2, now=evening) for _ in range(2)]
    kinds = [[message["kind"] for message in reply["messages"]] for reply in replies]
    assert kinds == [["own", "weekly_report"], ["weekly_report"] * 2]
    assert [(reached(each), each["more"]) for each in replies] == [([2, 0], True), ([1, 2], False)]


def test_a_home_that_cannot_be_searched_stops_nothing(tmp_path):
    people(tmp_path, 1)
    words = support.command("reminders", "due", "--root", tmp_path)
    env = {**support.environment(LUNCH), "HOME": f"/{'x' * 300}"}
    assert reached(json.loads(subprocess.check_output(words, env=env))) == [0]


@pytest.mark.in_process
def test_a_poller_that_dies_while_writing_loses_nothing(tmp_path, monkeypatch):
    people(tmp_path, 3)
    outcomes = polling.Fleet.outcomes

    def cut_short(*arguments, **options):
        yield from outcomes(*arguments, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as dying:
        dying.setattr(polling.Fleet, "outcomes", cut_short)
        assert support.fails("reminders", "due", "--root", tmp_path, now=LUNCH)
    assert reached(poll(tmp_path)) == [0, 1, 2]


@pytest.mark.in_process
def test_a_meal_logged_while_the_poller_was_writing_silences_it(tmp_path, monkeypatch):
    (her,) = people(tmp_path, 1)

    def text(*_):
        her.eat(MONDAY, "lunch")
        return "Lunch?"

    monkeypatch.setattr("outreach.reminder_texts.text_for", text)
    assert her.due(LUNCH) == []


def test_sunday_brings_the_report_and_erase_knows_its_files(tmp_path):
    (her,) = people(tmp_path, 1, SUNDAY)
    evening, before = f"{SUNDAY}T19:00", snapshot(tmp_path)
    (dry,) = her.due(evening, "--dry-run")
    assert dry["png"] is None and snapshot(tmp_path) == before
    (message,) = her.due(evening)
    assert message["text"] == dry["text"] == her.run(evening, script="weekly-report")["message"]
    assert message["png"] == str(her.root / "data/week.png")
    assert (her.root / "data/week.png").read_bytes().startswith(b"\x89PNG")
    assert (
        her.run(evening, "erase", "--confirm", "person-0", script="workspace-admin")["left"] == []
    )


@pytest.mark.in_process
def test_the_report_goes_without_a_picture_that_cannot_be_drawn(tmp_path, monkeypatch):
    def draw(_):
        raise CoachError("pymupdf cannot be imported.", "missing_library")

    monkeypatch.setattr("weekly_report.picture.draw", draw)
    reply = people(tmp_path, 1, SUNDAY)[0].run(f"{SUNDAY}T19:00", "due")
    assert [(each["kind"], each["png"]) for each in reply["messages"]] == [("weekly_report", None)]
    assert "pymupdf" in str(reply["findings"])


def test_text_is_only_ever_what_a_person_may_read(tmp_path):
    her, _ = people(tmp_path, 2)
    her.change(language="Klingon")  # That brings a warning.

    def text(*where):
        done = support.run("reminders", "due", "--text", *where, now=LUNCH)
        assert done.stderr == ""
        return done.returncode, done.stdout

    assert text("--root", tmp_path) == (2, "NO_REPLY\n")
    assert text("--workspace-dir", her.root)[1].startswith("What was for lunch?")
    assert text("--workspace-dir", her.root) == (0, "NO_REPLY\n")
    assert text("--workspace-dir", tmp_path / "nobody") == (1, "NO_REPLY\n")


@pytest.mark.in_process
def test_an_offset_is_for_one_workspace(tmp_path):
    (her,) = people(tmp_path, 1)
    her.change(zone="—")
    assert poll(tmp_path, "--tz-offset", -21600)["messages"] == []
    assert her.due(LUNCH, "--tz-offset", -21600)
