"""One reader for every table. The layouts are those of apps and people; the values are invented."""

import json
from contextlib import suppress
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coachkit.command.errors import CoachError
from coachkit.tables import dates
from weight_log.importing import extract, tables
from weight_tracking.importer import BOTH, Reader, settle, text_of


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path)


# Each holds 82.4 kg on 14 March 2026 and 81.9 kg the day after.
LAYOUTS = {
    "plain": "Date,Weight (kg) / 2026-03-14,82.4 / 2026-03-15,81.9",
    "titles and totals": "My weight log 2026,, / Goal weight,165 lb, / ,, / Date,Weight kg,Notes"
    " / 2026-03-14,82.4,no weight training today / ,, / 2026-03-15,81.9, / Average,82.15,"
    " / ,164.3,",
    "empty first column": ",, / ,Date,kg / ,14 Mar 2026,82.4 / ,15 Mar 2026,81.9",
    "german": "sep=; / Datum;Körpergewicht [kg];Zielgewicht [kg] / 14.03.2026;82,4;75"
    " / 15.03.2026;81,9;75",
    "french": "Date;Masse grasse (kg);Poids (kg) / samedi 14 mars 2026;20;82,4"
    " / dim. 15 mars 2026;20;81,9",
    "spanish": "Fecha\tPeso objetivo\tPeso / 14 de marzo de 2026\t75 kg\t82,4 kg"
    " / 15 de marzo de 2026\t75 kg\t81,9 kg",
    "italian": "Data|Ora|Peso (kg) / 14/03/2026|7.30|82,4 / 15/03/2026|7.45|81,9",
    "dutch": "Datum;Gewicht in kilo / 14-3-2026;82,4 / 15-3-2026;81,9",
    "polish": "Data pomiaru;Masa ciała (kg) / 14 marca 2026;82,4 / 15 marca 2026;81,9",
    "russian": "Дата;Вес, кг / 14 марта 2026 г.;82,4 / 15 марта 2026 г.;81,9",
    "chinese in jin": "减肥记录 / 日期,目标体重(斤),体重（斤）,体脂率 / 2026年3月14日,140,164.8,25%"
    " / 2026年3月15日 星期日,140,163.8,25%",
    "chinese commas": "测量时间，今日体重 / 2026/3/14 上午7:30，82.4公斤"
    " / 2026/3/15 下午7:30，８１．９公斤",
    "unit in a title": "单位：斤 / 日期,体重 / 2026.3.14,164.8 / 2026.3.15,163.8",
    "unit in a footnote": "Date,Weight / 2026-03-14,181.7 / 2026-03-15,180.6"
    " / All weights in pounds",
    "row of units": "Date,Waist,Weight / ,in,lb / 2026-03-14,36,181.7 / 2026-03-15,36,180.6",
    "heading on two rows": "Date,Body, / ,Fat (kg),Weight (kg) / 2026-03-14,30,82.4"
    " / 2026-03-15,30,81.9",
    "unit column": "when,weight,unit / 2026-03-14,82.4,KG / 2026-03-15,180.6,Lbs",
    "unit typed once": "Date,Weight / 2026-03-14,181.7 lbs / 2026-03-15,180.6",
    "a row's own unit": "Date,Weight (kg),Unit / 2026-03-14,82.4, / 2026-03-15,180.6,lb",
    "two units": "Date,Weight (kg),Weight (lb) / 2026-03-14,82.4,181.7 / 2026-03-15,,180.6",
    "stone in the cell": "Date,Weight / 14/03/2026,12st 13.7lb / 15/03/2026,12 stone 12.6",
    "stone and pounds": "Date,Stone,Pounds / 14/03/26,12,13.7 / 15/03/26,12,12.6",
    "stone under one heading": "Date,Weight (st),(lb) / 14/03/26,12,13.7 / 15/03/26,12,12.6",
    "grouped grams": 'Date,Weight (g) / 2026-03-14,"82,400" / 2026-03-15,81.900',
    "no heading": "2026-03-14,82.4kg / 2026-03-15,81.9kg",
    "no heading, with times": "Weight in kg / 2026-03-14,07:00,82.4 / 2026-03-15,07:10,81.9",
    "notes app": "Weigh-ins / 14 March 2026: 82.4 kg / March 15, 2026 - 81,9 kg",
    "spaces": "Date         Weight (kg) / 2026-03-14   82.4 / 2026-03-15   81.9",
    "single spaces": "date kg / 2026-03-14 82.4 / 2026-03-15 81.9",
    "markdown": "| Date | Weight (kg) | / |---|---| / | 2026-03-14 | 82.4 |"
    " / | 2026-03-15 | 81.9 |",
    "dates along a row": "Date,2026-03-14,2026-03-15 / Waist (cm),90,89 / Weight (kg),82.4,81.9",
    "months side by side": "Feb,,,March, / Date,kg,,Date,kg / 2026-03-14,82.4,,2026-03-15,81.9",
    "date in three columns": "Year,Month,Day,Weight (kg) / 2026,3,14,82.4 / 2026,March,15,81.9",
    "day counter": "Day,Week,Date,Start weight,Current weight (kg),Lost (kg)"
    " / 1,1,3/14/26,90,82.4,7"
    " / 2,1,3/15/26,90,81.9,8",
    "weekday column": "Day,Date,Weight (kg),7-day average / Sat,14-Mar-26,82.4,83"
    " / Sun,15-Mar-26,81.9,83",
    "unknown date heading": "Week of,Weigh-in (kg) / 2026-03-14,82.4 / 2026-03-15,81.9",
    "birthday": "Date of birth,Weigh-in date,weight_kg / 1990-01-01,2026-03-14,82.4"
    " / 1990-01-01,2026-03-15,81.9",
    "day numbers": "Date,Weight (kg) / 46095,82.4 / 46096.3,81.9",
    "unix time": "timestamp,weightKg / 1773471600,82.4 / 1773558000000,81.9",
    "unquoted decimal comma": "Date,Weight (kg) / 2026-03-14,82,4 / 2026-03-15,81,9",
    "stray quote": 'Date,kg,Note / 2026-03-14,82.4,"so close / 2026-03-15,81.9,fine',
    "line break in a note": 'Date,kg,Note / 2026-03-14,82.4,"a / 2026-03-16,90" / 2026-03-15,81.9,',
    "whole lines in quotes": '"Date,Weight (kg)" / "2026-03-14,82.4" / "2026-03-15,81.9"',
    "kept as text": 'Date,kg / ="2026-03-14",="82.4" / \'2026-03-15,\'81.9',
    "heading repeated": "Date,Weight (kg) / 2026-03-14,82.4 / Date,Weight (lb) / 2026-03-15,180.6",
    "a second table": "Body / Date,Weight (kg) / 2026-03-14,82.4 / 2026-03-15,81.9 /  / Activities"
    " / Date,Minutes,Floors / 2026-03-16,95,3",
    "one person by name": "Name,Date,Weight (kg) / Ana,2026-03-14,82.4 / ,2026-03-15,81.9",
    "planned rows": "Date,kg / 2026-03-14,82.4 / 2026-03-15,81.9 / 2026-03-16, / 2027-06-01,75",
    "weight first": "Weight (kg),Date / 82.4,2026-03-14 / 81.9,2026-03-15",
    "weight after a decoy value": "Date,Steps,Waist,My weight (kg) / 2026-03-14,46000,90,82.4"
    " / 2026-03-15,46001,90,81.9",
    "remarks": "Date,Weight (kg) / 2026-03-14,82.4* / 2026-03-15,180.6 (gym scale in lbs)"
    " / 2026-03-16,0",
    "words about the weight": "Date,Who weighed,Weight class,Weight (kg) / 2026-03-14,Ana,A,82.4"
    " / 2026-03-15,Ana,B,81.9",
    "google fit": "Date,Max weight (kg),Average weight (kg) / 2026-03-14,83,82.4"
    " / 2026-03-15,83,81.9",
    "withings": 'Date,"Fat mass (kg)","Weight (kg)" / "2026-03-15 07:00:00",30,81.9'
    ' / "2026-03-14 07:00:00",30,82.4',
    "garmin": 'Time,Weight,Change, / " Mar 15, 2026", / 6:10 AM,81.9 kg,0.5 kg, / " 14 Mar 2026",'
    " / 7:05 PM,82.4 kg,--,",
    "renpho": "Time of Measurement, Fat-free Body Weight(lb), Weight(lb)"
    ' / "March 14, 2026 7:05:00 PM",130,181.7 / "March 15, 2026 7:05:00 AM",130,180.6',
    "libra": "#Version: 6 / #Units: lbs /  / #date;weight;weight trend;log"
    " / 2026-03-14T07:00:00.000Z;181.7;190;a, b / 2026-03-15T07:00:00.000Z;180.6;190;",
    "cronometer": "Day,Group,Metric,Unit,Amount / 2026-03-14,,Weight,kg,82.4"
    " / 2026-03-14,,Heart Rate,bpm,61 / 2026-03-15,,Weight,lbs,180.6",
    "long, unit in the cell": "Day,Metric,Amount / 2026-03-14,Weight,82.4 kg"
    " / 2026-03-14,Body Fat,30 % / 2026-03-15,Weight,180.6 lbs",
    "takeout": "timestamp,weight grams,data source / 2026-03-14T07:00:00Z,82400,A"
    " / 2026-03-15T07:00:00.000000Z,81900,B",
    "openscale": "biceps,caliper1,dateTime,lbm,visceralFat,weight"
    " / 0.0,0.0,2026-03-14 07:00,0,0,82.4"
    " / 0.0,0.0,2026-03-15 07:00,0,0,81.9 / 31.0,0.0,2026-03-16 07:00,0,0,0.0",
    "unit run into the heading": "date,fatkg,weightkg / 2026-03-14,30,82.4 / 2026-03-15,30,81.9",
    "spanish scale": "Fecha y hora;Índice de masa corporal;Masa grasa (kg);Peso corporal (libras)"
    " / 14 mar 2026 7:05 a. m.;26;30;181,7 / dom, 15 mar 2026 a las 7:05 p. m.;26;30;180,6",
    "traditional": "測量時間,目標體重(公斤),體重(公斤) / 2026/3/14 上午7:30,70,82.4"
    " / 2026年3月15日 週日 7點30分,70,81.9",
    "bold in markdown": "Date | **Weight (kg)** / :--|--: / 2026-03-14 | **82.4**"
    " / 2026-03-15 | 81.9",
    "eufy": "Time,Family Members,WEIGHT (kg),BMI,LEAN BODY MASS (kg)"
    " / 2026-03-14 07:00:00,Ana,82.4,26,60"
    " / 2026-03-15 07:00:00,Ana,81.9,26,60",
    "zepp": "time,weight,fatRate,bodyWaterRate,muscleRate / 2026-03-14 07:00:00+0000,82.4,null,,"
    " / 2026-03-15 07:00:00+0000,81.9,null,,",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout_in_each_encoding_and_line_end(read, name):
    text = text_of(LAYOUTS[name])
    assert read(text) == BOTH
    assert read(text.replace("\n", "\r\n").encode("utf-16")) == BOTH
    assert read(text.replace("\n", "\r").encode("utf-8-sig")) == BOTH


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("chinese in jin", "gbk"),
        ("unit in a title", "gbk"),
        ("german", "cp1252"),
        ("traditional", "big5"),
        ("spanish scale", "cp1252"),
    ],
)
def test_legacy_encodings(read, name, encoding):
    assert read(text_of(LAYOUTS[name]).encode(encoding)) == BOTH


