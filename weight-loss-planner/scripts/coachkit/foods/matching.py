"""Finding a food by name. A match is sure only when the query says what the food's names say."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from coachkit.command.errors import CoachError
from coachkit.foods import amounts, table, text
from coachkit.foods.food import Food

_LONGEST_QUERY = 200
_AGREE = 0.15
_RICH_GRAMS = 5  # In 100 g. A food with this much of both fat and carbohydrate is no plain one.


class Hit(NamedTuple):
    """Only the first hit can be `sure`. Any other is a candidate to show, never one to assume."""

    food: Food
    sure: bool


def search(query: str, language: str = table.ENGLISH, limit: int = 5) -> list[Hit]:
    """The best foods for a query in any of our languages, named in `language`."""
    language = table.language_of(language)
    words = text.significant(query[:_LONGEST_QUERY], table.grammar())
    if not words:
        return []
    (named, is_near), loose = _named(words, language), []
    if len(named) < limit:
        from coachkit.foods.ranking import similar

        loose = similar(words, language)
    named = named or [number for number in loose[:1] if _described(words, number)]
    hits: list[Hit] = []
    for number in dict.fromkeys(named + loose):
        if len(hits) >= limit:
            break
        [food] = table.foods(language, "number = ?", number)
        # USDA's row adds nothing beside the everyday food that stands on it.
        if food.name != food.entry or all(food.entry != hit.food.entry for hit in hits):
            is_named = named == [number] and not is_near
            hits.append(Hit(food, sure=is_named and _accounts_for(words, number, food)))
    return hits


def _named(words: list[str], language: str) -> tuple[list[int], bool]:
    """The foods that have this name, ours before USDA's, and whether it is only a near name.

    Several foods mean that it is ambiguous.
    """
    query = """SELECT language, food, calories, near FROM keys JOIN foods ON number = food
               WHERE key = ?"""
    found = [
        ((step, not theirs, order, table.precedence(theirs, language)), food, calories, near)
        for step, shorter in enumerate(_without_asides(words))
        for order, key in enumerate(text.keys(shorter))
        for theirs, food, calories, near in table.rows(query, key)
    ]
    if not found:
        return [], False
    # Ours has portions and contents, so it stands for USDA's "Shrimp, grilled" as the two agree.
    closest = min(found)[2]
    ours = [row for row in found if not row[0][1] and abs(row[2] - closest) <= _AGREE * closest]
    best = min(ours or found)[0]
    chosen = [(food, near) for rank, food, _, near in found if rank == best]
    return [food for food, _ in chosen], any(near for _, near in chosen)


def _accounts_for(words: list[str], number: int, food: Food) -> bool:
    """Whether the food's figures still hold with the words that the query adds to its name."""
    asides = table.vocabulary("asides")
    added = [part for part in text.grouped([*map(text.stem, words)], asides) if asides.get(part)]
    if not added:
        return True
    query = "SELECT words FROM names WHERE food = ? AND NOT near"
    names = [f" {name} " for (name,) in table.rows(query, number)]
    added = [part for part in added if not any(f" {part} " in name for name in names)]
    roles = {role for part in added for role in asides[part]}
    _, _, fat, carbs = food.per_100g.energy_and_macros()
    # 煮大米 is not raw rice, and grilled nuggets are not the breaded and fried ones.
    if (roles & {"cooked", "method"} and food.is_uncooked) or (
        "method" in roles and min(fat, carbs) >= _RICH_GRAMS
    ):
        return False
    return all(_is_usual(part, food) for part in added if "portion" in asides[part])


def _is_usual(portion: str, food: Food) -> bool:
    """Whether this is what "1" of the food means: a large egg is, a bottle of wine is not."""
    try:
        named, usual = amounts.parse_amount(portion, food), amounts.parse_amount("1", food)
    except CoachError:
        return False
    return abs(named - usual) <= _AGREE * usual


def _described(words: list[str], number: int) -> bool:
    """Whether these are one name of a food, with only words from its others or from its entry.

    That holds for "sharp cheddar cheese" and "raw carrots", and not for "raw salmon".
    """
    from coachkit.foods.ranking import names_of

    [food] = table.foods(table.ENGLISH, "number = ?", number)
    names = [set(name.words) for name in names_of([number]) if name.language and not name.near]
    known = set().union(*names, {"raw"} & {*text.split(food.entry)}) - {"&"}
    said = {*map(text.stem, words)}
    return (
        not any(map(text.is_han, words))
        and any(name <= said for name in names)
        and said - table.vocabulary("asides").keys() <= known
    )


def _without_asides(words: list[str]) -> Iterator[list[str]]:
    """The words, then with ever more left out of those that change no figure, such as "sliced"."""
    yield words
    asides = table.vocabulary("asides")
    spans, start = [], 0
    for phrase in text.grouped([*map(text.stem, words)], asides):
        end = start + len(phrase.split())
        if phrase in asides:
            spans.append(range(start, end))
        start = end
    for count in range(1, 5):
        for dropped in combinations(spans[:6], count):
            if kept := [w for at, w in enumerate(words) if all(at not in s for s in dropped)]:
                yield kept
