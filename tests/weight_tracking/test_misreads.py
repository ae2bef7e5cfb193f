"""What must never be taken for a weigh-in, or put on another day. The values are invented."""

import json
from datetime import date, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coachkit.command.errors import CoachError
from weight_log.importing import extract, tables
from weight_tracking.importer import BOTH, Reader, settle, text_of

BEIJING = timezone(timedelta(hours=8))


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


@pytest.mark.parametrize(
    ("heading", "kept", "gone"),
    [
        ("Deleted", "false", "true"),
        ("is_deleted", "0", "1"),
        ("deletedAt", "", "2026-04-01 09:00"),
        ("Eliminado", "No", "Sí"),
        ("Status", "active", "DELETED"),
        ("isActive", "true", "false"),
    ],
)
def test_deleted_rows_are_listed(read, heading, kept, gone):
    rows = f"2026-03-14,82.4,{kept} / 2026-03-15,81.9,{kept} / 2026-03-16,90,{gone}"
    assert read(text_of(f"Date,kg,{heading} / {rows}")) == BOTH
    assert read.skipped == {4: "marked as deleted."}


@pytest.mark.parametrize(
    ("other", "weighed"),
    [
        ("update_time", "start_time"),
        ("Date modified", "Day"),
        ("createdAt", "measuredAt"),
        ("Last edited", "Week of"),
        ("Sync time", "created_at"),
        ("Fecha de actualización", "Fecha"),
        ("更新时间", "测量日期"),
    ],
)
def test_the_date_is_that_of_weighing(read, other, weighed):
    rows = "2026-11-20 09:00,2026-03-14,82.4 / 2026-11-20 09:01,2026-03-15,81.9"
    assert read(text_of(f"{other},{weighed},kg / {rows}")) == BOTH


@pytest.mark.parametrize(
    ("layout", "moment"),
    [
        ("Time (UTC),kg / 2026-03-13 23:10,82.4", "2026-03-14T07:10:00+08:00"),
        ("Date,Time GMT,kg / 2026-03-13,23:10,82.4", "2026-03-14T07:10:00+08:00"),
        ("Date,Time,AM/PM,kg / 2026-03-14,7:10,PM,82.4", "2026-03-14T19:10:00+08:00"),
        ("Date (UTC),kg / 2026-03-14,82.4", "2026-03-14T00:00:00+08:00"),
        ("Time (GMT-5),kg / 2026-03-14 07:10,82.4", "2026-03-14T07:10:00-05:00"),
        (
            "UTC time,Local time,kg / 2026-03-13 22:10,2026-03-14 07:10,82.4",
            "2026-03-14T07:10:00+08:00",
        ),
        (
            "Time,Time zone,kg / 2026-03-15T02:00:00Z,America/Denver,82.4",
            "2026-03-14T20:00:00-06:00",
        ),
        ("Time,Time zone,kg / 2026-03-14 07:10,Europe/Paris,82.4", "2026-03-14T07:10:00+01:00"),
        (
            "com.samsung.health.weight,1,2 / update_time,start_time,weight,time_offset"
            " / 2026-05-01 01:00:00.000,2026-03-15 00:00:00.000,82.4,UTC-0500,",
            "2026-03-14T19:00:00-05:00",
        ),
        (
            "com.samsung.health.weight.start_time,com.samsung.health.weight.weight,"
            "com.samsung.health.weight.time_offset / 2026-03-14 07:10:00.000,82.4,UTC+0000",
            "2026-03-14T07:10:00+00:00",
        ),
        (
            json.dumps(
                [
                    {
                        "samplePk": 1,
                        "date": 1773472200000,
                        "timestampGMT": 1773443400000,
                        "weight": 82400,
                    }
                ]
            ),
            "2026-03-14T07:10:00+08:00",
        ),
    ],
)
def test_a_time_is_in_the_zone_that_the_file_states(read, layout, moment):
    assert read(text_of(layout), zone=BEIJING) == BOTH[:1]
    assert read.moments == [moment]


@pytest.mark.parametrize(
    "unset", ["1970-01-01 00:00:12", "1969-12-31 19:00", "1900-01-01", "2000-01-03 04:10"]
)
def test_a_clock_that_was_never_set(read, unset):
    assert read(text_of(f"Date,kg / {unset},83 / 2026-03-14,82.4 / 2026-03-15,81.9")) == BOTH
    assert "never set" in read.skipped[2]


def test_a_log_that_really_starts_in_2010_is_whole(read):
    assert len(read(text_of("Date,kg / 2010-01-01,83 / 2010-03-01,82 / 2026-03-14,82.4"))) == 3


