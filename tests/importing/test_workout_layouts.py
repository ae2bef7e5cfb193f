"""Each layout of workouts, and what an imported workout is to the training log."""

import json

import pytest

from importing.newcomer import Newcomer

pytestmark = pytest.mark.in_process

START = "2026-04-06 18:05:10"
STRONG = "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds,Notes"
STRONG_ROWS = "".join(
    f" / {START},Legs,1h 5m,{row}"
    for row in ('Squat (Barbell),1,50.0,10,0,0,"deep\n|--|\nslow"', "Squat (Barbell),1,50.0,10,0,0")
)
STRONG_ROWS += f" / {START},Legs,1h 5m,Plank,1,0,0,0,45"
HEVY = (
    "title,start_time,end_time,exercise_title,set_index,set_type,weight_lbs,reps,duration_seconds"
)
IN_SPANISH = 'Legs,"6 abr 2026, 23:30","7 abr 2026, 00:35"'
LAYOUTS = {
    "Strong": (STRONG + STRONG_ROWS, "--unit=kg"),
    "Strong in German": (
        "Datum,Workout-Name,Dauer,Name der Übung,Reihenfolge festlegen,Gewicht,Wiederh.,"
        f"Entfernung,Sekunden,Notizen{STRONG_ROWS}",
        "--unit=kg",
    ),
    "Strong in French": (
        "Date,Nom de l’entraînement,Durée,Nom de l'exercice,Ordre de la série,Poids,Réps,"
        f"Distance,Secondes,Notes{STRONG_ROWS}",
        "--unit=kilos",
    ),
    "Strong with a unit on each row": (
        "Date;Exercise Name;Set Order;Weight;Weight Unit;Reps;Seconds"
        f" / {START};Squat;W;110,23;lbs;10;0 / {START};Squat;Rest Timer;;;;90,0"
        f" / {START};Squat;F;50;Kg.;10;0 / {START};Plank;Note / {START};Plank;1;;;0;45",
    ),
    "Hevy": (
        f"{HEVY} / {IN_SPANISH},Sentadilla,0,warmup,110.23,10"
        f" / {IN_SPANISH},Plank,0,normal,,,45 / {IN_SPANISH},Sentadilla,1,dropset,110.23,10",
        "--unit=kg",
    ),
    "FitNotes": (
        "Date,Exercise,Category,Weight (kgs),Reps,Distance,Distance Unit,Time"
        + " / 2026-04-06,Squat (Low, Wide, Barbell),Legs,50.0,10,,," * 2
        + " / 2026-04-06,Curl,Arms,NaN,8,,,"
        + " / 2026-04-06,Plank,Abs,,,0.0,m,0:00:45",
    ),
    "a sheet": (
        "Date,Exercise,Sets,Reps,Weight,Seconds / 6 Apr 2026,Squat,2,10,50 kg / ,Plank,1,,,45",
    ),
    "named columns": (
        "Pvm,Liike,Kuorma,Toistot,Aika"
        + " / 2026-04-06,Kyykky,50,10" * 2
        + " / 2026-04-06,Lankku,,,45",
        "--exercise-column=liike",
        "--weight-column=3",
        "--reps-column=Toistot",
        "--seconds-column=Aika",
        "--unit=kg",
    ),
}


@pytest.fixture
def new(tmp_path):
    return Newcomer(tmp_path)


def sessions(new):
    days = json.loads((new.root / "data/exercise.json").read_bytes())
    return [each for day in days.values() for each in day["exercises"]]


@pytest.mark.parametrize("app", LAYOUTS)
def test_a_layout(new, app):
    rehearsal = new.brings("workouts", *LAYOUTS[app], "--dry-run")
    assert not new.files()
    reply = new.brings("workouts", *LAYOUTS[app])
    assert reply == {**rehearsal, "dry_run": False}
    assert (reply["added"], reply["first"], reply["sets"]) == (1, "2026-04-06", 3)
    listed = new.ok("workouts", "list")
    assert listed["total_sets"] == 3 and listed["volume_kg"] == pytest.approx(1000, abs=0.1)
    assert sessions(new)[0]["lifts"][1]["sets"] == "x0 45s"
    assert new.brings("workouts", *LAYOUTS[app])["added"] == 0


