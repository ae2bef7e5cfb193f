"""save, load, update, delete and set-unit, as callers use them."""

import json
import math
from datetime import datetime, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

import support
from coachkit.records.weights import Log

pytestmark = pytest.mark.in_process

MORNING = "2026-03-10T07:00:00+00:00"


def kg(value):
    return {"value": value, "unit": "kg"}


@pytest.mark.real_processes
def test_a_weigh_in_is_stored_in_its_own_unit_and_offset(tracker):
    reply = tracker.save(163, "LBS", "--tz-offset", -28800, now="2026-03-11T05:00:00Z")
    key = "2026-03-10T21:00:00-08:00"
    assert reply == {
        "ok": True,
        "action": "created",
        "key": key,
        "value": 163,
        "unit": "lb",
        "replaced": None,
        "warnings": [],
    }
    assert tracker.stored() == {key: {"value": 163, "unit": "lb"}}
    assert tracker.ok("load") == [{"key": key, "date": "2026-03-10", "value": 163, "unit": "lb"}]
    assert tracker.values() == [73.9]


@pytest.mark.parametrize(
    ("value", "unit", "stored"),
    [("82,4", "kg", (82.4, "kg")), ("１３１", "斤", (65.5, "kg")), ("12 st 4", "st", (172, "lb"))],
)
def test_units(tracker, value, unit, stored):
    reply = tracker.save(value, unit)
    assert (reply["value"], reply["unit"]) == stored


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--value nan --unit kg", "invalid_number"),
        ("--value -80 --unit kg", "invalid_number"),
        ("--value 450 --unit kg", "out_of_range"),
        ("--value 80 --unit cm", "invalid_choice"),
        ("--value 180lb --unit kg", "conflicting_unit"),
        ("--value 80 --unit kg --at 2026-02-30", "invalid_date"),
        ("--value 80 --unit kg --at 2026-12-26", "future_date"),
        ("--value 80 --unit kg --at 2026-12-01 --correct", "entry_not_found"),
        ("--value 80", "usage"),
    ],
)
def test_a_refused_save_leaves_nothing(tracker, flags, code):
    assert tracker.fails("save", *flags.split())["code"] == code
    assert not tracker.data.exists()


def test_reading_an_empty_log_creates_nothing(tracker):
    assert tracker.ok("load") == []
    assert tracker.ok("trend")["status"] == "too_little_data"
    assert tracker.fails("delete", "--key", MORNING)["code"] == "entry_not_found"
    assert not tracker.data.exists()


def test_the_workspace_gives_the_zone_and_unit_and_is_no_data_folder(tracker):
    tracker.write("USER.md", "- **Timezone:** America/New_York\n")
    tracker.write("health-profile.md", "- **Unit Preference:** lb\n")
    assert tracker.save(80, "kg", "--at", "2026-07-01 07:00")["key"] == "2026-07-01T07:00:00-04:00"
    assert tracker.save(80)["key"] == "2026-12-25T07:00:00-05:00"
    assert tracker.ok("load")[0]["value"] == 176.4
    reply = support.fails("weight-tracker", "load", "--data-dir", tracker.workspace)
    assert str(tracker.data) in reply["error"]


@pytest.mark.parametrize(("clock", "left"), [("07:30:00", [81]), ("07:30:01", [80, 81])])
def test_a_save_within_half_an_hour_replaces(tracker, clock, left):
    tracker.holds({MORNING: kg(80)})
    reply = tracker.save(81, now=f"2026-03-10T{clock}Z")
    assert tracker.values() == left
    assert reply["replaced"] == ({"key": MORNING, **kg(80)} if len(left) == 1 else None)


@pytest.mark.parametrize("first", ["00:00:00", "00:00:10"])
def test_a_save_in_the_first_minute_of_a_day_is_replaced_like_any_other(tracker, first):
    tracker.save(80, now=f"2026-03-10T{first}Z")
    tracker.save(81, now="2026-03-10T00:00:40Z")
    assert tracker.stored() == {"2026-03-10T00:00:40+00:00": kg(81)}


def test_a_time_in_the_first_minute_does_not_stand_for_the_whole_day(tracker):
    tracker.holds({MORNING: kg(80)})
    assert tracker.save(80, "kg", "--at", "2026-03-10T00:00:30")["action"] == "created"


