"""Names that 1.0.0 had and that no script uses now, reached through moved.py."""

from __future__ import annotations

from collections.abc import Iterable

from coachkit.body.conditions import NO_DEFICIT, in_flag

PREGNANCY = "pregnancy"
BREASTFEEDING = "breastfeeding"
EATING_DISORDER = "eating_disorder"


def conditions(flags: Iterable[str]) -> set[str]:
    """Which of PREGNANCY, BREASTFEEDING and EATING_DISORDER the flags mention."""
    found = (name for flag in flags for name in in_flag(flag) & NO_DEFICIT)
    return {PREGNANCY if name == "pregnant" else name for name in found}