def test_a_workout_keeps_its_length_and_its_warm_ups(new):
    new.brings("workouts", *LAYOUTS["Hevy"])
    assert new.ok("workouts", "list")["minutes"] == 65
    assert sessions(new)[0]["lifts"][0]["sets"] == "110.23 lb x10 warm-up, 110.23 lb x10"


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("06/04/2026 23:30", "07/04/2026 00:35"),
        ("2026-04-06T23:30:00Z", "2026-04-07T00:35:00Z"),
        ("6 4月 2026, 23:30", "7 4月 2026, 00:35"),
    ],
)
def test_a_workouts_end_is_read_as_its_start_is(new, start, end):
    content = f'{HEVY} / Legs,"{start}","{end}",Squat,0,normal,100,5'
    reply = new.brings("workouts", content, "--date-order=dmy", "--tz-offset=-4")
    assert (reply["first"], sessions(new)[0].get("duration_min")) == ("2026-04-06", 65)


@pytest.mark.parametrize("length", ["1h 5m", "3900", "3.900"])
def test_strong_may_give_the_length_in_its_last_column(new, length):
    content = "Date;Exercise Name;Set Order;Weight;Reps;Workout Duration"
    new.brings("workouts", f"{content} / {START};Squat;1;52,5;10;{length}", "--unit=kg")
    assert sessions(new)[0].get("duration_min") == 65


def test_a_long_bout_is_cardio_and_a_trackers_adjustment_is_no_workout(new):
    new.brings(
        "workouts",
        "Date,Exercise,Type,Exercise Calories,Exercise Minutes,Sets,Reps Per Set,Pounds,Steps"
        " / 2026-04-05,MFP iOS calorie adjustment,Cardio,120,1,,,,8000"
        ' / 2026-04-06,"Swimming laps, slow",Cardio,300,45 / 2026-04-06,Plank,Strength,,6',
    )
    found = [(each["category"], each.get("duration_min")) for each in sessions(new)]
    assert found == [("cardio", 45), ("strength", None)]


def test_a_sheet_may_have_minutes_body_weight_warm_ups_and_a_row_with_no_figure(new):
    new.brings(
        "workouts",
        "Date,Exercise,Set Type,Reps,Weight (kg),Minutes,km,Notes / 2026-04-06,Dip,,8,BW,2"
        " /  / ,Curl,,,,,,no time / ,Squat,Warm-Up Set,5,40 / ,Run,,,,20,3.218",
    )
    lifted, run = sessions(new)
    assert [each["sets"] for each in lifted["lifts"]] == ["x8", "40 kg x5 warm-up"]
    assert (run["duration_min"], run["distance"]) == (20, 3.218)


def test_two_files_with_no_times_may_each_have_a_workout_on_one_day(new):
    files = [f"Date,Exercise,Reps / 2026-04-06,{name},10" for name in ("Dip", "Pull-up")]
    assert [new.brings("workouts", each)["added"] for each in files * 2] == [1, 1, 0, 0]


def test_a_unit_is_never_guessed(new):
    content = f"{STRONG}{STRONG_ROWS} / {START},Legs,1h 5m,Running,1,0,0,3.1,1500"
    assert new.is_refused("workouts", content)["code"] == "missing_unit"
    rehearsal = new.brings("workouts", content, "--unit=lb", "--dry-run")
    assert "--distance-unit" in rehearsal["warnings"][0]
    new.brings("workouts", content, "--unit=lb", "--distance-unit=miles")
    assert (sessions(new)[1]["distance"], sessions(new)[1]["duration_min"]) == (4.989, 25)
    assert new.ok("workouts", "list")["minutes"] == 65


