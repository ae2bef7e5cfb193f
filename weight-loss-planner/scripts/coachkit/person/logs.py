"""A person's weigh-ins and meals, as the calculations take them."""

from __future__ import annotations

from bisect import bisect_left
from datetime import date, datetime, timedelta, tzinfo
from functools import cached_property

from coachkit.body import outliers, trend
from coachkit.body.trend import Point
from coachkit.command.errors import CoachError, warn
from coachkit.parsing.units import KG_PER
from coachkit.records import day_marks, import_marks, meals, measures, weights
from coachkit.records.day_marks import Mark
from coachkit.records.meals import DayLog
from coachkit.records.weights import Entry
from coachkit.workspace import Workspace

_FEWEST_FOR_A_TREND, _TREND_DAYS = 4, 14


def _is_dense(readings: list[Point], day: date) -> bool:
    """Whether the readings up to that day are enough, and recent enough, for a trend."""
    has_enough = len(readings) >= _FEWEST_FOR_A_TREND
    return has_enough and day.toordinal() - readings[-_FEWEST_FOR_A_TREND].day <= _TREND_DAYS


class Logs:
    def __init__(self, workspace: Workspace, zone: tzinfo, now: datetime, lenient: bool) -> None:
        self._workspace, self._zone, self._now, self._lenient = workspace, zone, now, lenient
        self._days: dict[date, DayLog | None] = {}

    @cached_property
    def weigh_ins(self) -> list[Entry]:
        """Oldest first. One that is dated in the future stays in the file, and is left out here."""
        try:
            log = self._workspace.read(weights.store(self._workspace.data, self._zone))
        except CoachError as error:
            if not self._lenient:
                raise
            warn(f"The weight log was left out. {error}")
            return []
        log.warn_of_unread()
        entries = log.entries
        while entries and entries[-1].day > self._now.astimezone(entries[-1].moment.tzinfo).date():
            key = entries.pop().key
            warn(f"The weigh-in at {key} is dated in the future, so it is not used. Is that right?")
        return entries

    @cached_property
    def readings(self) -> list[Point]:
        """Each day's first weigh-in."""
        firsts = {
            moment.toordinal(): value * KG_PER[unit]
            for _, _, moment, value, unit in reversed(self.weigh_ins)
        }
        return list(map(Point._make, sorted(firsts.items())))

    @cached_property
    def weight_kg(self) -> float | None:
        return self.weight_on(self._now.date()) if self.weigh_ins else None

    def readings_until(self, day: date) -> list[Point]:
        """From today on that is all of them: one may be dated in a zone that is ahead."""
        if day >= self._now.date():
            return self.readings
        return self.readings[: bisect_left(self.readings, (day.toordinal() + 1,))]

    def weight_on(self, day: date) -> float | None:
        """The trend's level on enough recent weigh-ins, else the latest that is no outlier."""
        if not (readings := self.readings_until(day)):
            return None
        if _is_dense(readings, day) or readings[-1].day in outliers.outlier_days(readings[-9:]):
            return round(trend.level(readings), 1)
        known = (
            each for each in reversed(self.weigh_ins) if each.day.toordinal() <= readings[-1].day
        )
        return measures.stored_kg(next(known).weight)

    def was_under(self, kg: float, day: date) -> bool:
        """Whether their weight on that day, or else their first reading, was under `kg`.

        The trend lies among the readings that it rests on, and is slow to fit for years of days,
        so it is fitted only where those fall on both sides of `kg`.
        """
        readings = self.readings_until(day)
        if _is_dense(readings, day):
            kgs = [point.kg for point in readings[-trend.MEMORY_DAYS - 1 :]]
            if (are_all_under := round(max(kgs), 1) < kg) or round(min(kgs), 1) >= kg:
                return are_all_under
        return (self.weight_on(day) or self.readings[0].kg) < kg

    def day(self, day: date) -> DayLog | None:
        """A day's meals. One that cannot be read is left out, with a warning."""
        if day not in self._days:
            try:
                self._days[day] = self._settled(meals.read_day(self._workspace.data, day))
            except CoachError as error:
                warn(f"{error} That day was left out.")
                self._days[day] = None
        return self._days[day]

    def _settled(self, log: DayLog | None) -> DayLog | None:
        """An import is all or nothing, so none counts while one is being moved into place."""
        if log and log.imported and (self._workspace.data / import_marks.PENDING_MEALS).exists():
            warn("An import is unfinished, so imported food is left out. Run `meal-log.py list`.")
            own = tuple(meal for meal in log.meals if not meal.is_imported)
            return DayLog(own) if own else None
        return log

    def assume(self, day: date, log: DayLog) -> None:
        """Take these for a day's meals: it has just been changed, or would be but for a dry run."""
        self._days[day] = log

    @cached_property
    def _marks(self) -> dict[str, Mark]:
        try:
            return self._workspace.read(day_marks.KIND.at(self._workspace.data))
        except CoachError as error:
            warn(f"The days that they closed were left out. {error}")
            return {}

    def mark(self, day: date) -> Mark | None:
        return self._marks.get(str(day))

    def is_full(self, day: date, main_meals: int) -> bool:
        """Whether the log has all that they ate that day. Their own word on it comes first."""
        log, mark = self.day(day), self.mark(day)
        if log is None:  # A day whose file is damaged is unknown.
            return mark == "fasted" and not meals.path_for(self._workspace.data, day).exists()
        if not log.meals:
            return mark == "fasted"
        if log.unmeasured or mark == "incomplete":
            return False
        if mark is None and log.imported_as_full is not None:
            return log.imported_as_full
        return mark is not None or log.main_meals >= main_meals

    def calories(self, day: date) -> float:
        log = self.day(day)
        return log.calories if log else 0

    def intake(self, last: date, days: int, main_meals: int) -> dict[date, float]:
        """The kcal of each full day up to `last`, however low."""
        dates = (last - timedelta(ago) for ago in range(days))
        return {day: self.calories(day) for day in dates if self.is_full(day, main_meals)}
