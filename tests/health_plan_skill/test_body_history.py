"""body-metrics.py in a workspace: what it keeps, and what it calls a change."""

import json
import random
import re
from datetime import datetime, timedelta

import pytest

import support
from coachkit.language.formats import Style
from coachkit.records.body_metrics import Record
from health_plan.body import changes

pytestmark = pytest.mark.in_process

NOVEMBER = {"date": "2026-11-20", "weight_kg": 84, "body_fat_pct": 30, "waist_cm": 96}


@pytest.fixture
def profile(tmp_path):
    def save(**facts):
        support.ok("user-profile", "save", "--workspace-dir", tmp_path, "--input=-", stdin=facts)

    save(age=40, sex="female", height="170 cm", timezone="America/Chicago")
    return save


@pytest.fixture
def measure(tmp_path, profile):
    def call(reading, *flags, how=support.ok, now=support.NOW):
        flags += ("--workspace-dir", tmp_path, *["--input=-"] * (reading is not None))
        return how("body-metrics", *flags, stdin=reading, now=now)

    return call


def stored(tmp_path):
    return json.loads((tmp_path / "data/body-metrics.json").read_bytes())


def weigh_ins(tmp_path):
    return json.loads((tmp_path / "data/weight.json").read_bytes())


def verdicts(comparison):
    return {each["field"]: each["verdict"] for each in comparison["changes"]}


def test_a_review_tells_a_real_change_from_noise_and_writes_nothing(tmp_path, measure):
    first = measure(NOVEMBER, "--save")
    assert (first["bmi"], first["action"], first["since_last"]) == (29.1, "created", None)
    reply = measure({"weight_kg": 81.5, "body_fat_pct": 29.2, "waist_cm": 93})
    since = reply["since_last"]
    assert (since["date"], since["days"], reply["action"]) == ("2026-11-20", 35, None)
    assert verdicts(since) == {"weight_kg": "down", "body_fat_pct": "noise", "waist_cm": "down"}
    assert [each["real"] for each in since["changes"]] == [True, False, True]
    assert since["changes"][0]["message"].startswith("Weight: down 2.5 kg since 20 November 2026")
    assert len(stored(tmp_path)["readings"]) == len(weigh_ins(tmp_path)) == 1


def test_a_retried_save_is_one_reading_and_one_weigh_in_in_the_unit_given(tmp_path, measure):
    reading = {"weight_kg": "180 lb", "waist_cm": "36 in", "visceral_fat_level": "9"}
    for now, action in [("05:00", "created"), ("05:55", "updated")]:
        assert measure(reading, "--save", now=f"2026-12-25T{now}+00:00")["action"] == action
    at = "2026-12-24T23:00:00-06:00"
    assert stored(tmp_path)["readings"] == [
        {"at": at, "weight_kg": 81.65, "waist_cm": 91.44, "visceral_fat_level": 9}
    ]
    assert weigh_ins(tmp_path) == {at: {"value": 180, "unit": "lb"}}


def test_a_retry_across_midnight_and_a_correction_add_nothing(tmp_path, measure):
    for now, kg in [("05:50", 88), ("05:55", 80), ("06:05", 80)]:
        measure({"weight_kg": kg}, "--save", now=f"2026-12-25T{now}+00:00")
    assert [each["weight_kg"] for each in stored(tmp_path)["readings"]] == [80]
    assert [each["value"] for each in weigh_ins(tmp_path).values()] == [80]


def test_a_later_weight_that_day_loses_no_weigh_in(tmp_path, measure):
    measure({"date": "2026-12-25", "weight_kg": 80}, "--save")
    reply = measure({"weight_kg": 81}, "--save", now="2026-12-25T23:00:00+00:00")
    assert "2026-12-25T06:00:00-06:00 is kept too" in reply["warnings"][0]
    assert [each["value"] for each in weigh_ins(tmp_path).values()] == [80, 81]


def test_a_reading_saved_with_no_profile_can_be_reviewed(tmp_path):
    call = ("body-metrics", "--workspace-dir", tmp_path)
    support.ok(*call, "--save", "--input=-", stdin={"height_cm": 200, "weight_kg": 80})
    assert support.ok(*call)["bmi"] == 20


