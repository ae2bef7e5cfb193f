"""From each command's flags to its reply. The food table is loaded only by those that need it."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

from coachkit.command.errors import CoachError
from coachkit.parsing import clock, values
from coachkit.person.facts import Person
from coachkit.records import meals
from coachkit.records.meal_items import Item
from food_log import item_input
from food_log.item_input import ItemInput
from rewards.arguments import person_of

if TYPE_CHECKING:
    from food_log.corrections import Selection
    from food_log.reply_types import ChangeReply, DayReply, Remembered, SpanReply

_DAYS_AGO = {"today": 0, "yesterday": 1}
_LIMIT = values.Range(1, 50)
_SCALE = values.Range(0.01, 20)
_SERVINGS = values.Range(0.1, 200)
_LONGEST_ID = 200


def _text(value: str | None, flag: str) -> str | None:
    return None if value is None else values.text(value, flag)


def _date(person: Person, value: str | None, flag: str) -> date:
    ago = 0 if value is None else _DAYS_AGO.get(values.fold(value))
    return clock.parse_date(value, flag) if ago is None else person.diary_day() - timedelta(ago)


def _day(person: Person, value: str | None, flag: str = "--date") -> date:
    """A later day is open if it has meals, which it can for someone who has since flown east."""
    day = _date(person, value, flag)
    if day > person.today and not meals.path_for(person.workspace.data, day).exists():
        message = f"{flag} must be today, {person.today}, or earlier, not {day}."
        raise CoachError(message, "future_date")
    return day


def _message_id(flags: Namespace) -> str | None:
    """A host with no id to give may leave its placeholder empty."""
    given = flags.message_id
    return None if values.is_blank(given) else values.text(given, "--message-id", _LONGEST_ID)


def _to_meal(flags: Namespace) -> str | None:
    return None if flags.to_meal is None else item_input.meal_name(flags.to_meal, "--to-meal")


def _target(flags: Namespace) -> Selection:
    from food_log.corrections import Selection

    person, food = person_of(flags), _text(flags.name, "--name")
    return Selection(person, _day(person, flags.date), _text(flags.meal, "--meal"), food)


def _understood(asked: Sequence[ItemInput], person: Person) -> list[Item]:
    from food_log import food_choice, pantry

    return food_choice.items(asked, pantry.Pantry(person))


def _refuse_beside_items(flags: Namespace, asked: ItemInput) -> None:
    if flags.items is not None and asked != ItemInput():
        raise CoachError("With --items, put every food, amount and figure in the file.", "usage")


def search(flags: Namespace) -> dict[str, object]:
    from food_log.pantry import Pantry

    person = None if flags.workspace_dir is None else person_of(flags)
    query, limit = _text(flags.query, "--query") or "", _LIMIT.whole(flags.limit, "--limit")
    if not query and (person is None or flags.query is not None):
        code = "usage" if flags.query is None else "missing_field"
        raise CoachError("--query must name a food, such as 'brown rice'.", code)
    pantry = Pantry(person, _text(flags.language, "--language"))
    reply = {"foods": [source.row(pantry.language) for source in pantry.search(query, limit)]}
    return {**reply, "hide_numbers": person.hide_numbers} if person else {**reply}


def add(flags: Namespace) -> ChangeReply:
    from food_log import additions, replies

    person, meal = person_of(flags), item_input.meal_name(flags.meal)
    asked = item_input.from_flags({**vars(flags), "food": _text(flags.name, "--name")})
    _refuse_beside_items(flags, asked)
    is_looked_up = asked.food_id or (asked.food and asked.has_amount)
    if flags.items is None and asked.figures.calories is None and not (asked.food_id or asked.food):
        raise CoachError(
            "Give --items, or --calories, or --name with --amount or --grams.", "usage"
        )

    def servings() -> list[additions.MealAddition]:
        if flags.items is not None:
            items = _understood(item_input.from_file(flags.items), person)
        elif is_looked_up or asked.figures.calories is None:
            items = _understood([asked], person)
        else:
            items = [
                Item(asked.food or meal, asked.figures, asked.grams, asked.amount, estimated=True)
            ]
        return [additions.MealAddition(meal, items)]

    change = additions.add(person, _day(person, flags.date), servings, _message_id(flags))
    return replies.changed(person, change)


def repeat(flags: Namespace) -> ChangeReply:
    from food_log import additions, replies

    person, day, meal, food = _target(flags)
    source, to_meal = _day(person, flags.first, "--from"), _to_meal(flags)
    if to_meal and meal is None and food is None:
        raise CoachError("--to-meal needs --meal or --name, to say what is copied.", "usage")
    change = additions.add(
        person,
        day,
        lambda: additions.copies(person, source, meal, food, to_meal),
        _message_id(flags),
    )
    return replies.changed(person, change)


def edit(flags: Namespace) -> ChangeReply:
    from food_log import corrections, food_choice, pantry, replies

    target, to_meal, asked = _target(flags), _to_meal(flags), item_input.from_flags(vars(flags))
    scale = None if flags.scale is None else _SCALE.parse(flags.scale, "--scale")
    _refuse_beside_items(flags, asked)
    person, is_only_moved = target.person, asked == ItemInput() and not (scale or flags.items)
    if is_only_moved and not (to_meal and (target.meal or target.food)):
        options = "--amount, --grams, --scale, --calories, a macro, --food, --items or --to-meal"
        raise CoachError(f"Say which food, and what changes: {options}.", "usage")
    if is_only_moved and to_meal and target.food is None:
        return replies.changed(person, corrections.move(target, to_meal))

    def becomes(new: Sequence[Item]) -> Callable[[Item], Sequence[Item]]:
        return lambda _: new

    def corrected(item: Item) -> Sequence[Item]:
        return [food_choice.corrected(item, asked, scale, pantry.Pantry(person))]

    changes: list[tuple[Selection, Callable[[Item], Sequence[Item]]]] = [(target, corrected)]
    if flags.items is not None:
        listed = item_input.from_file(flags.items)
        new = _understood(listed, person)
        changes = [(target, becomes(new))]
        if target.food is None:  # Each takes the place of the same food.
            names = (each.food or each.food_id for each in listed)
            changes = [(target._replace(food=n), becomes([item])) for n, item in zip(names, new)]
    return replies.changed(person, corrections.edit(changes, to_meal))


def delete(flags: Namespace) -> ChangeReply:
    from food_log import corrections, replies

    target = _target(flags)
    return replies.changed(target.person, corrections.delete(target))


def list_meals(flags: Namespace) -> DayReply | SpanReply:
    from food_log import replies

    person = person_of(flags)
    if flags.first is None and flags.last is None:
        return replies.listed(person, _day(person, flags.date))
    if flags.first is None or flags.date is not None:
        raise CoachError("Give --date for one day, or --from and perhaps --to.", "usage")
    return replies.span(
        person, _date(person, flags.first, "--from"), _date(person, flags.last, "--to")
    )


def remember(flags: Namespace) -> Remembered:
    from food_log import recipes

    name, whole = values.text(flags.name, "--name"), item_input.from_flags(vars(flags))
    if not name:
        raise CoachError("--name must not be empty.", "missing_field")
    _refuse_beside_items(flags, ItemInput(figures=whole.figures))
    if flags.items is None and whole.figures.calories is None:
        raise CoachError("Give --calories for a food, or --items for a recipe.", "usage")
    recipe = [] if flags.items is None else item_input.from_file(flags.items)
    servings = _SERVINGS.parse(flags.servings, "--servings")
    return recipes.remember(person_of(flags), name, whole, recipe, servings)


def forget(flags: Namespace) -> dict[str, str]:
    from food_log import recipes

    name = values.text(flags.name, "--name")
    recipes.forget(person_of(flags), name)
    return {"action": "deleted", "name": name}
