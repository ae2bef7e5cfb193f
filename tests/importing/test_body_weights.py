"""A weight import takes body weights alone, and only this person's."""

import json
import zipfile
from datetime import timedelta

import pytest

import support
from importing.newcomer import TODAY, Newcomer, mfp_days
from weight_tracking.importer import workbook, zipped

pytestmark = pytest.mark.in_process

BODY = "Date,Weight / 2026-03-04,80.5 / 2026-03-05,80.1"


@pytest.fixture
def new(tmp_path):
    return Newcomer(tmp_path)


def weights(new):
    return {row["date"]: row["value"] for row in new.ok("weights", "load", "--display-unit=kg")}


def series(heading, *figures):
    return " / ".join([heading, *(f"2026-03-{n:02},{kg}" for n, kg in enumerate(figures, 1))])


@pytest.mark.parametrize(
    "other",
    [
        " / Sleep / Start Time,Minutes Asleep / 2026-03-06 11:20PM,81 / 2026-03-07 11:20PM,79",
        " / Von,Schlaf / 2026-03-06,81 / 2026-03-07,79",
        "Resting heart rate / 2026-03-06,78 / 2026-03-07,79",
        "### NOTES ######### / id,TIMESTAMP,mynote / 1,2026-03-06,80 kg / 2,2026-03-07,79 kg",
        "Date,Exercise,Weight,Reps / 2026-03-06,Squat,80,5 / 2026-03-07,Squat,80,5",
    ],
)
def test_a_second_table_is_read_under_its_own_headings(new, other):
    reply = new.brings("weights", f"{BODY} / {other}", "--unit=kg")
    assert weights(new) == {"2026-03-04": 80.5, "2026-03-05": 80.1}
    assert len(reply["skipped"]) == 1


def test_a_sheet_of_trend_weights_is_one_entry_of_skipped(new):
    sheets = {"Scale Weight": "Weight (kg)", "Weight Trend": "Trend Weight (kg)"}
    book = workbook(**{name: [["Date", each], ["2026-03-04", 80]] for name, each in sheets.items()})
    reply = new.brings("weights", book)
    assert (reply["added"], reply["skipped_count"]) == (1, 1)


def test_jefit_dates_a_weight_by_the_day_and_not_by_the_sync(new):
    rows = (
        "### PROFILE ######### / _id,TIMESTAMP,mydate,weight / 1,2026-05-02 10:00:00,2026-03-04,80"
    )
    new.brings("weights", rows, "--unit=kg")
    assert weights(new) == {"2026-03-04": 80}


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("Datum,Name der Übung,Gewicht,Wiederh. / 2026-03-04,Squat,80,5", "no_weights_found"),
        ("Date,Carbs (g),Sugars (g) / 2026-03-04,180,60", "no_weights_found"),
        (
            "Start,,2026-03-01,2026-03-01 / Week,Stats,Sun.,Mon."
            " / 2026-03-01,Weight,80,81 / ,Cal.,2010,1910"
            " / 2026-03-08,Weight,80,79 / ,Cal.,1830,2140",
            "no_weights_found",
        ),
        (f"Pulse / {series('Date,Value', 71, 72, 70)}", "no_weights_found"),
        (series("Date,Weight", 60, 100, 40, 80, 45), "implausible_weights"),
        (series("Date,Weight", *[61, 84] * 5), "implausible_weights"),
    ],
)
def test_what_is_not_one_persons_body_weight_is_refused(new, content, code):
    assert new.is_refused("weights", content, "--unit=kg")["code"] == code


def test_another_persons_weights_are_refused_but_a_slip_or_an_old_weight_is_not(new):
    new.ok("weights", "save", "--value=90", "--unit=kg", "--at=2026-03-10")
    refusal = new.is_refused("weights", series("Date,kg", 62, 61, 63))
    assert refusal["code"] == "implausible_weights" and "90.0 kg" in refusal["error"]
    year = (f"{TODAY - timedelta(ago)},62" for ago in range(291, 700))
    assert new.is_refused("weights", " / ".join(["Date,kg", *year]))["code"] == refusal["code"]
    assert "jumps" in new.brings("weights", series("Date,kg", 91, 61, 91, 90))["warnings"][0]
    assert new.brings("weights", "Date,kg / 2024-03-01,130")["added"] == 1


def test_the_plans_weight_is_theirs_too_unless_the_plan_cannot_be_read(new):
    plan = (
        f"<!-- plan-date: {TODAY} -->\n- Current weight: 95 kg\n- Daily calorie target: 1,900 Cal"
    )
    (new.root / "PLAN.md").write_text(plan)
    content = f"Date,kg / {TODAY - timedelta(3)},62"
    assert "95.0 kg" in new.is_refused("weights", content)["error"]
    (new.root / "PLAN.md").write_bytes("每日热量目标".encode("gbk"))
    assert new.brings("weights", content)["added"] == 1


