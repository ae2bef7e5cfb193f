"""Reading the built table. It is opened on first use, and never written to."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

from coachkit.foods import text
from coachkit.foods.food import Content, Food, Portion
from coachkit.nutrition import Nutrients

PATH = Path(__file__).with_name("foods.sqlite")
ENGLISH = "en"
SOURCES = ("fndds", "sr28", "recipe")

NUTRIENT_COLUMNS = ", ".join(Nutrients._fields)

_FOODS = f"""
SELECT id, coalesce(label, entry), {NUTRIENT_COLUMNS}, portions, contains, source, entry
FROM foods LEFT JOIN labels ON food = number AND language = ?
"""
# In the reverse order of `precedence`, so that the winner of a phrase comes last.
_WORDS = """
SELECT phrase, meaning FROM words WHERE section = ?
ORDER BY language = ?, language = ?, language DESC, phrase
"""


@cache
def _connection() -> Any:
    import sqlite3

    escaped = str(PATH.absolute()).translate({ord(each): f"%{ord(each):x}" for each in "%?#"})
    return sqlite3.connect(f"file:{escaped}?immutable=1", uri=True)  # `as_uri` loads urllib.


def rows(query: str, *parameters: object) -> list[Any]:
    return list(_connection().execute(query, parameters))


@cache
def language_of(tag: str) -> str:
    """The table's language for a tag: `zh-TW` for `zh_Hant_HK`, `es` for `es-MX`."""
    tags = dict(rows("SELECT phrase, language FROM words WHERE section = 'tags'"))
    parts = text.phrase(tag).split()
    starts = (" ".join(parts[:size]) for size in range(len(parts), 0, -1))
    return str(next((tags[start] for start in starts if start in tags), ENGLISH))


def precedence(theirs: str, language: str) -> tuple[bool, bool, str]:
    """Where languages disagree on a word, the person's own wins, then English."""
    return theirs != language, theirs != ENGLISH, theirs


@cache
def vocabulary(section: str, language: str = ENGLISH) -> dict[str, list[str]]:
    """What each phrase of a section means, in all languages at once."""
    return {phrase: meaning.split() for phrase, meaning in rows(_WORDS, section, language, ENGLISH)}


@cache
def grammar() -> dict[str, list[str]]:
    """What `text.significant` needs."""
    return {**vocabulary("grammar"), **vocabulary("spellings")}


def foods(language: str, condition: str, *parameters: object) -> list[Food]:
    return [_food(*row) for row in rows(f"{_FOODS} WHERE {condition}", language, *parameters)]


@lru_cache(1024)  # A worker fits many days from the same few foods.
def lookup(food_id: str, language: str = ENGLISH) -> Food | None:
    """The food with this id. Only our layer's foods have names in other languages than English."""
    if not food_id.isascii():
        return None
    return next(iter(foods(language_of(language), "id = ?", food_id)), None)


def id_of(food: Food) -> str:
    """The id to look for in the table, where a person's own food is not."""
    return food.id if food.source in SOURCES else ""


def everyday_foods(language: str = ENGLISH) -> list[Food]:
    """Our layer's foods and dishes: those with portions and a name in every language."""
    return foods(language_of(language), "label IS NOT NULL ORDER BY number")


def _food(food_id: str, name: str, *columns: Any) -> Food:
    *hundredths, portions, contains, source, entry = columns
    pairs = (portion.split("=") for portion in portions.split())
    return Food(
        food_id,
        name,
        Nutrients(*(None if value is None else value / 100 for value in hundredths)),
        tuple(Portion(unit, float(grams)) for unit, grams in pairs),
        None if contains is None else cast("frozenset[Content]", frozenset(contains.split())),
        source,
        entry,
    )
