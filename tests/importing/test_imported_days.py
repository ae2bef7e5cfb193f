"""What an imported day is to the rest of the product, and how an import is taken back."""

import json
import random
import subprocess
import time
from datetime import timedelta

import pytest

import support
from coachkit.files import writing
from coachkit.person.facts import Person
from coachkit.workspace import Workspace
from importing.newcomer import TODAY, Newcomer, mfp_days

YESTERDAY = TODAY - timedelta(1)
HER = {"age": 41, "sex": "female", "height": "170 cm", "target_weight": "85 kg"}
FOODS = "Date,Meal,Food,Calories,Protein" + "".join(
    f" / 2026-03-0{day},{food}"
    for day in range(1, 6)
    for food in (
        "Breakfast,Oats,400,9",
        "Lunch,Rice,500,9",
        "Lunch,Fish,300,40",
        "Dinner,Pie,330,9",
    )
)


@pytest.fixture
def new(tmp_path):
    return Newcomer(tmp_path)


@pytest.mark.in_process
def test_three_years_at_2000_with_almost_no_loss_give_a_first_plan_of_their_own(new):
    home, chance = ("--workspace-dir", new.root), random.Random(1)
    support.ok("user-profile", "save", *home, "--input=-", stdin=HER)
    rows = (
        f"{TODAY - timedelta(n)},{110 + n / 1000 + chance.gauss(0, 0.4):.1f}" for n in range(1095)
    )
    new.brings("weights", " / ".join(["Date,Weight (kg)", *rows]))

    def plan():
        return support.ok("planner-calc", "plan", *home, "--activity=moderately_active")["plan"]

    assert plan()["daily_cal"] > 2000
    reply = new.brings("food", mfp_days(1095))
    assert (reply["added"], reply["full_days"], reply["average_calories"]) == (1095, 1095, 2000)
    own = plan()
    assert abs(own["tdee"] - 2000) < 150 and own["daily_cal"] < 1850


@pytest.mark.in_process
def test_a_day_is_full_unless_it_is_today_or_under_half_the_median(new):
    light = f"{TODAY},Lunch,2000\n2026-01-01,Lunch,999\n2026-01-02,Lunch,1000"
    assert new.brings("food", mfp_days(5) + light)["full_days"] == 6
    partial = [day for day, meals in new.meals().items() if not meals[0]["full_day"]]
    assert partial == ["2026-01-01", str(TODAY)]
    assert new.brings("food", "Date,Calories / 2026-02-01,900")["full_days"] == 0


@pytest.mark.in_process
def test_an_imported_day_earns_no_badge_day(new):
    (new.root / "PLAN.md").write_text("Daily Calorie Range: 1,430 - 1,630\nBMR: 1,400\n")
    new.brings("food", mfp_days(4, 1530, ("Breakfast", "Lunch", "Dinner")))
    home = ("--workspace-dir", new.root)
    assert not support.ok("badge-calc", "check", *home, "--date", YESTERDAY)["qualified_today"]
    support.ok("badge-calc", "backfill", *home)
    new.ok("food", "repeat", "--from=yesterday")
    counted = support.ok("badge-calc", "check", *home)
    assert counted["qualified_today"] and counted["current_count"] == 1


@pytest.mark.in_process
def test_a_day_that_has_meals_or_cannot_be_read_is_left_alone(new):
    new.ok("food", "add", "--meal=snack", "--name=Tea", "--calories=5", "--date=2026-03-01")
    for day, text in {"02": "[{", "03": "[]"}.items():
        (new.root / f"data/meals/2026-03-{day}.json").write_text(text)
    before = new.files()
    rehearsal = new.brings("food", FOODS, "--dry-run")
    assert new.files() == before
    reply = new.brings("food", FOODS)
    assert reply == {**rehearsal, "dry_run": False}
    assert (reply["added"], reply["duplicates"], reply["first"]) == (3, 2, "2026-03-03")
    assert [path.stem[-2:] for path in before if new.files()[path] != before[path]] == ["03"]