@pytest.mark.parametrize(
    "document",
    [
        [
            {"logId": 1, "weight": 181.7, "date": "03/14/26", "time": "23:59:59"},
            {"logId": 2, "weight": 180.6, "fat": 30, "date": "03/15/26", "time": "07:00:00"},
        ],
        {"2026-03-14": {"value": 82.4, "unit": "kg"}, "2026-03-15": "81.9 kg"},
        {"tags": [], "data": {"log": [{"day": day, "weightKg": kg} for day, kg in BOTH]}},
        [{"date": day, "weight": {"value": kg, "unit": "kg"}} for day, kg in BOTH],
        [["date", "kg"], *BOTH],
        {
            "steps": [{"date": f"2026-03-1{day}", "value": 70} for day in range(5)],
            "weight": [{"date": day, "value": kg, "unit": "kg"} for day, kg in BOTH],
        },
        {"entries": [{"date": day, "value": kg, "unit": "kg"} for day, kg in BOTH], "tags": [1]},
        {"march": [{"date": BOTH[0][0], "kg": 82.4}], "later": [{"date": BOTH[1][0], "kg": 81.9}]},
    ],
)
def test_json(read, document):
    assert read(json.dumps(document, indent=2)) == BOTH


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Datum;kg\n14. März 2026;82,4\n", "cp1252"),
        ("Date,Weight\n2026-03-14,164.8斤\n", "gb18030"),
    ],
)
def test_a_lone_accent_or_character_leaves_the_encoding_to_the_flag(read, text, encoding):
    with pytest.raises(CoachError, match=f"--encoding .*{encoding}"):
        read(text.encode(encoding))
    assert read(text.encode(encoding), encoding=encoding) == BOTH[:1]


