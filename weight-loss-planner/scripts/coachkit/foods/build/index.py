"""What search reads: every name, the keys of sure matches, and the terms of loose ones."""

from __future__ import annotations

import re
import struct
from collections import defaultdict
from collections.abc import Mapping, Sequence

from coachkit.foods import text
from coachkit.foods.build.layer import NEAR, EverydayLayer
from coachkit.foods.build.validation import BuildError
from coachkit.foods.food import Food

# What FNDDS adds to a name only to say that it is the ordinary kind.
_ORDINARY = r", (?:NFS|NS as to [^,]*|raw|plain|regular|cooked|100%)(?=,|$)|^(?:Fish|Cheese), "
_LONGEST_KEY = 5

Row = tuple[object, ...]


def tables(
    layer: EverydayLayer, usda: Sequence[Food], numbers: Mapping[str, int]
) -> dict[str, list[Row]]:
    grammar = {
        text.phrase(word): [role]
        for language in layer.languages.values()
        for section in ("grammar", "spellings")
        for role, words in language.get(section, {}).items()
        for word in words
    }
    heads: dict[tuple[int, str, str], tuple[str, bool]] = {}
    keys: dict[tuple[str, str, int], bool] = {}
    owners: dict[tuple[str, str], str] = {}
    for code, language in layer.languages.items():
        first = language["language"]["head word"] == ["first"]
        for food, names in language["foods"].items():
            for name in names:
                words = text.significant(name, grammar)
                if not words:
                    raise BuildError(f"{code}.ini: the name {name!r} of {food} has no word")
                owner = owners.setdefault((code, text.keys(words)[0]), food)
                if owner != food:
                    raise BuildError(f"{code}.ini: {owner} and {food} are both named {name!r}")
                is_near = name.startswith(NEAR)
                for key in text.keys(words):
                    keys.setdefault((key, code, numbers[food]), is_near)
                head = text.stem(text.head(words, first))
                heads.setdefault((numbers[food], code, _stemmed(words)), (head, is_near))

    for entry in usda:
        name = re.sub(_ORDINARY, "", entry.name) if entry.source == "fndds" else entry.name
        words = text.significant(name, grammar)
        # The kind of thing ends the first part, or the next: "Soup, bean", "Snacks, beef sticks".
        parts = filter(None, (text.significant(part, grammar) for part in name.split(",")[:2]))
        head = _stemmed([text.head(part, False) for part in parts])
        heads[numbers[entry.id], "", _stemmed(words)] = head, False
        # SR28's plain names are often of the raw or dry thing, so only FNDDS's can be sure.
        if entry.source == "fndds" and len(words) <= _LONGEST_KEY:
            keys[text.keys(words)[-1], "", numbers[entry.id]] = False

    terms = defaultdict(set)
    for number, _, stems in heads:
        for term in text.terms_of_stems(stems.split()):
            terms[term].add(number)
    return {
        "keys": [(*key, is_near) for key, is_near in sorted(keys.items())],
        "names": [(*name, *head) for name, head in sorted(heads.items())],
        "terms": [(t, struct.pack(f"<{len(at)}H", *sorted(at))) for t, at in sorted(terms.items())],
        "totals": [(len(layer.foods), len(numbers))],
    }


def _stemmed(words: Sequence[str]) -> str:
    return " ".join(map(text.stem, words))
