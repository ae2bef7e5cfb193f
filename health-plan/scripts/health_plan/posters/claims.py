"""Refusing the claims that a poster must not make, in any language that has a phrasebook.

A word alone is no claim: 保证睡眠, "secure the bar" and "get medical clearance first" are advice.
Each rule therefore matches a phrase, and lists the wording that makes the same phrase harmless.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from coachkit.command.errors import CoachError
from coachkit.parsing import values
from health_plan.posters import phrasebooks

_RULES = {
    "guarantee": "a guaranteed result",
    "cure": "a cure, or the prevention of a disease",
    "treatment": "a treatment",
    "diagnosis": "a diagnosis",
    "fixed_change": "a fixed change in weight or fat",
    "clearance": "medical clearance",
    "transformation": "an instant transformation",
}


def _found(patterns: Iterable[str], text: str) -> list[re.Match[str]]:
    return [match for pattern in patterns for match in re.finditer(pattern, text)]


def _is_excused(claim: re.Match[str], rule: str) -> bool:
    """A sentence can mix languages, or read the same in two, so any of them may excuse it."""
    books, sentence, start = phrasebooks.every(), claim.string, claim.start()
    before, denials = sentence[max(0, start - 60) : start], [book.denial for book in books]
    instructions = _found((book.instruction for book in books), sentence)
    return bool(
        _found((each for book in books for each in book.unless.get(rule, ())), sentence)
        or _found(denials, before)
        or _found(denials, before + " ")
        or any(each.start() <= start for each in instructions)
    )


def check(text: str, field: str) -> None:
    """Raise `prohibited_claim`, quoting the phrase, if `text` makes one."""
    for part in re.split(r"[。!?;\n！？；¡¿]|\.(?!\d)", text):
        letters = unicodedata.normalize("NFD", part)
        plain = "".join(each for each in letters if unicodedata.category(each) not in ("Cf", "Mn"))
        written = values.fold(plain).replace("’", "'")
        sentence = phrasebooks.plain_letters(written)
        for rule, what in _RULES.items():
            patterns = (each for book in phrasebooks.every() for each in book.claims[rule])
            for claim in _found(patterns, sentence):
                if not _is_excused(claim, rule):
                    phrase = written[claim.start() : claim.end()].strip(", ")
                    raise CoachError(
                        f"{field} claims {what} ({phrase!r}). Say what to do, "
                        "not what it will achieve.",
                        "prohibited_claim",
                    )
