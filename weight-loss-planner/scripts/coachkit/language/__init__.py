"""The language catalogues: one JSON file a language, with a section for each use."""

from __future__ import annotations

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from coachkit.parsing import values

DEFAULT = "en"

_FOLDER = Path(__file__).parent / "locales"
_NAMES = {"english": "en", "chinese": "zh", "中文": "zh", "简体中文": "zh", "繁體中文": "zh"}


@cache
def available() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.json")))


def primary_tag(tag: object) -> str:
    """`zh` for `zh`, `zh-tw` and `zh_CN`; empty when no language is given."""
    if not isinstance(tag, str) or values.is_blank(tag):
        return ""
    primary = re.split(r"[\W_]", values.fold(tag).strip("\"'`"))[0]
    return _NAMES.get(primary, primary)


def resolve(tag: object, default: str = DEFAULT) -> str:
    """The catalogue for a tag: `default` when there is none, English for one that we lack."""
    primary = primary_tag(tag) or default
    return primary if primary in available() else DEFAULT


@cache
def catalogue(language: str) -> dict[str, Any]:
    """All of one language's STRINGS."""
    sections: dict[str, Any] = json.loads((_FOLDER / f"{language}.json").read_bytes())
    return sections


def strings(language: str, section: str) -> dict[str, Any]:
    found: dict[str, Any] = catalogue(language)[section]
    return found
