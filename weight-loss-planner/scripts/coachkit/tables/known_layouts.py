"""Finding the columns of a table of food or workouts, by known_layouts.ini or by the flags."""

from __future__ import annotations

import re
from collections.abc import Mapping
from configparser import ConfigParser
from pathlib import Path
from typing import NamedTuple

from coachkit.parsing import values
from coachkit.tables import headings, words
from coachkit.tables.cells import Row

NEEDED = {"food": ("date", "calories"), "workouts": ("date", "exercise", "reps")}

_FILE = ConfigParser()
_FILE.read_string(Path(__file__).with_name("known_layouts.ini").read_text("utf-8"))
_DOUBTS = words.section("doubts")
_NOT_COLUMNS = ("marks", "order", "spills", "nested")
_MEASURED_IN = {
    **dict.fromkeys(("protein", "fat", "carbs", "fiber", "sugar", "saturated_fat"), "grams"),
    "amount": "grams",
    "duration": "seconds",
}


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",")]


_UNITS = {
    measure: dict(pair.split(": ") for pair in _listed(pairs))
    for measure, pairs in _FILE["units"].items()
}


class Columns(NamedTuple):
    """Where a table keeps each thing, and the peculiarities of the app that wrote it."""

    places: dict[str, int]  # By role, such as "calories".
    units: dict[str, str]  # The same, as the headings state them.
    app: str = ""
    order: str = ""
    spills: str = ""
    is_nested: bool = False


def units_of(role: str) -> dict[str, str]:
    """The spellings of the units that a column may be in, and the unit that each stands for."""
    return _UNITS.get(_MEASURED_IN.get(role, role), {})


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[%#]", headings.plain(text[:100]))


def _unit(role: str, said: list[str]) -> str:
    units = units_of(role)
    return next((units[word] for word in said if word in units), "")


def _headed(role: str, spellings: str, header: list[list[str]], app: str) -> list[int]:
    """The columns under the likeliest of these headings. More than one leaves the choice open."""
    units = units_of(role)
    bare = [" ".join(word for word in said if word not in units) for said in header]
    places: list[int] = []
    for spelling in _listed(spellings):
        # In their own sheet, "Calories" beside "Total calories" may be a serving's or the row's.
        if not places or (role == "calories" and not app):
            places += (n for n, said in enumerate(header) if spelling in (" ".join(said), bare[n]))
    is_converted = len({_unit(role, header[n]) for n in places}) == len(places)
    return places[:1] if is_converted else places


def called(name: str, header: list[str]) -> list[int]:
    """The columns that a flag names, by their heading or their number."""
    places = [n for n, each in enumerate(header) if values.fold(each) == values.fold(name)]
    return places or ([int(name) - 1] if re.fullmatch("[1-9][0-9]{0,3}", name) else [])


def _app_of(kind: str, header: list[list[str]]) -> tuple[str, dict[str, str]]:
    keys = {" ".join(said) for said in header}
    for name in _FILE.sections():
        if name.startswith(f"{kind}: ") and keys.issuperset(_listed(_FILE[name]["marks"])):
            return name.removeprefix(f"{kind}: "), {**_FILE[kind], **_FILE[name]}
    return "", dict(_FILE[kind])


def find(kind: str, header: list[str], named: Mapping[str, str]) -> Columns | None:
    """The table's columns, or None if one that is needed or named is missing, or stands twice."""
    said = list(map(_words, header))
    app, layout = _app_of(kind, said)
    places = {role: _headed(role, layout[role], said, app) for role in layout.keys() - _NOT_COLUMNS}
    if not places["date"]:  # Such as "Date (DD/MM/YYYY)". A timestamp marks a tracker's readings.
        dated = [n for n, each in enumerate(header) if headings.read(each)[:3] == ("date", "", "")]
        places["date"] = [n for n in dated if "timestamp" not in said[n]]
    chosen = {role: called(name, header) for role, name in named.items()}
    taken = {place for each in chosen.values() for place in each}
    places = {role: [n for n in each if n not in taken] for role, each in places.items()} | chosen
    if any(len(places[role]) != 1 for role in (*NEEDED[kind], *named)):
        return None
    if kind == "food" and not (places["protein"] or places["carbs"] or "fat" in named):
        places["fat"] = []  # Alone, it is more often the body's.
    found = {role: each[0] for role, each in places.items() if len(each) == 1}
    units = {role: _unit(role, said[n]) for role, n in found.items() if n < len(said)}
    order, spills = layout.get("order", ""), layout.get("spills", "")
    return Columns(found, units, app, order, spills, "nested" in layout)


def is_doubtful(columns: Columns, title: str, header: list[str]) -> bool:
    """Whether a table may be of plans, or its calories may have been burned, not eaten."""
    if not columns.app and not set(_words(title)).isdisjoint(_DOUBTS["titles"]):
        return True
    roles = columns.places
    if "calories" not in roles or roles.keys() & {"protein", "carbs", "meal"}:
        return False
    label = Row(0, header).at(roles["calories"])
    if {"in", "intake", "eaten", "consumed"}.intersection(_words(label)):
        return False
    texts = [title] if columns.app else [title, *header]
    said = {word for text in texts for word in headings.words_of(text[:100])}
    # People keep weight, intake and steps in one sheet.
    steps = () if any(map(headings.names_weight, header)) else _DOUBTS["steps"]
    return not said.isdisjoint(_DOUBTS["food"].union(steps))
