"""Workbooks, and the zips that apps send. The layouts are theirs; the values are invented."""

import json
import re
from datetime import date, datetime, time

import pytest

from coachkit.command.errors import CoachError
from coachkit.tables import archive, cells
from coachkit.tables import workbook as workbooks
from weight_tracking.importer import BOTH, Reader, text_of, workbook, zipped

FIRST, SECOND = date(2026, 3, 14), date(2026, 3, 15)
LOG = [["Date", "Weight (kg)"], [FIRST, 82.4], [SECOND, 81.9]]
TABLE = text_of("Date,Weight (kg) / 2026-03-14,82.4 / 2026-03-15,81.9")


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


def test_a_workbook_with_a_title_and_cells_of_dates_and_times(read):
    rows = [
        ["My log"],
        [],
        [None, "Date", "Time", "Weight (lb)", "Change"],
        [None, FIRST, time(7, 5), 181.7],
        [None, datetime(2026, 3, 15), time(19, 30), "180,6", "=D5-D4"],
        [None, date(2026, 3, 16), None, "=D5"],
    ]
    assert read(workbook(Notes=[["Weigh before breakfast"]], Log=rows)) == BOTH
    assert read.moments == ["2026-03-14T07:05:00+00:00", "2026-03-15T19:30:00+00:00"]
    assert read.skipped == {6: "no weight."}


def test_sheets_that_follow_one_another_are_one_log(read):
    content = workbook(
        Early=LOG[:2],
        Late=LOG[::2],
        Copy=LOG,
        Goals=[LOG[0], [date(2026, 6, 1), 75]],
        Waist=[[], [], [FIRST, 90]],
    )
    assert read(content) == BOTH
    assert read.skipped == {
        2: "Goals: not read without --sheet.",
        3: "Waist: not read without --sheet.",
    }


def test_sheets_whose_dates_are_in_parts_or_have_no_year(read):
    parted = [["Year", "Month", "Day", "kg"], [2026, 3, 14, 82.4]]
    content = workbook(**{"Weight and waist": parted, "Later": [["日期", "公斤"], ["3-15", 81.9]]})
    assert read(content, year=2026) == BOTH


def test_a_zip_lists_the_rows_that_speak_of_weight_and_were_not_read(read):
    content = zipped({"weight.csv": TABLE, "goal.csv": TABLE, "sleep.csv": "Date,Hours"})
    assert read(content) == BOTH
    assert read.skipped == {2: "goal.csv: not read without --sheet."}


@pytest.mark.parametrize(
    "sheets",
    [
        {"Bo": [LOG[0], [FIRST, 81]], "Ana": LOG},
        {"Waist": [[FIRST, 90]], "Ana": LOG[1:]},
    ],
)
def test_sheets_that_leave_a_doubt_are_settled_by_the_flag(read, sheets):
    content = workbook(**sheets)
    with pytest.raises(CoachError, match=r"'Ana'.*--sheet.*Line \d"):
        read(content, unit="kg")
    assert read(content, sheet="ana", unit="kg") == read(content, sheet="2", unit="kg") == BOTH
    with pytest.raises(CoachError, match=r"--sheet must be one of .*'Ana', not 'Cy'"):
        read(content, sheet="Cy")


def fitbit(day, pounds):
    return json.dumps([{"logId": 1, "weight": pounds, "date": f"03/{day}/26", "time": "07:00:00"}])


def fit_point(seconds, kg):
    point = {"fitValue": [{"value": {"fpVal": kg}}], "dataTypeName": "com.google.weight"}
    return {**point, "startTimeNanos": seconds * 10**9, "modifiedTimeMillis": 1780000000000}