def test_the_old_reader_of_json_gives_the_longest_list():
    document = b'{"tags": [{"name": "a"}], "log": [{"kg": 82}, {"kg": 81}]}'
    assert tables.from_json(document, "file") == [(0, ["kg"]), (1, ["82"]), (2, ["81"])]


def test_json_lines(read):
    assert read("\n".join(json.dumps({"date": day, "kg": kg}) for day, kg in BOTH)) == BOTH


@pytest.mark.parametrize(
    ("layout", "flag", "answer"),
    [
        ("Date,Weight,BMI / 2026-03-14,181.7,26 / 2026-03-15,180.6,26", "--unit", {"unit": "lb"}),
        (
            "Goal: 75 kg / Date,Weight / 2026-03-14,181.7 / 2026-03-15,180.6",
            "--unit",
            {"unit": "lb"},
        ),
        ("日期,体重 / 2026-03-14,164.8 / 2026-03-15,163.8", "--unit", {"unit": "jin"}),
        ("In pounds / 2026-03-14 181.7 fine / 2026-03-15 7:30 180.6", "--unit", {"unit": "lb"}),
        ("2026-03-14,181.7 / 2026-03-15,180.6", "--unit", {"unit": "lb"}),
        ("Date,Weight (kg/lb) / 2026-03-14,82.4 / 2026-03-15,81.9", "--unit", {"unit": "kg"}),
        ("Date,kg / 14 Mar,82.4 / 15 Mar 7:30,81.9", "--year", {"year": 2026}),
        ("date,kg / 03-14,82.4 / 03-15,81.9", "--year", {"year": 2026}),
        ("3月14日 82.4公斤 / 3.15 81.9公斤", "--year", {"year": 2026}),
        ("260314;82,4kg / 260315;81,9kg", "--date-format", {"date_format": "%y%m%d"}),
        ("260314 82.4kg / 260315 81.9kg", "--date-format", {"date_format": "%y%m%d"}),
        (
            "Date,Time,kg / 073-2026,7:05,82.4 / 074-2026,,81.9",
            "--date-format",
            {"date_format": "%j-%Y"},
        ),
        ("Date,kg / 1403,82.4 / 1503,81.9", "--date-format", {"date_format": "%d%m", "year": 2026}),
        (
            "2026-03-14,am,26.1,82.4 / 2026-03-15,pm,26,81.9",
            "--weight-column",
            {"weight_column": "4", "unit": "kg"},
        ),
        (
            "2026-03-14 26.1 82.4 / 2026-03-15 26 81.9",
            "--weight-column",
            {"weight_column": "3", "unit": "kg"},
        ),
        (
            "날짜,허리,몸무게 / 2026-03-14,90,82.4 / 2026-03-15,90,81.9",
            "--weight-column",
            {"weight_column": "몸무게", "unit": "kg"},
        ),
        (
            "Date,Bo,Ana / 2026-03-14,60,82.4 / 2026-03-15,60,81.9"
            " / Date,Steps,Floors / 2026-03-16,9,70",
            "--weight-column",
            {"weight_column": "3", "unit": "kg"},
        ),
        (
            "Visit date,Lab date,kg / 2026-04-01,2026-03-14,82.4 / 2026-04-01,2026-03-15,81.9",
            "--date-column",
            {"date_column": "lab DATE"},
        ),
        (
            "Created date,Week of,kg / 2026-04-01,2026-03-14,82.4 / 2026-04-01,2026-03-15,81.9",
            "--date-column",
            {"date_column": "Week of"},
        ),
        (
            "Last updated,kg / 2026-03-14,82.4 / 2026-03-15,81.9",
            "--date-column",
            {"date_column": "1"},
        ),
        ("Date,kg / 26/03/14,82.4 / 26/03/15,81.9", "--date-order", {"order": "ymd"}),
        ("日期,体重(kg) / 26/03/14,82.4 / 26/03/15,81.9", "--date-order", {"order": "ymd"}),
        ("26-3-14 体重164.8斤 / 26-3-15 体重163.8斤", "--date-order", {"order": "ymd"}),
        (
            "Date,Dog weight (kg) / 2026-03-14,82.4 / 2026-03-15,81.9",
            "--weight-column",
            {"weight_column": "2"},
        ),
        (
            "Family Members,Time,WEIGHT (kg) / Ana Li,2026-03-14,82.4 / Bo,2026-03-14,60"
            " / ana li,2026-03-15,81.9",
            "--person",
            {"person": "ANA"},
        ),
        (
            "Date,Ana (kg),Bo (kg) / 2026-03-14,82.4,60 / 2026-03-15,81.9,",
            "--person",
            {"person": "ana"},
        ),
        (
            "Date,Weight (kg),Bo's weight (kg) / 2026-03-14,60,82.4 / 2026-03-15,60,81.9",
            "--person",
            {"person": "Bo"},
        ),
        (
            "Date,Bo,Ana / 2026-03-14,60,82.4 / 2026-03-15,60,81.9",
            "--person",
            {"person": "Ana", "unit": "kg"},
        ),
        (
            ",Bo,Ana / Date,kg,kg / 2026-03-14,60,82.4 / 2026-03-15,60,81.9",
            "--person",
            {"person": "Ana"},
        ),
        (
            "Bo,,Ana, / Date,kg,Date,kg / 2026-03-14,60,2026-03-14,82.4 / ,,2026-03-15,81.9",
            "--person",
            {"person": "Ana"},
        ),
        (
            "Date,kg,Date,kg / 2026-03-14,60,2026-03-14,82.4 / 2026-03-15,60,2026-03-15,81.9",
            "--person",
            {"person": "column 4"},
        ),
    ],
)
def test_a_question_names_the_flag_that_answers_it(read, layout, flag, answer):
    with pytest.raises(CoachError, match=rf"{flag}.*Line \d: .*(82.4|181.7|164.8|60)"):
        read(text_of(layout))
    assert read(text_of(layout), **answer) == BOTH


