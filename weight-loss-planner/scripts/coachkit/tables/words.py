"""The word lists in words.ini."""

from __future__ import annotations

from configparser import ConfigParser
from pathlib import Path

_FILE = ConfigParser()
_FILE.read_string(Path(__file__).with_name("words.ini").read_text("utf-8"))


def section(name: str) -> dict[str, frozenset[str]]:
    return {key: frozenset(listed.split()) for key, listed in _FILE[name].items()}
