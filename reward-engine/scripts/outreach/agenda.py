"""Which of a person's reminders are due at this moment. Nothing here writes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta

from coachkit.person import cautions
from coachkit.person.facts import Person
from coachkit.person.vitals import Vitals
from coachkit.records import body_metrics, exercise_log, meals, training_week
from coachkit.records.reminder_book import OWN, ReminderBook, Sent
from coachkit.records.training_week import PlannedDay
from outreach.silence import Silence
from outreach.timetable import Occasion, Timetable, works_nights

MANAGER = "notification-manager"
TOO_LATE = timedelta(minutes=90)

_MOST_A_DAY = 3
_SILENT_DAYS_THAT_STOP = {"meal": 3, "workout": 3, OWN: 3, "weigh_in": 8, "weekly_report": 8}
# A move to another zone can make tomorrow come at once, or make one silent day fall on two dates.
_LEAST_GAP, _LEAST_RECALL_GAP = timedelta(hours=12), timedelta(days=2)


class Agenda:
    def __init__(self, person: Person, book: ReminderBook) -> None:
        self.person, self.book = person, book
        self.timetable, self.silence = Timetable(person, book), Silence(person, book)

    def own_due(self) -> list[Occasion]:
        return list(filter(self._is_own_needed, self._ripe(self.timetable.own)))

    def ours_due(self) -> list[Occasion]:
        person, book = self.person, self.book
        if not book.is_on or book.quiet.holds(person.now.time()):
            return []
        ripe = (*self._ripe(self.timetable.fixed), *self._ripe(self.timetable.meals))
        needed = list(filter(self._is_needed, ripe))
        if not needed or self.obstacle():
            return []
        chosen: list[Occasion] = []
        for occasion in needed:
            kept_back = self._still_to_come() if occasion.kind == "meal" else 0
            if self._sent_on_its_day(occasion) + len(chosen) + kept_back < _MOST_A_DAY:
                chosen.append(occasion)
        return chosen

    def obstacle(self) -> str | None:
        """Why none of ours can be sent though they are on."""
        person = self.person
        if person.hide_numbers:
            return "With an eating disorder, only their own reminders are sent."
        if person.has_lost_flags:
            return "Their health flags are lost, so only their own reminders are sent."
        if works_nights(person) and not self.book.chosen_quiet:
            return "Their day starts after 06:00: ask when they sleep, and give that as --quiet."
        return None

    def has_eaten(self, meal: str, day: date) -> bool:
        """A day that cannot be read may hold the meal. `meal_1` is the first that they eat."""
        log = self.person.logs.day(day)
        if log is None:
            return meals.path_for(self.person.workspace.data, day).exists()
        schedule = self.timetable.meal_times
        numbered = dict(zip(meals.NUMBERED, schedule)) if len(schedule) == 2 else {}
        return any(
            numbered.get(meals.slot_of(each.name) or "", each.kind) == meal for each in log.meals
        )

    def planned_workout(self, day: date) -> PlannedDay | None:
        """None on a rest day, and where a red flag or an alert means that nobody may urge it."""
        data = self.person.workspace.data
        training = training_week.KIND.at(data).peek()
        planned = training.on(day)
        must_rest = training.readings.get(str(day), {}).get("readiness") == "rest"
        if must_rest or not (planned and planned.is_training):
            return None
        vitals = Vitals(training, body_metrics.KIND.at(data).peek().records)
        held = cautions.cautions(self.person, vitals)
        return None if any(each.kind in ("red_flag", "alert") for each in held) else planned

    def recall_day(self, on: date) -> int | None:
        """The silent day that `on` is, if it is one of those that bring a recall."""
        early: tuple[int, ...] = (3, 7) if "meal" in self.book.kinds else ()
        for days in (*early, 14, 30):
            if not self.silence.has_lasted(days, on):
                return None
            if not self.silence.has_lasted(days + 1, on):
                return days
        return None

    def _around_now(self, occasions_on: Callable[[date], Iterable[Occasion]]) -> Iterator[Occasion]:
        for day in (self.person.today - timedelta(1), self.person.today):
            yield from occasions_on(day)

    def _ripe(self, occasions_on: Callable[[date], Iterable[Occasion]]) -> list[Occasion]:
        now = self.person.now
        return [
            occasion
            for occasion in self._around_now(occasions_on)
            if occasion.at <= now < occasion.at + TOO_LATE
            and not any(self._repeats(occasion, sent) for sent in self.book.sent)
        ]

    def _repeats(self, occasion: Occasion, sent: Sent) -> bool:
        gap = _LEAST_RECALL_GAP if occasion.kind == "recall" else _LEAST_GAP
        is_near = sent.day == occasion.day or abs(self.person.now - sent.at) < gap
        return sent.name == occasion.name and is_near

    def _sent_on_its_day(self, occasion: Occasion) -> int:
        """A night worker's day is not the calendar's, and the limit holds for both."""
        person = self.person
        return sum(
            sent.day == occasion.day or sent.at.astimezone(person.zone).date() == person.today
            for sent in self.book.sent
            if not sent.is_own
        )

    def _still_to_come(self) -> int:
        """How many of the day's three a meal must leave for the other kinds."""
        return sum(
            self._is_needed(occasion)
            for occasion in self._around_now(self.timetable.fixed)
            if occasion.at > self.person.now
        )

    def _is_own_needed(self, occasion: Occasion) -> bool:
        """One that was added just after its time of day first goes the next time."""
        assert occasion.own
        added_at, meal = occasion.own.added_at, occasion.own.unless_logged
        if occasion.at + timedelta(minutes=1) <= added_at <= self.person.now:
            return False
        if meal is None:
            return True
        day = self.timetable.meal_day(occasion, meal)
        return not (self._is_meal_done(meal, day) or self._is_left_alone(occasion))

    def _is_needed(self, occasion: Occasion) -> bool:
        person, paused = self.person, self.book.paused_until
        if paused and occasion.day <= paused:
            return False
        if occasion.kind == "recall":
            return bool(self.recall_day(occasion.day)) and not person.away.covers(person.today)
        return not (self._is_done(occasion) or self._is_left_alone(occasion))

    def _is_done(self, occasion: Occasion) -> bool:
        person = self.person
        if occasion.kind == "meal":
            theirs = (each for each in self.book.own if each.falls_on(occasion.at.date()))
            has_own = any(each.unless_logged == occasion.name for each in theirs)
            return has_own or self._is_meal_done(occasion.name, occasion.day)
        if occasion.kind == "weigh_in":
            is_weighed = any(entry.day == occasion.day for entry in person.logs.weigh_ins)
            return is_weighed or person.avoid_weight_focus or bool(person.protections)
        if occasion.kind == "workout":
            log = exercise_log.KIND.at(person.workspace.data)
            return not self.planned_workout(occasion.day) or log.peek().has_workout(occasion.day)
        return False

    def _is_meal_done(self, meal: str, day: date) -> bool:
        """A late meal may have been logged after the diary turned to a new day."""
        is_logged = self.has_eaten(meal, day) or self.has_eaten(meal, self.person.diary_day())
        return is_logged or bool(self.person.logs.mark(day))

    def _is_left_alone(self, occasion: Occasion) -> bool:
        person = self.person
        is_away = person.away.covers(occasion.day) or person.away.covers(person.today)
        return is_away or self.silence.has_lasted(
            _SILENT_DAYS_THAT_STOP[occasion.kind], occasion.day
        )
