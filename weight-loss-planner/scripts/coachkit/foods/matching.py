"""Finding a food by name. A match is sure only when the query is one of the food's names."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from coachkit.foods import table, text
from coachkit.foods.food import Food

_LONGEST_QUERY = 200
_SHORTLIST = 60
_OURS = 0.12
_HEAD_WORD = 0.15
_FLOOR = 0.3


class Hit(NamedTuple):
    """Only the first hit can be `sure`. Any other is a candidate to show, never one to assume."""

    food: Food
    sure: bool


def search(query: str, language: str = table.ENGLISH, limit: int = 5) -> list[Hit]:
    """The best foods for a query in any of our languages, named in `language`."""
    language = table.language_of(language)
    words = significant(query[:_LONGEST_QUERY], table.vocabulary("grammar"))
    if not words:
        return []
    named = _named(words, language)
    hits: list[Hit] = []
    for number in dict.fromkeys(named if len(named) >= limit else named + _similar(words)):
        if len(hits) >= limit:
            break
        [food] = table.foods(language, "number = ?", number)
        # USDA's row adds nothing beside the everyday food that stands on it.
        if food.name != food.entry or all(food.entry != hit.food.entry for hit in hits):
            hits.append(Hit(food, sure=named == [number]))
    return hits


def significant(name: str, grammar: Mapping[str, Sequence[str]]) -> list[str]:
    """A name's words without articles, and with `&` for each way of saying "and" or "with"."""
    words = [(word, grammar.get(text.stem(word), ())) for word in text.split(name)]
    return ["&" if "and" in role else word for word, role in words if "skip" not in role]


def _named(words: list[str], language: str) -> list[int]:
    """The foods that have this name. There are several only when it is ambiguous."""
    for shorter in _without_asides(words):
        found = [
            ((not theirs, order, table.precedence(theirs, language)), food)
            for order, key in enumerate(text.keys(shorter))
            for theirs, food in table.rows("SELECT language, food FROM keys WHERE key = ?", key)
        ]
        if found:
            best = min(found)[0]
            return [food for rank, food in found if rank == best]
    return []


def _without_asides(words: list[str]) -> Iterator[list[str]]:
    """The words, then with ever more left out of those that change no figure, such as "sliced"."""
    yield words
    asides = table.vocabulary("asides")
    spans, start = [], 0
    for phrase in text.phrases(" ".join(words), asides):
        end = start + len(phrase.split())
        if phrase in asides:
            spans.append(range(start, end))
        start = end
    for count in range(1, 5):
        for dropped in combinations(spans[:6], count):
            if kept := [w for at, w in enumerate(words) if all(at not in s for s in dropped)]:
                yield kept


def _similar(words: list[str]) -> list[int]:
    """Foods by how much of the query their name covers, and how little else it says."""
    [(ours, everything)] = table.rows("SELECT ours, everything FROM totals")
    words = [_respelt(word) for word in words]
    asides = table.vocabulary("asides")
    weights: dict[str, float] = {}
    covered: dict[int, float] = {}
    for term in sorted(text.terms(words)):
        names = _names_with(term)
        rarity = math.log(everything / (len(names) + 20))
        weights[term] = rarity * (0.2 if term in asides or not names else 1)
        for name in names:
            covered[name] = covered.get(name, 0) + weights[term]

    # Our names are numbered before USDA's, and short names before long ones.
    ranked = sorted(covered, key=lambda name: (-covered[name], name))
    shortlist = [name for name in ranked if name < ours][: _SHORTLIST * 3]
    shortlist += [name for name in ranked if name >= ours][:_SHORTLIST]
    marks = ",".join("?" * len(shortlist))
    scored = []
    for name, food, language, spaced in table.rows(
        f"SELECT number, food, language, words FROM names WHERE number IN ({marks})", *shortlist
    ):
        theirs = spaced.split()
        terms = text.terms(theirs)
        recall = covered[name] / sum(weights.values())
        precision = len(terms & weights.keys()) / len(terms)
        score = recall * (0.65 + 0.35 * precision) + _OURS * precision * (name < ours)
        if _head(words, language) in {_head(theirs, language), *(() if language else theirs[:1])}:
            score += _HEAD_WORD
        if score >= _FLOOR:
            scored.append((-score, name, food))
    return [food for _, _, food in sorted(scored)]


def _head(words: list[str], language: str) -> str:
    """The word that says what kind of thing a name is: "soup", "sopa" or 汤."""
    words = words[: words.index("&", 1)] if "&" in words[1:] else words
    leads = language in table.vocabulary("head first")
    return text.stem(words[0 if leads else -1])


def _names_with(term: str) -> Sequence[int]:
    found = table.rows("SELECT names FROM terms WHERE term = ?", term)
    return struct.unpack(f"<{len(found[0][0]) // 2}H", found[0][0]) if found else ()


def _respelt(word: str) -> str:
    """The nearest word in the table to one that is not in it."""
    if len(word) < 5 or _names_with(text.stem(word)):
        return word
    from difflib import get_close_matches

    alike = table.rows("SELECT term FROM terms WHERE term BETWEEN ? AND ?", word[0], word[0] + "~")
    return next(iter(get_close_matches(text.stem(word), [t for (t,) in alike], 1, 0.8)), word)