def test_a_waist_alone_logs_no_weight_and_each_measure_finds_its_own_past(tmp_path, measure):
    measure({"date": "2026-12-22", "weight_kg": 82}, "--save")
    measure(NOVEMBER, "--save")
    reply = measure({"waist_cm": 92}, "--save")
    assert [(each["date"], each["change"]) for each in reply["since_last"]["changes"]] == [
        ("2026-11-20", -4)
    ]
    assert len(weigh_ins(tmp_path)) == 2 and "weight_kg" not in stored(tmp_path)["readings"][2]
    measure({"weight_kg": 80}, "--save")
    latest = measure(None)
    assert verdicts(latest["since_last"]) == {"weight_kg": "too_soon", "waist_cm": "down"}
    assert verdicts(latest["since_first"]) == {"weight_kg": "down", "waist_cm": "down"}


def test_the_profile_sets_the_language_the_unit_and_the_bmi_standard(measure, profile):
    profile(language="zh", weight="162斤")
    measure(NOVEMBER, "--save")
    reply = measure({"weight_kg": "162斤", "waist_hip_ratio": 0.86})
    assert (reply["bmi_standard"], reply["waist_hip_raised"]) == ("asian", True)
    assert "减少了 6 斤" in reply["since_last"]["changes"][0]["message"]


def test_a_weight_in_jin_is_answered_in_jin_with_no_unit_stored(measure, profile):
    profile(language="zh")
    measure(NOVEMBER, "--save")
    assert "减少了 6 斤" in measure({"weight_kg": "162斤"})["since_last"]["changes"][0]["message"]


def test_no_message_has_a_figure_for_someone_with_an_eating_disorder(measure, profile):
    measure(NOVEMBER, "--save")
    profile(conditions=["eating_disorder"])
    change = {"previous_weight_kg": 84, "previous_weight_days_ago": 30}
    reply = measure({"weight_kg": 76, "body_fat_pct": 28, "fat_mass_kg": 30, **change})
    assert reply["hide_numbers"] and reply["avoid_weight_focus"] and reply["bmi"] == 26.3
    said = [each["message"] for each in reply["retest"] + reply["red_flags"]]
    assert len(said) == 2 and not re.search(r"\d|[Ww]eigh", "".join(said))
    assert [each["message"] for each in reply["since_last"]["changes"]] == [None, None]


def test_damage_loses_nothing_and_unknown_keys_stay(tmp_path, measure):
    measure(NOVEMBER, "--save")
    path, document = tmp_path / "data/body-metrics.json", stored(tmp_path)
    document["scale"], document["readings"][0]["note"] = "Bathroom", "After a run"
    path.write_text(json.dumps(document))
    measure({"waist_cm": 95}, "--save")
    path.write_text("[]")
    assert "restored" in measure(None)["warnings"][0]
    assert (stored(tmp_path)["scale"], stored(tmp_path)["readings"][0]["note"]) == (
        "Bathroom",
        "After a run",
    )
    path.write_text("{")
    path.with_name("body-metrics.json.bak").unlink()
    assert measure({"weight_kg": 80}, "--save", how=support.fails)["code"] == "damaged_store"
    assert path.read_text() == "{" and len(weigh_ins(tmp_path)) == 1


@pytest.mark.parametrize(
    ("reading", "flags", "code"),
    [
        ({"date": "2027-01-01", "weight_kg": 80}, ["--save"], "future_date"),
        ({"weight_kg": 80}, ["--save", "--bmi-standard=mars"], "invalid_choice"),
        ({"waist_cm": 90}, ["--save"], "missing_field"),
        (None, ["--save"], "usage"),
        (None, [], "no_readings"),
    ],
)
def test_a_refused_call_saves_nothing(tmp_path, measure, reading, flags, code):
    assert measure(reading, *flags, how=support.fails)["code"] == code
    assert not list(tmp_path.glob("data/[bw]*.json"))


def test_a_steady_body_is_seldom_told_that_it_changed_and_a_real_loss_usually_is():
    chance, start = random.Random(1), datetime(2026, 1, 1)

    def share_called_real(lost_kg):
        def reading(days, kg):  # Water and the scale together move a reading by about 0.5 kg.
            return Record(start + timedelta(days), {"weight_kg": chance.gauss(kg, 0.5)})

        pairs = [(reading(28, 90 - lost_kg), [reading(0, 90)]) for _ in range(400)]
        found = (changes.compare(*pair, 90, Style())["changes"][0] for pair in pairs)
        return sum(each["real"] for each in found) / len(pairs)

    assert share_called_real(0) < 0.08 and share_called_real(2.6) > 0.9