def test_date_order(read):
    text = "Date,kg\n01/04/2026,82\n02/04/2026,81\n"
    with pytest.raises(CoachError, match=r"01/04/2026.*line 2.*--date-order"):
        read(text)
    april, january = ("2026-04-01", 82), ("2026-01-04", 82)
    assert read(text, order="dmy")[0] == april
    assert read(text, order="mdy")[0] == january
    assert read(text + "13/04/2026,80\n")[0] == april
    assert read(text + "04/13/2026,80\n")[0] == january
    assert read(text.replace("Date", "Date (MM/DD/YYYY)"))[0] == january
    assert read("Datum;kg\n01.04.2026;82\n") == [april]
    assert read(text + "31/31/2026,80\n", order="dmy")[0] == april
    with pytest.raises(CoachError, match="not all in one order"):
        read(text + "13/04/2026,80\n04/13/2026,80\n")
    with pytest.raises(CoachError, match="the dates fit dmy"):
        read(text + "13/04/2026,80\n", order="mdy")


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ("Date,Weight (kg) / 14 Mar,82.4 / 15 Mar,81.9", "no year"),
        ("日期,体重(kg) / 3月14日,82.4", "no year"),
        ("Date,Weight (kg) / 3/14,82.4", "no year"),
        ("Date,Weight (st) / 2026-03-14,12.11 / 2026-03-15,12.9", "12 st 11"),
        ("Date,Waist (cm),Fat mass (kg) / 2026-03-14,90,30", "no table of dates and weights"),
        ("Date,Exercise,Reps,Weight (kg) / 2026-03-14,Squat,5,80", "no table of dates and weights"),
        ("Date,Weight (kg),Notes / 2026-03-14,82,4", "82 or 82,4"),
        ("Date,Weight (kg)", "no table"),
        ("日期,體重(台斤) / 2026-03-14,130", "500 g or 600 g"),
        ("Date,Weight,Unit / 2026-03-14,82,bananas", "not in kg"),
    ],
)
def test_refusals_name_the_cause(read, layout, cause):
    with pytest.raises(CoachError, match=cause):
        read(text_of(layout), unit="kg")


