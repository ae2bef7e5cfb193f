"""Finding a food by name. A match is sure only when the query says what the food's names say."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from coachkit.foods import table, text
from coachkit.foods.food import Food

_LONGEST_QUERY = 200
_AGREE = 0.15
_UNCOOKED = ("raw-", "dry-", "uncooked-")


class Hit(NamedTuple):
    """Only the first hit can be `sure`. Any other is a candidate to show, never one to assume."""

    food: Food
    sure: bool


def search(query: str, language: str = table.ENGLISH, limit: int = 5) -> list[Hit]:
    """The best foods for a query in any of our languages, named in `language`."""
    language = table.language_of(language)
    grammar = {**table.vocabulary("grammar"), **table.vocabulary("spellings")}
    words = text.significant(query[:_LONGEST_QUERY], grammar)
    if not words:
        return []
    named, loose = _named(words, language), []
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
            hits.append(Hit(food, sure=named == [number] and not _cooks(words, food)))
    return hits


def _named(words: list[str], language: str) -> list[int]:
    """The foods that have this name, ours before USDA's. Several mean that it is ambiguous."""
    query = "SELECT language, food, calories FROM keys JOIN foods ON number = food WHERE key = ?"
    found = [
        ((step, not theirs, order, table.precedence(theirs, language)), food, calories)
        for step, shorter in enumerate(_without_asides(words))
        for order, key in enumerate(text.keys(shorter))
        for theirs, food, calories in table.rows(query, key)
    ]
    if not found:
        return []
    # Ours has portions and contents, so it stands for USDA's "Shrimp, grilled" as the two agree.
    closest = min(found)[2]
    ours = [row for row in found if not row[0][1] and abs(row[2] - closest) <= _AGREE * closest]
    best = min(ours or found)[0]
    return [food for rank, food, _ in found if rank == best]


def _cooks(words: list[str], food: Food) -> bool:
    """Whether the query asks for this cooked, as 煮大米 does, though our figures are not."""
    asides = table.vocabulary("asides")
    said = text.grouped([*map(text.stem, words)], asides)
    return food.id.startswith(_UNCOOKED) and any(asides.get(part) == ["cooked"] for part in said)


def _described(words: list[str], number: int) -> bool:
    """Whether these are one name of a food, with only words from its others or from its entry.

    That holds for "sharp cheddar cheese" and "raw carrots", and not for "raw salmon".
    """
    from coachkit.foods.ranking import names_of

    [food] = table.foods(table.ENGLISH, "number = ?", number)
    names = [set(name.words) for name in names_of([number]) if name.language]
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
