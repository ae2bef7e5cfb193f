"""Changing, moving and removing what is logged. Each change is saved whole or not at all."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from coachkit.command.errors import CoachError, shown, warn
from coachkit.records import meal_file, meals
from coachkit.records.meal_file import Logged, MealFile
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog
from food_log import entry_lookup, entry_warnings
from food_log.entry_lookup import Selection
from food_log.helpings import scaled
from food_log.replies import DiaryChange

ItemChange = Callable[[Item], Sequence[Item]]


@contextmanager
def _editing(target: Selection) -> Iterator[MealFile]:
    path = meals.path_for(target.person.workspace.data, target.day)
    if not path.exists():
        target.meals_in(DayLog())  # Refuses, before a lock makes the folder.
    with meal_file.editing(path) as file:
        yield file
        file.save()


def delete(target: Selection, edit_id: str | None) -> DiaryChange:
    """Remove a whole meal, or its latest food of a name."""
    with _editing(target) as file:
        if target.food is None:
            chosen = target.meals_in(file.log)
            removed = meal_file.named_items(chosen)
            file.remove(chosen)
        else:
            logged = target.food_in(file.log)
            removed = [(logged.meal.name, logged.item)]
            file.replace(logged, [])
            if logged.item.figures.calories is None and logged.meal.calories:
                warn(f"{shown(logged.item.name)} had no figure, so its meal's calories stand.")
            if edit_id:
                _mark_namesake(file, target, edit_id)
    return DiaryChange("deleted", target.day, file.log, removed)


def _mark_namesake(file: MealFile, target: Selection, edit_id: str) -> None:
    """Put a deletion's id on the helping that a retry would take, were we killed after saving."""
    with suppress(CoachError):
        left = target.food_in(file.log)
        file.replace(left, [left.item._replace(edit_id=edit_id)])


def edit_meal(
    target: Selection, scale: float | None, to_meal: str | None, edit_id: str | None
) -> DiaryChange:
    """Multiply a whole meal, or put it under another name, or both."""
    with _editing(target) as file:
        chosen = target.meals_in(file.log)
        if scale is not None:
            if all(meal.calories is None for meal in chosen):
                message = f"{shown(target.meal)} has no figure to scale; give --calories."
                raise CoachError(message, "missing_field")
            for meal in chosen:
                file.scale(meal, scale, lambda old: _stamped(scaled(old, scale), old, edit_id))
            chosen = target.meals_in(file.log)
        changed = [(to_meal or name, item) for name, item in meal_file.named_items(chosen)]
        if to_meal:
            file.move(chosen, to_meal, entry_lookup.eats_two_meals(target.person))
    return DiaryChange("updated", target.day, file.log, changed)


def _stamped(new: Item, old: Item, edit_id: str | None) -> Item:
    return new._replace(
        logged_at=old.logged_at, message_id=old.message_id, edit_id=edit_id or old.edit_id
    )


def edit(
    changes: Sequence[tuple[Selection, ItemChange]], to_meal: str | None, edit_id: str | None
) -> DiaryChange:
    """Replace each target's food with what its function makes of it. All are on one day."""
    person, day, _, _ = changes[0][0]
    edited: list[tuple[str, Item]] = []
    unseen: list[Item] = []
    with _editing(changes[0][0]) as file:
        for target, change in changes:
            old = target.food_in(file.log)
            new = [_stamped(item, old.item, edit_id) for item in change(old.item)]
            file.replace(old, new)
            if to_meal and meals.slot_of(old.meal.name) != to_meal:
                _move(file, old, len(new), to_meal, entry_lookup.eats_two_meals(person))
            edited += ((to_meal or old.meal.name, item) for item in new)
            checked = (old.item.name, old.item.contains)
            unseen += (item for item in new if (item.name, item.contains) != checked)
    entry_warnings.about_macros([item for _, item in edited])
    entry_warnings.about_restrictions(unseen, person)
    return DiaryChange("updated", day, file.log, edited)


def _move(file: MealFile, old: Logged, count: int, to_meal: str, two_meals: bool) -> None:
    """Move the foods that have just taken the place of `old`."""
    for _ in range(count):
        meal = next(each for each in file.log.meals if each.place == old.meal.place)
        file.move_food(meal_file.items_of(meal)[old.position or 0], to_meal, two_meals)
