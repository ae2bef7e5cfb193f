"""`data/meal-messages.json`: the messages that have been logged, so that a retry logs nothing."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import TypeVar

from coachkit.command.errors import CoachError
from coachkit.parsing import clock
from coachkit.records import meal_figures, meal_items, meals
from coachkit.records.store_kind import StoreKind, json_object

KIND = StoreKind("meal-messages.json", json_object)
KEPT = 1000

T = TypeVar("T")


def _day_that_holds(data_dir: Path, message_id: str, near: date) -> date | None:
    """Each item carries its message's id, in case we were killed before this store was written."""
    for day in (near, near - timedelta(1)):
        with suppress(CoachError):
            log = meals.read_day(data_dir, day) or meals.DayLog()
            foods = (f for m in log.meals for f in meal_figures.foods_of(m.entry) or [m.entry])
            if any(meal_items.text_of(food, "message_id") == message_id for food in foods):
                return day
    return None


def once(
    data_dir: Path, message_id: str, day: date, log: Callable[[], T], again: Callable[[date], T]
) -> T:
    """Call `log` for a new message, or else `again` with the day that it was logged on."""
    store = KIND.at(data_dir)
    with store.editing() as seen:
        if message_id in seen:
            return again(clock.parse_date(seen[message_id], f"The date in {store.path.name}"))
        earlier = _day_that_holds(data_dir, message_id, day)
        result = again(earlier) if earlier else log()
        seen[message_id] = str(earlier or day)
        store.write(dict(list(seen.items())[-KEPT:]))
    return result
