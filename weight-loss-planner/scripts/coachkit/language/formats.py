"""Numbers, measures and dates as one reader expects to see them."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from coachkit.language import strings
from coachkit.parsing import units


class Style(NamedTuple):
    """`unit` is kg, lb or jin; lb also means feet and inches. `us` means `Cal` and US dates."""

    language: str = "en"
    unit: str = "kg"
    us: bool = False

    @property
    def _words(self) -> dict[str, Any]:
        return strings(self.language, "format")

    @property
    def customary(self) -> Style:
        """The style for a pace and for PLAN.md, which in Chinese are metric for every reader."""
        return self._replace(unit="kg") if self._words["metric_plans"] else self

    @property
    def energy_unit(self) -> str:
        return str(self._words["energy_us" if self.us else "energy"])

    @property
    def pace_unit(self) -> str:
        return str(self._words["per_week"].format(unit=self._words["units"][self.unit]))

    def number(self, value: float, digits: int = 0, *, trim: bool = True) -> str:
        """A number with this language's separators. `trim` drops zeros after the decimal mark."""
        text = f"{round(value, digits) + 0:,.{digits}f}"
        text = text.rstrip("0").rstrip(".") if trim and digits else text
        marks = {ord(","): self._words["thousands"], ord("."): self._words["decimal"]}
        return text.translate(marks)

    def plural(self, forms: Mapping[str, str], count: float) -> str:
        """Of a string's forms `one` and `other`, that which goes with `count`."""
        return forms["one" if count in self._words["singular"] else "other"]

    def energy(self, kcal: float) -> str:
        return f"{self.number(kcal)} {self.energy_unit}"

    def weight(self, kg: float) -> str:
        amount = self.number(units.from_stored_kg(kg, self.unit), 1)
        return f"{amount} {self._words['units'][self.unit]}"

    def height(self, cm: float) -> str:
        if self.unit == "lb":
            return "{}'{}\"".format(*units.feet_and_inches(cm))
        return str(self._words["height"].format(amount=self.number(cm, 1)))

    def pace(self, kg_per_week: float) -> str:
        """The number that goes before `pace_unit`. It never reads as zero."""
        digits = 1 if self.unit == "lb" else 2
        amount = round(kg_per_week / units.KG_PER[self.unit], digits)
        return self.number(amount, digits) if amount else f"<{self.number(10**-digits, digits)}"

    def month(self, day: date) -> str:
        return self._date("month", day)

    def day(self, day: date) -> str:
        return self._date("date_us" if self.us else "date", day)

    def _date(self, pattern: str, day: date) -> str:
        name = self._words["months"][day.month - 1]
        return str(self._words[pattern].format(name=name, day=day.day, year=day.year))
