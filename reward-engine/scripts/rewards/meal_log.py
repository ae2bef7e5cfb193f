"""The meal commands as 1.0.0 offered them to Python callers, over coachkit's writer."""

from __future__ import annotations

from pathlib import Path

from coachkit.command.errors import CoachError, shown
from coachkit.nutrition import Nutrients, tidy
from coachkit.parsing import values
from coachkit.records import meal_file
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog
from food_log import replies
from food_log.item_input import meal_name as meal_name


def _totals(log: DayLog) -> dict[str, object]:
    return {"total_calories": tidy(log.calories), "main_meals": log.main_meals}


def add(path: Path, meal: str, calories: float, food: str | None) -> dict[str, object]:
    with meal_file.editing(path) as day:
        was_there = day.add(meal, [Item(food or meal, Nutrients(tidy(calories)))])
        day.save()
    return {"action": "append" if was_there else "create", **_totals(day.log)}


def delete(path: Path, meal: str, food: str | None) -> dict[str, object]:
    with meal_file.editing(path) as day:
        same = meal_file.named(day.log, meal)
        found = [each for entry in same for each in meal_file.items_of(entry)]
        if food is not None:
            found = [
                e for e in found if food and values.fold(e.item.name or "") == values.fold(food)
            ]
        if not found:
            raise CoachError(f"No {shown(food or meal)} is logged on {path.stem}.", "not_found")
        day.remove(same) if food is None else day.replace(found[-1], [])
        day.save()
    return {"action": "deleted", **_totals(day.log)}


def listing(path: Path) -> dict[str, object]:
    log = meal_file.read_or_restore(path)
    return {**_totals(log), "meals": replies.meal_rows(log)}
