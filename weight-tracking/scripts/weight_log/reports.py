"""The replies of `trend` and `chart`."""

from __future__ import annotations

from datetime import date
from pathlib import Path

from coachkit.body.alerts import Alert
from coachkit.command.errors import CoachError, warn
from coachkit.files import writing
from coachkit.person import assessment, trend_reply
from coachkit.person.facts import Person
from coachkit.records import other_skills, trend_questions
from coachkit.workspace import Workspace
from weight_log import check_ins


class TrendReply(trend_reply.SummaryReply):
    should_ask: bool
    asked_on: str | None
    alerts: list[Alert]


class ChartReply(trend_reply.SummaryReply):
    png: str
    bytes: int


def _should_ask(person: Person, alerts: list[Alert], asked_on: date | None) -> bool:
    """An alert takes the place of the question about the status, whichever script has said it."""
    cooling_down = other_skills.is_cooling_down(person.workspace.data, person.today)
    if person.avoid_weight_focus or person.away.covers(person.today):
        return False
    if alerts:
        return any(
            each["say"] and not (cooling_down and each["code"] == "regain") for each in alerts
        )
    return check_ins.has_question(person.assessment.summary, asked_on, person.today, cooling_down)


def trend(person: Person, unit: str, mark_asked: bool) -> TrendReply:
    data_dir = person.workspace.data
    if mark_asked:
        trend_questions.record(data_dir, person.today)
    asked_on, alerts = (
        trend_questions.last_asked(data_dir),
        assessment.for_person(person, mark_asked),
    )
    return {
        **trend_reply.reply(person.assessment.summary, unit),
        "should_ask": not mark_asked and _should_ask(person, alerts, asked_on),
        "asked_on": asked_on.isoformat() if asked_on else None,
        "alerts": alerts,
    }


def trend_after_saving(workspace: Workspace, tz_offset: str | None) -> TrendReply | None:
    """The trend for a reply to a weigh-in. Its alerts and its question are noted as said."""
    try:
        person = Person(workspace, tz_offset)
        person.away.remember()
        reply = trend(person, person.unit, mark_asked=False)
        reply["alerts"] = assessment.for_person(person, mark_said=True)
        if reply["should_ask"]:
            trend_questions.record(workspace.data, person.today)
            reply["asked_on"] = person.today.isoformat()
    except CoachError as error:
        warn(f"The weigh-in is saved, but there is no trend. {error}")
        return None
    return reply


def chart(person: Person, unit: str, first: date | None, output: Path) -> ChartReply:
    from weight_log import chart

    png = chart.draw(person.assessment.summary_on(person.today, None), unit, person.language, first)
    writing.write_file(output, png)
    return {
        "png": str(output),
        "bytes": len(png),
        **trend_reply.reply(person.assessment.summary, unit),
    }
