"""The weekly check-in: its figures, its message and its picture."""

import re
from datetime import datetime, timedelta

import pytest

import support
from coachkit import language
from coachkit.drawing import brand
from coachkit.person.facts import Person
from coachkit.workspace import Workspace
from journeys.coach import MAN, Coach
from weekly_report import picture, week
from weekly_report.wording import WeekWords

MONDAY = "2026-12-14"


def eat(coach, day, kcal, protein=90, meals=("breakfast", "lunch", "dinner")):
    each = {"calories": kcal / len(meals), "protein": protein and protein / len(meals)}
    coach.write(f"data/meals/2026-12-{day}.json", [{"name": meal, **each} for meal in meals])


def a_week(root, **answers):
    """A man on 1,856 kcal with three weeks of weigh-ins, on the evening of Sunday the 20th."""
    coach = Coach(root)
    coach.now = datetime.fromisoformat("2026-11-29T20:00:00+00:00")
    coach.save(**{**MAN, **answers})
    coach.plan("--write")
    coach.live(21, lambda day: 90 - day * 0.08)
    for day, kcal in ((14, 1850), (15, 1900), (16, 2500), (17, 1500), (20, 1800)):
        eat(coach, day, kcal, protein=None if day == 20 else 90)
    eat(coach, 18, 500, protein=20, meals=["lunch"])
    return coach


def report(coach, *flags, outcome=support.ok):
    where = ("--workspace-dir", coach.root)
    return outcome("weekly-report", *where, *flags, now=coach.now.isoformat())


