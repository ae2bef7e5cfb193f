"""Names of earlier releases that the product no longer uses. moved.py leads here."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from coachkit.body import trend, weight_summary
from coachkit.body.trend import Point, Rate
from coachkit.body.weight_summary import Aim, Summary
from coachkit.person.facts import Person
from coachkit.records.weights import Entry
from coachkit.workspace import Workspace
from weight_log import check_ins


def weekly_rate(points: Sequence[Point]) -> Rate:
    """The rate over all of the points, not only the last four weeks."""
    return trend.weekly_rate(points, points[-1].day - points[0].day)


def summarise(entries: list[Entry], today: date, aim: Aim) -> Summary:
    """Tomorrow counts, as it is today somewhere. A weigh-in dated later is a mistake."""
    firsts = {entry.day.toordinal(): entry.weight.kg for entry in reversed(entries)}
    readings = sorted(Point(*each) for each in firsts.items() if each[0] <= today.toordinal() + 1)
    return weight_summary.of_readings(readings, today, aim)


def read_aim(workspace: Workspace, entries: list[Entry]) -> Aim:
    person = Person(workspace)
    person.logs.weigh_ins = entries
    return person.assessment.aim


def is_due(found: Summary, asked_on: date | None, today: date) -> bool:
    return check_ins.has_question(found, asked_on, today)