@pytest.mark.parametrize("step", [1, -1])
def test_dates_with_no_year_run_over_new_year(read, step):
    rows = ["Dec 30,83", "Jan 2,82", "Mar 14,81"][::step]
    days = [day for day, _ in read("\n".join(["Date,kg", *rows]), year=2025)]
    assert days == ["2025-12-30", "2026-01-02", "2026-03-14"]


def test_monthly_weigh_ins_with_the_year_first_are_not_put_in_2001(read):
    text = text_of("Date,kg / 26/01/01,83 / 26/02/01,82")
    with pytest.raises(CoachError, match="ymd"):
        read(text)
    assert read(text, order="ymd") == [("2026-01-01", 83), ("2026-02-01", 82)]


@pytest.mark.parametrize("goal", ["2026-06-01,75,Target weight", "Goals / Date,kg / 2026-06-01,75"])
def test_a_goal_in_a_table_is_listed(read, goal):
    assert read(text_of(f"Date,kg,Type / 2026-03-14,82.4, / 2026-03-15,81.9,real / {goal}")) == BOTH
    assert len(read.skipped) == 1


def test_a_row_with_no_metric_is_listed(read):
    rows = "Weight,2026-03-14,82.4 / ,2026-03-15,90"
    assert read(text_of(f"Metric,Date,Value / {rows}"), unit="kg") == BOTH[:1]
    assert list(read.skipped) == [3]


@pytest.mark.parametrize(
    ("layout", "doubt"),
    [
        ("Date,Leg press (kg) / 2026-03-14,100", "--weight-column"),
        ("## Ana / 2026-03-14: 82.4 kg / ## Bo / 2026-03-14: 78 kg", "another person"),
    ],
)
def test_what_may_be_no_weigh_in_of_theirs_earns_a_warning(tracker, layout, doubt):
    (warning,) = tracker.ok("import", "--file=-", stdin=text_of(layout))["warnings"]
    assert doubt in warning


def test_jin_is_refused_where_it_is_not_500_grams(read):
    for content, given_ in (
        ("日期,體重\n2026-03-14,130斤", {}),
        ("2026-03-14,130", {"unit": "jin"}),
    ):
        assert read(content, **given_) == [("2026-03-14", 65)]
        with pytest.raises(CoachError, match="500 g or 600 g"):
            read(content, jin_is_ambiguous=True, **given_)
    assert read("日期,體重\n2026-03-14,82.4公斤", jin_is_ambiguous=True) == BOTH[:1]


DIARIES = {
    "bullets": "# Log / - 2026-03-14: 82.4 kg, slept well / * **15 Mar 2026** — 81,9 kg (-0.5 kg)",
    "list, then table": "- 2026-03-14，82.4kg /  / | 时间 | 体脂 | 体重 | / | - | - | - |"
    " / | 2026-03-15 | 30 | 81.9kg |",
    "table, then list": "| Date | Waist | kg | / |---|---|---| / | 2026-03-14 | 90 | 82.4 |"
    " / - 2026-03-15, 81.9",
    "rows above the heading": "2026-03-14,82.4 / Date,Weight (kg) / 2026-03-15,81.9",
    "tabs and spaces": "Date\tkg / 20260314\t82.4 / 20260315     81.9",
    "weight first": "181.7 lb Sat Mar 14 07:12:44 PDT 2026 / 180.6lbs on March 15th, 2026",
    "chinese": "2026-3-14 早7:10 空腹 体重164.8斤 体脂25%"
    " / 2026-3-15 周日 跑步5公里，体重：163.8斤",
    "spanish": "14 de marzo de 2026: peso 82,4 kg / domingo 15/03/2026 - 81,9 kilos, en ayunas",
    "sentences": "March 14, 2026. Ran 5 km and then I weighed 82.4 kg."
    " / 2026-03-15 9000 steps, weight was 81.9 kg, waist 90",
    "a heading a day": "## 2026-03-14 / Bench 60 kg / ### Body / Weight (kg): 82.4 / "
    "## Sunday 15 March 2026 / - 81.9 kg / ## Summary / Goal weight: 75 kg",
    "wiki links": "[[2026-03-14]] weight:: 82.4kg / [[2026-03-15]] ~~91.9kg~~ 81.9kg",
    "numbered": "1. 14 Mar 26 82.4 kg / 2. 15 Mar 26 12 st 12.6",
    "unit typed once": "2026-03-14 181.7 felt fine / 2026-03-15 7:30 180.6 lb",
    "a line each": "2026-03-14 / 82.4 kg /  / 2026-03-15 / 81.9",
    "a date and a remark": "2026-03-14 rest day / 82.4 kg / 2026-03-15, sunny / Weight: 81.9 kg",
    "lined up": "Date  Goal  Weight  Notes / 2026-03-14  165lb  82.4kg / 2026-03-15  165lb  81.9kg",
    "two units": "2026-03-14 82.4 kg (181.7 lb) / 2026-03-15 am 81.9 kg",
}


