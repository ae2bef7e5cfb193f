"""A person with their training records, and how a reply shows their sets."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any

from coachkit import language
from coachkit.command.errors import shown, warn
from coachkit.parsing import clock, units
from coachkit.person import cautions
from coachkit.person.facts import Person
from coachkit.person.vitals import Vitals
from coachkit.records import body_metrics, exercise_log, training_week
from coachkit.records.exercise_log import ExerciseLog, LoggedExercise
from coachkit.records.exercise_sets import LiftSet
from coachkit.records.training_week import Training
from health_plan.training import lifts, progression
from health_plan.training.planned_exercise import PlannedExercise
from health_plan.training.progression import NextLoad

Reply = dict[str, Any]


class Lifter:
    def __init__(self, person: Person) -> None:
        self.person, self.data, self.today = person, person.workspace.data, person.diary_day()
        self.words = language.strings(person.language, "training")

    @cached_property
    def known_unit(self) -> str | None:
        """The unit that they weigh in (kg for 斤), or else that of the load that they last gave."""
        person = self.person
        if person.workspace.profile.get("unit_preference") or person.logs.weigh_ins:
            return units.stored_unit(person.unit)
        logged = (each for session in self.log.sessions()[::-1] for each in session.exercises)
        return next((one.unit for each in logged for one in each.sets if one.weight), None)

    @property
    def unit(self) -> str:
        is_american = self.person.workspace.profile.get("country") == "US"
        return self.known_unit or ("lb" if is_american else "kg")

    @cached_property
    def log(self) -> ExerciseLog:
        return self.person.workspace.read(exercise_log.KIND.at(self.data))

    @cached_property
    def histories(self) -> lifts.Histories:
        return lifts.Histories(self.log)

    @cached_property
    def training(self) -> Training:
        return self.person.workspace.read(training_week.KIND.at(self.data))

    @cached_property
    def vitals(self) -> Vitals:
        scale = self.person.workspace.read(body_metrics.KIND.at(self.data))
        return Vitals(self.training, scale.records)

    @cached_property
    def cautions(self) -> list[cautions.Caution]:
        return cautions.cautions(self.person, self.vitals)

    @cached_property
    def easy_days(self) -> set[str]:
        readings = self.training.readings.items()
        return {day for day, each in readings if each.get("readiness") in ("easy", "rest")}

    @cached_property
    def _week(self) -> list[tuple[int, PlannedExercise]]:
        """Each exercise of the latest saved week, with its day's number."""
        jobs = [job for week in self.training.weeks[-1:] for job in week.jobs]
        return [(job["day"], PlannedExercise(each)) for job in jobs for each in job["exercises"]]

    @cached_property
    def _planned(self) -> list[tuple[int, PlannedExercise, Sequence[LoggedExercise]]]:
        """Those that progress, with their histories."""
        return [(day, each, self.history_for(each)) for day, each in self._week if each.dose]

    def history_for(self, planned: PlannedExercise) -> Sequence[LoggedExercise]:
        """Where the week has "barbell squat" too, a "squat" with no load is the one with no bar."""
        name, movement = planned.name, planned.movement
        history = self.histories.of(name, movement, planned.load.kg if planned.load else None)
        logged_as = history[-1].text("movement") if history else None
        others = {each.kind.get("movement") for _, each in self._week} - {
            planned.kind.get("movement")
        }
        is_anothers = logged_as in others and not planned.load
        return self.histories.of(name, movement, 0) if is_anothers else history

    def day(self, value: str | None, flag: str) -> date:
        return clock.parse_day(value, flag, self.today)

    def next_load(
        self,
        history: Sequence[LoggedExercise],
        planned: PlannedExercise | None = None,
        *,
        is_easy: bool = False,
    ) -> NextLoad | None:
        """For `planned`, or else for the saved week's next day with this lift."""
        if not any(each.category == "strength" for each in history):
            return None
        same = [(day, each) for day, each, of in self._planned if of and of[0] is history[0]]
        if same and not planned:
            number = self.training.weeks[-1].on(self.today).number
            planned = min(same, key=lambda each: (each[0] - number - 1) % 7)[1]
        return progression.next_load(
            history,
            self.today,
            planned.dose if planned else None,
            other_doses=[each.dose for _, each in same if each.dose and not each.dose.is_timed],
            easy_days=self.easy_days,
            is_held=bool(self.cautions),
            is_easy=is_easy,
        )

    # Replies.

    def about(self) -> Reply:
        for flag in (each.flag for each in self.cautions if each.kind == "note"):
            warn(
                f"{shown(flag)} holds their loads. If it is no red flag or illness, and no planned "
                "movement hurts it, run clear --flag with it."
            )
        held_by = list(dict.fromkeys(each.flag for each in self.cautions))
        return {"unit": self.unit, "held_by": held_by, "hide_numbers": self.person.hide_numbers}

    def load_text(self, weight: float, unit: str) -> str:
        style = self.person.style
        name = language.strings(style.language, "format")["units"][unit]
        text = f"{style.number(abs(weight), 2)} {name}"
        return str(self.words["assistance"].format(weight=text)) if weight < 0 else text

    def sets_text(self, sets: Sequence[LiftSet]) -> str:
        """Such as `80 kg × 5, 5, 4; 70 kg × 8`."""
        parts = []
        for (weight, unit), group in groupby(sets, lambda each: (each.weight, each.unit)):
            counts = ", ".join(
                str(each.reps or self.words["seconds"].format(count=f"{each.seconds:g}"))
                for each in group
            )
            parts.append(f"{self.load_text(weight, unit)} × {counts}" if weight else counts)
        return "; ".join(parts)

    def set_reply(self, one: LiftSet) -> Reply:
        """In kg, and in the unit of the plates that they used."""
        return {
            "weight_kg": round(one.kg, 2) or None,
            "weight": one.weight or None,
            "unit": one.unit if one.weight else self.unit,
            "reps": one.reps or None,
            "seconds": one.seconds or None,
            "text": self.sets_text([one]),
        }

    def next_reply(self, found: NextLoad | None) -> Reply | None:
        if found is None:
            return None
        code, held = found.why, self.cautions[0] if self.cautions else None
        if held and held.kind == "red_flag":
            code, why = "red_flag", self.words["reasons"]["red_flag"]
        elif held and code == "held":
            why = self.words["held"][held.kind].format(flag=held.flag)
        else:
            why = self.words["why"][code]
        return {**self.set_reply(found.set), "code": code, "why": why}

    def done_reply(self, logged: Sequence[LoggedExercise]) -> Reply:
        """One or more entries of the same exercise on the same day."""
        sets = [one for each in logged for one in each.sets]
        km, unit = sum(each.km for each in logged), "mi" if self.unit == "lb" else "km"
        figures = {
            "sets": [each.given() for each in sets],
            "text": self.sets_text([each for each in sets if not each.warm_up]),
            "minutes": round(sum(each.minutes for each in logged), 1),
            "distance_km": round(km, 2),
            "distance": round(km / exercise_log.KM_PER[unit], 2),
            "distance_unit": km and unit,
            "pain": any(each.has_pain for each in logged),
            "note": logged[-1].text("note"),
        }
        return {key: value for key, value in figures.items() if value}

    def last_time(self, history: Sequence[LoggedExercise], before: date) -> Reply | None:
        day = max((each.day for each in history if each.day < before), default=None)
        logged = [each for each in history if each.day == day]
        return {"date": str(day), **self.done_reply(logged)} if day else None
