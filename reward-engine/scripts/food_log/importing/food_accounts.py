"""What was eaten on each day, by one table of a file or by Apple Health."""

from __future__ import annotations

import re
from collections import defaultdict
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from coachkit.command.errors import CoachError, shown, warn
from coachkit.nutrition import KJ_PER_KCAL, Nutrients, tidy
from coachkit.parsing import values
from coachkit.records import meals
from coachkit.tables import apple_health, headings, known_layouts, timing, words
from coachkit.tables.apple_health import HealthRecord
from coachkit.tables.cells import Row
from coachkit.tables.dated_rows import DatedTable
from coachkit.tables.import_report import Aside, Skip
from coachkit.tables.timing import Dating, Stamp

MOST_HELPINGS = 300  # In one day.

_ANY_ENERGY = values.Range(-(10**9), 10**9)
_GRAMS, _SODIUM_MG = values.Range(0, 1500), values.Range(0, 50_000)
_LONGEST_NAME = 200
_NAME_THEIR_MEALS = ("MyFitnessPal", "Cronometer")  # There, "Exercise" is food eaten around it.
_SUMMARIES = words.section("summaries")
_EATEN, _SPENT = words.section("doubts")["eaten"], words.section("doubts")["spent"]
_SUMMARY_WORDS = frozenset[str]().union(*_SUMMARIES.values())
_HEALTH_TYPES = {
    "DietaryProtein": "protein",
    "DietaryFatTotal": "fat",
    "DietaryCarbohydrates": "carbs",
}

DailyGrams = dict[date, dict[str, float]]


class Helping(NamedTuple):
    """A food, or the total of a meal or a day where the file says no more."""

    line: int
    meal: str
    food: str
    nutrients: Nutrients
    grams: float | None = None

    @property
    def kcal(self) -> float:
        return self.nutrients.calories or 0


class Account(NamedTuple):
    """One table's version of the days. Of two, that with more `detail` is taken."""

    name: str
    detail: int
    days: dict[date, list[Helping]]


def kcal_of(helpings: list[Helping]) -> float:
    return sum(each.kcal for each in helpings)


def _name(text: str) -> str:
    return values.one_line(text[:_LONGEST_NAME])


def _kcal(amount: float, unit: str) -> float:
    kcal = amount / KJ_PER_KCAL if unit.lower() == "kj" else amount
    return tidy(values.Range(0, values.MEAL_KCAL.high, "kcal").check(kcal, "calories"))


def _nutrients(table: DatedTable, row: Row, kcal: float) -> Nutrients:
    """A figure that cannot be read is unknown: it is no reason to lose the calories."""
    known = {}
    for role in Nutrients._fields[1:]:
        with suppress(CoachError):
            amount = table.number(row, role, _SODIUM_MG if role == "sodium_mg" else _GRAMS)
            if amount is not None:
                known[role] = tidy(amount)
    # Apps write 0 for every nutrient of a quick entry that has calories alone.
    return Nutrients(kcal, **known) if any(known.values()) or not kcal else Nutrients(kcal)


def _energy_unit(table: DatedTable, row: Row) -> str:
    """A column of units is about the amount of food, if the row gives one."""
    stated = "" if table.text(row, "amount") else table.text(row, "amount_unit").lower()
    return table.unit(row, "calories") or known_layouts.units_of("calories").get(stated, "")


def _grams(table: DatedTable, row: Row) -> float | None:
    with suppress(CoachError):
        return table.number(row, "amount", _GRAMS) if table.unit(row, "amount") == "g" else None
    return None


def _is_eaten(its_type: str) -> bool:
    """A row of any type is food, unless that is a goal or energy spent."""
    if headings.says(its_type, _SUMMARIES["never eaten"]):
        return False
    return headings.says(its_type, _EATEN) or not headings.says(its_type, _SPENT)


@lru_cache(maxsize=4096)
def _summary_words(name: str) -> set[str]:
    """Those of a name such as "Lunch total". "Dim sum" and "Total 0%" are foods, and have none."""
    said = set(re.findall(r"[\w%]+", headings.plain(name)))
    if all(word.isdigit() or meals.names_a_meal(word) for word in said - _SUMMARY_WORDS):
        return said & _SUMMARY_WORDS - _SUMMARIES["beside them"]
    return set()


def _is_never_eaten(one: Helping) -> bool:
    return not _summary_words(one.food or one.meal) <= _SUMMARIES["totals"]


def _is_total(one: Helping, day: list[Helping]) -> bool:
    """A sheet may give the same energy as foods, as a meal's sum and as the day's."""
    if _summary_words(one.food or one.meal):
        return _is_never_eaten(one) or sum(not _is_never_eaten(each) for each in day) > 1
    if one.food:
        return False
    foods = [each for each in day if each.food and not _summary_words(each.food)]
    if one.meal:
        parts = [each for each in foods if each.meal == one.meal]
    else:
        parts = foods or [each for each in day if each.meal]
    return bool(parts) and abs(kcal_of(parts) - one.kcal) <= len(parts)


