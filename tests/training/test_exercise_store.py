"""data/exercise.json and data/training.json, as the other skills and the importer use them."""

import json
from datetime import date, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coachkit.command.errors import CoachError, take_warnings
from coachkit.records import exercise_log, exercise_totals, training_week
from coachkit.records.exercise_log import exercise_fields
from coachkit.records.exercise_sets import LiftSet, read_sets, records, sets_line
from coachkit.records.training_week import SavedWeek

pytestmark = pytest.mark.in_process
DAY = date(2026, 3, 9)
SWIM = {
    "activity": "swimming",
    "category": "cardio",
    "duration_min": 20,
    "intensity": "high",
    "calories_kcal": 210,
    "distance": 0.5,
    "distance_unit": "mi",
    "stroke": {"best": "crawl"},
}
THEIRS = {
    "2026-03-08": "sore",
    "2026-03-09": {"exercises": [SWIM, {}, 7], "total_calories": 210, "mood": "fine"},
}


def lift(name, *sets, **more):
    return exercise_fields(name, sets, category="strength", **more)


def add(folder, *exercises, day=DAY, **about):
    with exercise_log.editing(folder) as log:
        log.add(day, exercises, **about)
        log.save(folder)
    return log


def stored(folder):
    return json.loads((folder / "exercise.json").read_text())


def test_their_sessions_are_counted_and_survive_our_writes_whole(tmp_path):
    (tmp_path / "exercise.json").write_text(json.dumps(THEIRS))
    add(tmp_path, lift("Row", LiftSet(40, reps=10)))
    log = add(tmp_path, lift("Dip", LiftSet(-20, reps=5)))
    *theirs, ours = stored(tmp_path)["2026-03-09"]["exercises"]
    assert theirs == [SWIM, {}, 7] and ours["activity"] == "weight_training"
    total = exercise_totals.totals(log, DAY, DAY)
    assert (total.sessions, total.minutes, total.aerobic_minutes) == (3, 20, 40)
    assert (total.sets, total.volume_kg, total.strength_days) == (2, 500, (DAY,))
    with exercise_log.editing(tmp_path) as log:
        for each in log.sessions()[-1].exercises:
            log.remove(each)
        log.save(tmp_path)
    assert stored(tmp_path) == THEIRS


def test_a_day_that_we_cannot_read_is_refused_and_the_stale_copy_stays_out(tmp_path):
    add(tmp_path, lift("Row", LiftSet(40, reps=10)))
    (tmp_path / "exercise.json").write_text(json.dumps(THEIRS))
    with pytest.raises(CoachError, match="2026-03-08"):
        add(tmp_path, lift("Row", LiftSet(40, reps=10)), day=date(2026, 3, 8))
    assert stored(tmp_path) == THEIRS


def test_a_history_that_the_other_skill_wiped_is_kept_aside(tmp_path):
    add(tmp_path, lift("Row", *[LiftSet(40, reps=10)] * 9))
    history = (tmp_path / "exercise.json").read_text()
    (tmp_path / "exercise.json").write_text("{}")
    add(tmp_path, lift("Dip", LiftSet(reps=5)))
    assert (tmp_path / "exercise.json.bak.damaged-1").read_text() == history
    assert "exercise.json.bak.damaged-1" in take_warnings()[-1]


def test_an_import_is_taken_back_exactly(tmp_path):
    add(tmp_path, lift("Row", LiftSet(40, reps=10)))
    before = stored(tmp_path)
    run = exercise_fields("Run", minutes=30, category="cardio")
    for day in (DAY, date(2026, 3, 1)):
        add(tmp_path, lift("Row", LiftSet(30, reps=10)), run, day=day, import_id="a")
    with exercise_log.editing(tmp_path) as log:
        assert len(log.remove_import("a")) == 4
        log.save(tmp_path)
    assert stored(tmp_path) == before


def test_the_sheet_has_a_row_a_set(tmp_path):
    add(tmp_path, lift("Row", LiftSet(90, "lb", 10), LiftSet(90, "lb", 8), note="fine"))
    sheet = exercise_log.KIND.sheet
    rows = [dict(zip(sheet.heading, row)) for row in sheet.rows(tmp_path, timezone.utc)]
    assert [(row["weight"], row["unit"], row["reps"], row["note"]) for row in rows] == [
        (90, "lb", 10, "fine"),
        (90, "lb", 8, None),
    ]


@pytest.mark.parametrize(
    ("earlier", "now", "kinds"),
    [
        (LiftSet(80, reps=5), LiftSet(82.5, reps=5), ["weight", "estimated_max"]),
        (LiftSet(80, reps=5), LiftSet(80, reps=6), ["estimated_max", "reps"]),
        (LiftSet(80, reps=5), LiftSet(40, reps=20), []),
        (LiftSet(61.2, reps=5), LiftSet(135, "lb", 5), []),
        (LiftSet(-30, reps=8), LiftSet(-25, reps=8), ["weight"]),
        (LiftSet(-25, reps=8), LiftSet(-30, reps=10), []),
        (LiftSet(seconds=45), LiftSet(seconds=60), ["seconds"]),
    ],
)
def test_records(earlier, now, kinds):
    assert [each.kind for each in records([now], [earlier])] == kinds


def test_a_week_repeats_and_a_later_one_waits_for_its_start():
    def week(starts, title):
        jobs = [{"day": 1, "title": title}, {"day": 2, "title": "Rest", "rest_day": True}]
        return SavedWeek(starts, jobs, {})

    training = training_week.Training({})
    training.put_week(week(DAY, "Push"), DAY)
    training.put_week(week(date(2026, 3, 23), "Pull"), date(2026, 3, 15))
    training = training_week.Training(json.loads(json.dumps(training.document)))
    days = [training.on(date(2026, 3, day)) for day in (8, 16, 17, 18, 23)]
    assert [day and (day.title, day.is_training) for day in days] == [
        None,
        ("Push", True),
        ("Rest", False),
        ("", False),
        ("Pull", True),
    ]


HUNDREDTHS = st.integers(-50_000, 250_000).map(lambda n: n / 100)
ANY_SET = st.builds(
    LiftSet,
    HUNDREDTHS.filter(bool),
    st.sampled_from(["kg", "lb"]),
    st.integers(0, 1000),
    st.integers(0, 864_000).map(lambda n: n / 10),
    st.sampled_from([0, 6, 8.5, 10]),
    st.booleans(),
) | st.integers(1, 1000).map(lambda reps: LiftSet(reps=reps))


@given(st.lists(ANY_SET, max_size=5))
def test_sets_read_back_as_they_were_stored(sets):
    assert list(read_sets(sets_line(sets))) == sets
