"""Choosing one account of each day, and writing it as an ordinary meal file."""

from __future__ import annotations

from collections import Counter, defaultdict
from datetime import date
from statistics import median
from typing import NamedTuple

from coachkit import nutrition
from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import values
from coachkit.records import import_marks, meal_imports, meals
from coachkit.tables.skips import Aside, Skip
from food_log.importing.food_accounts import MOST_HELPINGS, Account, Helping

_USUAL_DAY = values.Range(20, 6000)
_AGREEMENT = 0.1
_NO_MEAL = "other"


class ImportedDay(NamedTuple):
    helpings: list[Helping]
    kcal: float
    is_flawed: bool
    account: Account


def _days_of(account: Account, has_unit: bool, skips: list[Skip]) -> dict[date, ImportedDay]:
    """The days on which something was eaten, but for the absurd. Apps write 0 for the others."""
    sums = {day: sum(each.kcal for each in listed) for day, listed in account.days.items()}
    sums = {day: kcal for day, kcal in sums.items() if kcal}
    if len(sums) > 2 and not has_unit and not _USUAL_DAY.holds(usual := median(sums.values())):
        raise CoachError(
            f"The usual day in {shown(account.name)} has {usual:,.0f} calories. If those are "
            "kilojoules add --unit kJ, and if they really are calories eaten, --unit kcal.",
            "missing_unit",
        )
    days = {}
    for day, kcal in sums.items():
        helpings = account.days[day]
        if kcal > values.DAY_KCAL.high or len(helpings) > MOST_HELPINGS:
            reason = f"{day} has {kcal:,.0f} kcal in {len(helpings)} rows, which is no day's food."
            skips.append(Skip(helpings[0].line, reason))
        else:
            days[day] = ImportedDay(helpings, kcal, day in account.flawed, account)
    return days


def chosen(accounts: list[Account], has_unit: bool, skips: list[Skip]) -> dict[date, ImportedDay]:
    """Each day once: from the most detailed account that has it, and then the fullest."""
    versions: dict[date, list[ImportedDay]] = defaultdict(list)
    for account in accounts:
        for day, version in _days_of(account, has_unit, skips).items():
            versions[day].append(version)
    days = {}
    repeats: Counter[tuple[str, str]] = Counter()
    conflicts: Counter[tuple[str, str]] = Counter()
    for day in sorted(versions):
        best, *others = sorted(
            versions[day], key=lambda e: (e.account.detail, e.kcal), reverse=True
        )
        days[day] = best
        for other in others:
            repeats[other.account.name, best.account.name] += 1
            if abs(other.kcal / best.kcal - 1) > _AGREEMENT:
                conflicts[other.account.name, best.account.name] += 1
            if not best.account.detail:
                warn("Several apps wrote food on the same days. Each day is from its fullest one.")
    details = {account.name: account.detail for account in accounts}
    for (other_name, name), count in repeats.items():
        if details[other_name] == details[name] > 0 and conflicts[other_name, name] > count / 2:
            message = (
                f"{shown(name)} and {shown(other_name)} give different food for the same days."
            )
            raise CoachError(f"{message} Choose with --sheet.", "several_sheets")
        skips.append(Aside(0, f"{other_name}: {count:,} days are taken from {name} instead."))
    return days


def document(day: date, helpings: list[Helping], import_id: str, is_full: bool) -> list[object]:
    """Other skills match `name` and add up the figures, so an unknown macro of a meal is 0."""
    by_meal: dict[str, list[Helping]] = {name: [] for name in meals.MAIN_MEALS}
    for helping in helpings:
        name = meals.kind_of(helping.meal) or helping.meal or _NO_MEAL
        by_meal.setdefault(name, []).append(helping)
    entries: list[object] = []
    for name, its in by_meal.items():
        if not its:
            continue
        foods = []
        for helping in its:
            fields = {"name": helping.food or None, **helping.nutrients._asdict()}
            food = {key: value for key, value in fields.items() if value is not None}
            foods.append({**food, import_marks.KEY: meal_imports.mark(food, import_id, day, name)})
        sums = nutrition.total(each.nutrients for each in its).energy_and_macros()
        totals = dict(zip(("calories", "protein", "fat", "carbs"), sums))
        about = {"import_id": import_id, "full_day": is_full}
        entries.append({"meal_type": name, "name": name, **totals, "items": foods, **about})
    return entries
