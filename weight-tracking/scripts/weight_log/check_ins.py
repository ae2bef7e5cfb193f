"""When the coach asks about the trend, so that nobody is asked twice in a week."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date

from coachkit import old_names
from coachkit.body.alerts import HOLDING, Alert
from weight_log.summary import Summary

_QUIET_DAYS = 7


def is_due(
    found: Summary,
    asked_on: date | None,
    today: date,
    alerts: Iterable[Alert] = (),
    cooling_down: bool = False,
) -> bool:
    """Whether to speak up. Eating too little is raised even where a stall or a rise is not.

    `cooling_down` says that another skill has a stall or a rise in hand.
    """
    aim = found.aim
    recent = asked_on is not None and abs((today - asked_on).days) < _QUIET_DAYS
    if recent or aim.avoid_weight_focus or aim.hide_numbers:
        return False
    if found.status == "losing_too_fast" or any(alert["code"] in HOLDING for alert in alerts):
        return True
    is_stalled = found.status in ("plateau", "rising") or aim.regained
    return is_stalled and not (aim.protected or cooling_down)


__getattr__ = old_names.kept_by(__name__)
