"""Decides which of the conditions that a text mentions are the person's own, now.

The text becomes one letter a phrase. A mention is set aside only when a rule below explains its
whole clause, so one unknown word ("probably not pregnant", "no insulin changes") lets it stand.
"""

from __future__ import annotations

import re
from itertools import groupby

from coachkit.body.phrases import word_lists

CONDITIONS = {
    "pregnant": "G",
    "breastfeeding": "B",
    # A treatment, which can be stopped.
    **dict.fromkeys(("glucose_lowering_drug", "weight_loss_drug", "dialysis"), "T"),
    # Lasting: these count even when they are past.
    **dict.fromkeys(("eating_disorder", "kidney_disease", "bariatric_surgery"), "L"),
    **dict.fromkeys(("other_clinical", "diabetes"), "L"),
}
LETTERS = {
    **CONDITIONS,
    "harmless": "h",
    "denial": "n",
    "stopped": "s",
    "former": "f",
    "now": "c",
    "after all": "!",
    "self": "i",
    "other adult": "a",
    "parent or child": "p",
    "or": "o",
    "and": "&",
    "with": "w",
    "comma": ",",
    "colon": ":",
    "aside": "(",
    "detail": "d",
    word_lists.NUMBER: "d",
    word_lists.OLD_YEAR: "y",
    word_lists.UNKNOWN: "x",
}
_LIST = "[GBTLh](?:[on]+[GBTLh])*"
# The letters that a clause must hold, the rule, and the mentions that it sets aside.
_RULES = (
    ("n", f"i?n{_LIST}|{_LIST}[:(]?n", "GBTL"),  # not pregnant or nursing; bulimia: no
    ("n", f"i?c?nc?{_LIST}[cs]?|{_LIST}[:(]?n[cs]", "GBT"),  # not on insulin any more
    ("s", f"i?c?s{_LIST}[dy]*|i?[GBT][dy]*[:(]?s[dy]*", "GBT"),  # stopped nursing in May
    ("fy", f"i?(?:f{_LIST}[dy]*|G[(]?y|yG)", "GB"),  # previous pregnancy; pregnant in 2019
    ("a", f"(?<!&)i?a:?[cdf]*{_LIST}[cdy]*(?:wx)?", "GBTL"),  # wife is 20 weeks pregnant
    # "My son is nursing" and "mother is nursing" may well mean the person's own milk.
    ("p", f"(?<!&)i?p:?[cdf]*{_LIST}[cdy]*", "GTL"),
    ("ap", "L[:(][ap]", "L"),  # anorexia (sister)
)
_UNKNOWN_WORDS_IN_A_CLAUSE = 5


def _set_aside(letters: str) -> set[int]:
    """The places of the mentions that are denied, over, or about someone else."""
    if "!" in letters:
        return set()
    if "o" in letters:
        # Commas carry a denial only along a list that ends in "or": "no diabetes, bulimia" stands.
        listed = "n(?:[GBTLh],)+[GBTLh]?,?o"
        letters = re.sub(listed, lambda match: match[0].replace(",", "o"), letters)
    return {
        place
        for cues, rule, mentions in _RULES
        if any(cue in letters for cue in cues)
        for match in re.finditer(f"(?<![^,&:(])(?:{rule})(?![^,&(])", letters)
        for place in range(*match.span())
        if letters[place] in mentions
    }


def _is_understood(clause: str) -> bool:
    mentions = any(letter.isupper() for letter in clause)
    return clause.count("x") < (_UNKNOWN_WORDS_IN_A_CLAUSE if mentions else 1)


def read(text: str) -> tuple[set[str], bool]:
    """The conditions that stand, and whether every clause was understood."""
    headings = [
        heading
        for heading, run in groupby(word_lists.headings(text))
        if heading != "filler"
        for _ in (run if heading == word_lists.UNKNOWN else [heading])
    ]
    letters = "".join(LETTERS[heading] for heading in headings)
    aside = _set_aside(letters)
    found = {each for place, each in enumerate(headings) if place not in aside} & CONDITIONS.keys()
    if "diabetes" in found:
        found.remove("diabetes")
        if "glucose_lowering_drug" not in found:
            found.add("other_clinical")
    return found, all(map(_is_understood, re.split("[,&:(wo]", letters)))
