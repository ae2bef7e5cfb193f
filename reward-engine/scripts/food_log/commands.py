"""From each command's flags to its reply. The food table is loaded only by those that need it."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

from coachkit.command.errors import CoachError
from coachkit.parsing import clock, values
from coachkit.person.facts import Person
from coachkit.records import day_marks, meals, message_ids
from coachkit.records.meal_items import Basis, Item
from coachkit.records.message_ids import ChatMessage
from food_log import item_input
from food_log.item_input import ItemInput
from rewards.arguments import person_of

if TYPE_CHECKING:
    from food_log.corrections import ItemChange, Selection
    from food_log.replies import DiaryChange
    from food_log.reply_types import (
        ChangeReply,
        ClosedReply,
        DayReply,
        Remembered,
        SpanReply,
        SuggestReply,
    )

_DAYS_AGO = {"today": 0, "yesterday": 1}
_LIMIT = values.Range(1, 50)
_SCALE = values.Range(0.01, 20)
_SERVINGS = values.Range(0.1, 200)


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


def _message(flags: Namespace, command: str, **request: object) -> ChatMessage | None:
    message_id = message_ids.parse_id(flags.message_id)
    words = {part: str(value or "none") for part, value in request.items()}
    words["day"] = flags.date or "today"
    return ChatMessage(message_id, command, words) if message_id else None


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


def _is_bare(asked: ItemInput) -> bool:
    return asked.figures.calories is not None and not (
        asked.food_id or (asked.food and asked.has_amount)
    )


def _bare(asked: ItemInput, meal: str, person: Person) -> Item:
    """Calories given by flags, with no name or with no amount. The table has no say in these."""
    if asked.food is None and asked.per is None:
        basis: Basis = "label" if asked.label else "estimate"
        name = asked.brand or meal
        return Item(
            name, asked.figures, asked.grams, asked.amount, None, basis, None, asked.contains
        )
    from food_log import food_choice, pantry

    return food_choice.unmeasured(asked._replace(food=asked.food or meal), pantry.Pantry(person))


def add(flags: Namespace) -> ChangeReply:
    from food_log import additions, learning, repeated_messages

    person, meal = person_of(flags, read_only=flags.dry_run), item_input.meal_name(flags.meal)
    one = item_input.from_flags({**vars(flags), "food": _text(flags.name, "--name")})
    _refuse_beside_items(flags, one)
    if flags.items is None and one.figures.calories is None and not (one.food_id or one.food):
        raise CoachError(
            "Give --items, or --calories, or --name with --amount or --grams.", "usage"
        )
    asked = [one] if flags.items is None else item_input.from_file(flags.items)
    day = additions.day_for(person, meal) if flags.date is None else _day(person, flags.date)
    message = _message(flags, "add", meal=meal, **item_input.in_words(asked))

    def change() -> DiaryChange:
        items = [_bare(one, meal, person)] if _is_bare(one) else _understood(asked, person)
        serving = additions.MealAddition(meal, items)
        added = additions.add(person, day, [serving], message.id if message else None)
        learning.learn(person, (item for item, each in zip(items, asked) if each.label))
        return added

    done = repeated_messages.once(person, message, day, change)
    return _reply(person, done, flags, mark_said=True)


def _reply(
    person: Person, change: DiaryChange, flags: Namespace, mark_said: bool = False
) -> ChangeReply:
    from food_log import replies

    if not person.workspace.read_only:
        person.away.remember()
    return replies.changed(person, change, flags.check_badge, mark_said)


def repeat(flags: Namespace) -> ChangeReply:
    from food_log import additions, repeated_messages

    person, day, meal, food = _target(flags)
    to_meal = _to_meal(flags)
    if to_meal and meal is None and food is None:
        raise CoachError("--to-meal needs --meal or --name, to say what is copied.", "usage")
    source = _day(person, flags.first, "--from")
    if flags.date is None and (new_day := additions.day_for(person, to_meal or meal)) != day:
        is_yesterday = values.fold(flags.first) == "yesterday"
        day, source = new_day, day if is_yesterday else source
    message = _message(flags, "add", meal=to_meal or meal, foods=food or f"those of {flags.first}")

    def change() -> DiaryChange:
        servings = additions.copies(person, source, meal, food, to_meal)
        return additions.add(person, day, servings, message.id if message else None)

    done = repeated_messages.once(person, message, day, change)
    return _reply(person, done, flags, mark_said=True)


def edit(flags: Namespace) -> ChangeReply:
    from food_log import corrections, learning, repeated_messages

    target, to_meal, one = _target(flags), _to_meal(flags), item_input.from_flags(vars(flags))
    scale = None if flags.scale is None else _SCALE.parse(flags.scale, "--scale")
    _refuse_beside_items(flags, one)
    person, keeps_foods = target.person, one == ItemInput() and flags.items is None
    if keeps_foods and not (scale or (to_meal and (target.meal or target.food))):
        options = "--amount, --grams, --scale, --calories, a macro, --food, --items or --to-meal"
        raise CoachError(f"Say which food, and what changes: {options}.", "usage")
    listed = None if flags.items is None else item_input.from_file(flags.items)
    figures = ", ".join(f"{name} {n}" for name, n in one.figures._asdict().items() if n is not None)
    request = {"name": target.food, "scale": scale, "to_meal": to_meal, "figures": figures}
    message = _message(
        flags, "edit", meal=target.meal, **request, **item_input.in_words(listed or [one])
    )
    edit_id = message.id if message else None

    def change() -> DiaryChange:
        if keeps_foods and target.meal and target.food is None:
            return corrections.edit_meal(target, scale, to_meal, edit_id)
        if listed:
            done = corrections.edit(_replacements(target, listed), to_meal, edit_id)
            given = [each.label for each in listed]
        else:
            done = corrections.edit([(target, _edit_by(one, scale, person))], to_meal, edit_id)
            given = [one.label or bool(figures)]
        theirs = (item for (_, item), is_given in zip(done.items, given) if is_given)
        learning.learn(person, (item for item in theirs if item.basis in ("label", "own")))
        return done

    return _reply(person, repeated_messages.once(person, message, target.day, change), flags)


def _edit_by(asked: ItemInput, scale: float | None, person: Person) -> ItemChange:
    from food_log import item_edits, pantry

    return lambda item: [item_edits.edited(item, asked, scale, pantry.Pantry(person))]


def _replacements(
    target: Selection, listed: Sequence[ItemInput]
) -> list[tuple[Selection, ItemChange]]:
    """All take the place of the food that is named or, with no name, each that of the same food."""

    def becomes(new: Sequence[Item]) -> ItemChange:
        return lambda _: new

    new = _understood(listed, target.person)
    if target.food is not None:
        return [(target, becomes(new))]
    names = (each.food or each.food_id for each in listed)
    return [(target._replace(food=name), becomes([item])) for name, item in zip(names, new)]


def delete(flags: Namespace) -> ChangeReply:
    from food_log import corrections, repeated_messages

    target = _target(flags)
    message = _message(flags, "delete", meal=target.meal, name=target.food)
    change = repeated_messages.once(
        target.person, message, target.day, lambda: corrections.delete(target)
    )
    return _reply(target.person, change, flags)


def close(flags: Namespace) -> ClosedReply:
    from food_log import replies

    person = person_of(flags)
    day, store = _day(person, flags.date), day_marks.KIND.at(person.workspace.data)
    mark: day_marks.Mark = "incomplete" if flags.incomplete else "closed"
    with store.editing() as marks:
        store.write({**marks, str(day): mark})
    return replies.closed(person, day, mark)


def suggest(flags: Namespace) -> SuggestReply:
    from food_log import additions, replies

    person = person_of(flags)
    meal = None if flags.meal is None else item_input.meal_name(flags.meal)
    return replies.suggested(person, additions.day_for(person, meal), meal)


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
    recipes.forget(person_of(flags), name, _text(flags.brand, "--brand"))
    return {"action": "deleted", "name": name}
