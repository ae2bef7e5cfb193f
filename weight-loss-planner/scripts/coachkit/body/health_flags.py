"""Recognising the health flags under which nobody is coached to eat less."""

from __future__ import annotations

import re
from collections.abc import Iterable

from coachkit.parsing import values

PREGNANCY = "pregnancy"
BREASTFEEDING = "breastfeeding"
EATING_DISORDER = "eating_disorder"

_TERMS = {
    PREGNANCY: r"pregnan|expecting|trimester|gestation|[怀懷备備]?孕|妊娠",
    BREASTFEEDING: r"breast ?f(?:ee|e)d|chest ?feed|lactat(?:ing|ion)|nursing|哺乳|母乳|[喂餵]奶",
    EATING_DISORDER: (
        r"eating ?dis(?:order)?|disordered eating|anorexi|bulimi|binge|purging|orthorexi|arfid"
        r"|osfed|ednos|^ed$|(?:history of|past) ed\b|\bed (?:history|recovery)"
        r"|[进進饮飲]食(?:障[碍礙]|失[调調]|紊乱)|[厌厭]食|暴食|[贪貪]食|催吐"
    ),
}
# Only a denial right beside the term counts, as in "not pregnant" or "Pregnancy: no".
# In any doubt, the flag stands.
_DENIAL = r"(?:\b(?:not|no|never|denies)(?: (?:currently|known|history of))* |[未无無]|没有?|避)$"
_NOT_A_DENIAL = r"(?:sure|whether|if|有没有|有无)"
_ANSWERED_NO = r"\w* ?: ?(?:no|none|否|无)\.?$"


def conditions(flags: Iterable[str]) -> set[str]:
    """Which of PREGNANCY, BREASTFEEDING and EATING_DISORDER the flags mention."""
    found = set()
    for flag in flags:
        words = values.fold(flag).replace("_", " ").replace("-", " ")
        for condition, terms in _TERMS.items():
            for match in re.finditer(terms, words):
                before = words[max(0, match.start() - 40) : match.start()]
                denied = re.search(_DENIAL, before) and not re.search(_NOT_A_DENIAL, before)
                if not (denied or re.match(_ANSWERED_NO, words[match.end() : match.end() + 40])):
                    found.add(condition)
    return found
