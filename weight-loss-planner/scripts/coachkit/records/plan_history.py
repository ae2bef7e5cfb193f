"""`data/plan-history.json`: every saved plan, so that a day is judged by the one then in force."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from coachkit.body import light_days, own_targets
from coachkit.body.light_days import LightDays
from coachkit.body.own_targets import OwnTargets
from coachkit.command.errors import CoachError
from coachkit.parsing import clock, values, vocabulary
from coachkit.parsing.vocabulary import Intent
from coachkit.records.store_kind import StoreKind, json_object


class DatedPlan(NamedTuple):
    """What sets each day's target, from `since` until the next plan. `kcal` is a week's mean."""

    since: date  # `date.min` for a plan of unknown age.
    kcal: int
    intent: Intent | None = None
    deficit: int | None = None
    calorie_range: tuple[int, int] | None = None
    light_days: LightDays | None = None
    own: OwnTargets = OwnTargets()

    def stored(self) -> dict[str, object]:
        fields = {
            "from": None if self.since == date.min else str(self.since),
            "daily_cal": self.kcal,
            "intent": self.intent,
            "daily_deficit": self.deficit,
            "range": self.calorie_range,
            "light_days": self.light_days and self.light_days.text(),
            "own_calories": self.own.calories,
            "own_protein_g": self.own.protein_g,
            "higher_days": self.own.higher_days and self.own.higher_days.text(),
        }
        return {key: value for key, value in fields.items() if value is not None}


def _range(ends: object, field: str) -> tuple[int, int]:
    if not (isinstance(ends, list) and len(ends) == 2):
        raise CoachError(f"A plan's {field} must be a list of two figures.")
    return values.DAY_KCAL.whole(ends[0], field), values.DAY_KCAL.whole(ends[1], field)


def _plan(entry: object) -> DatedPlan:
    fields = json_object(entry)

    def optional(key: str, parse: Any) -> Any:
        return None if fields.get(key) is None else parse(fields[key], key)

    return DatedPlan(
        since=optional("from", clock.parse_date) or date.min,
        kcal=values.DAY_KCAL.whole(fields.get("daily_cal"), "daily_cal"),
        intent=optional("intent", vocabulary.intent),
        deficit=optional("daily_deficit", values.Range(-7000, 7000).whole),
        calorie_range=optional("range", _range),
        light_days=optional("light_days", light_days.parse),
        own=OwnTargets(
            optional("own_calories", values.DAY_KCAL.whole),
            optional("own_protein_g", own_targets.PROTEIN.whole),
            optional("higher_days", own_targets.parse_higher_days),
        ),
    )


class PlanHistory:
    """`plans` are in the order saved, and a later one takes over from its own date."""

    def __init__(self, document: object) -> None:
        self.document = json_object(document)
        if not isinstance(self.document.get("plans"), list):
            raise CoachError('It must hold {"plans": […]}.')
        self.plans = [_plan(entry) for entry in self.document["plans"]]

    def add(self, plans: Iterable[DatedPlan]) -> None:
        for plan in plans:
            self.plans.append(plan)
            self.document["plans"].append(plan.stored())

    def keep_replaced(self, lines: list[str]) -> None:
        """Store what the last plan took out of PLAN.md, in case a person's note was among it."""
        if lines:
            self.document["plans"][-1]["replaced_lines"] = lines


KIND = StoreKind("plan-history.json", PlanHistory, lambda: {"plans": []})
