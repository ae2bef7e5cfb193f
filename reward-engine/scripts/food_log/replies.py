"""What the diary answers: a day's foods and totals, and where they leave the person."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from coachkit.body import protection
from coachkit.command.errors import CoachError, warn
from coachkit.nutrition import known_sum, tidy
from coachkit.person import assessment
from coachkit.person.facts import Person
from coachkit.records import meal_file, meals
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog

if TYPE_CHECKING:
    from food_log.reply_types import (
        Action,
        ChangeReply,
        DatedItemRow,
        DayReply,
        DayStanding,
        ItemRow,
        MealRow,
        SpanReply,
        Totals,
    )

MOST_DAYS = 366


class DiaryChange(NamedTuple):
    """`items` are those added, changed or removed, each with its meal's name."""

    action: Action
    day: date
    log: DayLog
    items: Sequence[tuple[str, Item]] = ()


def _standing(person: Person, day: date) -> DayStanding:
    """The meal is saved by now, so a plan that cannot be read must not fail the command."""
    try:
        target = person.targets.on(day)
        protein = target.protein if target else None
        return {
            "target": target.calories if target else None,
            "protein_target": protein["target"] if protein else None,
            "protein_min": protein["min"] if protein else None,
            "protein_is_limit": protection.protein_per_kg(person.conditions) is not None,
            "no_deficit": bool(person.protections),
            "timezone_known": person.has_zone,
            "alerts": assessment.for_person(person),
            "hide_numbers": person.hide_numbers,
        }
    except CoachError as error:
        warn(f"{error} Until it is mended there is no target, and figures are hidden to be safe.")
        return {
            "target": None,
            "protein_target": None,
            "protein_min": None,
            "protein_is_limit": False,
            "no_deficit": True,
            "timezone_known": True,
            "alerts": [],
            "hide_numbers": True,
        }


def _totals(day: date, log: DayLog, target: int | None) -> Totals:
    return {
        "date": str(day),
        "total_calories": tidy(log.calories),
        "main_meals": log.main_meals,
        "remaining_calories": None if target is None else tidy(target - log.calories),
        "protein": log.protein if log.meals else 0,
        "protein_complete": log.has_all_protein,
    }


def item_row(meal: str, item: Item) -> ItemRow:
    calories, protein, fat, carbs, *_ = item.figures
    return {
        "meal": meal,
        "name": item.name,
        "food_id": item.food_id,
        "amount": item.amount,
        "grams": item.grams,
        "calories": calories,
        "protein": protein,
        "fat": fat,
        "carbs": carbs,
        "estimated": item.estimated,
    }


def meal_rows(log: DayLog) -> list[MealRow]:
    return [
        {
            "meal_type": meal.name,
            "calories": meal.calories and tidy(meal.calories),
            "items": [e.item.name for e in meal_file.items_of(meal) if e.position is not None],
        }
        for meal in log.meals
    ]


def _foods(day: date, log: DayLog) -> list[DatedItemRow]:
    logged = (each for meal in log.meals for each in meal_file.items_of(meal))
    return [{"date": str(day), **item_row(each.meal.name, each.item)} for each in logged]


def changed(person: Person, change: DiaryChange) -> ChangeReply:
    standing = _standing(person, change.day)
    return {
        "action": change.action,
        "items": [item_row(meal, item) for meal, item in change.items],
        **_totals(change.day, change.log, standing["target"]),
        **standing,
    }


def listed(person: Person, day: date) -> DayReply:
    log = meal_file.read_or_restore(meals.path_for(person.workspace.data, day))
    standing = _standing(person, day)
    totals = _totals(day, log, standing["target"])
    return {**totals, **standing, "meals": meal_rows(log), "foods": _foods(day, log)}


def span(person: Person, first: date, last: date) -> SpanReply:
    """The days that have meals. One that cannot be read is left out, with a warning."""
    count = (last - first).days + 1
    if not 1 <= count <= MOST_DAYS:
        message = f"--from {first} must be on or before --to {last}, and within {MOST_DAYS} days."
        raise CoachError(message, "out_of_range")
    dates = (first + timedelta(days) for days in range(count))
    logs = {day: log for day in dates if (log := person.logs.day(day)) and log.meals}
    standing = _standing(person, min(last, person.diary_day()))

    def target_on(day: date) -> int | None:
        target = None if standing["target"] is None else person.targets.on(day)
        return target.calories if target else None

    return {
        "days": [
            {**_totals(day, log, target_on(day)), "target": target_on(day), "meals": meal_rows(log)}
            for day, log in logs.items()
        ],
        "foods": [food for day, log in logs.items() for food in _foods(day, log)],
        "total_calories": known_sum(log.calories for log in logs.values()) or 0,
        "remaining_calories": None,
        "protein": known_sum(log.protein for log in logs.values()),
        **standing,
    }