@pytest.mark.in_process
def test_undo_leaves_what_was_logged_or_edited_since(new):
    other = new.brings("food", "Date,Calories / 2026-02-01,1900")["import_id"]
    import_id = new.brings("food", FOODS)["import_id"]
    new.ok("food", "add", "--date=2026-03-01", "--meal=lunch", "--name=Tea", "--calories=5")
    new.ok("food", "edit", "--date=2026-03-02", "--name=Rice", "--scale=0.5")
    new.ok("food", "edit", "--date=2026-03-03", "--name=Oats", "--to-meal=snack")
    new.ok("food", "repeat", "--from=2026-03-05", "--meal=dinner", "--date=2026-03-06")
    meals = new.meals()["2026-03-04"]
    meals[2]["calories"] = 700  # As another skill corrects a meal.
    (new.root / "data/meals/2026-03-04.json").write_text(json.dumps(meals))
    new.ok("food", "undo-import", "--id", import_id)
    left = {"02-01": 1900, "03-01": 5, "03-02": 250, "03-03": 400, "03-04": 700, "03-06": 330}
    assert new.totals() == left and not list(new.root.glob("data/meals/2026-03-05*"))
    assert not any(meal.get("full_day") for meal in new.meals()["2026-03-01"])
    assert new.ok("food", "undo-import", "--id", other)["removed"] == 1
    refusal = new.fails("food", "undo-import", "--id", other)
    assert refusal["code"] == "import_not_found" and import_id in refusal["error"]


def killed(new, *words, once):
    """Run a command until `once` is true, and kill it."""
    command = support.command(*new.words("food", *words))
    with subprocess.Popen(command, env=support.environment(), stdout=subprocess.DEVNULL) as running:
        while not once():
            assert running.poll() is None
            time.sleep(0.001)
        running.kill()


def test_an_import_and_an_undo_are_all_or_nothing_when_killed(new):
    data, given = new.root / "data", new.given(mfp_days(400))
    killed(new, "import", *given, once=lambda: any(data.glob(".meal-import.tmp/2*.json")))
    assert len(new.meals()) in (0, 400)
    support.ok("workspace-admin", "erase", "--workspace-dir", new.root, "--confirm=workspace")
    assert not new.files()

    given = new.given(mfp_days(20))
    import_id = new.ok("food", "import", *given, "--dry-run")["import_id"]
    middle, before = (data / f"meals/{TODAY - timedelta(ago)}.json" for ago in (10, 11))
    with writing.locked(middle):  # This holds the command up, half-way through its days.
        killed(new, "import", *given, once=before.exists)
    assert len(new.meals()) == 10
    logs = Person(Workspace(new.root)).logs  # A reader sees none of it, and writes nothing.
    assert logs.calories(TODAY - timedelta(11)) == 0 and len(new.meals()) == 10
    assert new.ok("food", "list", "--date=yesterday")["total_calories"] == 2000
    assert list(new.totals().values()) == [2000] * 20
    with writing.locked(middle):
        killed(new, "undo-import", "--id", import_id, once=lambda: not before.exists())
    assert len(new.meals()) == 10
    new.ok("food", "list")
    assert not new.meals() and not (data / "meal-import").exists()


def test_two_imports_at_once_add_each_day_once(new):
    command = support.command(*new.words("food", "import", *new.given(mfp_days(60))))
    options = {"env": support.environment(), "stdout": subprocess.PIPE}
    both = [subprocess.Popen(command, **options) for _ in range(2)]
    assert sorted(json.loads(each.communicate()[0])["added"] for each in both) == [0, 60]
    assert list(new.totals().values()) == [2000] * 60


@pytest.mark.in_process
def test_no_figure_is_given_to_someone_who_is_shown_none(new):
    support.ok("user-profile", "save", "--workspace-dir", new.root, "--condition=eating_disorder")
    assert new.brings("food", mfp_days(3))["average_calories"] is None