def snapshot(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def drawn(coach, monkeypatch):
    """The picture's page, the boxes of its lines of text, and the message."""
    monkeypatch.setenv("NANORHINO_NOW", coach.now.isoformat())
    person = Person(Workspace(coach.root))
    words = WeekWords(person, week.of(person, week.monday_of(person.today, None)))
    canvas = picture.draw(words)
    lines = [line for block in canvas.page.get_text("dict")["blocks"] for line in block["lines"]]
    return canvas, [span for line in lines for span in line["spans"]], words.message


def test_a_week_agrees_with_the_other_scripts_and_changes_no_record(tmp_path):
    coach = a_week(tmp_path / "home")
    before = snapshot(coach.root)
    reply = report(coach, "--output", tmp_path / "week.png")
    assert snapshot(coach.root) == before
    assert reply["week_start"] == MONDAY
    statuses = ["on_target", "on_target", "over", "under", "partial", "not_logged", "on_target"]
    assert [day["status"] for day in reply["days"]] == statuses
    assert [day["calories"] for day in reply["days"]] == [1850, 1900, 2500, 1500, 500, None, 1800]
    assert (reply["logged_days"], reply["days_on_target"]) == (6, 3)
    assert (reply["average_calories"], reply["average_protein"]) == (1910, 90)
    assert reply["weight"]["trend_weight"] == coach.trend()["trend_weight"]
    assert reply["weight"]["change"] == pytest.approx(-0.56, abs=0.1)
    revised = coach.replan()["plan"]
    assert reply["next_week"]["daily_cal"] == revised["daily_cal"]
    assert reply["protein_target"] == revised["macros"]["protein"]["target"]
    assert reply["protein_min"] == revised["macros"]["protein"]["min"]
    assert {day["target"] for day in reply["days"]} == {reply["target"]}
    assert coach.run("badge-calc", "backfill")["added"] == reply["days_on_target"]
    assert "3 days" in reply["message"] and reply["message"].isascii()
    assert (tmp_path / "week.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("today", "flags", "monday"),
    [
        ("20", [], MONDAY),
        ("21", [], MONDAY),
        ("26", [], MONDAY),
        ("27", [], "2026-12-21"),
        ("26", ["--week-of", "2026-12-23"], "2026-12-21"),
    ],
)
def test_which_week_an_empty_workspace_gets_with_no_invented_figure(tmp_path, today, flags, monday):
    coach = Coach(tmp_path)
    coach.now = coach.now.replace(day=int(today))
    reply = report(coach, *flags)
    assert reply["week_start"] == monday and not re.search(r"\d", reply["message"])
    assert reply["days"][-1]["status"] == ("upcoming" if flags else "not_logged")
    absent = ("average_calories", "average_protein", "weight", "next_week", "png")
    assert [reply[key] for key in absent] == [None] * 5


@pytest.mark.parametrize(
    ("flags", "code"),
    [(["--week-of", "2026-12-26"], "future_date"), (["--output", "week.jpg"], "invalid_output")],
)
def test_bad_flags(tmp_path, flags, code):
    assert report(Coach(tmp_path), *flags, outcome=support.fails)["code"] == code


@pytest.mark.in_process
def test_days_before_a_new_target_are_judged_by_the_old_one(tmp_path):
    coach = a_week(tmp_path)
    coach.now = coach.now.replace(day=21)
    for intent in ("maintain", "gain"):  # A second change that day must not lose the old one.
        coach.plan("--intent", intent, "--write")
        assert report(coach)["days_on_target"] == 3


@pytest.mark.in_process
def test_a_week_of_eating_too_little_is_not_praised(tmp_path):
    coach = a_week(tmp_path)
    for day in range(14, 21):
        eat(coach, day, 700)
    reply = report(coach)
    assert reply["alerts"][0]["message"] in reply["message"] and "Well done" not in reply["message"]
    assert reply["next_week"]["change_kcal"] >= 0


@pytest.mark.parametrize("code", language.available())
@pytest.mark.parametrize(
    "case", ["usual", "quiet", "alert", "avoid_weight_focus", "eating_disorder"]
)
def test_every_kind_of_week_fits_and_hides_what_it_must(tmp_path, monkeypatch, code, case):
    coach = a_week(tmp_path, language=code, health_flags=[case] * ("_" in case))
    for day in range(14, 21):
        if case == "alert":
            eat(coach, day, 700)
        elif case == "quiet":
            (tmp_path / f"data/meals/2026-12-{day}.json").unlink(missing_ok=True)
    canvas, spans, message = drawn(coach, monkeypatch)
    assert len(message) <= (306 if code == "en" else 201) and canvas.height <= 2048
    assert message.isascii() or code != "en"
    assert min(span["size"] for span in spans) >= 28
    assert all(40 <= span["bbox"][0] < span["bbox"][2] <= 1040 for span in spans)
    said = " ".join(span["text"] for span in spans if span["bbox"][1] > 100) + message
    assert bool(re.search(r"88[.,]4", said)) == ("_" not in case)
    assert bool(re.search(r"\d", said)) == (case != "eating_disorder")


@pytest.mark.parametrize(("days", "has_rate", "why"), [(8, False, "learning"), (15, True, "fits")])
def test_the_first_weeks_claim_no_more_than_the_trend_and_the_logs(tmp_path, days, has_rate, why):
    coach = Coach(tmp_path)
    coach.now = datetime.fromisoformat("2026-12-20T20:00:00+00:00") - timedelta(days)
    coach.save(**MAN)
    plan = coach.plan("--write")["plan"]
    coach.live(days, lambda day: 90 - day * 0.08, lambda _: plan["daily_cal"])
    reply = report(coach)
    assert (reply["weight"]["change"] is not None) == has_rate
    assert (coach.trend()["weekly_rate"] is not None) == has_rate
    assert reply["next_week"]["why"] == language.strings("en", "weekly")[f"why_{why}"]


@pytest.mark.parametrize(
    ("protein", "conditions", "colour"),
    [(200, [], brand.TEAL), (50, [], brand.MIST), (200, ["kidney_disease"], None)],
)
def test_the_protein_bar_is_no_warning_and_praises_no_excess(
    tmp_path, monkeypatch, protein, conditions, colour
):
    coach = Coach(tmp_path)
    coach.save(**MAN, conditions=conditions)
    coach.plan("--write")
    eat(coach, 14, 1800, protein)
    _, spans, message = drawn(coach, monkeypatch)
    shown = message + "".join(span["text"] for span in spans)
    assert "average" not in shown and "Protein" not in shown  # One day makes no average.
    eat(coach, 15, 1800, protein)
    canvas, spans, _ = drawn(coach, monkeypatch)
    (label,) = (span["origin"] for span in spans if span["text"] == "Protein a day")
    pixel = canvas.pixmap().pixel(int(label[0]) + 30, int(label[1]) + 184)
    assert f"#{bytes(pixel).hex().upper()}" == (colour or brand.WHITE)


@pytest.mark.in_process
def test_a_week_with_training_gains_a_line_and_a_panel(tmp_path, monkeypatch):
    coach = Coach(tmp_path)
    coach.save(**MAN)
    coach.plan("--write")
    coach.live(9, lambda day: 90 - day / 14, lambda _: 1900)
    assert coach.week()["weight"] and coach.week()["badge"]  # Every other panel is there.
    plain = drawn(coach, monkeypatch)[0].pixmap().height
    run = {"activity": "running", "category": "cardio", "duration_min": 35}
    coach.write("data/exercise.json", {str(coach.now.date()): {"exercises": [run]}})
    canvas, _, message = drawn(coach, monkeypatch)
    assert "trained on 1 day" in message and coach.week()["training"]["minutes"] == 35
    assert plain < canvas.pixmap().height <= 2048
