"""A reading in a person's workspace: filled in from their profile, compared, and saved."""

from __future__ import annotations

from datetime import date, datetime, time
from typing import Literal

from coachkit.body import protection
from coachkit.command import siblings
from coachkit.command.errors import CoachError, warn
from coachkit.command.sibling_replies import SavedWeight
from coachkit.parsing import clock, units
from coachkit.person.facts import Person
from coachkit.records import body_metrics, weights
from coachkit.records.body_metrics import History, Record
from health_plan.body import body_report, changes, scale_reading
from health_plan.body.scale_reading import ScaleReading

_SAME_WEIGHT_KG = 0.051  # One reading, rounded to a tenth in either unit.

Action = Literal["created", "updated"]


class Review(body_report.BodyReport):
    date: str
    reading: dict[str, object]
    action: Action | None
    since_last: changes.Comparison | None
    since_first: changes.Comparison | None
    hide_numbers: bool
    avoid_weight_focus: bool


def _measured(reading: ScaleReading) -> dict[str, object]:
    """What was measured this time, and nothing that came from the profile."""
    numbers = {**reading.measures, **dict(reading.unchecked)}
    if reading.weighed:
        numbers = {"weight_kg": reading.weight_kg, **numbers}
    series = {"resting_heart_rate": reading.resting_heart_rate, "hrv_ms": reading.hrv_ms}
    return {
        **{k: round(n, 2) for k, n in numbers.items() if not k.startswith(("previous_", "age"))},
        **{key: each for key, each in series.items() if each},
    }


def _parse(person: Person, document: object) -> ScaleReading:
    known = {
        "locale": {"language": person.language},
        "sex": person.sex,
        "height_cm": person.height_cm,
        "weight_kg": person.weight_kg,
    }
    return scale_reading.parse(document, known)


def _review(
    person: Person, reading: ScaleReading, bmi: body_report.Bmi, record: Record, kept: History
) -> Review:
    if person.age and person.age < protection.ADULT_AGE:
        warn("BMI classes and the waist limits are for adults; do not apply them to this person.")
    is_quiet = person.hide_numbers or person.avoid_weight_focus
    style = None if is_quiet else person.style._replace(language=reading.language)
    if style and reading.weighed and reading.weighed.unit == "jin":  # The log keeps it as kg.
        style = style._replace(unit="jin")
    earlier = kept.before(record.at.date())
    return {
        **body_report.build(reading, bmi, hide_numbers=is_quiet),
        "date": record.at.date().isoformat(),
        "reading": record.fields,
        "action": None,
        "since_last": changes.compare(record, earlier[::-1], reading.weight_kg, style),
        "since_first": changes.compare(
            record, earlier if earlier[1:] else [], reading.weight_kg, style
        ),
        "hide_numbers": person.hide_numbers,
        "avoid_weight_focus": person.avoid_weight_focus,
    }


def _log_weight(
    person: Person, weight: units.Weight, day: date, at: datetime, *, is_past: bool
) -> None:
    """Through the tracker, unless that day's log has this weight already."""
    same_day = [each for each in person.logs.weigh_ins if each.day == day]
    if any(abs(each.weight.kg - weight.kg) < _SAME_WEIGHT_KG for each in same_day):
        return
    when = f"--at={at.isoformat()}" if is_past else clock.offset_flag(at)
    flags = (f"--data-dir={person.workspace.data}", f"--value={weight.value}", when)
    saved: SavedWeight = siblings.call(
        siblings.WEIGHT_TRACKER, "save", *flags, f"--unit={weight.unit}"
    )
    if same_day and saved["action"] == "created" and not is_past:  # Else the tracker says so.
        warn(f"The weigh-in at {same_day[-1].key} is kept too. If it was a mistake, delete it.")


def of_new(person: Person, document: object, standard: str, *, save: bool) -> Review:
    reading, store = _parse(person, document), body_metrics.KIND.at(person.workspace.data)
    bmi, measured = body_report.bmi_of(reading, standard, person.age), _measured(reading)
    taken = None if reading.taken == datetime.combine(person.today, time()) else reading.taken
    at = weights.in_zone(taken, person.zone) if taken else person.now
    if at.astimezone(person.zone).date() > person.today:
        raise CoachError(f"date {at.date()} is in the future; it is {person.today}.", "future_date")
    if not save:
        kept = store.read()
        return _review(person, reading, bmi, kept.put(at, measured)[0], kept)
    if not measured:
        raise CoachError("The reading has no measurement to save.", "missing_field")
    if not person.height_cm:  # A later review has nowhere else to find it.
        measured["height_cm"] = round(reading.height_cm, 1)
    with store.editing() as kept:
        record, is_new = kept.put(at, measured)
        review = _review(person, reading, bmi, record, kept)
        if reading.weighed:
            _log_weight(person, reading.weighed, record.at.date(), at, is_past=taken is not None)
        store.write(kept.document())
    return {**review, "action": "created" if is_new else "updated"}


def of_latest(person: Person, standard: str) -> Review:
    kept = body_metrics.KIND.at(person.workspace.data).read()
    if not kept.records:
        raise CoachError("No reading is saved yet; give one with --input.", "no_readings")
    record = kept.records[-1]
    reading = _parse(person, {k: v for k, v in record.fields.items() if k in scale_reading.KEYS})
    return _review(person, reading, body_report.bmi_of(reading, standard, person.age), record, kept)
