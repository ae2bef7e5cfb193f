"""The one reader of `data/meals/YYYY-MM-DD.json`, in each shape that skills write."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date, time
from pathlib import Path
from typing import Any, NamedTuple

from coachkit.command.errors import CoachError, shown
from coachkit.files import reading
from coachkit.nutrition import Nutrients, known_sum, total
from coachkit.parsing import values
from coachkit.records import meal_figures
from coachkit.records.meal_figures import CALORIE_KEYS as CALORIE_KEYS
from coachkit.records.meal_figures import ITEM_KEYS as ITEM_KEYS
from coachkit.records.meal_figures import calories_of as calories_of
from coachkit.records.meal_figures import figure as figure
from coachkit.records.plan_file import StoredPlan
from coachkit.records.profile_files import Profile

MAIN_MEALS = ("breakfast", "lunch", "dinner")
SNACK = "snack"
NUMBERED = ("meal_1", "meal_2", "meal_3")
TIMED_SNACKS = ("snack_am", "snack_pm")
EARLIEST_NEW_DAY = time(5)  # From then on, a breakfast can begin a day before `day_starts_at`.

NAME_KEYS = ("meal_type", "meal_name", "type", "meal", "name")
_SPELLINGS = {
    "breakfast": "breakfast meal_1 meal1 早餐 早饭 早飯 desayuno",
    "lunch": "lunch meal_2 meal2 午餐 午饭 午飯 中餐 中饭 中飯 comida almuerzo lonche",
    "dinner": "dinner meal_3 meal3 supper 晚餐 晚饭 晚飯 cena",
}
_MAIN = {word: meal for meal, words in _SPELLINGS.items() for word in words.split()}
_SNACK_WORDS = (
    "snack|加餐|零食|夜宵|宵夜|消夜|点心|點心|下午茶"
    "|colación|colacion|botana|merienda|refrigerio|tentempié|bocadillo|antojito"
)
# Beside the meals, a day's object may hold facts about the day, which are not more food.
_ABOUT_THE_DAY = (
    r"(?:^|_)(?:date|totals?|summary|notes?|targets?|goals?|budget|remaining|water|steps|count|mood"
    r"|sleep|weight|exercises?|burned|version|updated|created|timestamp|tz|timezone|id"
    r"|fecha|notas|meta)(?:_|$)"
    r"|^(?:day|time|user|[pcf]|(?:daily_)?(?:k?cal|calories|protein|fat|carbs?|macros)(?:_g)?)$|_at$"
    r"|^(?:daily_)?(?:fib(?:er|re)|sugars?|saturated_fat|sodium)(?:_m?g)?$"
    r"|日期|[总總合][计計热熱]|备注|備註|目[标標]"
)

Place = tuple[Any, ...]  # The keys and indexes that lead to a meal in its file.


class Meal(NamedTuple):
    name: str  # As the file spells it.
    calories: float | None  # None when it has no figure at all, which is not the same as 0.
    place: Place
    entry: Any = None  # Its JSON, from which macros are read only when they are asked for.

    @property
    def kind(self) -> str | None:
        return kind_of(self.name)

    @property
    def is_imported(self) -> bool:
        return isinstance(self.entry, dict) and "import_id" in self.entry

    @property
    def protein(self) -> float | None:
        """The grams in those of its foods that have a figure; None if none has."""
        return meal_figures.macro_of(self.entry, "protein")


class DayLog(NamedTuple):
    meals: tuple[Meal, ...] = ()

    @property
    def calories(self) -> float:
        """The day's total, snacks included. It is too low if anything is `unmeasured`."""
        return round(math.fsum(meal.calories or 0 for meal in self.meals), 2)

    @property
    def protein(self) -> float | None:
        """The grams that are known; None if none are. It is too low unless `has_all_protein`."""
        return known_sum(meal.protein for meal in self.meals)

    @property
    def has_all_protein(self) -> bool:
        return self.has_all("protein")

    def has_all(self, nutrient: str) -> bool:
        """Whether every food that has calories has a figure for this nutrient too."""
        return all(meal_figures.is_complete(meal.entry, nutrient) for meal in self.meals)

    @property
    def nutrients(self) -> Nutrients:
        """What is known of each. One is too low unless the day `has_all` of it."""
        return total(meal_figures.figures_of(meal.entry) for meal in self.meals)

    @property
    def imported(self) -> bool:
        return any(meal.is_imported for meal in self.meals)

    @property
    def imported_as_full(self) -> bool | None:
        """What an import made of the day. None means that its meals must tell, as on any day."""
        if any(meal.is_imported and meal.entry.get("full_day") is True for meal in self.meals):
            return True
        return False if self.meals and all(meal.is_imported for meal in self.meals) else None

    @property
    def main_meals(self) -> int:
        """How many different main meals have a calorie figure.

        `meal_2` is lunch to someone who eats three meals, but may follow lunch for someone who
        eats two. So that pair makes a day of two, and never helps to make one of three.
        """
        measured = self._measured()
        slots = {slot_of(meal.name) for meal in measured}
        return max(len({meal.kind for meal in measured}), min(len(slots), 2))

    @property
    def unmeasured(self) -> tuple[str, ...]:
        """The main meals that were logged with no calorie figure."""
        missing = {meal.kind for meal in self.meals} - {meal.kind for meal in self._measured()}
        return tuple(kind for kind in MAIN_MEALS if kind in missing)

    def _measured(self) -> list[Meal]:
        return [m for m in self.meals if m.calories is not None and m.kind in MAIN_MEALS]