def test_morning_and_evening_columns_are_one_person(read):
    text = "Date,Morning weight (kg),Evening weight (kg)\n2026-03-14,82.4,83\n"
    assert read(text) == [("2026-03-14", 82.4), ("2026-03-14", 83)]


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("March 14, 2026 7:05:00 PM", "2026-03-14T19:05:00"),
        ("Mar 14th 2026 at 12:05\u202fa.m.", "2026-03-14T00:05:00"),
        ("3/14/26 12:05 PM", "2026-03-14T12:05:00"),
        ("7pm 14 March 2026", "2026-03-14T19:00:00"),
        ("Sat, 14 Mar 2026 07:05:00 GMT", "2026-03-14T07:05:00+00:00"),
        ("Sat Mar 14 2026 07:05:00 GMT+0800 (China Standard Time)", "2026-03-14T07:05:00+08:00"),
        ("2026-03-14 07:05:00 -0700", "2026-03-14T07:05:00-07:00"),
        ("2026-03-14T07:05:00.123+05:30", "2026-03-14T07:05:00+05:30"),
        ("2026-03-14 07:05 PST", "2026-03-14T07:05:00"),
        ("20260314T070500Z", "2026-03-14T07:05:00+00:00"),
        ("20260314", "2026-03-14T00:00:00"),
        ("2026年3月14日 晚上7点05分", "2026-03-14T19:05:00"),
        ("mar. 14 juil. 2026 à 7h05", "2026-07-14T07:05:00"),
        ("14. März 2026, 07:05 Uhr", "2026-03-14T07:05:00"),
        ("14.03.2026 07.05", "2026-03-14T07:05:00"),
        ("14MAR2026", "2026-03-14T00:00:00"),
    ],
)
def test_date_spellings(cell, meant):
    assert [moment.isoformat() for moment in dates.moments(cell).values()] == [meant]


