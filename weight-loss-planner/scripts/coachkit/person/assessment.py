"""The alerts that stand for a person today, in their own language."""

from __future__ import annotations

from datetime import timedelta

from coachkit import language
from coachkit.body import alerts
from coachkit.body.alerts import Alert, Code
from coachkit.person.facts import Person


def _is_under_eating(person: Person) -> bool:
    today = person.diary_day()
    eaten = person.logs.intake(today, alerts.WEEK_DAYS + 1, person.main_meals)
    if today in eaten:  # Until today is fully logged, the week ends yesterday.
        eaten.pop(today - timedelta(alerts.WEEK_DAYS), None)
    return alerts.is_under_eating(list(eaten.values()), person.bmr)


def _has_regained(person: Person) -> bool:
    began, now_kg = person.maintenance, person.logs.weight_kg
    return bool(began and now_kg and round(now_kg - began.weight_kg, 2) > alerts.REGAIN_KG)


def codes(person: Person) -> list[Code]:
    standing: dict[Code, bool] = {
        "under_eating": _is_under_eating(person),
        "fast_loss": alerts.is_losing_fast(person.logs.readings, person.today.toordinal()),
        "regain": not person.avoid_weight_focus and _has_regained(person),
    }
    return [code for code, stands in standing.items() if stands]


def holds_target(person: Person) -> bool:
    """Whether an alert forbids a lower target."""
    return any(code in alerts.HOLDING for code in codes(person))


def for_person(person: Person) -> list[Alert]:
    """A reply's `alerts`. For someone who must not hear of weight, the words leave it out."""

    def message(code: Code) -> str:
        words = language.strings(person.language, "alerts")
        is_delicate = person.hide_numbers or (person.avoid_weight_focus and code == "fast_loss")
        return str(words["without_figures" if is_delicate else code])

    return [Alert(code=code, message=message(code)) for code in codes(person)]