def fitbit_macros(rows: list[Row]) -> DailyGrams:
    """Fitbit's table of days has calories alone. The rest follows, under "Food Log 20260309"."""
    days: DailyGrams = {}
    grams: dict[str, float] = {}
    for row in rows:
        with suppress(CoachError, ValueError):
            if title := re.fullmatch(r"Food Log (\d{4})(\d\d)(\d\d)", row.at(0)):
                grams = days[date(*map(int, title.groups()))] = {}
            elif not row.at(0) and row.at(1) in ("Protein", "Fat", "Carbs"):
                amount = values.number(row.at(2).removesuffix(" g"), "grams")
                grams[row.at(1).lower()] = tidy(_GRAMS.check(amount, "grams"))
    return days


def from_table(table: DatedTable, fitbit: DailyGrams, unit: str, dating: Dating) -> Account:
    """`unit` is for energy that states none."""
    app, roles = table.columns.app, table.columns.places.keys()
    days: dict[date, list[Helping]] = defaultdict(list)
    for row, moment in table.rows(dating):
        day = moment.date()
        meal, food = _name(table.text(row, "meal")), _name(table.text(row, "food"))
        try:
            amount = table.number(row, "calories", _ANY_ENERGY)
            if amount is None:
                table.leave_out(Aside(row.line, "no calories."))
            elif meal.lower() == "exercise" and app not in _NAME_THEIR_MEALS:
                table.leave_out(Aside(row.line, "exercise."))
            elif not (app or _is_eaten(its_type := table.text(row, "type"))):
                reason = f"{shown(its_type)} is not food. If it is a meal, add --meal-column."
                table.leave_out(Aside(row.line, reason))
            else:
                kcal = _kcal(amount, _energy_unit(table, row) or unit)
                nutrients = _nutrients(table, row, kcal)._replace(**fitbit.get(day, {}))
                days[day].append(Helping(row.line, meal, food, nutrients, _grams(table, row)))
        except CoachError as error:
            table.leave_out(Skip(row.line, str(error)))
    if not (app and "food" in roles):  # An app's foods are all foods, even a cereal called Total.
        for helpings in (each for each in days.values() if len(each) <= MOST_HELPINGS):
            for total in [each for each in helpings if _is_total(each, helpings)]:
                helpings.remove(total)
                table.leave_out(Aside(total.line, "a total of other rows, or a goal."))
    return Account(table.name, len(roles & {"food", "meal", "protein"}), days)


def _at_one_time(records: list[HealthRecord], skips: list[Skip]) -> Helping:
    """Each nutrient is a record of its own, and only their time says which belong together."""
    sums: dict[str, float] = defaultdict(float, calories=0)
    for record in records:
        try:
            if record.type == "DietaryEnergyConsumed":
                unit = values.choice(record.unit, "the unit", ("cal", "kcal", "kj"))
                sums["calories"] += _kcal(values.number(record.value, "calories"), unit)
            elif record.type in _HEALTH_TYPES and record.unit == "g":
                amount = _GRAMS.check(values.number(record.value, "grams"), "grams")
                sums[_HEALTH_TYPES[record.type]] += amount
        except CoachError as error:
            skips.append(Skip(record.line, str(error)))
    names = dict.fromkeys(each.value for each in records if each.type == apple_health.FOOD_NAME)
    nutrients = Nutrients(**{name: tidy(amount) for name, amount in sums.items()})
    return Helping(records[0].line, "", _name("; ".join(names)), nutrients)


def from_health(records: list[HealthRecord], dating: Dating, skips: list[Skip]) -> Account:
    """Apps copy one another's food into Apple Health, so a day is that of its fullest app."""
    groups: dict[tuple[str, str], list[HealthRecord]] = defaultdict(list)
    for record in records:
        groups[record.source, record.start].append(record)
    stamps = [Stamp(first.line, first.start, local_offset=True) for first, *_ in groups.values()]
    by_day: dict[date, dict[str, list[Helping]]] = defaultdict(lambda: defaultdict(list))
    for group, moment in zip(groups.values(), timing.moments(stamps, dating)):
        if isinstance(moment, str):
            skips.append(Skip(group[0].line, moment))
        else:
            by_day[moment.date()][group[0].source].append(_at_one_time(group, skips))
    days = {day: max(apps.values(), key=kcal_of) for day, apps in by_day.items()}
    for day, apps in by_day.items():
        for app, helpings in apps.items():
            if helpings is not days[day]:
                warn("Several apps wrote food on the same days. Each day is from its fullest one.")
                skips.append(Aside(helpings[0].line, f"{app}: another app has more for that day."))
    return Account("Apple Health", 0, days)
