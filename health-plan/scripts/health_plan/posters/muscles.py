"""The muscles that a job may name and the body map can show."""

from __future__ import annotations

from collections.abc import Iterable

from coachkit import language
from coachkit.parsing import values
from health_plan.posters import phrasebooks

_ARMS = ("biceps", "triceps", "forearms")
_BACK = ("traps", "upper_back", "lats", "lower_back")
_CORE = ("abs", "obliques", "lower_back")
_LEGS = ("glutes", "hip_flexors", "quads", "adductors", "hamstrings", "calves", "shins")

REGIONS = tuple(dict.fromkeys(("neck", "shoulders", "chest", *_ARMS, *_BACK, *_CORE, *_LEGS)))
GROUPS = {"arms": _ARMS, "back": _BACK, "core": _CORE, "legs": _LEGS, "full_body": REGIONS}
NAMES = (*REGIONS, *GROUPS)


def parse(value: object, field: str) -> str:
    """One of NAMES, from itself, a common gym name, or its label in any catalogue."""
    aliases = {
        word: name
        for each in phrasebooks.every()
        for name, words in each.muscles.items()
        for word in words
    }
    for tag in language.available():
        labels = language.strings(tag, "poster")["muscles"]
        aliases.update({values.slug(label): name for name, label in labels.items()})
    return values.choice(value, field, NAMES, aliases)


def regions(names: Iterable[str]) -> set[str]:
    """The parts of the body map that these muscles and groups cover."""
    return {region for name in names for region in GROUPS.get(name, (name,))}
