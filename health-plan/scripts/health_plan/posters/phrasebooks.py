"""The words that a job is searched for, from one file a language in phrases/.

A pattern is a regular expression for lower-case text with no accents. `${name}` in it stands for
one of the file's `terms`, and a term may use those before it.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple


class Phrasebook(NamedTuple):
    claims: dict[str, list[str]]  # By rule.
    unless: dict[str, list[str]]  # Anywhere in the sentence, these make that rule's claim harmless.
    denial: str  # Only right before a claim, so "No gym, guaranteed results" is still refused.
    instruction: str  # Such as "Avoid medical claims, cures and guaranteed results", in a prompt.
    muscles: dict[str, list[str]]  # Names from the gym, besides those in the catalogue.
    variants: Sequence[str] = ("", "")  # Each letter of the first is read as that of the second.


def _read(path: Path) -> Phrasebook:
    document, terms = json.loads(path.read_bytes()), dict[str, str]()
    for name, term in document.pop("terms").items():
        terms[name] = Template(term).safe_substitute(terms)
    for rules in (document["claims"], document["unless"]):
        for rule, patterns in rules.items():
            rules[rule] = [Template(each).safe_substitute(terms) for each in patterns]
    return Phrasebook(**document)


@cache
def every() -> tuple[Phrasebook, ...]:
    return tuple(map(_read, sorted(Path(__file__).with_name("phrases").glob("*.json"))))


def plain_letters(text: str) -> str:
    """保证 for 保證, so that one pattern finds a phrase in either script or in a mix of them."""
    for book in every():
        text = text.translate(dict(zip(map(ord, book.variants[0]), book.variants[1])))
    return text