@pytest.mark.parametrize("name", DIARIES)
def test_a_diary(read, name):
    assert read(text_of(DIARIES[name])) == BOTH
    assert read.skipped == {}


@pytest.mark.parametrize(
    "line",
    [
        "Goal: 75 kg by 2026-06-01",
        "2026-03-16 goal weight 75 kg",
        "2026-03-16 deadlift 100 kg",
        "2026-03-16: 45 pushups",
        "2026-03-16 42.2 km",
        "2026-03-16 30 kg fat",
        "2026-03-16 waist 90",
        "2026-03-16 60 kg bench",
        "2026-03-16 press 3x5, 60 kg",
        "2026-03-16 -30 kg",
        "2026-03-16 $45.50",
        "2026-03-16 36.6°C",
        "2026-03-16 老公体重90公斤",
        "2026-03-16 weight 82 kg, evening weight 83 kg",
        "2026-03-16 squat weight 100 kg",
        "2026-03-16 weight 30 kg lost",
        "2026-03-16 165 lb 82 kg",
        "2026-03-16 目标体重70公斤",
        "2026-03-16 82 kg, 60 kg",
        "2026-03-16 to 2026-03-20: 82 kg",
        "Exported 2026-03-16, page 31",
    ],
)
@pytest.mark.parametrize(
    "rest",
    ["2026-03-14: 82.4 kg / 2026-03-15: 81.9 kg", "Date;kg / 2026-03-14;82.4 / 2026-03-15;81.9"],
)
def test_another_dated_number_is_listed(read, line, rest):
    assert read(text_of(f"{line} / {rest}")) == BOTH
    assert list(read.skipped) == [1]


@pytest.mark.parametrize(
    "goals", ["- 2026-06-01: 75 kg", "| Date | kg | / |-|-| / | 2026-06-01 | 75 |"]
)
def test_a_chapter_of_goals_is_no_history(read, goals):
    text = text_of(f"- 2026-03-14: 82.4 kg / ## Goals / {goals} / ## Log / - 2026-03-15: 81.9 kg")
    assert read(text) == BOTH
    assert len(read.skipped) == 1


def test_a_weight_under_another_heading_does_not_borrow_a_date(read):
    assert read(text_of("2026-03-14 82.4kg / ## 2026-03-15 / ## Later / Weight: 80 kg")) == BOTH[:1]
    assert read.skipped == {4: "no date."}


FORMS = [
    "{},{}",
    "{}\t{}",
    "{} {}",
    "- {}: {}",
    "{};{}",
    "note {} about {}",
    "{},x,{}",
    "Goal,{},{}",
]


@given(st.lists(st.sampled_from([*FORMS, "| {} | {} |", "Date,kg", "|--|--|", ""]), max_size=8))
def test_every_line_with_a_date_and_a_number_is_added_or_listed(forms):
    forms = ["Date,kg", FORMS[0], *forms][:: 1 if len(forms) % 2 else -1]
    days = [date(2026, 3, 1) + timedelta(line) for line in range(len(forms) + 1)]
    lines = [form.format(days[n], f"{80 + n}.5") for n, form in enumerate(forms, 1)]
    try:
        found, skipped = settle(
            list(extract.from_table(tables.from_text("\n".join(lines)), None)), unit="kg"
        )
    except CoachError as error:
        assert "--" in str(error)
        return
    assert all(
        (each.moment.date(), each.weight.kg) == (days[each.line], 80.5 + each.line)
        for each in found
    )
    dated = {n for n, form in enumerate(forms, 1) if "{}" in form}
    assert {each.line for each in [*found, *skipped]} == dated


def test_a_date_format_picks_neither_a_date_of_editing_nor_one_of_two_rivals(read):
    rows = "10.04|26,14.03|26,82.4 / 11.04|26,15.03|26,81.9"
    flags = {"date_format": "%d.%m|%y", "unit": "kg"}
    assert read(text_of(f"Modified,Taken,Value / {rows}"), **flags) == BOTH and not read.skipped
    with pytest.raises(CoachError, match="--date-column"):
        read(text_of(f"One,Other,Value / {rows}"), **flags)
