"""`meal-log.py import` and `undo-import`, from their flags to their replies."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from datetime import date
from statistics import mean, median

from coachkit.command.progress_line import ProgressLine
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.records import import_marks, meal_imports, meals
from coachkit.records.import_marks import Undone
from coachkit.tables import apple_health, dated_rows, timing
from coachkit.tables.import_report import ImportReply, ImportReport
from food_log.importing import food_accounts, imported_days
from food_log.importing.food_accounts import kcal_of
from food_log.importing.imported_days import Days
from rewards.arguments import person_of

_OWN_DAYS_COMPARED = 90


class FoodImported(ImportReply):
    added: int  # Days, as are the next two.
    full_days: int
    duplicates: int
    first: str | None
    last: str | None
    average_calories: int | None


def _read(given: Namespace, person: Person, report: ImportReport) -> Days:
    unit = "" if given.unit is None else values.choice(given.unit, "--unit", ("kcal", "kj"))
    dating, file = timing.dating_of(given, person.zone), dated_rows.gather(given, report)
    health = file.health.values() or map(apple_health.records_in_table, file.tables.values())
    if records := [each for listed in health for each in listed]:
        accounts = [food_accounts.from_health(records, dating, report.skips)]
    else:
        fitbit = {part: food_accounts.fitbit_macros(rows) for part, rows in file.tables.items()}
        tables = dated_rows.recognise(file, given, report)
        accounts = [food_accounts.from_table(e, fitbit[e.part], unit, dating) for e in tables]
        for table, account in zip(tables, accounts):
            if not (table.columns.app or given.food_column):
                imported_days.check_one_person(account)
    days = imported_days.chosen(accounts, bool(unit), report.skips)
    if not (days := {day: each for day, each in days.items() if day <= person.today}):
        raise report.nothing_read()
    return days


def _full_days(kcal: dict[date, float], person: Person) -> set[date]:
    """A day is whole unless it is still running, or is under half their usual one."""
    logged = meals.logged_days(person.workspace.data)[-_OWN_DAYS_COMPARED:]
    own = (person.logs.calories(day) for day in logged if day not in kcal)
    usual = median([*kcal.values(), *filter(None, own)])
    return {day for day in kcal if day < person.diary_day() and kcal[day] >= usual / 2}


def run(given: Namespace) -> FoodImported:
    person, report = person_of(given, read_only=given.dry_run), ImportReport("food")
    with report.reading():
        days = _read(given, person, report)
    data, kcal = person.workspace.data, {day: kcal_of(each) for day, each in days.items()}
    with nullcontext() if given.dry_run else meal_imports.locked(data), ProgressLine() as progress:
        new = [day for day in days if meal_imports.is_free(data, day)]
        full = _full_days(kcal, person).intersection(new)
        import_id = import_marks.new_id(person.today, [(day, kcal[day]) for day in new])

        def documents() -> Iterator[tuple[date, object]]:
            for number, day in enumerate(new, 1):
                progress.update(f"Writing day {number:,} of {len(new):,}")
                yield day, imported_days.document(day, days[day], import_id, day in full)

        if new and not given.dry_run:
            meal_imports.add(data, documents())
    shows_average = full and not person.hide_numbers
    return {
        "added": len(new),
        "full_days": len(full),
        "duplicates": len(days) - len(new),
        "first": str(new[0]) if new else None,
        "last": str(new[-1]) if new else None,
        "average_calories": round(mean(kcal[day] for day in full)) if shows_average else None,
        **report.reply(import_id if new else None, given.dry_run),
    }


def undo(given: Namespace) -> Undone:
    return meal_imports.undo(person_of(given).workspace.data, given.id.strip())
