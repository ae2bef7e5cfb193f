"""Finds the phrases of every language in a text, and gives each the heading that it is under.

Phrases are looked up with their spaces removed, so that `breast-feeding` is `breastfeeding`, and
a language that writes no spaces needs nothing of its own.
"""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

UNKNOWN, NUMBER, OLD_YEAR = "unknown", "number", "old year"
# Fixed, not read from the clock: the passing of time alone must never end a protection.
_LAST_OLD_YEAR = "2024"
_LONGEST_PHRASE = 40
_LIKENESS = 0.85
# A word of an alphabet, a number or date, a dash between spaces, or any other single sign.
_TOKEN = re.compile(r"[A-Za-z\xdf-\u06ff]+|\d+(?:[-./+]\d+)*|(?<!\S)-+(?!\S)|\n|[^\s_-]")
_MARKS = {
    **dict.fromkeys(",;.!。)]|\n", "comma"),
    **dict.fromkeys(":=?", "colon"),
    **dict.fromkeys("([-–—", "aside"),
    **dict.fromkeys("/、", "or"),
    **dict.fromkeys("&+", "and"),
}


class Lists(NamedTuple):
    """Each maps a phrase to its heading. A stem keeps its closing `*`."""

    phrases: dict[str, str]
    misspelt: dict[str, str]
    pairs: list[tuple[str, set[str], set[str]]]


def _plain(text: str) -> str:
    """Text without accents, apostrophes, invisible marks or full-width forms."""
    return re.sub("['’]s\\b|['’\u0300-\u036f\xad\u200b]", "", unicodedata.normalize("NFKD", text))


def _spellings(text: str) -> Iterator[str]:
    for entry in text.replace("\n", ",").split(","):
        if "|" in entry or "(" in entry:
            words = (word.replace("(", "|").rstrip(")").split("|") for word in entry.split())
            yield from map("".join, product(*words))
        elif phrase := entry.replace(" ", ""):
            yield phrase


def sections(path: str) -> Iterator[tuple[str, list[set[str]]]]:
    """Each heading of a file, with its one list of phrases, or the two of a pair."""
    with open(path, encoding="utf-8") as file:
        text = "".join(line for line in file if line[0] != "#")
    for section in _plain(text).replace("-", "").split("[")[1:]:
        heading, _, body = section.partition("]")
        yield heading, [set(_spellings(half)) for half in body.split("\n+\n")]


@cache
def lists() -> Lists:
    found = Lists(dict(_MARKS), {}, [])
    folder = os.path.dirname(__file__)
    for name in sorted(name for name in os.listdir(folder) if name.endswith(".txt")):
        for heading, (first, *second) in sections(os.path.join(folder, name)):
            if second:
                found.pairs.append((heading, first, second[0]))
            else:
                found.phrases.update(dict.fromkeys(first, heading))
                found.misspelt.update({each[1:]: heading for each in first if each[0] == "~"})
    found.phrases.update(found.misspelt)
    return found


def _misspelling(word: str) -> str:
    """The heading of a word marked `~` that this one holds or nearly is."""
    for known, heading in lists().misspelt.items():
        if known in word:
            return heading
        if known[0] == word[0] and abs(len(known) - len(word)) <= 2:
            from difflib import SequenceMatcher

            if SequenceMatcher(None, known, word).ratio() >= _LIKENESS:
                return heading
    return UNKNOWN


def _unlisted(token: str) -> str:
    if token[0].isdigit():
        return OLD_YEAR if len(token) == 4 and "1950" <= token <= _LAST_OLD_YEAR else NUMBER
    if not token.isalpha():
        return "filler"
    return _misspelling(token.lower()) if len(token) > 5 else UNKNOWN


def _candidates(tokens: list[str]) -> Iterator[dict[str, int]]:
    """For each token: the phrases that could start there, longest first, and where each ends."""
    keys = ["9" if token[0].isdigit() and token != "1" else token.lower() for token in tokens]
    text = "".join(keys)
    offsets = [0, *accumulate(map(len, keys))]
    for start, token in enumerate(tokens):
        spelt, end = [(token, start + 1)], start + 1
        for size in range(1, min(_LONGEST_PHRASE, len(text) - offsets[start]) + 1):
            phrase = text[offsets[start] : offsets[start] + size]
            spelt.append((phrase + "*", end))
            if offsets[start] + size == offsets[end]:
                spelt.append((phrase, end))
                end += 1
        yield dict(reversed(spelt))


def headings(text: str) -> list[str]:
    """For each token, the heading of the phrase that it is part of. The longest phrase wins."""
    phrases, _, pairs = lists()
    tokens = [token[0] if token[0] == "-" else token for token in _TOKEN.findall(_plain(text))]
    found: list[str] = []
    halves: dict[tuple[int, int], list[range]] = {}
    for start, candidates in enumerate(_candidates(tokens)):
        if start == len(found):
            phrase = next(filter(phrases.__contains__, candidates), None)
            if phrase:
                found += [phrases[phrase]] * (candidates[phrase] - start)
            else:
                found.append(_unlisted(tokens[start]))
        for index, (_, *sides) in enumerate(pairs):
            for side, half in enumerate(sides):
                if found[start] != "harmless" and (shared := half.intersection(candidates)):
                    end = max(candidates[each] for each in shared)
                    halves.setdefault((index, side), []).append(range(start, end))
    for (index, side), spans in halves.items():
        if (index, 1 - side) in halves:
            for place in (place for span in spans for place in span):
                if found[place] in (UNKNOWN, "filler", "detail", "self", NUMBER):
                    found[place] = "filler" if side else pairs[index][0]
    return found
