"""`brief`: all that a new conversation needs to know of someone, in 2 KB. Nothing is written."""

from __future__ import annotations

import json
from typing import Any, TypeVar

from coachkit.command.errors import shown, take_warnings, warn
from coachkit.parsing import vocabulary
from coachkit.person import assessment, cautions, trend_reply
from coachkit.person.facts import Person
from coachkit.person.vitals import Vitals
from coachkit.records import (
    body_metrics,
    exercise_log,
    meals,
    onboarding_state,
    training_week,
    weights,
)
from coachkit.records.store_kind import StoreKind
from onboarding import time_away, views

T = TypeVar("T")

_MOST_BYTES = 1980  # With `ok` and the line's end, the reply is then within 2,000.

# These take what room is left, the first of them first. `show` gives them whole.
_LISTS = ("avoid", "unclassified_flags", "dislikes", "warnings")


def _clipped(text: str | None, most_bytes: int = 60) -> str | None:
    text = text and text[:most_bytes]
    while text and _size(text) > most_bytes:
        text = text[:-1]
    return text


def _size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace"))


def _stored(person: Person, kind: StoreKind[T]) -> T:
    return kind.at(person.workspace.data).peek(f"{kind.name} is damaged, and was left out.")


def _today(person: Person) -> dict[str, object]:
    day = person.diary_day()
    log, target = person.logs.day(day), person.targets.on(day)
    logged = {meal.kind or meals.SNACK for meal in log.meals} if log else set()
    today: dict[str, object] = {
        "date": str(day),
        "weekday": vocabulary.WEEKDAYS[day.weekday()],
        "time": f"{person.now:%H:%M}" if person.has_zone else None,
        "meals": [kind for kind in (*meals.MAIN_MEALS, meals.SNACK) if kind in logged],
    }
    if person.hide_numbers:
        return today
    is_unreadable = log is None and meals.path_for(person.workspace.data, day).exists()
    eaten = None if is_unreadable else round(log.calories if log else 0)
    return {
        **today,
        "target": target.calories if target else None,
        "total_calories": eaten,
        "remaining_calories": target.calories - eaten if target and eaten is not None else None,
        "protein": log.protein if log else None,
    }


def _trend(person: Person) -> dict[str, object] | None:
    if person.avoid_weight_focus or not person.logs.weigh_ins:
        return None
    summary = person.assessment.summary
    whole = trend_reply.reply(summary, person.unit)
    return {
        "status": whole["status"],
        "trend_weight": whole["trend_weight"],
        "weekly_rate": None if summary.rate and summary.rate.in_doubt else whole["weekly_rate"],
        "last_weigh_in": whole["last_weigh_in"],
    }


def _training(person: Person, training: training_week.Training) -> dict[str, object] | None:
    """Today in the saved week. Years of sessions take long to read, so the log is only named."""
    planned = training.on(person.diary_day())
    has_log = exercise_log.KIND.at(person.workspace.data).path.exists()
    if not (planned or has_log):
        return None
    return {
        "today": planned and _clipped(planned.title),
        "rest_day": planned and not planned.is_training,
        "has_log": has_log,
    }


def _warn_of_red_flags(person: Person, training: training_week.Training) -> None:
    vitals = Vitals(training, _stored(person, body_metrics.KIND).records)
    for each in cautions.cautions(person, vitals):
        if each.kind == "red_flag":
            warn(
                f"The red flag {shown(each.flag)} stands: no training. Ask whether a doctor has "
                "seen them since it last happened. If not, send them, today for a sign of the "
                "heart or breath. If one found all well, run health-plan's workout-log.py clear."
            )


def _fitted(reply: dict[str, Any]) -> dict[str, Any]:
    """The reply within its size. `shortened` names each key that was cut."""
    fitted = {**reply, **{key: [] for key in _LISTS}, "shortened": list(_LISTS)}
    for key in _LISTS:
        for item in reply[key]:
            if _size([fitted, item]) > _MOST_BYTES:
                break
            fitted[key].append(item)
        else:
            fitted["shortened"].remove(key)
    return fitted


def brief(person: Person) -> dict[str, Any]:
    field = person.workspace.profile.lenient
    status = views.status_of(person, _stored(person, onboarding_state.KIND))
    if not person.logs.weigh_ins:
        _stored(person, weights.KIND)  # It warns if the log is empty only because it is damaged.
    training = _stored(person, training_week.KIND)
    _warn_of_red_flags(person, training)
    if away := time_away.summary(person):
        away["reason"] = _clipped(away["reason"])
    reply = {
        "name": _clipped(field("name")),
        "language": _clipped(status["language"] and str(status["language"]), 20),
        "unit": person.unit,
        "tone": _clipped(field("communication_preferences"), 100),
        "next_round": status["next_round"],
        "ask": status["ask"],
        "has_plan": status["has_plan"],
        **views.care_of(person),
        "avoid": status["avoid"],
        "dislikes": list(person.dislikes),
        "today": _today(person),
        "trend": _trend(person),
        "training": _training(person, training),
        "away": away,
        "alerts": assessment.for_person(person),
        "warnings": take_warnings(),
    }
    return {key: value for key, value in _fitted(reply).items() if value or key != "warnings"}
