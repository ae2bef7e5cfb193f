"""import and export, as callers use them."""

import gzip
import os
import pty
import subprocess

import pytest

import support
from weight_tracking.importer import workbook, zipped
from weight_tracking.tracker import Tracker

TABLE = "Date,Weight (kg)\n2026-03-14 07:00,82.4\n2026-03-15 07:00,81.9\n"

pytestmark = pytest.mark.in_process


def record(kind, day, value, unit="lb"):
    return (
        f' <Record type="HKQuantityTypeIdentifier{kind}" device="&lt;a> \x0b" unit="{unit}" '
        f'creationDate="2026-04-01 09:00:00 -0700" startDate="2026-03-{day} 21:30:00 -0700" '
        f'value="{value}"/>\n'
    )


def apple(padding=""):
    return (
        '<?xml version="1.0"?>\n<!DOCTYPE HealthData [\n<!ATTLIST Broken\n]>\n<HealthData>\n'
        + padding
        + record("BodyMass", 14, 181.7)
        + record("BodyMassIndex", 14, 26, "count")
        + record("LeanBodyMass", 14, 130)
        + record("BodyMass", 15, 81900, "g")
        + record("BodyMass", 16, 2)
        + "</HealthData>\n"
    )


@pytest.mark.parametrize(
    "content",
    [
        apple().encode(),
        apple().encode("utf-16"),
        zipped({"x/export_cda.xml": "<ClinicalDocument/>", "x/导出.xml": apple()}),
    ],
    ids=["xml", "utf-16", "zip"],
)
def test_apple_health_from_a_file_and_from_a_pipe(tracker, content):
    reply = tracker.ok("import", "--file", tracker.write("export", content))
    assert (reply["added"], [skip["line"] for skip in reply["skipped"]]) == (2, [10])
    assert tracker.stored() == {
        "2026-03-14T21:30:00-07:00": {"value": 181.7, "unit": "lb"},
        "2026-03-15T21:30:00-07:00": {"value": 81.9, "unit": "kg"},
    }
    again = tracker.ok("import", "--file", "-", stdin=content)
    assert (again["added"], again["duplicates"]) == (0, 2)


@pytest.mark.parametrize("into_the_record", [2, 30, 47, 200])
def test_a_record_across_the_edge_of_a_chunk(tracker, into_the_record):
    padding = "\n" * (2**20 - apple().index(" <Record") - into_the_record)
    reply = tracker.ok("import", "--file", tracker.write("export.xml", apple(padding)))
    assert (reply["added"], reply["skipped"][0]["line"]) == (2, len(padding) + 10)


@pytest.mark.real_processes
def test_progress_shows_on_a_terminal_only(tracker):
    path = tracker.write("export.xml", apple())
    assert tracker.run("import", "--file", path).stderr == ""
    ours, theirs = pty.openpty()
    command = tracker.command("import", "--file", path)
    subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, env=support.environment())
    os.set_blocking(ours, False)
    shown = os.read(ours, 1000)
    os.close(ours)
    os.close(theirs)
    assert b"100%" in shown


def test_a_zip_of_tables_gives_its_table_of_weights(tracker):
    content = zipped({"sleep.csv": "Date,Minutes\n2026-03-01,400\n", "weight.csv": TABLE})
    assert tracker.ok("import", "--file", "-", stdin=content)["added"] == 2


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (apple()[:-20], "damaged_file"),
        (zipped({"export.xml": apple()})[:-30], "damaged_file"),
        (zipped({"xl/workbook.xml": "<workbook/>"}), "damaged_file"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(9)) * 30, "unsupported_file"),
        (zipped({"content.xml": "<office/>"}), "unsupported_file"),
        ("<html></html>", "unsupported_file"),
        ("", "no_weights_found"),
        ('[{"date": "2026-03-14", "kg": 82', "invalid_json"),
        (TABLE + "01/04/2026,81\n", "ambiguous_date_order"),
        ("Date,Weight\n2026-03-14,82\n", "missing_unit"),
        ("Name,Date,kg\nAna,2026-03-14,82\nBo,2026-03-14,60\n", "several_people"),
    ],
    ids=lambda value: value if "_" in str(value)[:20] else "",
)
def test_a_refused_import_adds_nothing(tracker, content, code):
    assert tracker.fails("import", "--file", tracker.write("file", content))["code"] == code
    assert not tracker.data.exists()


