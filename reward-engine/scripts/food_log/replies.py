"""What the diary answers: a day's foods and totals, and where they leave the person."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from coachkit import language
from coachkit.body import protection
from coachkit.body.alerts import Alert
from coachkit.command.errors import CoachError, warn
from coachkit.nutrition import tidy, total
from coachkit.person import assessment
from coachkit.person.facts import Person
from coachkit.person.targets import DayTarget
from coachkit.records import day_marks, meal_file, meals
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog
from food_log import entry_lookup, totals

if TYPE_CHECKING:
    from food_log.reply_types import (
        Action,
        ChangeReply,
        ChangeReplyWithBadge,
        ClosedReply,
        DatedItemRow,
        DayReply,
        DayRow,
        DayStanding,
        ItemRow,
        MealRow,
        SpanReply,
        SuggestReply,
        Totals,
    )

MOST_DAYS = 366


class DiaryChange(NamedTuple):
    """`items` are those added, changed or removed, each with its meal's name."""

    action: Action
    day: date
    log: DayLog
    items: Sequence[tuple[str, Item]] = ()


def _standing(person: Person, day: date, mark_said: bool = False) -> DayStanding:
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
            "alerts": assessment.for_person(person, mark_said),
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


def _target_on(person: Person, day: date, standing: DayStanding) -> DayTarget | None:
    """`standing` has no target if the plan cannot be read, and then it is not read again."""
    return None if standing["target"] is None else person.targets.on(day)


def _totals(person: Person, day: date, log: DayLog, standing: DayStanding) -> Totals:
    return totals.of_day(day, log, _target_on(person, day, standing), _language(person))


def _language(person: Person) -> str:
    with suppress(CoachError):  # `_standing` has warned of a profile that cannot be read.
        return person.language
    return language.DEFAULT


def item_row(meal: str, item: Item) -> ItemRow:
    calories, protein, fat, carbs, *_ = item.figures
    row: ItemRow = {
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
        "basis": item.basis,
    }
    if item.brand:
        row["brand"] = item.brand
    return row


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
    """With every nutrient. A change's `items` have fewer, so that a meal's reply stays short."""
    logged = (each for meal in log.meals for each in meal_file.items_of(meal))
    return [
        {
            "date": str(day),
            **item_row(meal.name, item),
            "fiber": item.figures.fiber,
            "sugar": item.figures.sugar,
            "saturated_fat": item.figures.saturated_fat,
            "sodium_mg": item.figures.sodium_mg,
        }
        for meal, _, item in logged
    ]


def _badge(person: Person, day: date, alerts: Sequence[Alert]) -> dict[str, object]:
    """What `badge-calc.py check` would reply. Its failure is not the meal's, which is saved.

    The words of the alerts are in the meal's reply, and are not given twice.
    """
    from rewards import awards

    try:
        checked = awards.check_day(person, day)
    except CoachError as error:
        return {"ok": False, "error": str(error), "code": error.code}
    codes = [{"code": alert["code"], "say": alert["say"]} for alert in alerts]
    return {"ok": True, **checked, "alerts": codes}


def changed(person: Person, change: DiaryChange, check_badge: bool, mark_said: bool) -> ChangeReply:
    person.logs.assume(change.day, change.log)
    standing = _standing(person, change.day, mark_said)
    together = total(item.figures for _, item in change.items)
    reply: ChangeReply = {
        "action": change.action,
        "items": [item_row(meal, item) for meal, item in change.items],
        "items_total": {"calories": together.calories, "protein": together.protein},
        **_totals(person, change.day, change.log, standing),
        **standing,
    }
    if check_badge:
        checked: ChangeReplyWithBadge = {
            **reply,
            "badge": _badge(person, change.day, standing["alerts"]),
        }
        return checked
    return reply


def _day_log(person: Person, day: date) -> DayLog:
    log = meal_file.read_or_restore(meals.path_for(person.workspace.data, day))
    person.logs.assume(day, log)
    return log


def listed(person: Person, day: date) -> DayReply:
    log, standing = _day_log(person, day), _standing(person, day)
    sums = _totals(person, day, log, standing)
    return {**sums, **standing, "meals": meal_rows(log), "foods": _foods(day, log)}


def closed(person: Person, day: date, mark: day_marks.Mark) -> ClosedReply:
    log, standing = _day_log(person, day), _standing(person, day)
    if mark == "closed" and not log.meals:
        warn(f"Nothing is logged on {day}, so it counts as a fast. If they ate, use --incomplete.")
    elif mark == "closed" and log.unmeasured:
        warn(f"The day cannot count as full while {' and '.join(log.unmeasured)} has no calories.")
    sums = _totals(person, day, log, standing)
    return {"action": "marked", "mark": mark, **sums, **standing, "meals": meal_rows(log)}


def suggested(person: Person, day: date, meal: str | None) -> SuggestReply:
    from food_log import usual_meals

    log, standing = _day_log(person, day), _standing(person, day)
    sums = _totals(person, day, log, standing)
    return {
        **sums,
        **standing,
        "avoid": list(person.avoided_foods),
        "dislikes": list(person.dislikes),
        "usuals": usual_meals.that_fit(person, day, meal, sums["remaining_calories"]),
    }


def span(person: Person, first: date, last: date) -> SpanReply:
    """The days that have meals. One that cannot be read is left out, with a warning.

    Averages and the balance take only fully logged days, since half a day is no low day.
    """
    count = (last - first).days + 1
    if not 1 <= count <= MOST_DAYS:
        message = f"--from {first} must be on or before --to {last}, and within {MOST_DAYS} days."
        raise CoachError(message, "out_of_range")
    dates = (first + timedelta(days) for days in range(count))
    logs = {day: log for day in dates if (log := person.logs.day(day)) and log.meals}
    standing = _standing(person, min(last, person.diary_day()))
    full = person.logs.intake(last, count, 2 if entry_lookup.eats_two_meals(person) else 3)
    targets = {day: _target_on(person, day, standing) for day in (*logs, *full)}

    def row(day: date, log: DayLog) -> DayRow:
        target = targets[day]
        sums = totals.of_day(day, log, target, _language(person))
        return {**sums, "target": target.calories if target else None, "meals": meal_rows(log)}

    return {
        "days": [row(day, log) for day, log in logs.items()],
        "foods": [food for day, log in logs.items() for food in _foods(day, log)],
        **totals.nutrient_totals(list(logs.values()), _language(person)),
        "remaining_calories": None,
        "full_days": len(full),
        "averages": totals.averages([logs.get(day, DayLog()) for day in full]),
        "balance": totals.balance(full, targets),
        **standing,
    }
