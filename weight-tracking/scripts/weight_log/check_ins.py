"""When the coach asks about the trend, so that nobody is asked twice in a week."""

from __future__ import annotations

from datetime import date

from coachkit import old_names
from coachkit.body.weight_summary import Summary

_QUIET_DAYS = 7


def has_question(
    found: Summary, asked_on: date | None, today: date, cooling_down: bool = False
) -> bool:
    """Whether the trend's status is worth a question. An alert has its own `say`.

    `cooling_down` says that another skill has a stall or a rise in hand.
    """
    aim = found.aim
    recent = asked_on is not None and abs((today - asked_on).days) < _QUIET_DAYS
    if recent or aim.avoid_weight_focus or aim.hide_numbers:
        return False
    if found.status == "losing_too_fast":
        return True
    return found.status in ("plateau", "rising") and not (aim.protected or cooling_down)


__getattr__ = old_names.kept_by(__name__)
