"""What was eaten on each day, by each table of a file or each app in Apple Health."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from coachkit.command.errors import CoachError
from coachkit.nutrition import Nutrients, tidy
from coachkit.parsing import values
from coachkit.tables import apple_health, timing
from coachkit.tables.apple_health import HealthRecord
from coachkit.tables.cells import Row
from coachkit.tables.dated_rows import DatedTable
from coachkit.tables.skips import Aside, Skip
from coachkit.tables.timing import Dating, Stamp

KJ_PER_KCAL = 4.184
MOST_HELPINGS = 300  # In one day.

_ANY_ENERGY = values.Range(-(10**9), 10**9)
_GRAMS, _SODIUM_MG = values.Range(0, 1500), values.Range(0, 50_000)
_LONGEST_NAME = 200
_NAME_THEIR_MEALS = ("MyFitnessPal", "Cronometer")  # There, "Exercise" is food eaten around it.
_TOTAL = re.compile(r"(daily |day |sub ?)?(totals?|sum|average|gesamt|summe|合计|合計|总计|總計):?")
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

    @property
    def kcal(self) -> float:
        return self.nutrients.calories or 0


class Account(NamedTuple):
    """One table's or one app's version of the days. Of two, that with more `detail` is taken."""

    name: str
    detail: int
    days: dict[date, list[Helping]]
    flawed: set[date]  # The days that lost a row.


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


def _without_totals(
    helpings: list[Helping], is_from_an_app: bool, skips: list[Skip]
) -> list[Helping]:
    """A sheet may give the same energy as foods, as a meal's sum and as the day's.

    An app's foods are all foods, even a cereal called Total.
    """
    if len(helpings) > MOST_HELPINGS or (is_from_an_app and any(each.food for each in helpings)):
        return helpings

    def is_total(one: Helping) -> bool:
        if one.food and not _TOTAL.fullmatch(one.food.lower()):
            return False
        if one.food or _TOTAL.fullmatch(one.meal.lower()):
            return len(helpings) > 1
        parts = [each for each in foods if one.meal in ("", each.meal)]
        if not (parts or one.meal):
            parts = [each for each in helpings if each.meal]
        return bool(parts) and abs(sum(each.kcal for each in parts) - one.kcal) <= len(parts)

    foods = [each for each in helpings if each.food and not _TOTAL.fullmatch(each.food.lower())]
    totals = {each.line for each in helpings if is_total(each)}
    skips += [Aside(line, "a total of other rows.") for line in totals]
    return [each for each in helpings if each.line not in totals]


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


def from_table(
    table: DatedTable, fitbit: DailyGrams, unit: str, dating: Dating, skips: list[Skip]
) -> Account:
    """`unit` is for energy that states none."""
    app = table.columns.app
    detail = 1 + sum(map(table.has, ("food", "meal", "protein")))
    account = Account(table.name, detail, defaultdict(list), set())
    left_out: list[Skip] = []
    for row, moment in table.rows(dating, left_out):
        day = moment.date()
        meal, food = (values.one_line(table.text(row, e)[:_LONGEST_NAME]) for e in ("meal", "food"))
        try:
            amount = table.number(row, "calories", _ANY_ENERGY)
            if amount is None or (meal.lower() == "exercise" and app not in _NAME_THEIR_MEALS):
                left_out.append(Aside(row.line, "no calories." if amount is None else "exercise."))
                continue
            kcal = _kcal(amount, table.unit(row, "calories") or unit)
        except CoachError as error:
            left_out.append(Skip(row.line, str(error)))
            account.flawed.add(day)
            continue
        nutrients = (
            Nutrients(kcal, **fitbit[day]) if day in fitbit else _nutrients(table, row, kcal)
        )
        account.days[day].append(Helping(row.line, meal, food, nutrients))
    for day, helpings in account.days.items():
        account.days[day] = _without_totals(helpings, bool(app), left_out)
    skips += (each.within(table.part) for each in left_out)
    return account


def _at_one_time(records: list[HealthRecord], skips: list[Skip]) -> Helping:
    """Each nutrient is a record of its own, and only their time says which belong together."""
    sums: dict[str, float] = defaultdict(float)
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
    return Helping(
        records[0].line, "", values.one_line("; ".join(names)[:_LONGEST_NAME]), nutrients
    )


def from_health(
    records: list[HealthRecord], dating: Dating, skips: list[Skip]
) -> Iterator[Account]:
    """An account for each app that wrote to Apple Health."""
    apps: dict[str, dict[str, list[HealthRecord]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        apps[record.source][record.start].append(record)
    for app, times in apps.items():
        account = Account(app[:_LONGEST_NAME], 0, defaultdict(list), set())
        stamps = [Stamp(group[0].line, start, local_offset=True) for start, group in times.items()]
        for stamp, moment in zip(stamps, timing.moments(stamps, dating)):
            if isinstance(moment, str):
                skips.append(Skip(stamp.line, moment))
                continue
            faults = len(skips)
            helping = _at_one_time(times[stamp.when], skips)
            if helping.nutrients.calories is not None:
                account.days[moment.date()].append(helping)
            if len(skips) > faults:
                account.flawed.add(moment.date())
        yield account