def test_the_hour_that_comes_twice(tracker):
    tracker.write("USER.md", "- **Timezone:** America/New_York\n")
    now = "2026-11-01T06:05:00Z"  # 01:05 for the second time.
    tracker.save(80, "kg", "--at", "2026-11-01T01:50-04:00", now=now)
    assert tracker.save(81, now=now)["replaced"]["value"] == 80
    assert tracker.stored() == {"2026-11-01T01:05:00-05:00": kg(81)}
    flags = ("--value=80", "--unit=kg", "--at=2026-11-01T01:50-05:00")
    assert tracker.fails("save", *flags, now=now)["code"] == "future_date"


def test_the_next_free_key_stays_in_the_second_of_those_hours():
    zone = ZoneInfo("America/New_York")
    log = Log({"2026-11-01T01:05:00-05:00": 80}, zone)
    moment = datetime(2026, 11, 1, 1, 5, tzinfo=zone, fold=1)
    assert log.free_key(moment) == "2026-11-01T01:05:01-05:00"


def test_a_date_filed_in_another_offset_is_not_from_the_last_half_hour(tracker):
    tracker.save(80, "kg", "--at", "2026-03-10")
    assert tracker.save(81, "kg", "--tz-offset=8", now="2026-03-10T00:10:00Z")["replaced"] is None


@pytest.mark.parametrize("key", ["2026-03-10", "2026-03-10T00:20:00+00:00", "2027-01-01"])
def test_a_save_replaces_no_timeless_or_future_entry(tracker, key):
    tracker.holds({key: kg(80)})
    assert tracker.save(81, now="2026-03-10T00:10:00Z")["action"] == "created"
    assert sorted(tracker.values()) == [80, 81]


def test_correct_keeps_the_time_and_passes_over_a_mistaken_future_entry(tracker):
    tracker.holds({MORNING: {**kg(88), "note": "tired"}, "2062-03-11": kg(70)})
    assert tracker.save(80, "kg", "--correct")["key"] == MORNING
    assert tracker.stored() == {MORNING: {**kg(80), "note": "tired"}, "2062-03-11": kg(70)}


def test_back_dating_never_overwrites_unless_told_to(tracker):
    tracker.save(80, "kg", "--at", "2026-12-25")
    tracker.save(80, "kg", "--at", "2026-12-25")
    assert tracker.values() == [80]
    tracker.save(80.5, "kg", "--at", "2026-12-25", "--correct")
    assert "both are kept" in tracker.save(81, "kg", "--at", "2026-12-25")["warnings"][0]
    tracker.save(82)
    assert tracker.values() == [80.5, 81, 82]
    assert tracker.fails("delete", "--key", "2026-12-25")["code"] == "ambiguous_key"


@pytest.mark.parametrize(
    ("value", "at", "hint"),
    [(176, "03-12", "176 lb"), (161, "03-12", "161 斤"), (90, "03-08", "and its unit")],
)
def test_a_jump_is_saved_with_the_likely_slip(tracker, value, at, hint):
    tracker.holds({MORNING: kg(80)})
    assert hint in tracker.save(value, "kg", "--at", f"2026-{at}")["warnings"][0]
    assert value in tracker.values()


@pytest.mark.parametrize(("value", "at"), [(84, "2026-03-12"), (90, "2026-05-18")])
def test_a_small_or_slow_change_is_no_jump(tracker, value, at):
    tracker.holds({MORNING: kg(80)})
    assert tracker.save(value, "kg", "--at", at)["warnings"] == []


LISTED = [{"date": "2026-03-09", **kg(81)}, {"date": "2026-03-09", "value": 176.4, "unit": "lbs"}]


@pytest.mark.parametrize(
    "document",
    [
        {"2026-03-09": 81, "2026-03-09T08:00:00": "80"},
        {"2026-03-09T23:00:00+08:00": kg(81), "2026-03-09T09:00:00-08:00": kg(80)},
        LISTED,
        {"entries": LISTED},
        {"records": LISTED[:1], "2026-03-10T07:00:00.123Z": {"value": 160, "unit": "斤"}},
    ],
)
def test_every_stored_shape_opens_whole_and_keeps_its_keys(tracker, document):
    tracker.holds(document)
    before = tracker.ok("load", "--display-unit", "kg")
    assert [row["value"] for row in before] == [81, 80]
    tracker.save(79)
    assert tracker.ok("load", "--display-unit", "kg")[:-1] == before


