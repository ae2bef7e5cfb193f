"""What is known of their health that stops progression in training, and how each such hold ends."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from coachkit.body import alerts, conditions
from coachkit.parsing import values
from coachkit.person.facts import Person
from coachkit.person.vitals import HIGH_PULSE, Vitals, is_crisis

Level = Literal["normal", "easy", "rest"]

# A clinician's word allows these people their planned effort, but we never urge more on them.
_NEVER_PROGRESS = ("pregnant", "eating_disorder")
# The model writes "red flag" before a sign. The signs that allow no exercise at all are listed
# too, because a flag may come from a hand-off that no model has read.
_GRAVE = (
    r"red.flag|chest (pain|pressure|tight)|pain in \w+ chest|faint|passed out|palpitation|"
    r"(dolor|presi[oó]n).{1,8}pecho|desmay|palpitaci|胸口?[痛闷悶]|[晕暈昏][厥倒]|心悸"
)
# A note on a hard set may well speak of these, so they count only in a flag or an injury answer.
_URGENT = (
    rf"{_GRAVE}|of breath|breathless|(?<!hay )\bfever|falta de aire|fiebre(?! del heno)|"
    r"呼吸困[难難]|[发發][烧燒]"
)
_UNDENIED = r"(?<!\bno )(?<!without )(?<!\bsin )(?<![无無])(?<![没沒]有)"
_ONLY_AN_ALLERGY = r"[^,;]*(allerg|alergi|hay ?fever|del heno|[过過]敏|花粉)[^,;]*"
# All of the answer must be a denial: "no puedo doblar la rodilla" also begins with "no".
_NO_INJURY = (
    r"((no|none|nothing|not provided|ningun[oa]?|nada|sin|[无無]|[没沒]有?)\W*"
    r"((known|current|or|ni|injur(y|ies)|pain|issues|lesi[oó]n|lesiones|dolor|明[显顯]|[伤傷病疼痛史])\W*)*)+"
)


class Caution(NamedTuple):
    """`flag` is as `held_by` lists it, and `level` is the most that a day may ask.

    `kind` says how it ends: a `red_flag` or a `condition` by a clinician's word, a `note` when the
    model finds it harmless, an `alert` when the assessment drops it, and a `lasting` one never.
    """

    flag: str
    kind: Literal["red_flag", "condition", "note", "alert", "lasting"]
    level: Level = "normal"


def tells_of_a_red_flag(words: str, *, is_a_note: bool = False) -> bool:
    return bool(re.search(f"{_UNDENIED}(?:{_GRAVE if is_a_note else _URGENT})", values.fold(words)))


def _measured_red_flags(vitals: Vitals) -> Iterator[tuple[str, str]]:
    """Each red flag that the latest readings show, with the date of those readings."""
    pulses = vitals.daily("resting_heart_rate")[-2:]
    if len(pulses) == 2 and all(pulse > HIGH_PULSE for _, pulse in pulses):
        yield "resting_heart_rate_high", str(pulses[-1][0])
    if pressures := list(zip(vitals.daily("systolic"), vitals.daily("diastolic"))):
        (day, systolic), (_, diastolic) = pressures[-1]
        if is_crisis(systolic, diastolic):
            yield "blood_pressure_very_high", str(day)


def _on_record(person: Person, context: dict[str, object]) -> Iterator[Caution]:
    for name in person.limits:
        if name != "health_flag":  # That one only sums up the conditions and flags.
            # On a weight-loss drug the safety rules ask for strength work, to keep muscle.
            yield Caution(name, "condition", "normal" if name == "weight_loss_drug" else "easy")
    for flag in person.flags:
        words = values.fold(flag)
        if tells_of_a_red_flag(flag):
            yield Caution(flag, "red_flag", "rest")
        elif conditions.unclassified([flag]) and not re.fullmatch(_ONLY_AN_ALLERGY, words):
            yield Caution(flag, "note", "easy")  # Until it is judged, it may be a heart disease.
    injuries = (str(a) for q, a in context.items() if a and re.search("injur|pain|伤|傷", q))
    for answer in injuries:
        if tells_of_a_red_flag(answer):
            yield Caution(answer, "red_flag", "rest")
        elif not re.fullmatch(_NO_INJURY, values.fold(answer)):
            yield Caution(answer, "note")  # The days stay whole, since they were planned around it.


def cautions(person: Person, vitals: Vitals) -> list[Caution]:
    """Any one of these keeps every load where it is. The gravest comes first."""
    cleared = vitals.training.cleared
    found = [
        Caution(flag, "red_flag", "rest")
        for flag, day in _measured_red_flags(vitals)
        if str(cleared.get(flag, "")) < day
    ]
    found += [Caution(code, "alert") for code in person.assessment.codes if code in alerts.HOLDING]
    for caution in _on_record(person, vitals.training.context):
        if values.slug(caution.flag) not in cleared:
            found.append(caution)
        elif caution.flag in _NEVER_PROGRESS:
            found.append(Caution(caution.flag, "lasting"))
    return sorted(found, key=lambda each: each.kind != "red_flag")
