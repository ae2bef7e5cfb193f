"""From each command's flags to its reply."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

from coachkit.command.errors import CoachError
from coachkit.parsing import clock, values
from coachkit.person.facts import Person
from coachkit.records import day_marks, meal_file, meals, message_ids
from coachkit.records.meal_figures import by_name
from coachkit.records.message_ids import ChatMessage
from food_log import additions, food_choice, item_input, learning, repeated_messages, replies
from food_log.entry_lookup import Selection
from food_log.item_input import ItemInput
from food_log.pantry import Pantry
from food_log.replies import DiaryChange, Reply
from rewards.arguments import person_of

_LIMIT = values.Range(1, 50)
_SCALE = values.Range(0.01, 20)
_SERVINGS = values.Range(0.1, 200)


def _date(person: Person, value: str | None, flag: str) -> date:
    return clock.parse_day(value, flag, person.diary_day())


def _day(person: Person, value: str | None, flag: str = "--date") -> date:
    """A later day is open if it has meals, which it can for someone who has since flown east."""
    day = _date(person, value, flag)
    if day > person.today and not meals.path_for(person.workspace.data, day).exists():
        message = f"{flag} must be today, {person.today}, or earlier, not {day}."
        raise CoachError(message, "future_date")
    return day


def _once(
    flags: Namespace,
    person: Person,
    day: date,
    command: str,
    request: Mapping[str, object],
    change: Callable[[str | None], DiaryChange],
) -> Reply:
    """Make a change unless its message has been acted on. It is given the id to stamp foods with.

    `request` has what tells this call from another that reuses the id.
    """
    if message_id := message_ids.parse_id(flags.message_id):
        words = {part: str(value or "none") for part, value in request.items()}
        words["day"] = flags.date if day < person.diary_day() else "today"
        message = ChatMessage(message_id, command, words)
        done = repeated_messages.once(person, message, day, lambda: change(message.key))
    else:
        done = change(None)
    if not person.workspace.read_only:
        person.away.remember()
    return replies.changed(person, done, flags.check_badge, mark_said=command == "add")


def _to_meal(flags: Namespace) -> str | None:
    return None if flags.to_meal is None else item_input.meal_name(flags.to_meal, "--to-meal")


def _target(flags: Namespace) -> Selection:
    person, food = person_of(flags), values.optional_text(flags.name, "--name")
    day = _day(person, flags.date)
    return Selection(person, day, values.optional_text(flags.meal, "--meal"), food)


def _refuse_beside_items(flags: Namespace, asked: ItemInput) -> None:
    if flags.items is not None and asked != ItemInput():
        raise CoachError("With --items, put every food, amount and figure in the file.", "usage")


def search(flags: Namespace) -> Reply:
    person = None if flags.workspace_dir is None else person_of(flags)
    query = values.optional_text(flags.query, "--query") or ""
    limit = _LIMIT.whole(flags.limit, "--limit")
    if not query and (person is None or flags.query is not None):
        code = "usage" if flags.query is None else "missing_field"
        raise CoachError("--query must name a food, such as 'brown rice'.", code)
    pantry = Pantry(person, values.optional_text(flags.language, "--language"))
    reply = {"foods": [source.row(pantry.language) for source in pantry.search(query, limit)]}
    return {**reply, "hide_numbers": person.hide_numbers} if person else reply


def add(flags: Namespace) -> Reply:
    person, meal = person_of(flags, read_only=flags.dry_run), item_input.meal_name(flags.meal)
    one = item_input.from_flags({**vars(flags), "food": values.optional_text(flags.name, "--name")})
    _refuse_beside_items(flags, one)
    has_calories = one.figures.calories is not None
    if flags.items is None and not (has_calories or one.food_id or one.food):
        message = "Give --items, or --calories, or --name with --amount or --grams."
        raise CoachError(message, "usage")
    asked = [one] if flags.items is None else item_input.from_file(flags.items)
    day = additions.day_for(person, meal) if flags.date is None else _day(person, flags.date)

    def change(message_id: str | None) -> DiaryChange:
        if has_calories and not (one.food_id or (one.food and one.has_amount)):
            items = [food_choice.bare(one, meal, Pantry(person))]
        else:
            items = food_choice.items(asked, Pantry(person))
        added = additions.add(person, day, [additions.MealAddition(meal, items)], message_id)
        learning.learn(person, (item for item, each in zip(items, asked) if each.label))
        return added

    return _once(flags, person, day, "add", {"meal": meal, **item_input.in_words(asked)}, change)


def repeat(flags: Namespace) -> Reply:
    person, day, meal, food = _target(flags)
    to_meal = _to_meal(flags)
    if to_meal and meal is None and food is None:
        raise CoachError("--to-meal needs --meal or --name, to say what is copied.", "usage")
    source = _day(person, flags.first, "--from")
    if flags.date is None and (new_day := additions.day_for(person, to_meal or meal)) != day:
        is_yesterday = values.fold(flags.first) == "yesterday"
        day, source = new_day, day if is_yesterday else source

    def change(message_id: str | None) -> DiaryChange:
        servings = additions.copies(person, source, meal, food, to_meal)
        return additions.add(person, day, servings, message_id)

    request = {"meal": to_meal or meal, "foods": food or f"those of {flags.first}"}
    return _once(flags, person, day, "add", request, change)


def edit(flags: Namespace) -> Reply:
    from food_log import corrections, item_edits

    target, to_meal, one = _target(flags), _to_meal(flags), item_input.from_flags(vars(flags))
    scale = None if flags.scale is None else _SCALE.parse(flags.scale, "--scale")
    _refuse_beside_items(flags, one)
    person, keeps_foods = target.person, one == ItemInput() and flags.items is None
    if keeps_foods and not (scale or (to_meal and (target.meal or target.food))):
        options = "--amount, --grams, --scale, --calories, a macro, --food, --items or --to-meal"
        raise CoachError(f"Say which food, and what changes: {options}.", "usage")
    if scale and flags.items is not None:
        raise CoachError("With --items, give the amounts in the file, and no --scale.", "usage")
    listed = [] if flags.items is None else item_input.from_file(flags.items)
    figures = [f"{name} {n}" for name, n in by_name(one.figures).items() if n is not None]
    replaced = partial(item_edits.replaced, Pantry(person))
    changes: list[tuple[Selection, corrections.ItemChange]]
    if not listed:
        changes = [(target, lambda item: [item_edits.edited(item, one, scale, Pantry(person))])]
    elif target.food is not None:
        changes = [(target, partial(replaced, listed))]
    else:  # Each takes the place of its namesake.
        changes = [
            (target._replace(food=each.food or each.food_id), partial(replaced, [each]))
            for each in listed
        ]

    def change(edit_id: str | None) -> DiaryChange:
        if keeps_foods and target.meal and target.food is None:
            return corrections.edit_meal(target, scale, to_meal, edit_id)
        done = corrections.edit(changes, to_meal, edit_id)
        is_given = [each.label or bool(figures) for each in listed or [one]]
        given = (item for (_, item), is_theirs in zip(done.items, is_given) if is_theirs)
        learning.learn(person, (item for item in given if item.basis in ("label", "own")))
        return done

    request = {"meal": target.meal, "name": target.food, "scale": scale, "to_meal": to_meal}
    request.update(item_input.in_words(listed or [one]), figures=", ".join(figures))
    return _once(flags, person, target.day, "edit", request, change)


def delete(flags: Namespace) -> Reply:
    from food_log import corrections

    target = _target(flags)
    request = {"meal": target.meal, "name": target.food}
    change = partial(corrections.delete, target)
    return _once(flags, target.person, target.day, "delete", request, change)


def close(flags: Namespace) -> Reply:
    """With --from, only days that have meals are marked, and today only if --date says so."""
    person = person_of(flags)
    day = _day(person, flags.date or ("yesterday" if flags.first else None))
    days = [day]
    if flags.first:
        days = list(replies.logs_between(person, _date(person, flags.first, "--from"), day))
    mark: day_marks.Mark = "incomplete" if flags.incomplete else "closed"
    store = day_marks.KIND.at(person.workspace.data)
    with store.editing() as marks:
        for each in days:
            log = meal_file.read_or_restore(meals.path_for(person.workspace.data, each))
            marks[str(each)] = mark if log.meals or flags.incomplete else "fasted"
        store.write(marks)
    return replies.closed(person, day, days, mark)


def suggest(flags: Namespace) -> Reply:
    person = person_of(flags)
    meal = None if flags.meal is None else item_input.meal_name(flags.meal)
    return replies.suggested(person, additions.day_for(person, meal), meal)


def list_meals(flags: Namespace) -> Reply:
    person = person_of(flags)
    if flags.first is None and flags.last is None:
        return replies.listed(person, _day(person, flags.date))
    if flags.first is None or flags.date is not None:
        raise CoachError("Give --date for one day, or --from and perhaps --to.", "usage")
    first, last = _date(person, flags.first, "--from"), _date(person, flags.last, "--to")
    return replies.span(person, first, last)


def remember(flags: Namespace) -> Reply:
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


def forget(flags: Namespace) -> Reply:
    from food_log import recipes

    name = values.text(flags.name, "--name")
    recipes.forget(person_of(flags), name, values.optional_text(flags.brand, "--brand"))
    return {"action": "deleted", "name": name}
