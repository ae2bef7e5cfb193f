"""What is known of their health that stops progression, until it is cleared."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from coachkit.body import conditions
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.records.body_metrics import Record
from coachkit.records.exercise_sets import stored_number
from coachkit.records.training_week import Training
from health_plan.body import warning_signs

Level = Literal["normal", "easy", "rest"]

# A clinician's word allows these people their planned effort, but we never urge more on them.
_NEVER_PROGRESS = ("pregnant", "eating_disorder")
_NO_INJURY = r"(no|none|nothing|nil|ningun\w*|nada|sin)\b[^,;，；]*$|[无無没沒][^,;，；]*$"
_ALLERGY = r"allerg|alergi|intoleran|过敏|過敏|不耐"
# Any other flag makes a day easy. With these signs the safety rules allow no exercise at all.
_URGENT = (
    r"chest (pain|pressure|tight)|pain in \w+ chest|faint|passed out|palpitation|of breath|"
    r"breathless|fever|pecho|desmay|palpitaci|falta de aire|fiebre|胸口?[痛闷悶]|[晕暈昏][厥倒]|"
    r"心悸|呼吸困[难難]|[发發][烧燒]"
)


class Caution(NamedTuple):
    """`flag` is what `clear --flag` takes, and `level` is the most that a day may ask."""

    flag: str
    level: Level


def _measured_red_flags(training: Training, records: Sequence[Record]) -> Iterator[tuple[str, str]]:
    """Each red flag that the latest readings show, with the date of those readings."""
    scale = [(str(each.at.date()), each.fields) for each in records]
    pulses: list[tuple[str, float]] = []
    pressure = None
    for day, fields in sorted([*scale, *training.readings.items()], key=lambda each: each[0]):
        taken = fields.get("resting_heart_rate")
        listed = taken if isinstance(taken, list) else [taken]
        pulses += [(day, pulse) for pulse in map(stored_number, listed) if pulse]
        if "systolic" in fields:
            pressure = day, [stored_number(fields.get(key)) for key in ("systolic", "diastolic")]
    if len(pulses) > 1 and min(pulse for _, pulse in pulses[-2:]) > warning_signs.HIGH_PULSE:
        yield "resting_heart_rate_high", pulses[-1][0]
    if pressure and warning_signs.is_crisis(*pressure[1]):
        yield "blood_pressure_very_high", pressure[0]


def _on_record(person: Person, training: Training) -> Iterator[Caution]:
    for name in person.limits:
        if name != "health_flag":  # That one only sums up the conditions and flags.
            # On a weight-loss drug the rules ask for strength work, to keep muscle.
            yield Caution(name, "normal" if name == "weight_loss_drug" else "easy")
    for flag in person.flags:
        if re.search(_URGENT, values.fold(flag)):
            yield Caution(flag, "rest")
        elif conditions.unclassified([flag]) and not re.search(_ALLERGY, values.fold(flag)):
            yield Caution(flag, "easy")
    for question, answer in training.context.items():
        is_injury = re.search("injur|pain|伤|傷", question) and answer
        if is_injury and not re.match(_NO_INJURY, values.fold(str(answer))):
            yield Caution(str(answer), "normal")  # The week was planned around it.


def cautions(person: Person, training: Training, scale: Sequence[Record]) -> list[Caution]:
    """Any one of these keeps every load where it is."""
    found = [
        Caution(flag, "rest")
        for flag, day in _measured_red_flags(training, scale)
        if str(training.cleared.get(flag, "")) < day
    ]
    for caution in _on_record(person, training):
        if values.slug(caution.flag) not in training.cleared:
            found.append(caution)
        elif caution.flag in _NEVER_PROGRESS:
            found.append(caution._replace(level="normal"))
    return found