ZIPS = {
    "fitbit": {
        "Fitbit/Global Export Data/weight-2026-02-13.json": fitbit(14, 181.7),
        "Fitbit/Global Export Data/weight-2026-03-15.json": fitbit(15, 180.6),
        "Fitbit/heart_rate-2026-03-14.json": '[{"dateTime": "03/14/26", "value": 61}]',
        "Fitbit/Your Profile/Profile.csv": "date,weight,weight_unit\n2020-01-01,95,kg",
        "Fitbit/GoogleData/weight.csv": "timestamp,weight grams\n2026-03-14T12:00:00Z,82400",
        "Fitbit/GoogleData/weight_readme.txt": "Time series of weight.\nweight grams - in grams",
    },
    "google fit": {
        "Fit/Daily activity metrics/Daily activity metrics.csv": text_of(
            "Date,Step count,Average weight (kg),Max weight (kg) / 2026-03-14,90,82.4,82.4"
        ),
        "Fit/Daily activity metrics/2026-03-14.csv": text_of(
            "Start time,End time,Average weight (kg) / 07:00:00.000+01:00,07:15:00.000+01:00,82.4"
        ),
        "Fit/All data/derived_com.google.weight_com.google.and.json": json.dumps(
            {"Data Points": [fit_point(1773471600, 82.4000015), fit_point(1773558000, 81.9)]}
        ),
    },
    "garmin": {
        "DI_CONNECT/DI-Connect-Wellness/1_userBioMetrics.json": json.dumps(
            [
                {
                    "metaData": {"calendarDate": "2026-04-01T00:00:00.0"},
                    "weight": {"weight": kg * 1000, "timestampGMT": f"{day}T07:00:00.0"},
                }
                for day, kg in BOTH
            ]
        ),
        "DI_CONNECT/DI-Connect-Fitness/gear.json": '[{"date": "2026-03-01", "bikeWeight": 30}]',
        "DI_CONNECT/DI-Connect-Uploaded-Files/part1.zip": zipped({"a.fit": "x"}),
    },
    "withings": {
        "height.csv": 'Date,"Height (m)"\n2026-03-01,1.8',
        "other.csv": "type,date,value,unit\nSpO2,2026-03-01,97,%",
        "weight.csv": TABLE,
        "README.txt": "weight.csv has your weight",
    },
    "one table": {"README.md": "# Mine", "data.csv": "2026-03-14,82.4kg\n2026-03-15,81.9kg"},
    "by what it holds": {
        "Nutrition.csv": "Date,Sugar (g)\n2026-03-01,30000",
        "Exercise.csv": "Date,Exercise,Reps Per Set,Kilograms\n2026-03-01,Squat,5,80",
        "workouts.csv": "Date,Name,Weight (kg)\n2026-03-01,Row,60",
        "weight_goal.csv": "Date,Weight (kg)\n2026-06-01,75",
        "a.csv": "日期,体重(公斤)\n2026-03-14,82.4".encode("gbk"),
        "b.xlsx": workbook(Log=LOG[::2]),
        "__MACOSX/._a.csv": "\0\5\26\7",
    },
}


@pytest.mark.parametrize("app", ZIPS)
def test_a_zip_is_read_by_what_its_members_hold(read, app):
    assert read(zipped(ZIPS[app])) == BOTH
    for reason in read.skipped.values():
        assert re.search(r"(Profile|gear|Exercise|workouts|goal)\.\w+: not read", reason)


def test_a_member_that_cannot_be_read_is_listed(read):
    assert read(zipped({"weight-1.csv": TABLE, "weight-2.json": '[{"kg": 8'})) == BOTH
    assert "weight-2.json is not valid JSON" in read.skipped[0]
    assert read(zipped({"weight-1.csv": TABLE, "weight-2.csv": "260316,81"})) == BOTH
    assert re.match("weight-2.csv: .*--date-format", read.skipped[0])


@pytest.mark.parametrize(
    "members",
    [
        {"ana/weight.csv": TABLE, "bo/weight.csv": TABLE.replace(",8", ",6")},
        {"ana.csv": "2026-03-14,82.4\n2026-03-15,81.9", "waist.csv": "2026-03-14,90"},
    ],
)
def test_members_that_leave_a_doubt_are_settled_by_the_flag(read, members):
    with pytest.raises(CoachError, match=r"ana.*--sheet"):
        read(zipped(members), unit="kg")
    assert read(zipped(members), sheet="Ana", unit="kg") == BOTH


@pytest.mark.parametrize(
    ("module", "limit", "content"),
    [
        (archive, "TABLES_LIMIT", zipped({"weight-1.csv": TABLE, "weight-2.csv": TABLE})),
        (workbooks, "UNPACKED_LIMIT", workbook(Log=LOG)),
        (cells, "ROW_LIMIT", workbook(Log=LOG)),
        (cells, "ROW_LIMIT", TABLE),
        (cells, "ROW_LIMIT", json.dumps(BOTH * 2)),
    ],
    ids=["zip", "workbook", "sheet", "text", "json"],
)
def test_limits(read, monkeypatch, module, limit, content):
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(CoachError) as refusal:
        read(content)
    assert refusal.value.code == "too_large"


def test_empty_rows_count_for_nothing_but_their_lines(read, monkeypatch):
    monkeypatch.setattr(cells, "ROW_LIMIT", 4)
    assert read(TABLE + ',,,\n"","",""\n\n' * 100 + "2026-03-16,\n") == BOTH
    assert read.skipped == {304: "no weight."}
