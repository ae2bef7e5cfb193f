"""Choosing one account of each day, and writing it as an ordinary meal file."""

from __future__ import annotations

from datetime import date
from statistics import median

from coachkit import nutrition
from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values
from coachkit.records import import_marks, meal_imports, meals
from coachkit.tables.cells import listing
from coachkit.tables.import_report import Aside, Skip
from food_log.importing.food_accounts import MOST_HELPINGS, Account, Helping, kcal_of

_USUAL_DAY = values.Range(20, 6000)
_AGREEMENT = 0.1
_WHOLE_DAY_KCAL = 1200
_NO_MEAL = "other"

Days = dict[date, list[Helping]]


def _days_of(account: Account, has_unit: bool, skips: list[Skip]) -> Days:
    """The days on which something was eaten, but for the absurd. Apps write 0 for the others."""
    sums = {day: kcal for day, helpings in account.days.items() if (kcal := kcal_of(helpings))}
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
            days[day] = helpings
    return days


def check_one_person(account: Account) -> None:
    """`Name` may head foods or people, but few eat two whole days' calories on most days."""
    days = account.days.values()
    names = [{each.food for each in day if each.kcal >= _WHOLE_DAY_KCAL} for day in days]
    if len(shared := [each for each in names if len(each) > 1]) > len(names) / 2:
        message = f"{listing(sorted(shared[0]))} may be people. Ask for their own rows alone"
        raise CoachError(f"{message}, or add --food-column if those are foods.", "several_people")


def chosen(accounts: list[Account], has_unit: bool, skips: list[Skip]) -> Days:
    """Each day once, oldest first: from the most detailed account that has it, then the longest."""
    sources: dict[date, Account] = {}
    for account in sorted(accounts, key=lambda each: (each.detail, len(each.days)), reverse=True):
        days = _days_of(account, has_unit, skips)
        if repeated := sorted(days.keys() & sources.keys()):
            rivals = [day for day in repeated if sources[day].detail == account.detail]
            ratios = [kcal_of(days[day]) / kcal_of(sources[day].days[day]) for day in rivals]
            if sum(abs(ratio - 1) > _AGREEMENT for ratio in ratios) > len(rivals) / 2:
                both = f"{shown(sources[rivals[0]].name)} and {shown(account.name)}"
                message = f"{both} give different food for the same days. Choose with --sheet."
                raise CoachError(message, "several_sheets")
            skips.append(
                Aside(0, f"{account.name}: another table has {len(repeated):,} of its days.")
            )
        sources = dict.fromkeys(days, account) | sources
    return {day: sources[day].days[day] for day in sorted(sources)}


def document(day: date, helpings: list[Helping], import_id: str, is_full: bool) -> list[object]:
    """Other skills read each `name` and add up the figures, so an unknown macro of a meal is 0."""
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
            fields = {"name": helping.food or name, **helping.nutrients._asdict()}
            fields["grams"] = helping.grams or None
            food = {key: value for key, value in fields.items() if value is not None}
            foods.append({**food, import_marks.KEY: meal_imports.mark(food, import_id, day, name)})
        sums = nutrition.total(each.nutrients for each in its).energy_and_macros()
        totals = dict(zip(("calories", "protein", "fat", "carbs"), sums))
        about = {"import_id": import_id, "full_day": is_full}
        entries.append({"meal_type": name, "name": name, **totals, "items": foods, **about})
    return entries
