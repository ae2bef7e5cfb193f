"""The chart's figures and dates, in the person's unit and language."""

from __future__ import annotations

from datetime import date

from coachkit import language
from coachkit.language.formats import Style
from coachkit.parsing import units
from coachkit.parsing.units import Weight


class Words:
    def __init__(self, code: str, unit: str) -> None:
        self.strings = language.strings(code, "weight_chart")
        self._format = language.strings(code, "format")
        self.in_stone = unit == "st"
        self._unit = "lb" if self.in_stone else unit  # Stone is too coarse for a change or an axis.
        self.style = Style(code, self._unit)
        self.unit_name: str = self._format["units"][self._unit]
        self.per_week: str = self.style.pace_unit

    def amount(self, kg: float) -> float:
        """The number on the axis."""
        return Weight(kg, "kg").to(self._unit)

    def parts(self, kg: float) -> list[tuple[str, str]]:
        """A weight as figures and their units: one pair, or two for stone and pounds."""
        if not self.in_stone:
            return [
                (
                    self.style.number(units.from_stored_kg(kg, self._unit), 1, trim=False),
                    self.unit_name,
                )
            ]
        stones, pounds = Weight(kg, "kg").stones_and_pounds()
        return [(str(stones), self._format["units"]["st"]), (str(pounds), self.unit_name)]

    def weight(self, kg: float) -> str:
        if self.in_stone:
            return " ".join(f"{figure} {unit}" for figure, unit in self.parts(kg))
        return self.difference(kg)

    def goal(self, kg: float) -> str:
        """The goal's label, with the figure as it was typed."""
        weight = self.weight(kg) if self.in_stone else self.style.weight(kg)
        return str(self.strings["goal"].format(weight=weight))

    def signed(self, kg: float) -> str:
        amount = round(self.amount(kg), 1)
        sign = "+" if amount > 0 else "−" if amount else ""
        return sign + self.style.number(abs(amount), 1, trim=False)

    def difference(self, kg: float) -> str:
        return f"{self.style.number(self.amount(kg), 1)} {self.unit_name}"

    def tick(self, amount: int) -> str:
        if not self.in_stone:
            return str(amount)
        stones, pounds = Weight(amount, "lb").stones_and_pounds()
        return str(self.strings["stone_tick"].format(stones=stones, pounds=pounds))

    def date(self, pattern: str, day: date) -> str:
        name = self.strings["months"][day.month - 1]
        return str(self.strings["dates"][pattern].format(name=name, day=day.day, year=day.year))
