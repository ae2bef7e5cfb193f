"""Reading and checking our layer: everyday foods, recipes, and a file of words a language."""

from __future__ import annotations

import configparser
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, get_args

from coachkit.foods import text
from coachkit.foods.build import validation
from coachkit.foods.build.validation import BuildError
from coachkit.foods.food import PARTLY, Content, Food, Portion, with_kinds
from coachkit.nutrition import complete_total

FOLDER = Path(__file__).parents[1] / "layer"
NEAR = "~"  # Marks a name, such as a brand, that finds a food but is no sure match.
_MOST_NUMBER_WORDS = 4
_YIELD = (0.45, 1.1)  # Of the ingredients' weight, water included.

# A language's file: for each section, the words of each key.
Language = dict[str, dict[str, list[str]]]


class EverydayLayer(NamedTuple):
    """`parts` has, for each food, itself and the foods that it is made with."""

    foods: dict[str, Food]
    parts: dict[str, set[str]]
    languages: dict[str, Language]


def read(usda: Sequence[Food], folder: Path = FOLDER) -> EverydayLayer:
    entries = {f"{food.source}: {food.entry}": food for food in usda}
    foods: dict[str, Food] = {}
    parts: dict[str, set[str]] = {}
    for name in ("foods.txt", "dishes.txt"):
        with _blaming(name):
            lines = (folder / name).read_text("utf-8-sig").splitlines()
        for number, line in enumerate(lines, 1):
            if line.strip() and not line.startswith("#"):
                with _blaming(f"{name}, line {number}"):
                    cells = _cells(line)
                    if len(cells) != 4:
                        raise BuildError(f"a row has 4 cells, not {len(cells)}")
                    food = _food(cells, entries) if name == "foods.txt" else _dish(cells, foods)
                    _check(food, foods)
                    foods[food.id] = food
                    parts[food.id] = {food.id, *_parts(food, cells, parts)}
    if strange := set().union(*parts.values()) - foods.keys():
        raise BuildError(f"foods.txt: +{min(strange)} is not a food")
    languages = {}
    for path in sorted((folder / "languages").glob("*.ini")):
        with _blaming(path.name):
            languages[path.stem] = _language(path, foods)
    return EverydayLayer(foods, parts, languages)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except (BuildError, configparser.Error, UnicodeError) as error:
        raise BuildError(f"{place}: {error}") from None


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")]


def _weights(cell: str) -> list[tuple[str, float]]:
    pairs = [re.fullmatch(r"([\w-]+)=(\d+(?:\.\d+)?)", pair) for pair in cell.split()]
    if not pairs or not all(pairs):
        raise BuildError(f"expected name=grams, with spaces between, not {cell!r}")
    return [(pair[1], float(pair[2])) for pair in pairs if pair]


def _portions(cell: str) -> tuple[Portion, ...]:
    return tuple(Portion(*pair) for pair in _weights(cell))


def _contents(words: set[str]) -> frozenset[Content]:
    if strange := words - set(get_args(Content)):
        raise BuildError(f"{min(strange)!r} is not one of {', '.join(get_args(Content))}")
    return with_kinds(words)


def _food(cells: list[str], entries: Mapping[str, Food]) -> Food:
    food_id, entry, contains, portions = cells
    if entry not in entries:
        raise BuildError(f"USDA has no entry {entry!r}")
    if not contains:
        raise BuildError("say what the food contains, or 'none', or 'unknown'")
    listed = {word for word in contains.split() if not word.startswith("+")} - {"none"}
    contents = None if "unknown" in listed else _contents(listed)
    return entries[entry]._replace(id=food_id, portions=_portions(portions), contains=contents)


def _dish(cells: list[str], foods: Mapping[str, Food]) -> Food:
    food_id, recipe, cooked, portions = cells
    parts = _weights(recipe)
    if missing := [name for name, _ in parts if name not in foods]:
        raise BuildError(f"{missing[0]!r} is not a food or an earlier dish")
    least, most = (share * sum(grams for _, grams in parts) for share in _YIELD)
    if not cooked.isdecimal() or not least <= int(cooked) <= most:
        raise BuildError(f"these ingredients cook to {least:.0f} to {most:.0f} g, not {cooked!r}")
    total = complete_total(foods[name].nutrients(grams) for name, grams in parts)
    contents = [foods[name].contains for name, _ in parts]
    contains = frozenset(content for each in contents for content in each or ())
    return Food(
        food_id,
        food_id,
        total * (100 / int(cooked)),
        _portions(portions),
        None if None in contents else contains,
        "recipe",
    )


def _parts(food: Food, cells: list[str], earlier: Mapping[str, set[str]]) -> set[str]:
    """A recipe's oil is left out, since nobody who dislikes olives means olive oil."""
    if food.source != "recipe":
        return {word[1:] for word in cells[2].split() if word.startswith("+")}
    names = (name for name, _ in _weights(cells[1]) if not name.endswith("-oil"))
    return {part for name in names for part in earlier[name]}


def _check(food: Food, earlier: Mapping[str, Food]) -> None:
    if food.id in earlier or not re.fullmatch(r"[a-z0-9-]+", food.id):
        raise BuildError(f"the id {food.id!r} must be new, and of a-z, 0-9 and hyphens")
    faults = [validation.energy_fault(food.per_100g, "alcohol" in (food.contains or ()))]
    faults += [validation.portion_fault(portion, food.per_100g) for portion in food.portions]
    if any(faults):
        raise BuildError("; ".join(filter(None, faults)))


def _language(path: Path, foods: Mapping[str, Food]) -> Language:
    parser = configparser.ConfigParser(delimiters=["="], interpolation=None)
    parser.read(path, "utf-8-sig")
    sections = {
        name: {key: list(filter(None, _cells(words))) for key, words in parser.items(name)}
        for name in parser.sections()
    }
    if sections.get("language", {}).keys() != {"tags", "head word"}:
        raise BuildError("the file needs [language], with `tags` and `head word`")
    named = {food for food, names in sections.get("foods", {}).items() if names}
    if odd := named ^ foods.keys():
        raise BuildError(f"[foods] must name each food and no other: see {', '.join(sorted(odd))}")
    units = {portion.unit for food in foods.values() for portion in food.portions}
    if odd := units - sections.get("units", {}).keys():
        raise BuildError(f"[units] has no word for {', '.join(sorted(odd))}")
    if odd := {f for ids in sections.get("counters", {}).values() for f in ids} - foods.keys():
        raise BuildError(f"[counters] lists what is no food: {', '.join(sorted(odd))}")
    for key in [*sections.get("diets", {}), *sections.get("ingredients", {})]:
        _contents(set(key.split()) - {PARTLY})
    _check_amount_words(sections)
    return sections


def _check_amount_words(sections: Language) -> None:
    """A word that strays into these sections changes a weight without any sign."""

    def phrases(section: str) -> list[str]:
        return [text.phrase(word) for words in sections.get(section, {}).values() for word in words]

    for number, words in sections.get("numbers", {}).items():
        if not re.fullmatch(r"\d+(\.\d+)?", number) or len(words) > _MOST_NUMBER_WORDS:
            raise BuildError(f"[numbers] {number} must be a number, with at most four words")
    numbers = phrases("numbers")
    others = {*phrases("asides"), *phrases("amount asides")}
    for word in numbers:
        if numbers.count(word) > 1 or word in others:
            raise BuildError(f"[numbers] has {word!r}, which also means something else")
