"""Making a change to the diary once, however often its message is delivered."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from coachkit.command.errors import CoachError
from coachkit.person.facts import Person
from coachkit.records import meal_file, meals, message_ids
from coachkit.records.meal_items import Item
from coachkit.records.meals import DayLog
from coachkit.records.message_ids import ChatMessage
from food_log.replies import DiaryChange


def _stamped(log: DayLog, message: ChatMessage) -> list[tuple[str, Item]]:
    """The foods that this message added or edited, or the namesake of one that it deleted."""
    return [
        (name, item)
        for name, item in meal_file.named_items(log.meals)
        if message.key == item.message_id or message.key == item.edit_id
    ]


def once(
    person: Person, message: ChatMessage, day: date, change: Callable[[], DiaryChange]
) -> DiaryChange:
    """`change` is not called for a retry, which must succeed whatever has changed since."""
    workspace = person.workspace

    def again(logged_on: date) -> DiaryChange:
        path = meals.path_for(workspace.data, logged_on)
        log = meal_file.read_or_restore(path, workspace.read_only)
        items = [] if message.command == "delete" else _stamped(log, message)
        return DiaryChange("duplicate", logged_on, log, items)

    def held_on() -> date | None:
        for near in (day, day - timedelta(1)):
            with suppress(CoachError):
                if _stamped(meals.read_day(workspace.data, near) or DayLog(), message):
                    return near
        return None

    return message_ids.once(workspace, message_ids.KIND, message, day, change, again, held_on)