@pytest.mark.parametrize("cell", ["2026-02-30", "2026-03-14 25:00", "82.4", "March 2026", "Total"])
def test_what_is_no_date(cell):
    assert not dates.moments(cell)


@given(
    first=st.dates(date(1990, 1, 1), date(2026, 1, 1)),
    tenths=st.lists(st.integers(400, 1800), min_size=1, max_size=8),
    pattern=st.sampled_from(
        ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%y/%m/%d", "%d %b %Y"]
    ),
    separator=st.sampled_from(";\t|"),
    mark=st.sampled_from(".,"),
)
def test_a_table_is_read_rightly_or_questioned(first, tenths, pattern, separator, mark):
    rows = [(first + timedelta(3 * place), each / 10) for place, each in enumerate(tenths)]
    lines = [f"{day:{pattern}}{separator}{str(kg).replace('.', mark)}" for day, kg in rows]
    table = list(
        extract.from_table(tables.from_text("\n".join([f"Date{separator}kg", *lines])), None)
    )
    order = "".join(letter for letter in pattern.lower() if letter in "dmy")
    found, _ = settle(table, order=order if len(order) == 3 else None)
    assert [(each.moment.date(), each.weight.kg) for each in found] == rows
    if order != "ymd" or len(rows) > 1:  # A lone 14/03/26 is never taken for 2014.
        with suppress(CoachError):
            assert settle(table)[0] == found


WORDS = (
    "Date Time Weight kg st lb g Name Unit Metric Year Month Day 2026-03-14 1/2/26 7:30 82,4 12 0 "
    "1e999 nan 99999 9999999999 0.999999 \" ' # ٣ ² 体重 24:00 +99:99"
)
CELLS = st.sampled_from(WORDS.split(" ")) | st.text(max_size=6)


@given(st.lists(st.lists(CELLS, max_size=5), max_size=6), st.sampled_from(",;\t "))
def test_any_text_gives_weights_in_range_or_a_clear_error(rows, separator):
    text = "\n".join(map(separator.join, rows)).replace("\r", "\n")
    for heading in ("", f"Date{separator}Weight\n2026-03-14{separator}"):
        with suppress(CoachError):
            found, _ = settle(
                list(extract.from_table(tables.from_text(heading + text), None)), unit="kg"
            )
            assert all(25 <= each.weight.kg <= 400 for each in found)