@pytest.mark.parametrize(
    ("content", "kind"),
    [(b"\x89PNG\r\n", "picture"), (b"%PDF-1.7\n", "PDF"), (gzip.compress(TABLE.encode()), "gzip")],
    ids=["png", "pdf", "gz"],
)
def test_another_kind_of_file_is_called_what_it_is(tracker, content, kind):
    error = tracker.fails("import", "--file=-", stdin=content)["error"]
    assert "not a table" in error and kind in error


def test_the_flags_finish_what_a_refusal_began(tracker):
    path = tracker.write("log.csv", "Когда;Талия;Итог\n1403;90;82,4\n".encode("cp1251"))
    error = tracker.fails("import", "--file", path, "--encoding=cp1251")["error"]
    assert "--date-format" in error and "[3] 'Итог'" in error and "[3] '82,4'" in error
    flags = "--date-column=когда --weight-column=3 --date-format=%d%m --year=2026 --unit=kg"
    tracker.ok("import", "--file", path, "--encoding=cp1251", *flags.split())
    assert tracker.stored() == {"2026-03-14T00:00:00+00:00": {"value": 82.4, "unit": "kg"}}


@pytest.mark.real_processes
def test_a_sheet_of_a_workbook_from_a_pipe(tracker):
    content = workbook(Bo=[["Date", "kg"], ["2026-03-14", 60]], Ana=[["2026-03-14", "82.4 kg"]])
    assert tracker.ok("import", "--file=-", "--sheet=Ana", stdin=content)["last"]["value"] == 82.4


@pytest.mark.parametrize(
    "flag",
    [
        "--encoding=klingon",
        "--encoding=utf-16",
        "--encoding=hex",
        "--date-format=dd/mm/yyyy",
        "--date-format=%Y-%m",
        "--date-format=%d%d",
        "--date-format=%d/%m/%Y",
        "--year=26",
        "--date-column=Tag",
        "--weight-column=9",
    ],
)
def test_a_wrong_flag_is_named(tracker, flag):
    assert (
        flag.split("=")[0] in tracker.fails("import", "--file=-", flag, stdin=TABLE + "\n")["error"]
    )


@pytest.mark.in_process
def test_many_rows_on_one_date_stay_on_it_and_come_in_once(tracker):
    rows = [f"2026-03-14{at},{50 + n / 10}" for n in range(100) for at in ("", " 23:59:59")]
    table = "\n".join(["Date,kg", *rows])
    assert tracker.ok("import", "--file=-", stdin=table)["added"] == 200
    assert {key[:10] for key in tracker.stored()} == {"2026-03-14"}
    assert tracker.ok("import", "--file=-", stdin=table)["added"] == 0


@pytest.mark.parametrize(("start", "size"), [(apple(), 4 * 2**30 + 1), (TABLE, 21 * 2**20)])
def test_size_limits(tracker, start, size):
    path = tracker.write("large", start + "\n" * 2**16)
    os.truncate(path, size)
    assert tracker.fails("import", "--file", path)["code"] == "too_large"
    path.unlink()


def test_skipped_rows_are_listed_and_a_dry_run_writes_nothing(tracker):
    rows = "2026-03-16,\n\n2026-02-30,80\n2026-03-17,8.2\n,80\n2027-03-01,80\n2026-03-18,ill\n"
    path = tracker.write("weights.csv", TABLE + rows)
    reply = tracker.ok("import", "--file", path, "--dry-run")
    assert not tracker.data.exists()
    causes = {4: "no weight", 6: "not a date", 7: "25 to 400", 8: "no date", 9: "future", 10: "ill"}
    assert [skip["line"] for skip in reply["skipped"]] == list(causes)
    assert all(causes[skip["line"]] in skip["reason"] for skip in reply["skipped"])
    assert tracker.ok("import", "--file", path) == {**reply, "dry_run": False}


