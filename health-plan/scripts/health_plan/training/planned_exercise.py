"""One exercise of a saved week: what its `amount` asks for, and that amount with another load."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

from coachkit.parsing import units
from coachkit.records.exercise_sets import LiftSet
from health_plan.training import exercise_input, lifts
from health_plan.training.progression import Dose

_RANGE = r"(?P<low>\d{1,3})(?: ?(?:[-–—~至到]|to|a) ?(?P<high>\d{1,3}))?(?![\d.,]\d|\d)"
_SETS = r"(?<![\d.])(?P<sets>\d\d?) ?(?:(?:sets?|series?|[组組]) ?(?:[x×*,，]|of|de)?|[x×*]) ?"
_DOSE = rf"(?i){_SETS}(?:每[组組])?(?P<range>{_RANGE})"
_SECONDS = r"(?i) ?(?:(?:s|secs?|seconds?|seg|segundos?)\b|秒)"
_NOT_REPS = r"(?i) ?(?:(?:m|mins?|minut\w+|met\w+|km|yd|ft|steps?|pasos?)\b|[米分步]|公[尺里])"
_LOAD = (
    r"(?i)(?: ?[·@,，] ?| at | con )?(?P<before>(?:助力|[辅輔]助) ?)?(?<![\d.])"
    r"(?P<load>-?\d+(?:[.,]\d+)? ?(?:kgs?|lbs?|公斤|千克|磅|斤))(?P<after> assist\w*| de ayuda)?"
)
_MINUTES = r"(?i)\d+(?= ?(?:min|分))"


class PlannedExercise:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.name, self.movement = str(fields.get("name")), str(fields.get("movement") or "")
        amount = unicodedata.normalize("NFKC", str(fields.get("amount", ""))).replace("−", "-")
        self.amount, self.load = re.sub(_LOAD, "", amount).strip(" ·@,，x×"), None
        if match := re.search(_LOAD, amount):
            self.load = exercise_input.weight(match["load"], f"{self.name}'s amount", "kg")
            if match["before"] or match["after"] or lifts.is_assisted(self.name):
                self.load = self.load._replace(value=-abs(self.load.value))
        efforts = re.findall(r"\d+(?:\.\d+)?", str(fields.get("rpe", "")))
        self.rpe = max(map(float, efforts), default=0)
        self._match = re.search(_DOSE, self.amount)
        sets = [LiftSet(*(self.load or units.Weight(0, "kg")), 1)] if self._match else []
        self.kind = lifts.described(self.name, sets, movement=self.movement)

    @property
    def dose(self) -> Dose | None:
        """None for what has no sets of reps or seconds to progress, such as a walk or a stretch."""
        match = self._match
        if not match or self.kind["category"] != "strength":
            return None
        after = self.amount[match.end() :]
        if re.match(_NOT_REPS, after):
            return None
        low, high = sorted((int(match["low"]), int(match["high"] or match["low"])))
        is_timed = bool(re.match(_SECONDS, after))
        return Dose(int(match["sets"]), low, high, is_timed, self.rpe)

    @property
    def is_gentle(self) -> bool:
        """Whether an easy day can leave it as it is."""
        is_rest = self.kind["category"] == "flexibility" or self.fields.get("icon")
        return bool(is_rest or 0 < self.rpe < 5)

    def with_count(self, count: str) -> str:
        """The amount, in its own words, with other reps or seconds."""
        assert self._match
        start, end = self._match.span("range")
        return self.amount[:start] + count + self.amount[end:]


def shortened(amount: str) -> tuple[str, int | None]:
    """An amount with 30-50 % fewer sets, and their number; or else with 30 % fewer minutes."""
    if match := re.search(_DOSE, amount):
        sets = (int(match["sets"]) + 1) // 2
        return amount[: match.start("sets")] + str(sets) + amount[match.end("sets") :], sets
    return re.sub(_MINUTES, lambda found: str(max(round(int(found[0]) * 0.7), 1)), amount), None
