"""What the diary answers: a day's foods and totals, and where they leave the person."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple

from coachkit import language
from coachkit.body import protection
from coachkit.command.errors import CoachError, warn
from coachkit.nutrition import tidy, total
from coachkit.person import assessment
from coachkit.person.facts import Person
from coachkit.person.targets import DayTarget
from coachkit.records import day_marks, meal_file, meals
from coachkit.records.meal_figures import by_name
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog
from food_log import entry_lookup, totals

MOST_DAYS = 366
_ROOM_BYTES = 1850  # Of a meal's 2 KB, which must hold a warning too.

Reply = dict[str, Any]


class DiaryChange(NamedTuple):
    """`items` are those added, changed or removed, each with its meal's name."""

    action: Literal["create", "append", "duplicate", "updated", "deleted"]
    day: date
    log: DayLog
    items: Sequence[tuple[str, Item]] = ()


def _standing(person: Person, day: date, mark_said: bool = False) -> tuple[DayTarget | None, Reply]:
    """The meal is saved by now, so a plan that cannot be read must not fail the command."""
    try:
        target = person.targets.on(day)
        protein = target.protein if target else None
        return target, {
            "target": target.calories if target else None,
            "protein_target": protein["target"] if protein else None,
            "protein_min": protein["min"] if protein else None,
            "protein_is_limit": protection.protein_per_kg(person.conditions) is not None,
            "no_deficit": bool(person.protections),
            "timezone_known": person.has_zone,
            "alerts": assessment.for_person(person, mark_said),
            "hide_numbers": person.hide_numbers,
        }
    except CoachError as error:
        warn(f"{error} Until it is mended there is no target, and figures are hidden to be safe.")
        return None, {
            "target": None,
            "protein_target": None,
            "protein_min": None,
            "protein_is_limit": False,
            "no_deficit": True,
            "timezone_known": True,
            "alerts": [],
            "hide_numbers": True,
        }


def _language(person: Person) -> str:
    with suppress(CoachError):  # `_standing` has warned of a profile that cannot be read.
        return person.language
    return language.DEFAULT


def _day(person: Person, day: date, log: DayLog, mark_said: bool = False) -> Reply:
    person.logs.assume(day, log)
    target, standing = _standing(person, day, mark_said)
    return {**totals.of_day(day, log, target, _language(person)), **standing}


def _read(person: Person, day: date) -> DayLog:
    return meal_file.read_or_restore(meals.path_for(person.workspace.data, day))


def item_row(meal: str, item: Item) -> Reply:
    """With only the macros, so that a meal's reply stays short. `list` has every nutrient."""
    calories, protein, fat, carbs, *_ = item.figures
    return {
        "meal": meal,
        "name": item.name,
        **({"brand": item.brand} if item.brand else {}),
        "food_id": item.food_id,
        "amount": item.amount,
        "grams": item.grams,
        "calories": calories,
        "protein": protein,
        "fat": fat,
        "carbs": carbs,
        "estimated": item.estimated,
        "basis": item.basis,
    }


def meal_rows(log: DayLog) -> list[Reply]:
    return [
        {
            "meal_type": meal.name,
            "calories": meal.calories and tidy(meal.calories),
            "items": [e.item.name for e in meal_file.items_of(meal) if e.position is not None],
        }
        for meal in log.meals
    ]


def _foods(day: date, log: DayLog) -> list[Reply]:
    return [
        {"date": str(day), **item_row(meal, item), **by_name(item.figures)}
        for meal, item in meal_file.named_items(log.meals)
    ]


def _badge(person: Person, day: date, reply: Reply) -> Reply:
    """What `badge-calc.py check` would reply. Its failure is not the meal's, which is saved."""
    from rewards import awards

    try:
        badge = {"ok": True, **awards.check_day(person, day), "alerts": reply["alerts"]}
    except CoachError as error:
        return {"ok": False, "error": str(error), "code": error.code}
    printed = json.dumps([reply, badge], ensure_ascii=False, separators=(",", ":"))
    if len(printed.encode(errors="replace")) > _ROOM_BYTES:  # The meal's reply has their words.
        badge["alerts"] = [{"code": each["code"], "say": each["say"]} for each in reply["alerts"]]
    return badge


def changed(person: Person, change: DiaryChange, check_badge: bool, mark_said: bool) -> Reply:
    together = total(item.figures for _, item in change.items)
    reply = {
        "action": change.action,
        "items": [item_row(meal, item) for meal, item in change.items],
        "items_total": {"calories": together.calories, "protein": together.protein},
        **_day(person, change.day, change.log, mark_said),
    }
    return {**reply, "badge": _badge(person, change.day, reply)} if check_badge else reply


def listed(person: Person, day: date) -> Reply:
    log = _read(person, day)
    return {**_day(person, day, log), "meals": meal_rows(log), "foods": _foods(day, log)}


def closed(person: Person, last: date, days: Sequence[date], mark: day_marks.Mark) -> Reply:
    for day in days if mark == "closed" else ():
        log = _read(person, day)
        if not log.meals:
            warn(f"{day} has no meals, so it counts as a fast. If they ate, use --incomplete.")
        elif log.unmeasured:
            warn(f"{day} cannot be full while {' and '.join(log.unmeasured)} has no calories.")
    log = _read(person, last)
    marked = {"action": "marked", "mark": mark, "dates": list(map(str, days))}
    return {**marked, **_day(person, last, log), "meals": meal_rows(log)}


def suggested(person: Person, day: date, meal: str | None) -> Reply:
    from food_log import usual_meals

    so_far = _day(person, day, _read(person, day))
    return {
        **so_far,
        "avoid": list(person.avoided_foods),
        "dislikes": list(person.dislikes),
        "usuals": usual_meals.that_fit(person, day, meal, so_far["remaining_calories"]),
    }


def logs_between(person: Person, first: date, last: date) -> dict[date, DayLog]:
    """The days that have meals. One that cannot be read is left out, with a warning."""
    count = (last - first).days + 1
    if not 1 <= count <= MOST_DAYS:
        message = f"--from {first} must be on or before {last}, and within {MOST_DAYS} days of it."
        raise CoachError(message, "out_of_range")
    dates = (first + timedelta(days) for days in range(count))
    return {day: log for day in dates if (log := person.logs.day(day)) and log.meals}


def span(person: Person, first: date, last: date) -> Reply:
    """Averages and the balance take only fully logged days, since half a day is no low day."""
    logs, spoken = logs_between(person, first, last), _language(person)
    latest_target, standing = _standing(person, min(last, person.diary_day()))
    main_meals = 2 if entry_lookup.eats_two_meals(person) else 3
    full = person.logs.intake(last, (last - first).days + 1, main_meals)
    # There is no latest target if the plan cannot be read, and then it is not read again.
    targets = {day: latest_target and person.targets.on(day) for day in (*logs, *full)}
    together = DayLog(tuple(meal for log in logs.values() for meal in log.meals))
    return {
        "days": [
            {**totals.of_day(day, log, targets[day], spoken), "meals": meal_rows(log)}
            for day, log in logs.items()
        ],
        "foods": [food for day, log in logs.items() for food in _foods(day, log)],
        **totals.nutrient_totals(together, spoken),
        "remaining_calories": None,
        "full_days": len(full),
        "averages": totals.averages([logs.get(day, DayLog()) for day in full]) if full else None,
        "balance": totals.balance(full, targets),
        **standing,
    }