def test_an_import_changes_no_stored_weigh_in(tracker):
    stored = {"2026-03-14T07:00:00+00:00": 83, "2026-03-15T07:10:00+00:00": 81.9}
    tracker.holds(stored)
    path = tracker.write("weights.csv", TABLE)
    reply = tracker.ok("import", "--file", path)
    assert (reply["added"], reply["duplicates"]) == (1, 1)
    assert "both are kept" in reply["warnings"][0]
    assert stored.items() < tracker.stored().items()
    assert tracker.ok("import", "--file", path)["added"] == 0
    assert tracker.values() == [83, 82.4, 81.9]


def test_another_offset_does_not_import_a_file_twice(tracker):
    path = tracker.write("weights.csv", TABLE)
    tracker.ok("import", "--file", path)
    assert tracker.ok("import", "--file", path, "--tz-offset", 28800)["added"] == 0


def test_the_day_is_the_persons(tracker):
    rows = "2026-03-10,80\n2026-03-12T00:00:00Z,81\n2026-03-15T03:00:00Z,82\n"
    tracker.ok("import", "--file=-", "--tz-offset=-28800", stdin="Date,kg\n" + rows)
    assert [row["date"][5:] for row in tracker.ok("load")] == ["03-10", "03-12", "03-14"]


def test_history_settles_a_unit_and_refuses_a_wrong_one(tracker):
    tracker.holds({"2026-03-10": 82})
    table = "Date,Weight\n2026-03-14,181\n"
    wrong = tracker.fails("import", "--file=-", "--unit=kg", "--dry-run", stdin=table)
    assert wrong["code"] == "implausible_weights" and "--unit" in wrong["error"]
    assert tracker.ok("import", "--file=-", stdin=table)["last"]["unit"] == "lb"


@pytest.mark.parametrize("form", ["csv", "json"])
def test_export_round_trips_into_another_zone(tracker, tmp_path, form):
    tracker.holds(
        {
            "2026-03-14T00:00:00+08:00": {"value": 82.45, "unit": "kg"},
            "2026-03-14T07:00:00+08:00": {"value": 82.45, "unit": "kg"},
            "2026-03-14T07:05:00+08:00": {"value": 82.45, "unit": "kg"},
            "2026-03-14T23:00:00+00:00": {"value": 181.0625, "unit": "lb"},
            "2026-03-15T21:00:00-08:00": {"value": 163.0, "unit": "lb"},
        }
    )
    exported = tracker.run("export", "--format", form).stdout
    other = Tracker(tmp_path / "other")
    other.ok("import", "--file=-", "--tz-offset=28800", stdin=exported)
    assert other.stored() == tracker.stored()
    assert tracker.ok("import", "--file=-", stdin=exported)["added"] == 0


def test_newest_first_gives_the_same_log(tracker, tmp_path):
    rows = [f"2026-12-{day // 2 + 1:02},{90 - day / 10:.1f}" for day in range(40)]
    other = Tracker(tmp_path / "other")
    tracker.ok("import", "--file=-", stdin="\n".join(["Date,kg", *rows]))
    other.ok("import", "--file=-", stdin="\n".join(["Date,kg", *reversed(rows)]))
    assert len(other.stored()) == 40 and other.stored() == tracker.stored()


@pytest.mark.real_processes
def test_the_example_imports(tracker):
    reply = tracker.ok("import", "--file", support.ROOT / "weight-tracking/examples/weigh-ins.csv")
    assert (reply["added"], reply["skipped_count"]) == (35, 1)
    assert tracker.ok("trend")["status"] == "on_track"