@pytest.mark.parametrize(
    "content",
    [
        f"{STRONG} / {START},Legs,1h,Running,1,0,0,3.1,0 / {START},Legs,1h,Squat,1,50,10",
        f'{STRONG},More / {START},A,1h,Squat,1,25,10,0,0,"a\nb,c","6\n"""'
        f" / {START},A,1h,Squat,2,25,10",
        "Date,Exercise,Category,Weight,Reps,Distance,Distance Unit,Time"
        " / 2026-04-06,Run, easy,Cardio,,,5.0,km, / 2026-04-06,Squat, low,5x5,50,10,,,",
    ],
)
def test_an_awkward_row_is_still_a_set(new, content):
    reply = new.brings("workouts", content, "--unit=kg")
    assert (reply["sets"], reply["volume_kg"], reply["skipped"]) == (2, 500, [])


def test_a_second_workout_of_a_day_is_not_taken_for_the_first(new):
    evening, morning = STRONG_ROWS, STRONG_ROWS.replace("18:05", "07:00")
    new.brings("workouts", STRONG + morning, "--unit=kg")
    assert new.brings("workouts", STRONG + morning + evening, "--unit=kg")["sets"] == 3
    squats = {"exercises": [{"name": "Squat (Barbell)", "sets": [{"weight": "50 kg", "reps": 9}]}]}
    new.ok("workouts", "add", "--input=-", "--date=2026-04-07", stdin=squats)
    next_day = STRONG + (morning + evening).replace("04-06", "04-07")
    reply = new.brings("workouts", next_day, "--unit=kg")
    assert reply["sets"] == 4 and "already" in reply["skipped"][0]["reason"]
    assert new.brings("workouts", next_day, "--unit=kg")["added"] == 0


def test_a_table_whose_weights_are_not_found_says_so(new):
    reply = new.brings("workouts", "Date,Exercise,Kuorma,Reps / 2026-04-06,Squat,50,10")
    assert "--weight-column" in reply["warnings"][0]


def test_absurd_sets_are_listed_and_left_out(new):
    absurd = "".join(
        f" / {START},Legs,1h,Curl,1,{each}" for each in ("20,877777", "9000,5", "20,2.5")
    )
    reply = new.brings("workouts", STRONG + STRONG_ROWS + absurd, "--unit=kg")
    assert reply["sets"] == 3 and [each["line"] for each in reply["skipped"]] == [7, 8, 9]


def test_another_layout_is_refused_with_its_headings_and_the_flags(new):
    refusal = new.is_refused("workouts", 'mydate,ename,logs / 2026-04-06,Squat,"50x5,50x5"')
    assert "[3] 'logs'" in refusal["error"] and "--reps-column" in refusal["error"]


def test_an_import_and_its_undo_leave_what_they_logged_or_edited(new):
    squats = {"exercises": [{"name": "Squat (Barbell)", "sets": [{"weight": "60 kg", "reps": 5}]}]}
    new.ok("workouts", "add", "--input=-", "--date=2026-04-06", stdin=squats)
    later = [STRONG_ROWS.replace("04-06", f"04-0{day}") for day in (7, 8, 9)]
    content = "".join([STRONG, STRONG_ROWS, *later, later[2].replace("18:05", "07:00")])
    reply = new.brings("workouts", content, "--unit=kg")
    assert (reply["added"], reply["sets"]) == (5, 13)  # Their own squats stand for that day's.
    new.ok("workouts", "edit", "--date=2026-04-07", "--name=plank", "--seconds=50")
    path = new.root / "data/exercise.json"
    days = json.loads(path.read_bytes())
    days["2026-04-08"]["exercises"][0]["intensity"] = "high"  # As the other skill would.
    path.write_text(json.dumps(days))
    assert new.brings("workouts", content, "--unit=kg")["added"] == 0
    undone = new.ok("workouts", "undo-import", "--id", reply["import_id"])
    assert (undone["removed"], undone["kept"]) == (3, 2)
    assert new.ok("workouts", "list")["total_sets"] == 7
    assert new.fails("workouts", "undo-import", "--id=nothing")["code"] == "import_not_found"
