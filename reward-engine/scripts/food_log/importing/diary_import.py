"""`meal-log.py import` and `undo-import`, from their flags to their replies."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import date
from statistics import mean, median
from typing import TypedDict

from coachkit.command.progress_line import ProgressLine
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.records import import_marks, meal_imports, meals
from coachkit.records.import_marks import Undone
from coachkit.tables import apple_health, dated_rows, other_imports, skips, timing
from coachkit.tables.skips import Skip
from food_log.importing import food_accounts, imported_days
from food_log.importing.imported_days import ImportedDay
from rewards.arguments import person_of

_OWN_DAYS_COMPARED = 90


class FoodImported(TypedDict):
    added: int  # Days, as are the next two.
    full_days: int
    duplicates: int
    first: str | None
    last: str | None
    average_calories: int | None
    dry_run: bool
    import_id: str | None
    other_imports: list[other_imports.OtherImport]
    skipped_count: int
    skipped: list[skips.Skipped]


def _read(
    given: Namespace, person: Person, noticed: set[str], skipped: list[Skip]
) -> dict[date, ImportedDay]:
    unit = "" if given.unit is None else values.choice(given.unit, "--unit", ("kcal", "kj"))
    dating = timing.dating_of(given, person.zone)
    found = dated_rows.gather(given, "food", noticed)
    records = [each for listed in found.health.values() for each in listed]
    for part, rows in list(found.tables.items()):
        if not found.health and (in_table := apple_health.records_in_table(rows)):
            records += in_table
            del found.tables[part]
    accounts = list(food_accounts.from_health(records, dating, skipped))
    fitbit = {part: food_accounts.fitbit_macros(rows) for part, rows in found.tables.items()}
    for table in dated_rows.recognise(found, "food", given, skipped, is_needed=not accounts):
        accounts.append(food_accounts.from_table(table, fitbit[table.part], unit, dating, skipped))
    days = imported_days.chosen(accounts, bool(unit), skipped)
    if not (days := {day: each for day, each in days.items() if day <= person.today}):
        raise dated_rows.nothing_read("food", skipped)
    return days


def _full_days(days: dict[date, ImportedDay], person: Person) -> set[date]:
    """A day is whole unless it is still running, lost a row, or is under half their usual one."""
    own = meals.logged_days(person.workspace.data)[-_OWN_DAYS_COMPARED:]
    logs = (person.logs.day(day) for day in own if day not in days)
    usual = median(
        [*(e.kcal for e in days.values()), *(e.calories for e in logs if e and e.calories)]
    )
    return {
        day
        for day, each in days.items()
        if day < person.diary_day() and not each.is_flawed and each.kcal >= usual / 2
    }


def run(given: Namespace) -> FoodImported:
    person, skipped = person_of(given), list[Skip]()
    data = person.workspace.data
    with other_imports.noticing("food") as noticed:
        days = _read(given, person, noticed, skipped)
    with nullcontext() if given.dry_run else meal_imports.locked(data), ProgressLine() as progress:
        new = [day for day in days if meal_imports.is_free(data, day)]
        full = _full_days(days, person).intersection(new)
        import_id = import_marks.new_id(person.today, [(day, days[day].kcal) for day in new])

        def documents() -> Iterator[tuple[date, object]]:
            for number, day in enumerate(new, 1):
                progress.update(f"Writing day {number:,} of {len(new):,}")
                yield day, imported_days.document(day, days[day].helpings, import_id, day in full)

        if new and not given.dry_run:
            meal_imports.add(data, documents())
    shows_average = full and not person.hide_numbers
    return {
        "added": len(new),
        "full_days": len(full),
        "duplicates": len(days) - len(new),
        "first": str(new[0]) if new else None,
        "last": str(new[-1]) if new else None,
        "average_calories": round(mean(days[day].kcal for day in full)) if shows_average else None,
        "dry_run": given.dry_run,
        "import_id": import_id if new else None,
        "other_imports": other_imports.named("food", noticed),
        "skipped_count": len(skipped),
        "skipped": skips.listed(skipped),
    }


def undo(given: Namespace) -> Undone:
    data, import_id = person_of(given).workspace.data, given.id.strip()
    with meal_imports.locked(data):
        before = [ids for _, ids in meal_imports.marked_foods(data)]
        import_marks.check_known(import_id, (each for ids in before for each in ids))
        meal_imports.undo(data, import_id)
        kept = sum(import_id in ids for _, ids in meal_imports.marked_foods(data))
    removed = sum(import_id in ids for ids in before) - kept
    return {"import_id": import_id, "removed": removed, "kept": kept}
