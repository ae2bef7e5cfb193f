"""The replies of `trend` and `chart`."""

from __future__ import annotations

from datetime import date
from pathlib import Path

from coachkit.files import writing
from coachkit.workspace import alerting
from coachkit.workspace.person import Person
from weight_log import aims, check_ins, summary


def _summary(person: Person) -> summary.Summary:
    return summary.summarise(person.logs.weigh_ins, person.today, aims.of(person))


def trend(person: Person, unit: str, mark_asked: bool) -> object:
    found, data_dir = _summary(person), person.workspace.data
    if mark_asked:
        check_ins.record(data_dir, person.today)
    asked_on = check_ins.last_asked(data_dir)
    return {
        **summary.reply(found, unit),
        "should_ask": check_ins.is_due(found, asked_on, person.today),
        "asked_on": asked_on and asked_on.isoformat(),
        "alerts": alerting.for_person(person),
        "hide_numbers": person.hide_numbers,
    }


def chart(person: Person, unit: str, first: date | None, output: Path) -> object:
    from weight_log import chart

    found = _summary(person)
    png = chart.draw(found, unit, person.language, first)
    writing.write_file(output, png)
    return {"png": str(output), "bytes": len(png), **summary.reply(found, unit)}
