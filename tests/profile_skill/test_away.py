"""`away`, and the days that `person.away` then covers."""

import json
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coachkit.command import siblings
from coachkit.person.away import Away
from coachkit.workspace import Workspace
from deployment.deployed import snapshot, workspace, write
from support import fails, ok

THEIRS = {"start": "2026-12-26", "end": "2026-12-31", "reason": "婚礼", "created_at": "2026-12-24"}


def away(root, *flags, on=25, outcome=ok):
    return outcome("user-profile", "away", "--workspace-dir", root, *flags, now=f"{day(on)}T04:00Z")


def day(number):
    """Of December 2026, running on into January."""
    return date(2026, 11, 30) + timedelta(number)


def covered(root, on):
    known = Away(Workspace(root), day(on))
    return [number for number in range(1, 70) if known.covers(day(number))]


def days(first, last):
    return list(range(first, last + 1))


def test_a_leave_is_shared_in_the_other_skills_format_and_outlives_that_file(tmp_path):
    root, flags = workspace(tmp_path), ("--from", day(26), "--to", day(31), "--reason", "婚礼")
    reply = away(root, *flags)
    assert reply["away"] == {
        "start": "2026-12-26",
        "end": "2026-12-31",
        "reason": "婚礼",
        "now": False,
    }
    path = root / "data/leave.json"
    assert json.loads(path.read_text("utf-8")) == {**THEIRS, "created_at": "2026-12-25"}
    before = {name: data for name, data in snapshot(root).items() if name != "data"}
    assert away(root, *flags) == reply and before.items() < snapshot(root).items()
    path.unlink()
    ok("user-profile", "save", "--workspace-dir", root, "--input", "-", stdin={}, now="2027-01-02")
    assert covered(root, on=33) == days(26, 31) and not list(root.glob("data/leave*"))
    back = Away(Workspace(root), day(33))
    assert [n for n in days(20, 45) if back.is_first_week_back(day(n))] == days(32, 38)


@pytest.mark.parametrize(
    ("steps", "expected", "in_file"),
    [
        ([(25, 25, 35), (28,)], days(25, 27), None),
        ([(25, 27, 35), (26,)], [], None),
        ([(25, 25, 35), (25,)], [], None),
        ([(20, 20, 31), (25, 25, 28)], days(20, 28), (20, 28)),
        ([(20, 20, 31), (25, 30, 36)], days(20, 36), (20, 36)),
        ([(20, 27, 31), (21, 29, 33)], days(29, 33), (29, 33)),
        ([(25, 25, 27), (26, 40, 41)], [25, 26, 27, 40, 41], (25, 27)),
        ([(25, 25, 27), (26, 40, 41), (26,)], [25, 40, 41], (40, 41)),
        ([(25, 25, 27), (26, 40, 41), (26,), (26,)], [25, 40, 41], (40, 41)),
        ([(25, 25, 27), (26,), (26, 40, 41), (26,)], [25], None),
        ([(25, 10, 12)], days(10, 12), None),
        ([(5, 5, 6), (25, 26, 27)], [5, 6, 26, 27], (26, 27)),
    ],
)
def test_a_change_of_plan_keeps_the_days_already_spent_away(tmp_path, steps, expected, in_file):
    for on, *span in steps:
        away(
            tmp_path,
            *(("--from", day(span[0]), "--to", day(span[1])) if span else ["--end"]),
            on=on,
        )
    assert covered(tmp_path, on) == covered(tmp_path, 60) == expected
    path = tmp_path / "data/leave.json"
    stored = json.loads(path.read_text()) if path.exists() else None
    assert (stored and (stored["start"], stored["end"])) == (
        in_file and tuple(str(day(number)) for number in in_file)
    )


@pytest.mark.in_process
def test_a_later_leave_is_called_off_by_its_first_day(tmp_path):
    for first in (25, 40):
        away(tmp_path, "--from", day(first), "--to", day(first + 1))
    actions = [away(tmp_path, "--end", "--from", day(40))["action"] for _ in range(2)]
    assert actions == ["cancelled", "not_away"] and covered(tmp_path, 25) == [25, 26]


@pytest.mark.in_process
@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 6), st.integers(-1, 6)), max_size=5))
def test_no_later_word_changes_a_past_day(tmp_path_factory, steps):
    root, on = tmp_path_factory.mktemp("away"), 1
    for wait, ahead, length in steps:
        on += wait
        past = [number for number in covered(root, on) if number < on]
        span = ("--from", day(on + ahead), "--to", day(on + ahead + length))
        away(root, *(span if length >= 0 else ["--end"]), on=on)
        now = covered(root, on)
        assert [number for number in now if number < on] == past
        assert set(days(on + ahead, on + ahead + length)) <= set(now)


@pytest.mark.parametrize(("deleted_on", "expected"), [(32, days(26, 31)), (28, [26, 27]), (25, [])])
def test_another_skills_leave_is_remembered_as_far_as_it_went(tmp_path, deleted_on, expected):
    write(path := tmp_path / "data/leave.json", THEIRS)
    Away(Workspace(tmp_path, read_only=True), day(25)).remember()
    assert covered(tmp_path, 25) == days(26, 31) and len(list(path.parent.iterdir())) == 1
    Away(Workspace(tmp_path), day(25)).remember()
    path.unlink()
    Away(Workspace(tmp_path), day(deleted_on)).remember()
    assert covered(tmp_path, 60) == expected and not path.exists()


@pytest.mark.parametrize("damage", ['{"start": "2026-', "[1]", {**THEIRS, "end": "soon"}])
def test_a_leave_file_that_makes_no_sense_is_ignored_and_kept(tmp_path, damage):
    write(path := tmp_path / "data/leave.json", damage)
    before = path.read_bytes()
    assert covered(tmp_path, 27) == []
    assert "leave.json was ignored" in away(tmp_path, "--to", day(26))["warnings"][0]
    assert covered(tmp_path, 25) == [25, 26]
    assert (tmp_path / "data/leave.json.damaged-1").read_bytes() == before


@pytest.mark.parametrize("is_installed", [True, False])
def test_leave_managers_file_is_only_read(tmp_path, monkeypatch, is_installed):
    write(path := workspace(tmp_path / "wen") / "data/leave.json", THEIRS)
    monkeypatch.setattr(siblings, "SKILLS", tmp_path)
    if is_installed:
        (tmp_path / "leave-manager").mkdir()
    before, reply = path.read_bytes(), away(tmp_path / "wen", "--to", day(33))
    assert (path.read_bytes() == before) == ("warnings" in reply) == is_installed
    assert covered(tmp_path / "wen", 25) == days(25, 33)
    erased = ok("workspace-admin", "erase", "--workspace-dir", tmp_path / "wen", "--confirm", "wen")
    assert erased["left"] == (["data/leave.json"] if is_installed else [])


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--to", "2026-01-04"], "before the first day"),
        (["--from", "2026-01-02", "--to", "2026-01-04"], "Today is 2026-12-25"),
        (["--to", "2028-01-04"], "366 days"),
        (["--to", "the 4th"], "--to must be a real date"),
        (["--to", "2026-12-30", "--reason", "x" * 201], "limit is 200"),
        (["--from", "2026-12-26"], "--to"),
        (["--end", "--reason", "Home"], "takes no --reason"),
    ],
)
def test_a_leave_that_cannot_be_meant_is_refused(tmp_path, flags, said):
    assert said in away(tmp_path, *flags, outcome=fails)["error"] and snapshot(tmp_path) == {}
