"""Foods whose names are like a query, best first."""

from __future__ import annotations

import math
import struct
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from coachkit.foods import table, text

_SHORTLIST = 50
_FLOOR = 0.45
# A name gains for being the kind of thing asked for and for being a plain, known food, and loses
# for being in another language than the query, or not yet as it is eaten.
_SAME_HEAD = 0.3
_FOREIGN = 0.1
_UNREADY = 0.2
_TRUST = {"ours": 0.25, "fndds": 0.15, "sr28": -0.1}


class Name(NamedTuple):
    """`words` and `heads` are stems. USDA's names have no language."""

    food: int
    language: str
    words: list[str]
    heads: list[str]
    source: str
    near: bool


def names_of(foods: Sequence[int]) -> list[Name]:
    query = f"""SELECT food, language, words, heads, source, near FROM names
                JOIN foods ON number = food WHERE food IN ({",".join("?" * len(foods))})"""
    return [
        Name(food, language, words.split(), heads.split(), "ours" if language else source, near)
        for food, language, words, heads, source, near in table.rows(query, *foods)
    ]


def similar(words: list[str], language: str) -> list[int]:
    """Foods by how much of the query their names cover, and how little else they say."""
    [(ours, everything)] = table.rows("SELECT ours, everything FROM totals")
    stems = [_respelt(text.stem(word)) for word in words]
    slight = {**table.vocabulary("asides"), **table.vocabulary("modifiers")}
    said = list(text.grouped(stems, slight))
    main = " ".join(phrase for phrase in said if phrase not in slight).split() or stems
    weighty = text.terms_of_stems(main)

    weights: dict[str, float] = {}
    covered: dict[int, float] = defaultdict(float)
    for term in sorted(text.terms_of_stems(stems)):
        foods = _foods_with(term)
        weights[term] = math.sqrt(math.log(everything / (len(foods) + 50)))
        weights[term] *= 1 if foods and term in weighty else 0.25
        for food in foods:
            covered[food] += weights[term]

    # Our foods are numbered first, and then USDA's from the shortest name up.
    ranked = sorted(covered, key=lambda food: (-covered[food], food))
    shortlist = [food for food in ranked if food < ours][: _SHORTLIST * 2]
    shortlist += [food for food in ranked if food >= ours][:_SHORTLIST]
    total = sum(weights.values())
    names = [name for name in names_of(shortlist) if not weights.keys().isdisjoint(name.words)]
    spoken = _language(stems, names, language)
    head = text.head(main, spoken in table.vocabulary("head first"))
    unready = {*text.stems("raw dry concentrate condensed unprepared powder")} - {*stems}
    scores: dict[int, float] = defaultdict(float)
    for name in names:
        terms = text.terms_of_stems(name.words)
        shared = sorted(terms & weights.keys())
        recall = (sum(weights[term] for term in shared) + covered[name.food]) / 2 / total
        precision = len(shared) / len(terms)
        bonus = _SAME_HEAD * (head in name.heads) + _TRUST[name.source] * (1 + precision) / 2
        bonus -= _FOREIGN * ((name.language or table.ENGLISH) != spoken)
        bonus -= _UNREADY * (name.source == "sr28" and not unready.isdisjoint(name.words))
        scores[name.food] = max(scores[name.food], recall * (0.6 + 0.4 * precision) + bonus)
    likely = [food for food in scores if scores[food] >= _FLOOR]
    return sorted(likely, key=lambda food: (-scores[food], food))


def _language(stems: list[str], names: list[Name], preferred: str) -> str:
    """The language of a query: that whose names have the most of its words."""
    seen: dict[str, set[str]] = {preferred: set()}
    for name in names:
        seen.setdefault(name.language or table.ENGLISH, set()).update({*name.words} & {*stems})
    return min(seen, key=lambda code: (-len(seen[code]), table.precedence(code, preferred)))


def _foods_with(term: str) -> Sequence[int]:
    found = table.rows("SELECT foods FROM terms WHERE term = ?", term)
    return struct.unpack(f"<{len(found[0][0]) // 2}H", found[0][0]) if found else ()


def _respelt(stem: str) -> str:
    """The nearest word in the table to one that is not in it."""
    if len(stem) < 5 or _foods_with(stem):
        return stem
    from difflib import get_close_matches

    alike = table.rows("SELECT term FROM terms WHERE term BETWEEN ? AND ?", stem[0], stem[0] + "~")
    return next(iter(get_close_matches(stem, [term for (term,) in alike], 1, 0.8)), stem)