def test_weights_that_nobody_of_their_height_has_are_refused(new):
    support.ok(
        "user-profile", "save", "--workspace-dir", new.root, "--input=-", stdin={"height": "160 cm"}
    )
    assert "160 cm" in new.is_refused("weights", series("Date,kg", 330, 331))["error"]


@pytest.mark.parametrize(
    ("days", "meant"),
    [
        ("Oct 5,Nov 2,Mar 9", "2025-10-05 2025-11-02 2026-03-09"),
        ("Mar 9,Nov 2,Oct 5", "2025-10-05 2025-11-02 2026-03-09"),
        ("Jan 5,Jan 6,Nov 9", "2025-01-05 2025-01-06 2025-11-09"),
        ("Dec 28,Jan 3", "2025-12-28 2026-01-03"),
        ("Jan 5,Aug 1", "2025-01-05 2025-08-01"),
    ],
)
def test_dates_with_no_year_run_over_new_year(new, days, meant):
    new.brings(
        "weights", " / ".join(["Date,kg", *(f"{e},80" for e in days.split(","))]), "--year=2025"
    )
    assert list(weights(new)) == meant.split()


def test_each_import_of_a_zip_names_the_others_in_a_short_reply(new):
    days = [TODAY - timedelta(ago) for ago in range(1, 900)]
    heading = "Date,Exercise,Type,Exercise Calories,Exercise Minutes,Sets,Reps Per Set,Pounds\n"
    content = zipped(
        {
            "Measurement-Summary.csv": "Date,Weight,Waist\n2026-03-04,180\n"
            + "".join(f"{day},,35\n" for day in days),
            "Nutrition-Summary.csv": mfp_days(5),
            "Exercise-Summary.csv": heading
            + "".join(f"{d},Curl,Strength,,,3,10,60\n" for d in days),
        }
    )
    flags = {"weights": ["--unit=lb"], "food": [], "workouts": []}
    for kind, added in {"weights": 1, "food": 5, "workouts": 899}.items():
        reply = new.brings(kind, content, *flags[kind])
        assert reply["added"] == added and len(json.dumps(reply)) < 4096
        assert {each["kind"] for each in reply["other_imports"]} == flags.keys() - {kind}
        for other in reply["other_imports"]:
            assert (support.ROOT / other["command"].split()[0]).exists()
    refusal = new.is_refused("weights", mfp_days(2))
    assert (
        "meal-log.py import" in refusal["error"] and refusal["other_imports"][0]["kind"] == "food"
    )


def test_a_zip_that_python_cannot_unpack_is_not_called_damaged(new):
    content = bytearray(zipped({"weight.csv": BODY}))
    content[content.index(zipfile.stringCentralDir) + 10] = 9  # Deflate64.
    refusal = new.is_refused("weights", bytes(content))
    assert refusal["code"] == "unsupported_file" and "Unzip it" in refusal["error"]


def test_undo_leaves_what_was_weighed_or_corrected_since(new):
    new.ok("weights", "save", "--value=80", "--unit=kg", "--at=2026-03-01")
    import_id = new.brings("weights", series("Date,kg", 80, 81, 82, 81))["import_id"]
    later = new.brings("weights", "Date,kg / 2026-03-09,79")["import_id"]
    new.ok("weights", "update", "--key=2026-03-03", "--value=80.5", "--unit=kg")
    reply = new.ok("weights", "undo-import", "--id", import_id)
    assert (reply["removed"], reply["kept"]) == (2, 1)
    assert weights(new) == {"2026-03-01": 80, "2026-03-03": 80.5, "2026-03-09": 79}
    assert later in new.fails("weights", "undo-import", "--id", import_id)["error"]
    support.ok("workspace-admin", "erase", "--workspace-dir", new.root, "--confirm=workspace")
    assert not new.files()


@pytest.mark.parametrize(
    ("heading", "row", "is_a_workout"),
    [
        ("日期,动作,重量(kg),组数,次数", "划船,{},3,5", True),
        ("Fecha,Ejercicio,Peso (kg),Series,Repes", "Remo,{},3,5", True),
        ("Date,Lift,Weight (kg),Set,Rep", "Zercher,{},1,5", True),
        ("Date,Exercise,Weight (kg),Reps,Is Bodyweight", "Zercher,{},5,false", True),
        ("Date,Exercise,Weight (kg)", "Bench Press,{}", False),
        ("Deadlift / Date,Weight (kg)", "{}", False),
    ],
)
def test_lifts_are_not_body_weights(new, heading, row, is_a_workout):
    content = series(heading, *map(row.format, (80, 81, 82)))
    refusal = new.is_refused("weights", content)
    assert refusal["code"] == "no_weights_found"
    if is_a_workout:
        assert "workout-log.py import" in refusal["error"]
        sets = 9 if ",3," in row else 3
        assert new.brings("workouts", content)["volume_kg"] == sets * 5 * 81


