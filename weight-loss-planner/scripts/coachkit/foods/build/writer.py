"""Laying the foods and each language's words out in SQLite, the same way every time."""

from __future__ import annotations

import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from coachkit.foods import table, text
from coachkit.foods.build import index
from coachkit.foods.build.index import Row
from coachkit.foods.build.layer import EverydayLayer, Language
from coachkit.foods.build.validation import BuildError
from coachkit.foods.food import Food

MOST_BYTES = 5_000_000

# Nutrients are in hundredths, for 100 g, and NULL where unknown. USDA's names have the language ''.
_SCHEMA = f"""
CREATE TABLE foods (number INTEGER PRIMARY KEY, id UNIQUE, {table.NUTRIENT_COLUMNS},
                    portions, contains, source, entry);
CREATE TABLE labels (food INTEGER, language, label, PRIMARY KEY (food, language)) WITHOUT ROWID;
CREATE TABLE parts (food, part, PRIMARY KEY (food, part)) WITHOUT ROWID;
CREATE TABLE keys (key, language, food, near, PRIMARY KEY (key, language, food)) WITHOUT ROWID;
CREATE TABLE names (food INTEGER, language, words, heads, near,
                    PRIMARY KEY (food, language, words)) WITHOUT ROWID;
CREATE TABLE terms (term PRIMARY KEY, foods) WITHOUT ROWID;
CREATE TABLE totals (ours, everything);
CREATE TABLE words (section, language, phrase, meaning,
                    PRIMARY KEY (section, language, phrase)) WITHOUT ROWID;
CREATE TABLE units (language, unit, food, one, other,
                    PRIMARY KEY (language, unit, food)) WITHOUT ROWID;
"""


def build(layer: EverydayLayer, usda: Sequence[Food]) -> bytes:
    foods = [*layer.foods.values(), *sorted(usda, key=lambda food: (len(food.name), food.id))]
    numbers = {food.id: number for number, food in enumerate(foods)}
    tables: dict[str, list[Row]] = defaultdict(list)
    tables["foods"] = [_food_row(number, food) for number, food in enumerate(foods)]
    tables["parts"] = [
        (numbers[food], numbers[part]) for food in layer.parts for part in sorted(layer.parts[food])
    ]
    for code, language in layer.languages.items():
        tables["labels"] += [(numbers[f], code, names[0]) for f, names in language["foods"].items()]
        tables["words"] += _word_rows(code, language)
        tables["units"] += _unit_rows(code, language)
    tables.update(index.tables(layer, usda, numbers))

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "foods.sqlite")
        with closing(sqlite3.connect(path)) as database:
            database.executescript(f"PRAGMA page_size = 4096; PRAGMA synchronous = OFF; {_SCHEMA}")
            for name, rows in tables.items():
                marks = ",".join("?" * len(rows[0]))
                database.executemany(f"INSERT INTO {name} VALUES ({marks})", rows)
            database.commit()
            database.execute("VACUUM")
        built = path.read_bytes()
    if len(built) > MOST_BYTES:
        raise BuildError(f"The table has {len(built):,} bytes; the limit is {MOST_BYTES:,}")
    return built


def _food_row(number: int, food: Food) -> Row:
    hundredths = (None if value is None else round(value * 100) for value in food.per_100g)
    portions = " ".join(f"{unit}={grams:g}" for unit, grams in food.portions)
    contains = None if food.contains is None else " ".join(sorted(food.contains))
    return number, food.id, *hundredths, portions, contains, food.source, food.entry


def _word_rows(code: str, language: Language) -> Iterator[Row]:
    meanings: dict[tuple[str, str], list[str]] = defaultdict(list)
    for section in sorted(language.keys() - {"foods", "counters", "language"}):
        for key, words in language[section].items():
            forms = "/".join(words).split("/") if section == "units" else words
            for phrase in dict.fromkeys(map(text.phrase, forms)):
                meanings[section, phrase] += [] if key == "words" else [key]
    for (section, phrase), keys in meanings.items():
        yield section, code, phrase, " ".join(keys)
    for tag in language["language"]["tags"]:
        yield "tags", code, text.phrase(tag), ""
    if language["language"]["head word"] == ["first"]:
        yield "head first", code, code, ""


def _unit_rows(code: str, language: Language) -> Iterator[Row]:
    for unit, (written, *_) in language["units"].items():
        one, _, other = written.partition("/")
        yield code, unit, "", one, other or one
    for counter, foods in language.get("counters", {}).items():
        yield from ((code, "item", food, counter, counter) for food in foods)
