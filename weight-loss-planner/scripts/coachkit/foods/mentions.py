"""The foods that a free text mentions: in a dish's name, an allergy or a dislike."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from coachkit.foods import table, text
from coachkit.foods.food import KINDS, PARTLY, Content, Food, with_kinds

_MOST_WORDS = 200
_LONGEST_NAME = 6
_MEATS = {"meat", *(each for each, kind in KINDS.items() if kind == "meat")}
# Someone who names one of these foods means its whole class; "salmon" means salmon alone.
_CLASSES = ("fish", "egg", "beef", "pork", "lamb", "mixed-nuts")
# 大米 is uncooked rice, and an allergy to it is to rice in any state. These are stems.
_STATE = r"^(?:uncooked|raw|dri|dried|cooked|steamed|boiled|baked|roasted|canned) "
_SECTIONS = ("ingredients", "diets", "groups", "restriction asides", "modifiers")


class Mention(NamedTuple):
    """A phrase of a text, as stems, and the everyday food that it names, if any."""

    phrase: str
    food: Food | None
    is_near: bool = False

    @property
    def names_food(self) -> bool:
        return bool(self.food) or self.phrase in table.vocabulary("groups")


def mentions(said: str, language: str = table.ENGLISH) -> Iterator[Mention]:
    """The text in the longest phrases that name a food or are in our word lists."""
    query = "SELECT language, food, near FROM keys WHERE key = ? AND language != ''"
    known = [table.vocabulary(section) for section in _SECTIONS]
    words = text.significant(text.spelt_out(said), table.grammar())[:_MOST_WORDS]
    while words:
        for size in range(min(_LONGEST_NAME, len(words)), 0, -1):
            phrase = " ".join(map(text.stem, words[:size]))
            if found := table.rows(query, text.keys(words[:size])[0]):
                _, number, near = min(found, key=lambda row: table.precedence(row[0], language))
                yield Mention(phrase, table.foods(table.ENGLISH, "number = ?", number)[0], near)
                break
            if size == 1 or any(phrase in section for section in known):
                yield Mention(phrase, None)
                break
        words = words[size:]


def contents_named(name: str, language: str = table.ENGLISH) -> frozenset[Content]:
    """What the words of a dish's name suggest that it contains.

    "Vegan" or "gluten-free" speaks for the words around it, as far as an "and" or a "with".
    """
    ingredients, diets = table.vocabulary("ingredients"), table.vocabulary("diets")
    said = mentions(name, table.language_of(language))
    contents: set[Content] = set()
    for _, run in groupby(said, key=lambda mention: mention.phrase == "&"):
        found: set[str] = set()
        ruled_out: set[str] = set()
        has_other_food = False
        for phrase, food, is_near in run:
            ruled_out.update(diets.get(phrase, ()))
            if food is None or food.contains is None or is_near:
                words = text.grouped(phrase.split(), ingredients)
                found.update(each for word in words for each in ingredients.get(word, ()))
            usual = (food and food.contains) or frozenset()
            # A lentil burger has the burger's bun, but not its beef.
            found |= usual - _MEATS if has_other_food and usual - _MEATS else usual
            has_other_food = has_other_food or food is not None
        ruled_out.update(each for each, kind in KINDS.items() if kind in ruled_out)
        contents |= with_kinds(found - ruled_out - {PARTLY})
    return frozenset(contents)


class NamedFoods:
    """The foods that some texts name, such as "allergic to avocado" or the dislike 香菜."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._phrases: set[str] = set()
        self._contents: set[str] = set()
        for said in texts:
            self._add(said)

    def _add(self, said: str) -> None:
        ingredients, groups = table.vocabulary("ingredients"), table.vocabulary("groups")
        known = {"&", *ingredients, *groups, *table.vocabulary("restriction asides")}
        query = """SELECT words FROM names JOIN foods ON number = food
                   WHERE id = ? AND language = 'en' AND NOT near"""
        unknown: list[str] = []
        for phrase, food, _ in (*mentions(said), Mention("&", None)):
            if food is None and phrase not in known:
                unknown.append(phrase)
                continue
            # Words that we do not know are looked for together, so "low FODMAP" is not "low".
            self._phrases.update([" ".join(unknown)] if unknown else [])
            unknown = []
            for group in groups.get(phrase, ()):
                members = table.vocabulary("members").items()
                self._phrases.update(member for member, among in members if group in among)
            if food:
                names = (name for (name,) in table.rows(query, food.id))
                self._phrases.update([phrase], (re.sub(_STATE, "", name) for name in names))
            if food is None or food.id in _CLASSES:
                self._contents.update(ingredients.get(phrase, ()))

    def includes(self, name: str, food_id: str | None = None) -> bool:
        """Whether a food is one of them, or is usually made with one: guacamole has avocado."""
        if not (self._phrases or self._contents):
            return False
        known = table.lookup(food_id) if food_id else None
        inside = [known] if known else [each.food for each in mentions(name) if each.food]
        if any(self._contents.intersection(food.contains or ()) for food in inside):
            return True
        query = """SELECT label FROM foods JOIN parts ON parts.food = number
                   JOIN labels ON labels.food = part WHERE id = ? AND language = 'en'"""
        names = [name, *(label for food in inside for (label,) in table.rows(query, food.id))]
        said = (map(text.stem, text.significant(each, table.grammar())) for each in names)
        padded = [f" {' '.join(words)} " for words in said]
        return any(f" {phrase} " in each for phrase in self._phrases for each in padded)
