"""The week's training in the check-in: a sentence, the reply's `training`, and a panel."""

from __future__ import annotations

from datetime import date, timedelta
from typing import NamedTuple

from coachkit import language
from coachkit.drawing import brand, canvas
from coachkit.drawing.canvas import Box, Canvas
from coachkit.language.formats import Style
from coachkit.person.facts import Person
from coachkit.records import exercise_log, exercise_totals
from coachkit.records.exercise_totals import TrainingTotals

HEIGHT = 330

_SIZE = 32


class WeekOfTraining(NamedTuple):
    style: Style
    monday: date
    totals: TrainingTotals
    records: list[str]  # The names of the lifts that had one.

    def _say(self, key: str, **values: object) -> str:
        return str(
            language.strings(self.style.language, "training")["weekly"][key].format(**values)
        )

    @property
    def _days(self) -> str:
        forms = language.strings(self.style.language, "training")["weekly"]["days"]
        return self.style.plural(forms, len(self.totals.days)).format(count=len(self.totals.days))

    @property
    def sentence(self) -> str:
        if self.records:
            return self._say("line_with_record", days=self._days, name=self.records[0])
        return self._say("line", days=self._days)

    @property
    def reply(self) -> dict[str, object]:
        return {
            "sessions": self.totals.sessions,
            "days": len(self.totals.days),
            "strength_days": len(self.totals.strength_days),
            "minutes": self.totals.minutes,
            "aerobic_minutes": self.totals.aerobic_minutes,
            "records": self.records,
        }

    def draw(self, picture: Canvas, box: Box) -> None:
        """`box` is the inside of a white panel, `HEIGHT` tall."""
        left, top, right, _ = box
        title = f"{self._say('title')} · {self._days}"
        room = right - left - picture.text((left, top + 70), title, 42, bold=True) - 24
        if minutes := self.totals.aerobic_minutes:
            cardio = self._say("minutes", count=self.style.number(minutes))
            picture.text((right, top + 70), cardio, 34, brand.MUTED, align="right", max_width=room)
        step = (right - left) / 7
        for place, name in enumerate(language.strings(self.style.language, "weekly")["weekdays"]):
            day, x = self.monday + timedelta(place), left + step * (place + 0.5)
            if day in self.totals.days:
                self._mark(picture, (x, top + 142), 36, day in self.totals.strength_days)
            else:
                picture.circle((x, top + 142), 8, brand.LINE)
            picture.text((x, top + 222), name, 34, brand.MUTED, align="center", max_width=step - 8)
        y = top + HEIGHT - 36
        if self.records:
            record = self._say("record", name=self.records[0])
            record = canvas.cut_to_fit(record, 36, right - left)
            picture.text((left, y), record, 36, brand.TEAL, bold=True)
            return
        for key in ("strength", "other"):
            self._mark(picture, (left + 20, y - 12), 20, key == "strength")
            left += 100 + picture.text((left + 54, y), self._say(key), _SIZE, brand.MUTED)

    @staticmethod
    def _mark(
        picture: Canvas, centre: tuple[float, float], radius: float, is_strength: bool
    ) -> None:
        """A disc, with a dumbbell on it for a day of strength work."""
        picture.circle(centre, radius, brand.TEAL if is_strength else brand.MIST)
        if is_strength:
            (x, y), reach, half = centre, radius * 0.42, radius * 0.22
            picture.line(
                [(x - 1.6 * reach, y), (x + 1.6 * reach, y)], brand.WHITE, width=radius / 6
            )
            for end in (x - reach, x + reach):
                picture.line([(end, y - half), (end, y + half)], brand.WHITE, width=radius / 3.5)


def of(person: Person, monday: date, *, may_praise: bool = True) -> WeekOfTraining | None:
    """None for a week with no training, and with an eating disorder, when it is never counted."""
    if person.hide_numbers:
        return None
    log = exercise_log.KIND.at(person.workspace.data).peek()  # A damaged log stops no check-in.
    sunday = monday + timedelta(6)
    totals = exercise_totals.totals(log, monday, sunday)
    if not totals.sessions:
        return None
    records = exercise_totals.records_in(log, monday, sunday) if may_praise else []
    return WeekOfTraining(person.style, monday, totals, records)