def test_what_is_not_understood_is_reported_and_kept(tracker):
    odd = {"2026-02-30": kg(80), "2026-03-01": kg(True), "version": 2, "2026-03-02": kg(0)}
    listed = {"date": "someday", "value": 80}
    tracker.holds({**odd, "2026-03-03": kg(math.nan), "entries": [listed, 7]})
    done = tracker.run("load")
    assert done.stdout == "[]\n" and "6 of the entries" in done.stderr
    assert "2026-02-30" in tracker.save(79)["warnings"][0]
    stored = tracker.stored()
    assert odd.items() <= stored.items() and math.isnan(stored["2026-03-03"]["value"])
    assert listed in stored.values() and 7 in stored.values()
    tracker.ok("update", "--key", "2026-03-03", "--value", 80, "--unit", "kg")
    reply = tracker.ok("delete", "--key", "2026-02-30")
    assert tracker.values() == [80, 79]
    assert len(reply["warnings"]) == 1 and "4 of the entries" in reply["warnings"][0]


def test_load_filters(tracker):
    tracker.holds({f"2026-03-0{day}": 80 + day for day in range(1, 6)})
    assert tracker.values("--from", "2026-03-02", "--to", "2026-03-04", "--last", 2) == [83, 84]
    assert tracker.values("--to", "2026-03-01") == [81]
    assert tracker.fails("load", "--last", 0)["code"] == "out_of_range"
    assert "swap" in tracker.fails("load", "--from", "2026-03-04", "--to", "2026-03-02")["error"]


def test_stone_is_rounded_before_it_is_split(tracker):
    tracker.holds({MORNING: kg(69.84)})
    assert tracker.ok("load", "--display-unit", "stone")[0]["text"] == "11 st 0 lb"


@pytest.mark.real_processes
def test_update_and_delete_take_any_spelling_of_a_key(tracker):
    tracker.holds({MORNING: kg(80), "2026-03-11T07:00:00+00:00": kg(81)})
    reply = tracker.ok("update", "--key", "2026-03-10T15:00+08:00", "--value", 177, "--unit", "lb")
    assert (reply["action"], reply["key"], reply["value"]) == ("updated", MORNING, 177)
    assert tracker.ok("delete", "--key", "2026-03-11")["action"] == "deleted"
    assert tracker.stored() == {MORNING: {"value": 177, "unit": "lb"}}
    tracker.ok("delete", "--key", MORNING)
    assert tracker.ok("load") == []


def test_set_unit_changes_one_line_and_the_date(tracker):
    text = "# Health\n\n**Created:** 2019\n**Updated:** {}\n\n"
    text += "## Body\n- **Unit Preference:** {}\n- **BMR:** 1434\n"
    path = tracker.write("health-profile.md", text.format("2020", "kg"))
    reply = support.ok("weight-tracker", "set-unit", "--health-profile", path, "--unit", "lbs")
    assert reply == {"ok": True, "action": "unit_updated", "unit": "lb"}
    assert path.read_text() == text.format(support.NOW, "lb")
    missing = support.fails("weight-tracker", "set-unit", "--health-profile=no.md", "--unit=kg")
    assert missing["code"] == "file_not_found"


JSON = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=8) | st.just("kg"),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["value", "unit", "date", "note"]), inner)
    ),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from([MORNING, "2026-03-11", "x", "9" * 25]), JSON))
def test_any_map_is_written_back_as_it_was(document):
    assert json.loads(Log(dict(document), timezone.utc).text()) == document


def test_the_commands_of_the_skill_run(tracker):
    tracker.write("health-profile.md", "# Health Profile\n")
    tracker.write("weights.csv", "Date,Weight\n01/11/2026,184\n05/11/2026,183\n")
    replies = support.run_shown_commands("weight-tracking/SKILL.md", tracker.workspace)
    assert {"created", "updated", "deleted", "unit_updated"} <= {
        reply.get("action") for reply in replies if isinstance(reply, dict)
    }
    assert (tracker.workspace / "weight-chart.png").exists()


def test_a_date_typed_twice_into_the_file_keeps_both_weights(tmp_path):
    (tmp_path / "weight.json").write_text('{"2026-12-01": 81.5, "2026-12-01": 82.5}')
    support.ok("weight-tracker", "save", "--data-dir", tmp_path, "--value", 82, "--unit", "kg")
    loaded = support.ok("weight-tracker", "load", "--data-dir", tmp_path)
    assert [entry["value"] for entry in loaded] == [81.5, 82.5, 82]
