"""The reply of weekly-report.py."""

from __future__ import annotations

from datetime import date
from pathlib import Path
from typing import Any

from coachkit.files import writing
from coachkit.parsing import units
from coachkit.person.facts import Person
from weekly_report import week
from weekly_report.wording import WeekWords


def _weight(person: Person, weight: week.WeekWeight) -> object:
    change = weight.change_kg and round(weight.change_kg / units.KG_PER[person.unit], 1) + 0.0
    return {
        "trend_weight": round(units.from_stored_kg(weight.kg, person.unit), 1),
        "change": change,
        "unit": person.unit,
        "weigh_ins": weight.weigh_ins,
    }


def _day(day: week.Day) -> object:
    calories, protein = (
        each if each is None else round(each) for each in (day.calories, day.protein)
    )
    figures = {"calories": calories, "protein": protein, "target": day.target}
    return {"date": str(day.day), **figures, "status": day.status}


def build(person: Person, within: date | None, output: Path | None) -> dict[str, Any]:
    monday = week.monday_of(person.diary_day(), within)
    found = week.of(person, monday)
    words, proposal, badge = WeekWords(person, found), found.proposal, found.badge
    if output:
        from weekly_report import picture

        writing.write_file(output, picture.draw(words).png())
    return {
        "week_start": str(monday),
        "days": list(map(_day, found.days)),
        "logged_days": found.logged_days,
        "fully_logged_days": len(found.whole_days),
        "days_on_target": found.days_on_target,
        "target": found.target,
        "average_calories": found.average_calories,
        "average_protein": found.average_protein,
        "protein_target": found.protein and found.protein["target"],
        "protein_min": found.protein and found.protein["min"],
        "weight": found.weight and _weight(person, found.weight),
        "badge": badge
        and {"current_count": badge.count_of_days, "progress_bar": badge.progress_bar},
        "next_week": proposal
        and {
            "status": proposal["status"],
            "daily_cal": words.next_target,
            "change_kcal": proposal["change_kcal"],
            "why": words.reason,
        },
        "training": words.training and words.training.reply,
        "alerts": found.alerts,
        "hide_numbers": person.hide_numbers,
        "message": words.message,
        "png": output and str(output),
    }
