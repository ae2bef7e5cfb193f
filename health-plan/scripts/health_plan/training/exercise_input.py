"""What the model says that they did, checked and ready to store."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import units, values, vocabulary
from coachkit.parsing.values import Range
from coachkit.person import cautions
from coachkit.records import exercise_log
from coachkit.records.exercise_log import Fields
from coachkit.records.exercise_sets import LiftSet
from health_plan.training import lifts

REPS = Range(0, 1000, "reps")
RPE = Range(1, 10)
SECONDS = Range(0, 86_400, "seconds")
MINUTES = Range(0, 1440, "minutes")
KM = Range(0, 1000, "km")
SETS = Range(1, 100, "sets")

# About the world records. A leg press or a sled moves far more than any free weight.
_MOST_KG = {"bench_press": 360, "overhead_press": 250, "leg_press": 1200, "face_pull": 250}
_MOST_KG.update(biceps_curl=120, hammer_curl=120, lateral_raise=80)
_MOST_REPS = dict.fromkeys(("pull_up", "chin_up", "dip"), 300)
_SWAPPED_KG, _SWAPPED_REPS = 10, 40  # Nobody does so many reps with a bar so light.
_MOST_KG_WITH = {"barbell": 550, "dumbbell": 150, "kettlebell": 100, "bodyweight": 250}
_MOST_KG_OTHERWISE = 750
_MOST_KM_AN_HOUR = {"running": 40, "walking": 16, "swimming": 9}
_MOST_KM_AN_HOUR_OTHERWISE = 100
_LONG_MINUTES = 360  # A distance with no time is judged as if it had taken this long.

_SET_KEYS = ("weight", "unit", "reps", "seconds", "rpe", "count", "warm_up")
_KEYS = ("name", "movement", "sets", "minutes", "distance", "equipment", "category", "pain", "note")
# Passing over an unknown key with one of these in it, such as `weight_kg`, would log a wrong set.
_FIGURE_KEY = r"weight|load|kg|lb|rep|set|warm|sec|min|duration|dist|km|step|pain|date"
_NO_WEIGHT = r"bw|body ?weight|peso corporal|自重|徒手"
_TIME_UNITS = {
    r"h|hr|hour|hora|个?小时|個?小時": 3600,
    r"m|min|minut[eo]|分[钟鐘]?": 60,
    r"s|sec|second|seg|segundo|秒[钟鐘]?": 1,
}
_DISTANCES = {"km": "k kms kilometer kilometre kilómetro 公里 千米", "mi": "mile milla 英里"}
_DISTANCES.update(m="meter metre metro 米 公尺", yd="yard yarda")
_DISTANCE_UNITS = {word: unit for unit, words in _DISTANCES.items() for word in words.split()}
# The model should say `pain`. This catches a note that tells of it where the model did not.
_PAIN = (
    r"\bpain|hurt|ache\b|aching|twinge|injur|dolor|duele|doli[oó]|lesi[oó]n|疼|痛|[扭拉受][伤傷]"
)
_NO_PAIN = r"\b(no|without|sin) (pain|dolor)|(nothing|n't|not) hurt|pain.?(free|less)"
_NO_PAIN += r"|[不无無没沒]有?[疼痛]+"


def _amount_and_unit(value: object, field: str) -> tuple[float, str]:
    if isinstance(value, str) and (match := re.fullmatch(r"(.*\d) ?(\D*)", values.fold(value))):
        return values.number(match[1], field), match[2].strip(" .")
    return values.number(value, field), ""


def weight(value: object, field: str, default_unit: str) -> units.Weight:
    """A load in kg or lb. It is negative for assistance."""
    if values.is_blank(value) or re.fullmatch(_NO_WEIGHT, values.fold(str(value))):
        return units.Weight(0, default_unit)
    amount, unit = _amount_and_unit(value, field)
    unit = units.weight_unit(unit, f"The unit of {field}") if unit else default_unit
    stored = units.Weight(amount, unit).stored()
    return stored._replace(value=round(stored.value, 2))


def seconds(value: object, field: str, bare: int = 1) -> float:
    """`45 s`, `1h 10m` or `25:30`. A bare number is worth `bare` seconds."""
    text = values.fold(value) if isinstance(value, str) else ""
    if re.fullmatch(r"(\d\d?:)?\d{1,3}:[0-5]\d", text):
        return float(sum(int(n) * 60**place for place, n in enumerate(text.split(":")[::-1])))
    terms = re.findall(r"(\d+(?:[.,]\d+)?) ?([^\d ]+)", text)
    sizes = [
        next((size for sign, size in _TIME_UNITS.items() if re.fullmatch(f"({sign})s?", unit)), 0)
        for _, unit in terms
    ]
    if terms and all(sizes) and "".join(map("".join, terms)) == text.replace(" ", ""):
        return sum(values.number(amount, field) * size for (amount, _), size in zip(terms, sizes))
    return values.number(value, field) * bare


def _minutes(value: object, field: str, has_distance: bool) -> float:
    """Beside a distance, 8:30 is minutes and seconds, and a wrong reading is too fast to pass."""
    match = re.fullmatch(r"0?(\d):([0-5]\d)", values.fold(str(value)))
    if match and not has_distance:
        ways = f"{match[1]}h {match[2]}m or {match[1]}m {match[2]}s"
        raise CoachError(f"{field} {shown(value)} is unclear; write {ways}.", "ambiguous_number")
    return seconds(value, field, 60) / 60


def _km(value: object, field: str, default_unit: str) -> float:
    amount, unit = _amount_and_unit(value, field)
    unit = unit.removesuffix("s") or ("mi" if default_unit == "lb" else "km")
    unit = values.choice(unit, f"The unit of {field}", exercise_log.KM_PER, _DISTANCE_UNITS)
    return KM.check(amount * exercise_log.KM_PER[unit], field)


def given_keys(value: object, field: str, keys: Sequence[str]) -> dict[str, Any]:
    given = values.mapping(value, field)
    for key in sorted(given.keys() - keys):
        problem = f"{field} has the unknown key {shown(key)}; use {', '.join(keys)}"
        if re.search(_FIGURE_KEY, key):
            raise CoachError(f"{problem}, and --date for the day.")
        warn(f"{problem}. It was ignored.")
    return {key: item for key, item in given.items() if key in keys and not values.is_blank(item)}


def _sets(value: object, field: str, unit: str, is_guess: bool) -> list[LiftSet]:
    """`unit` is that of a bare number, and `is_guess` is true if nothing on record shows it."""
    given = given_keys(value, field, _SET_KEYS)
    if "unit" in given:
        unit = units.weight_unit(given["unit"], f"{field}.unit")
    elif is_guess and re.fullmatch(r"-?[1-9][\d.,]*", str(given.get("weight"))):
        warn(f"A load with no unit was taken as {unit}. Ask if that is right before you go on.")
    one = LiftSet(
        *weight(given.get("weight"), f"{field}.weight", unit),
        reps=REPS.whole(given.get("reps", 0), f"{field}.reps"),
        seconds=SECONDS.check(seconds(given.get("seconds", 0), f"{field}.seconds"), field),
        rpe=RPE.parse(given["rpe"], f"{field}.rpe") if "rpe" in given else 0,
        warm_up=values.boolean(given.get("warm_up", False), f"{field}.warm_up"),
    )
    if not (one.reps or one.seconds):
        raise CoachError(f"{field} needs reps or seconds, of at least 1.", "missing_field")
    return [one] * SETS.whole(given.get("count", 1), f"{field}.count")


def refuse_absurd(fields: Fields, sets: Sequence[LiftSet], field: str) -> None:
    movement, equipment = fields.get("movement", ""), fields.get("equipment", "")
    most = _MOST_KG.get(movement) or _MOST_KG_WITH.get(equipment, _MOST_KG_OTHERWISE)
    for each in sets:
        if each.weight < 0 and equipment in lifts.FREE_WEIGHTS:
            message = (
                f"{field}: a negative weight means assistance, which a {equipment} lift lacks."
            )
            raise CoachError(message, "out_of_range")
        if abs(each.kg) > most or each.kg * (1 + each.reps / 30) > 1.3 * most:
            raise CoachError(
                f"{field}: {abs(each.weight):g} {each.unit} for {each.reps} reps is more than "
                f"anyone lifts (at most {most} kg, for few reps). Check the unit, and whether "
                "weight and reps are swapped. A dumbbell's weight is that of one.",
                "out_of_range",
            )
        if each.reps > _MOST_REPS.get(movement, REPS.high):
            raise CoachError(f"{field}: {each.reps} reps is more than anyone does.", "out_of_range")
        if equipment == "barbell" and 0 < each.kg <= _SWAPPED_KG and each.reps >= _SWAPPED_REPS:
            message = f"{field}: {each.weight:g} {each.unit} for {each.reps} reps looks swapped."
            raise CoachError(f"{message} Check the weight and the reps.", "out_of_range")
    km, minutes = fields.get("distance", 0), fields.get("duration_min", _LONG_MINUTES)
    if km / minutes * 60 > _MOST_KM_AN_HOUR.get(movement, _MOST_KM_AN_HOUR_OTHERWISE):
        message = f"{field}: {km:g} km is too far or too fast to be true. Check the units."
        raise CoachError(message, "out_of_range")


def _has_pain(given: Mapping[str, Any], field: str) -> bool:
    note = values.fold(str(given.get("note", "")))
    if is_urgent := cautions.tells_of_a_red_flag(note, is_a_note=True):
        warn("The note may tell of a red flag. If it does, save it as one and follow safety.md.")
    if "pain" in given:
        return values.boolean(given["pain"], f"{field}.pain")
    is_told = is_urgent or re.search(_PAIN, re.sub(_NO_PAIN, "", note))
    if is_told:
        warn("The note was taken to mean pain. If it does not, edit with --pain false.")
    return bool(is_told)


def exercise(
    value: object,
    field: str,
    histories: lifts.Histories,
    unit: str,
    shared: Mapping[str, Any],
    is_guess: bool = False,
) -> Fields:
    """One exercise. `shared` has the `note` and `pain` that were given for the whole session."""
    given = {**shared, **given_keys(value, field, _KEYS)}
    name = values.text(given.get("name", ""), f"{field}.name", 100)
    if not name:
        raise CoachError(f"{field}.name is required: what they call it.", "missing_field")
    movement = values.text(given.get("movement", ""), f"{field}.movement", 100)
    history = histories.of(name, movement)
    loaded = (one for each in reversed(history) for one in each.sets if one.weight)
    plates = next(loaded, LiftSet(unit=unit)).unit  # A bare number is in the unit of last time.
    listed = enumerate(vocabulary.listed(given.get("sets", []), f"{field}.sets"))
    sets = [
        one for n, each in listed for one in _sets(each, f"{field}.sets[{n}]", plates, is_guess)
    ]
    SETS.check(len(sets) or 1, f"The number of sets in {field}")
    km = _km(given.get("distance", 0), f"{field}.distance", unit)
    minutes = _minutes(given.get("minutes", 0), f"{field}.minutes", has_distance=km > 0)
    has_pain = _has_pain(given, field)
    if not (sets or minutes or km or has_pain):
        raise CoachError(f"{field} needs sets, minutes or a distance.", "missing_field")
    chosen = {
        key: values.choice(given[key], f"{field}.{key}", options, {"cable": "machine"})
        for key, options in (("equipment", lifts.EQUIPMENT), ("category", exercise_log.CATEGORIES))
        if key in given
    }
    same = None if movement or "equipment" in chosen else histories.latest_named(name)
    if history and not (sets or minutes or km):  # Pain alone has no load to tell lifts apart by.
        movement, chosen["category"] = history[-1].text("movement"), history[-1].category
        chosen["equipment"] = history[-1].text("equipment")
    elif same and any(one.weight for one in same.sets) == any(one.weight for one in sets):
        movement, chosen["equipment"] = same.text("movement"), same.text("equipment")
    fields = lifts.described(
        name,
        sets,
        MINUTES.check(minutes, f"{field}.minutes"),
        km,
        movement=movement,
        **chosen,
        pain=has_pain,
        note=values.text(given.get("note", ""), f"{field}.note"),
    )
    refuse_absurd(fields, sets, f"{field} ({name})")
    return fields