@pytest.mark.parametrize("line", ["bench 80 kg x5", "squat 80kg", "zercher 80 kg 3x5", "80 kg x 5"])
def test_lines_of_lifts_are_not_body_weights(new, line):
    content = " / ".join(f"2026-03-0{day} {line}" for day in (4, 5, 6))
    assert new.is_refused("weights", content)["code"] == "no_weights_found"


@pytest.mark.parametrize(
    "content",
    [
        series("Date,Weight (kg),Exercise", "80,Squats", "81,Run", "82,Bench press"),
        series("Date,Weight (kg),Exercise", "80,30 squats", "81,35 squats", "82,40 squats"),
        series("Date,Weight (kg),Note", "80,after squats", "81,sore from bench", "82,deadlift day"),
        series("日期,体重(kg),运动,排便次数", "80,深蹲,1", "81,深蹲,2", "82,卧推,1"),
        series("Date,Weight (kg),Set point", "80,79", "81,79", "82,79"),
        series("日期,体重(kg),运动", "80,×", "81,×", "82,×"),
        "2026-03-01 80 kg approx / 2026-03-02 81 kg / 2026-03-03 82 kg",
        series("Date,Body Weight (kg),Weight (kg),Reps", "80,85,5", "81,85,5", "82,85,5"),
    ],
)
def test_a_diary_of_body_weights_may_speak_of_lifts(new, content):
    new.brings("weights", content)
    assert list(weights(new).values()) == [80, 81, 82]


def titled(form, titles):
    """Two rows under each title, on days of their own."""
    tables = {
        title: [["Date", "Weight (kg)"], [f"2026-02-1{number}", 80], [f"2026-02-1{number}", 80]]
        for number, title in enumerate(titles)
    }
    if form == "sheets":
        return workbook(**tables)
    rows = (row for title, its_rows in tables.items() for row in [[], [title], *its_rows])
    return " / ".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize("form", ["sheets", "tables"])
@pytest.mark.parametrize(
    ("titles", "read"),
    [
        (["Weight", "Zercher"], [0]),
        (["Zercher", "Weight log"], [1]),
        (["Weight", "Lean mass"], [0]),
        (["Weight", "Squat weight"], [0]),
        (["2026", "Bench press"], [0]),
        (["Weight", "2025", "Feb 2026", "Enero", "十二月", "Sheet2", "Old weights"], range(7)),
        (["Cut", "Bulk"], [0, 1]),
        (["Weight", "Maintenance", "Holiday", "Old scale"], range(4)),
    ],
)
def test_a_table_titled_as_something_else_is_one_entry_of_skipped(new, form, titles, read):
    reply = new.brings("weights", titled(form, titles))
    assert list(weights(new)) == [f"2026-02-1{number}" for number in read]
    entries = [each["reason"] for each in reply["skipped"] if each["reason"] != "no weight."]
    assert ("Zercher" in titles) == any("Zercher" in each for each in reply.get("warnings", []))
    others = [title for number, title in enumerate(titles) if number not in read]
    assert len(entries) == len(others) and all(map(str.__contains__, entries, others))


VALUES = series("Date,Value", 80, 81, 82)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("resting_heart_rate.csv", VALUES),
        ("SpO2 export 2026.csv", VALUES),
        ("waist.txt", "2026-03-01 80 / 2026-03-02 81 / 2026-03-03 82"),
        ("lean_mass.csv", series("Date,kg", 80, 81, 82)),
        ("export.zip", zipped({"pulse.csv": VALUES.replace(" / ", "\n")})),
        ("book.xlsx", workbook(Waist=[row.split(",") for row in VALUES.split(" / ")])),
    ],
    ids=range(6),
)
def test_figures_that_are_named_as_something_else_need_the_flag(new, name, content):
    new.file = new.file.with_name(name)
    refusal = new.is_refused("weights", content, "--unit=kg")
    assert refusal["code"] == "no_weights_found" and "--weight-column" in refusal["error"]
    assert new.brings("weights", content, "--unit=kg", "--weight-column=2")["added"] == 3


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("sleep.csv", series("Date,Weight", 80, 81, 82)),
        ("weight and waist.csv", VALUES),
        ("upload-5f3a.csv", VALUES),
        ("fat loss.md", "2026-03-01 80 kg / 2026-03-02 81 kg / 2026-03-03 82 kg"),
    ],
)
def test_a_name_does_not_outrank_what_a_file_says(new, name, content):
    new.file = new.file.with_name(name)
    assert new.brings("weights", content, "--unit=kg")["added"] == 3
