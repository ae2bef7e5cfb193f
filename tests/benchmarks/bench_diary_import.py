"""Importing ten years of food and of workouts. IMPORT_ROWS sets how many rows of food."""

import os
import random
import shutil
import statistics
import time
from datetime import timedelta

import support
from benchmarks.harness import Figure, peak_mib, seconds
from importing.newcomer import TODAY, Newcomer

OTHER_NUTRIENTS = 58


def servings(rows):
    """Cronometer's layout, which is the widest: eleven foods a day, with every cell filled."""
    chance = random.Random(1)
    others = ",".join(f"Nutrient {n} (µg)" for n in range(OTHER_NUTRIENTS))
    yield f"Day,Group,Food Name,Amount,Energy (kcal),Protein (g),Fat (g),Carbs (g),{others}\n"
    for row in range(rows):
        day, meal = TODAY - timedelta(1 + row // 11), ("Breakfast", "Lunch", "Dinner")[row % 3]
        figures = ",".join(f"{chance.uniform(0, 60):.2f}" for _ in range(OTHER_NUTRIENTS + 3))
        kcal = chance.uniform(50, 300)
        yield f'{day},{meal},"Food {row % 900}, cooked",100.00 g,{kcal:.2f},{figures}\n'


def sets(rows):
    yield "Date,Workout Name,Duration,Exercise Name,Set Order,Weight (kg),Reps,Distance,Seconds\n"
    for row in range(rows):
        start = f"{TODAY - timedelta(1 + row // 20 * 2)} 18:00:00"
        yield f"{start},Push,1h,Press {row // 4 % 60} (Barbell),{row % 4},{40 + row % 30},8,0,0\n"


def measure(scratch):
    new, rows = Newcomer(scratch), int(os.environ.get("IMPORT_ROWS", 40_000))

    def afresh(measuring, kind, lines):
        shutil.rmtree(new.root / "data", ignore_errors=True)
        return measuring(support.command(*new.words(kind, "import", *new.given("".join(lines)))))

    short, long = (
        statistics.median(afresh(seconds, "food", servings(count)) for _ in range(3))
        for count in (rows // 4, rows)
    )
    assert len(new.meals()) == -(-rows // 11)
    yield Figure(f"{rows:,} rows of food", long, "s", at_most=30)
    yield Figure("its time over that of a quarter as many", long / short, "x", at_most=4.4)
    peak = afresh(peak_mib, "food", servings(rows))
    yield Figure("the same, peak memory", peak, "MiB", at_most=150)
    import_id = next(iter(new.meals().values()))[0]["import_id"]
    undo = support.command(*new.words("food", "undo-import", "--id", import_id))
    yield Figure("undoing it", seconds(undo), "s")
    yield Figure(f"{rows * 3 // 8:,} sets", afresh(seconds, "workouts", sets(rows * 3 // 8)), "s")

    too_many = new.given("Date,Calories\n" + "2026-03-04,100\n" * 400_000)
    for kind in ("food", "workouts"):
        start = time.perf_counter()
        assert new.fails(kind, "import", *too_many)["code"] == "too_large"
        yield Figure(
            f"refusing 400,000 rows of {kind}", time.perf_counter() - start, "s", at_most=3
        )
