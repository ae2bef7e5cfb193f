"""The replies of `trend` and `chart`."""

from __future__ import annotations

from datetime import date
from pathlib import Path

from coachkit.body.alerts import Alert
from coachkit.files import writing
from coachkit.person import assessment
from coachkit.person.facts import Person
from coachkit.records import other_skills, trend_questions
from weight_log import aims, check_ins, summary


class TrendReply(summary.SummaryReply):
    should_ask: bool
    asked_on: str | None
    alerts: list[Alert]


class ChartReply(summary.SummaryReply):
    png: str
    bytes: int


def _summary(person: Person) -> summary.Summary:
    return summary.of_readings(
        person.logs.readings, person.today, aims.of(person), person.logs.weight_kg
    )


def trend(person: Person, unit: str, mark_asked: bool) -> TrendReply:
    found, data_dir = _summary(person), person.workspace.data
    if mark_asked:
        trend_questions.record(data_dir, person.today)
    asked_on, alerts = trend_questions.last_asked(data_dir), assessment.for_person(person)
    cooling_down = other_skills.is_cooling_down(data_dir, person.today)
    return {
        **summary.reply(found, unit),
        "should_ask": check_ins.is_due(found, asked_on, person.today, alerts, cooling_down),
        "asked_on": asked_on.isoformat() if asked_on else None,
        "alerts": alerts,
    }


def chart(person: Person, unit: str, first: date | None, output: Path) -> ChartReply:
    from weight_log import chart

    found = _summary(person)
    png = chart.draw(found, unit, person.language, first)
    writing.write_file(output, png)
    return {"png": str(output), "bytes": len(png), **summary.reply(found, unit)}
