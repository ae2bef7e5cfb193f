"""One exercise of a saved week: what its `amount` asks for, and that amount with other figures."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

from coachkit.parsing import values
from coachkit.records.exercise_sets import LiftSet
from health_plan.training import exercise_input, lifts, progression
from health_plan.training.plates import plates_for
from health_plan.training.progression import Dose

_RANGE = r"(?P<range>(?P<low>\d{1,3})(?: ?(?:[-–—~至到]|to|a) ?(?P<high>\d{1,3}))?)(?!\d|[.,]\d)"
_SETS = r"(?<![\d.])(?P<all_sets>(?P<sets>\d\d?)(?:[-–~]\d\d?)?) ?"  # Of 3-4 sets, 3 will do.
_SETS_WORD = r"(?:sets?|series?|[组組])"
_REPS_FIRST = rf"(?i){_RANGE} ?[^\W\d]* ?[x×*] ?{_SETS}{_SETS_WORD}"  # 10次×3组
_SETS_FIRST = rf"(?i){_SETS}(?:{_SETS_WORD} ?(?:[x×*,]|of|de)?|[x×*]) ?(?:每[组組])?{_RANGE}"
_SETS_ALONE = rf"(?i)^{_SETS}(?:{_SETS_WORD}|[x×*])"  # 3 × AMRAP
_SECONDS = r"(?i) ?(?:(?:s|secs?|seconds?|seg|segundos?)\b|秒)"
_NOT_REPS = r"(?i) ?(?:(?:m|mins?|minut\w+|met\w+|km|yd|ft|steps?|pasos?)\b|[米分步]|公[尺里])"
_LOAD = r"""(?ix)
    (?: \ ?[·@,]\ ? (?:2\ ?[x×]\ ?)?  |  \ (?:at|con|-)\  )?   # "2 ×" is a pair of dumbbells.
    (?P<help_before> (?:助力|[辅輔]助)\ ? )?
    (?<![\d.]) (?P<load> -?\d+(?:[.,]\d+)? )
    (?: (?<![x×*]\d)(?<![x×*]\d\d) [-–~] [\d.]+ )?             # Of 20-25 kg they start with 20.
    \ ? (?P<unit> kgs?|lbs?|公斤|千克|磅|斤 )
    (?P<help_after> \ assist\w* | \ de\ ayuda )?
"""
_MINUTES = r"(?i)\d+(?= ?(?:min|分))"


def _sets_and_reps(amount: str) -> list[re.Match[str]]:
    return [*re.finditer(_REPS_FIRST, amount)] or [*re.finditer(_SETS_FIRST, amount)]


def _with(text: str, span: tuple[int, int], figure: object) -> str:
    return f"{text[: span[0]]}{figure}{text[span[1] :]}"


class PlannedExercise:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.name, self.movement = str(fields.get("name")), str(fields.get("movement") or "")
        amount = unicodedata.normalize("NFKC", str(fields.get("amount", ""))).replace("−", "-")
        self._loads = list(re.finditer(_LOAD, amount))
        self.load = self._load_in(self._loads[0]) if self._loads else None
        schemes = _sets_and_reps(re.sub(_LOAD, "", amount).replace("()", "").strip(" ·@,x×"))
        # A top set with back-off sets has no one load to progress, so it stays as it is written.
        self._match = schemes[0] if len(schemes) == 1 else None
        self.rpe = max(map(float, re.findall(r"\d+\.?\d*", str(fields.get("rpe")))), default=0)
        sets = [self.load or LiftSet(reps=1)] if schemes or self.load else []
        self.kind = lifts.described(self.name, sets, movement=self.movement)

    def _load_in(self, match: re.Match[str]) -> LiftSet:
        load = match["load"] + match["unit"]
        weight, unit = exercise_input.weight(load, f"{self.name}'s amount", "kg")
        is_help = match["help_before"] or match["help_after"] or lifts.is_assisted(self.name)
        return LiftSet(-abs(weight) if is_help else weight, unit, reps=1)

    def lighter(self, one: LiftSet) -> LiftSet:
        plates = plates_for(self.kind.get("equipment", ""), one.unit, [one.weight])
        return progression.lighter(one, progression.LIGHTER, plates)

    def with_lighter_loads(self) -> str:
        """The amount, in its own words, with each load eased."""
        amount = self._loads[0].string if self._loads else str(self.fields["amount"])
        for match in reversed(self._loads):
            load = self._load_in(match)
            share = self.lighter(load).weight / load.weight if load.weight else 1
            figure = values.number(match["load"], "load") * share  # It may be in 斤.
            amount = _with(amount, match.span("load"), f"{figure:g}")
        return amount

    @property
    def dose(self) -> Dose | None:
        """None for what has no sets of reps or seconds to progress, such as a walk or a stretch."""
        match = self._match
        if not match or self.kind["category"] != "strength":
            return None
        after = match.string[match.end("range") :]
        if re.match(_NOT_REPS, after):
            return None
        low, high = sorted((int(match["low"]), int(match["high"] or match["low"])))
        return Dose(int(match["sets"]), low, high, bool(re.match(_SECONDS, after)), self.rpe)

    @property
    def is_gentle(self) -> bool:
        """Whether an easy day can leave it as it is."""
        is_rest = self.kind["category"] == "flexibility" or self.fields.get("icon")
        return bool(is_rest or 0 < self.rpe < 5)

    def with_count(self, count: str) -> str:
        """The amount, in its own words, with other reps or seconds and no load."""
        assert self._match
        return _with(self._match.string, self._match.span("range"), count)


def shortened(amount: str) -> tuple[str, int | None]:
    """An amount with 30-50 % fewer sets, and their number; or else with 30 % fewer minutes."""
    if schemes := _sets_and_reps(amount) or [*re.finditer(_SETS_ALONE, amount)]:
        halved = [(int(match["sets"]) + 1) // 2 for match in schemes]
        for match, sets in reversed(list(zip(schemes, halved))):
            amount = _with(amount, match.span("all_sets"), sets)
        return amount, sum(halved)
    return re.sub(_MINUTES, lambda found: str(max(round(int(found[0]) * 0.7), 1)), amount), None
