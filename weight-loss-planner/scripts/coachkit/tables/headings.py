"""What a column's heading means, in Chinese and the main European languages."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from coachkit.parsing import units, values
from coachkit.tables import words

DATE_KINDS = ("date", "time", "day")
GRAMS = "g"
CATTY = "台斤"  # 600 g.

_KINDS, _LISTS, _TOPICS = map(words.section, ("kinds", "headings", "topics"))
_UNITS = {
    **{unit: unit for unit in units.KG_PER},
    **{word: unit for word, unit in units.UNIT_ALIASES.items() if unit in units.KG_PER},
    **{word: unit for unit, spellings in words.section("units").items() for word in spellings},
}
NEUTRAL = _LISTS["neutral"] | _LISTS["times of day"]
DECOYS, DELETED, GYM = _LISTS["decoys"], _LISTS["deleted"], _LISTS["gym"]
KEPT, BODY, LIFTS = _LISTS["kept"], _LISTS["body"], _TOPICS["lifts"]
OTHER_FIGURES = _TOPICS["other measures"] | _TOPICS["other figures"] | LIFTS
EDITED = _LISTS["edited"] | DELETED
_VOCABULARY = NEUTRAL.union(_UNITS, *_KINDS.values(), *_LISTS.values(), *_TOPICS.values())
_NOT_SO = re.compile(r"false?o?|faux|falsch|0(\.0)?|no?|non|nein|否")
_GLUED_UNIT = re.compile(r"(?<=[a-z]{3})(kgs?|lbs?|grams)\b")
_NAMESPACE = re.compile(r"^(HKQuantityTypeIdentifier|com\.samsung\.\w+\.\w+\.|com\.google\.)")
_CHINESE = sorted((word for word in _VOCABULARY if word >= "\u2e80"), key=len, reverse=True)
_WORD = re.compile("|".join([*_CHINESE, r"[^\W\d_\u2e80-\uffff]+", r"[^\W\d_]"]))


class Heading(NamedTuple):
    """`kind` is a key of _KINDS, "decoy" or "". `extra` is the words that were not understood."""

    kind: str = ""
    unit: str = ""
    extra: str = ""
    named: bool = False  # False for a column that is a weight only by its unit, such as "kg".
    time_of_day: bool = False


def plain(text: str) -> str:
    """Folded text without accents."""
    folded = values.fold(text)
    if folded.isascii():
        return folded
    letters = unicodedata.normalize("NFD", folded)
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))


def _split(text: str) -> list[str]:
    return re.findall("[a-z]+", text) if text.isascii() else _WORD.findall(text)


def words_of(text: str) -> list[str]:
    """The words of a heading, which may be in camelCase, in Chinese or run into its unit."""
    text = _NAMESPACE.sub("", text)
    joined = _split(plain(text))
    if _VOCABULARY.issuperset(joined):
        return joined
    return _split(_GLUED_UNIT.sub(r" \1", plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", text))))


@lru_cache(maxsize=4096)
def unit_named(text: str) -> str:
    """The unit, if that is all that the text says."""
    return _UNITS.get(plain(text).strip("()[]. "), "")


def _one_unit(said: list[str]) -> str:
    found = {_UNITS[word] for word in said if word in _UNITS}
    if found == {"st", "lb"}:
        return "st"
    return found.pop() if len(found) == 1 else ""


def unit_in_remarks(lines: list[str]) -> str:
    """The unit that a title or a comment states. "Goal: 75 kg" says nothing of the other rows."""
    stated = []
    for line in lines:
        said = words_of(re.sub(r"\d[ ,;]*[^\W\d]+", " ", line[:300]))
        about_units = not _KINDS["unit"].isdisjoint(said)
        if about_units or DECOYS.isdisjoint(said):
            stated += [word for word in said if about_units or word not in ("st", "g", "jin", "克")]
    return _one_unit(stated)


@lru_cache(maxsize=4096)
def read(cell: str) -> Heading:
    said = words_of(cell[:100])
    kinds = [kind for kind, names in _KINDS.items() if not names.isdisjoint(said)]
    unit = _one_unit(said)
    if "weight" in kinds[:1] and not {"date", "time", "unit"}.isdisjoint(kinds):
        kinds = kinds[1:]  # "Weigh-in date" and "Weight unit".
    if set(said).difference(_UNITS) == {"average", "weight"}:
        return Heading("weight", unit, "average")  # Google Fit has no other; any other outranks it.
    if "who" in said:
        return Heading("person")
    is_start = not {"date", "time"}.isdisjoint(kinds) and DECOYS.intersection(said) == {"start"}
    if ("%" in cell or not DECOYS.isdisjoint(said)) and not is_start:
        return Heading("decoy", unit)
    known = NEUTRAL.union(_UNITS, *(_KINDS[kind] for kind in kinds), ["start"])
    extra = " ".join(word for word in said if word not in known)
    kind = kinds[0] if kinds else ""
    if unit and kind in ("", "value", "metric", "person"):
        kind = "weight"
    return Heading(kind, unit, extra, kind in kinds, not _LISTS["times of day"].isdisjoint(said))


def says(cell: str, listed: frozenset[str]) -> bool:
    return not listed.isdisjoint(words_of(cell[:100]))


def says_no(cell: str) -> bool:
    """Whether a cell in a column such as `Deleted` is empty or false."""
    return values.is_blank(cell) or bool(_NOT_SO.fullmatch(values.fold(cell)))


def is_another_topic(title: str) -> bool:
    is_other_measure = says(title, _TOPICS["other measures"]) and not says(title, _KINDS["weight"])
    return is_other_measure or says(title, _TOPICS["aims"]) or is_only_another_topic(title)


def is_only_another_topic(line: str) -> bool:
    """Whether a line is a title such as "Resting heart rate", and no remark that speaks of one."""
    said = set(words_of(line[:100])) - NEUTRAL - _UNITS.keys()
    said -= _KINDS["weight"] if said & LIFTS else {"mass"}  # "Squat weight" and "Lean mass".
    return bool(said) and said <= OTHER_FIGURES and not re.search(r"\d", line)


@lru_cache(maxsize=4096)
def marks_no_weigh_in(cell: str) -> bool:
    """Whether a cell says no more than "deleted", "goal" or "target weight"."""
    said = set(words_of(cell[:100])) - _KINDS["weight"]
    return bool(said) and not re.search(r"\d", cell) and said <= DELETED | _TOPICS["aims"]


def names_an_owner(cell: str, person: str | None) -> bool:
    """Whether a heading says whose column it is: "Bo's weight", or the name that was asked for."""
    extra = read(cell).extra.split()
    asked = person is not None and not set(extra).isdisjoint(words_of(person))
    return asked or bool(extra and re.search(r"['’]s\b|的", cell))


def names_weight(cell: str) -> bool:
    meaning = read(cell)
    return meaning.kind == "weight" and meaning.named and not meaning.extra


def is_about_weight(title: str) -> bool:
    """Garmin and Cronometer keep weights among their "biometrics"."""
    return "biometrics" in title.lower() or any(map(names_weight, words_of(title)))