def kind_of(name: str) -> str | None:
    """One of MAIN_MEALS, or SNACK, or None for a name that is neither."""
    key = values.slug(name).rstrip(".。")
    return _MAIN.get(key) or (
        SNACK if any(word in key for word in _SNACK_WORDS.split("|")) else None
    )


def names_a_meal(name: str) -> bool:
    """Whether a food's name is only a meal's. `kind_of` would also take "snack bar" for one."""
    key = values.slug(name)
    return not key or key in (*_MAIN, *TIMED_SNACKS, *_SNACK_WORDS.split("|"))


def slot_of(name: str) -> str | None:
    """As `kind_of`, but numbered meals and timed snacks keep their own names."""
    key = values.slug(name).replace("meal_", "meal").replace("meal", "meal_")
    return key if key in (*NUMBERED, *TIMED_SNACKS) else kind_of(name)


def has_meal(log: DayLog | None, kinds: Collection[str]) -> bool:
    return bool(log and any(meal.kind in kinds for meal in log.meals))


def main_meals_of(profile: Profile) -> int:
    """2 for a two-meal or 16:8 eater, else 3."""
    two = profile.lenient("meals_per_day") in (1, 2) or profile.lenient("diet_mode") == "if_16_8"
    return 2 if two else 3


def expected_main_meals(profile: Profile, plan: StoredPlan) -> int:
    """The main meals that make a day complete. PLAN.md may also say that there are two."""
    return 2 if plan.two_meals else main_meals_of(profile)


def _meal(entry: object, key: str, place: Place) -> Meal:
    """Of the key and the name fields, the first that names a meal wins: `name` may be a dish."""
    fields = values.mapping(entry, key or "a meal") if isinstance(entry, dict) else {}
    names = [name for name in (key, *map(fields.get, NAME_KEYS)) if name and isinstance(name, str)]
    name = next(filter(kind_of, names), names[0] if names else "")
    return Meal(name, calories_of(entry, shown(name) if name else "a meal"), place, entry)


def _listed(entries: list[Any], place: Place) -> Iterator[Meal]:
    for index, entry in enumerate(entries):
        if isinstance(entry, dict):
            yield _meal(entry, "", (*place, index))
        elif entry is not None:
            raise CoachError(f"Meal {index + 1} must be a JSON object, not {shown(entry)}.")


def _keyed(day: dict[str, Any], place: Place) -> Iterator[Meal]:
    has_list = any(values.slug(key) == "meals" for key in day)
    understood = not day
    for key, value in day.items():
        found: list[Meal] = []
        if values.slug(key) == "meals":
            found = [] if value is None else list(_meals(value, (*place, key)))
        elif (kind_of(key) or not has_list) and not re.search(_ABOUT_THE_DAY, values.slug(key)):
            if isinstance(value, list):
                found = [_meal(each, key, (*place, key, n)) for n, each in enumerate(value)]
            elif kind_of(key) or not isinstance(value, bool):
                found = [_meal(value, key, (*place, key))] if value not in (None, {}) else []
        found = [meal for meal in found if meal.kind or meal.calories is not None]
        understood = understood or has_list or bool(found or kind_of(key))
        yield from found
    if not understood and list(map(values.slug, day)) != ["date"]:
        raise CoachError(f"None of its keys, such as {shown(next(iter(day)))}, holds a meal.")


def _meals(document: object, place: Place) -> Iterator[Meal]:
    if isinstance(document, list):
        return _listed(document, place)
    if not isinstance(document, dict):
        raise CoachError(f"The meals must be a list or an object, not {shown(document)}.")
    keys = set(map(values.slug, document))
    if "meals" not in keys and keys & set(NAME_KEYS) and not any(map(kind_of, keys)):
        raise CoachError("It holds one bare meal; put that in a list.")
    return _keyed(document, place)


def parse(document: object) -> DayLog:
    """A list of meals, `{"meals": […]}`, or an object keyed by meal name."""
    return DayLog(tuple(_meals(document, ())))


def path_for(data_dir: Path, day: date) -> Path:
    return data_dir / f"meals/{day}.json"


def read_document(path: Path) -> tuple[Any, DayLog]:
    """A meal file's JSON and what it means."""
    try:
        document = reading.parse_json(reading.read_bytes(path), "It", unique_keys=True)
        return document, parse(document)
    except CoachError as error:
        code = error.code if error.code == "invalid_encoding" else "unreadable_meal_file"
        raise CoachError(f"{path} cannot be used. {error}", code) from None


def read_day(data_dir: Path, day: date) -> DayLog | None:
    """The day's meals, or None if it has no file. One that cannot be read is an error.

    This never turns to the file's `.bak`. Other skills write and delete meal files without
    renewing that copy, so it could bring back a deleted day or hide a later meal.
    """
    path = path_for(data_dir, day)
    return read_document(path)[1] if os.path.lexists(path) else None


def logged_days(data_dir: Path) -> list[date]:
    """The days that have a meal file, oldest first."""
    days = []
    for path in (data_dir / "meals").glob("????-??-??.json"):
        with suppress(ValueError):
            days.append(date.fromisoformat(path.stem))
    return sorted(days)
