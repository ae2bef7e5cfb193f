"""Reading a cuisine's file: its meals, and the amounts in which each food is served."""

from __future__ import annotations

from collections.abc import Iterator
from configparser import ConfigParser
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("cuisines")
SHARED = "shared"

Sections = dict[str, dict[str, str]]


class PlatePart(NamedTuple):
    """One place on the plate, and the foods that can fill it, the usual one first."""

    food_ids: tuple[str, ...]
    optional: bool
    is_side: bool


class Amount(NamedTuple):
    number: float
    unit: str


class Template(NamedTuple):
    """`form` is the kind of dish, such as `salad`, by which a catalogue words it."""

    form: str
    parts: tuple[PlatePart, ...]


@cache
def _sections(name: str) -> Sections:
    """A cuisine's meals replace those that it builds on, and its other sections add to theirs."""
    parser = ConfigParser(allow_no_value=True, delimiters="=", interpolation=None)
    parser.read_string((FOLDER / f"{name}.ini").read_text("utf-8"))
    base = parser.get("cuisine", "builds on", fallback=SHARED)
    found = {} if name == SHARED else dict(_sections(base))
    for title in parser.sections():
        inherited = found.get(title, {}) if ": " not in title else {}
        found[title] = {**inherited, **dict(parser.items(title))}
    return found


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.ini") if path.stem != SHARED)


def _template(line: str, choices: dict[str, str]) -> Template:
    """`salad: tuna/chickpeas + quinoa | pear?` is a salad of two foods, perhaps with a pear."""
    form, _, foods = line.partition(": ")
    dish, _, sides = foods.partition(" | ")
    parts = []
    for written, is_side in ((dish, False), (sides, True)):
        for part in filter(None, written.split(" + ")):
            food_ids = choices.get(part.rstrip("?"), part.rstrip("?")).split("/")
            parts.append(PlatePart(tuple(food_ids), part.endswith("?"), is_side))
    return Template(form, tuple(parts))


@cache
def templates(cuisine: str, kind: str, meal: str) -> list[Template]:
    """The meals of one kind, such as `everyday` or `keto`, that suit a time of day."""
    sections, found = _sections(cuisine), []
    for title, lines in sections.items():
        its_kind, _, meals = title.partition(": ")
        if its_kind == kind and meal in meals.split():
            found += [_template(line, sections["choices"]) for line in lines]
    return found


def _amounts(text: str) -> Iterator[Amount]:
    """`tsp 1 2 tbsp 1` is one teaspoon, two teaspoons and one tablespoon."""
    unit = ""
    for word in text.split():
        if word[0].isdigit():
            yield Amount(float(word), unit)
        else:
            unit = word


@cache
def portions(cuisine: str, kind: str) -> dict[str, tuple[Amount, ...]]:
    """The amounts of each food that a meal of this kind may have, smallest first."""
    sections = _sections(cuisine)
    titles = ("portions", *(f"{word} portions" for word in (*kind.split(), kind)))
    lines = (line for title in titles for line in sections.get(title, {}).items())
    ladders = ((food_ids, tuple(_amounts(text))) for food_ids, text in lines)
    return {food_id: ladder for food_ids, ladder in ladders for food_id in food_ids.split()}


def left_out(condition: str) -> list[str]:
    """The foods that are never suggested to someone with this condition."""
    return _sections(SHARED)["left out"].get(condition, "").split()


def food_ids() -> set[str]:
    """Every food that a sample day can name."""
    found: set[str] = set()
    for sections in map(_sections, names()):
        for line in (line for title, lines in sections.items() if ": " in title for line in lines):
            for part in _template(line, sections["choices"]).parts:
                found.update(part.food_ids)
    return found
