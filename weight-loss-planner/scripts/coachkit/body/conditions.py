"""The health conditions that change a plan: by name, or as a free-text flag tells of them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, cast, get_args

from coachkit.parsing import values

Condition = Literal[
    "pregnant",
    "breastfeeding",
    "eating_disorder",
    "glucose_lowering_drug",
    "kidney_disease",
    "dialysis",
    "weight_loss_drug",
    "bariatric_surgery",
    "other_clinical",
]
NAMES: tuple[Condition, ...] = get_args(Condition)
NO_DEFICIT: frozenset[Condition] = frozenset(("pregnant", "breastfeeding", "eating_disorder"))
CLINICAL: frozenset[Condition] = frozenset(NAMES) - NO_DEFICIT

_ALIASES = {
    "pregnancy": "pregnant",
    **dict.fromkeys(("breast_feeding", "lactating", "lactation"), "breastfeeding"),
    **dict.fromkeys(("history_of_ed", "anorexia", "bulimia"), "eating_disorder"),
    **dict.fromkeys(("insulin", "sulfonylurea", "sglt2", "sglt_2"), "glucose_lowering_drug"),
    **dict.fromkeys(("ckd", "chronic_kidney_disease"), "kidney_disease"),
    **dict.fromkeys(("glp1", "glp_1"), "weight_loss_drug"),
    "bariatric": "bariatric_surgery",
}
_TOKENS: dict[str, frozenset[Condition]] = {
    **{name: frozenset((name,)) for name in NAMES},
    "history_of_ed": frozenset(("eating_disorder",)),
    "avoid_weight_focus": frozenset(),
}


def parse(value: object, field: str) -> Condition:
    """A condition's name, in any letter case or spacing."""
    return cast(Condition, values.choice(value, field, NAMES, _ALIASES))


@lru_cache(maxsize=256)
def _read(flag: str) -> tuple[frozenset[Condition], bool]:
    """The conditions in a flag, and whether they account for all of it."""
    if (token := values.slug(flag)) in _TOKENS:
        return _TOKENS[token], True
    from coachkit.body.phrases import grammar

    found, understood = grammar.read(flag)
    return frozenset(name for name in NAMES if name in found), understood and bool(found)


def in_flag(flag: str) -> frozenset[Condition]:
    """What one free-text flag says about the person now. In doubt, a condition stands."""
    return _read(flag)[0]


def unclassified(flags: Iterable[str]) -> list[str]:
    """The flags that the caller must judge: they name no condition, or say something more.

    An allergy needs no judging if the food table has a tag for all that it names.
    """
    from coachkit.foods.restrictions import is_plain_restriction

    return [flag for flag in flags if not (_read(flag)[1] or is_plain_restriction(flag))]
