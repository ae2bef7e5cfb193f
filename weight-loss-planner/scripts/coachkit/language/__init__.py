"""The language catalogues: one JSON file a language, with a section for each use."""

from __future__ import annotations

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from coachkit.command.errors import shown, warn
from coachkit.parsing import values

DEFAULT = "en"

_FOLDER = Path(__file__).parent / "locales"


@cache
def available() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.json")))


def _subtags(tag: object) -> tuple[str, ...]:
    if not isinstance(tag, str) or values.is_blank(tag):
        return ()
    return tuple(re.split(r"[\W_]+", values.fold(tag[:100]).strip("\"'`")))


def find(tag: object) -> str | None:
    """The catalogue whose file name, or one of whose `format.tags`, is the longest start of a tag.

    A catalogue is opened only if the file names leave a choice.
    """
    if not (subtags := _subtags(tag)):
        return None
    known = {_subtags(code): code for code in available()}
    related = [code for name, code in known.items() if name[0] == subtags[0]]
    if subtags not in known and len(related) != 1:
        for code in related or available():
            known.update(dict.fromkeys(map(_subtags, strings(code, "format")["tags"]), code))
    starts = (subtags[:size] for size in range(len(subtags), 0, -1))
    return next((known[start] for start in starts if start in known), next(iter(related), None))


def primary_tag(tag: object) -> str:
    """`zh` for `zh`, `zh-tw` and `中文`; empty when no language is given."""
    return next(iter(_subtags(find(tag) or tag)), "")


def resolve(tag: object, default: str = DEFAULT) -> str:
    """The catalogue for a tag: `default` for no tag, and English for a language that we lack."""
    if code := find(tag if _subtags(tag) else default):
        return code
    warn(f"The language {shown(tag)} is not one of {', '.join(available())}; English is used.")
    return DEFAULT


@cache
def catalogue(language: str) -> dict[str, Any]:
    """All of one language's STRINGS."""
    sections: dict[str, Any] = json.loads((_FOLDER / f"{language}.json").read_bytes())
    return sections


def strings(language: str, section: str) -> dict[str, Any]:
    found: dict[str, Any] = catalogue(language)[section]
    return found
