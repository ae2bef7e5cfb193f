"""Which lift a name means, and what it is done with."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from coachkit.parsing import values
from coachkit.records import exercise_log
from coachkit.records.exercise_log import ExerciseLog, Fields, LoggedExercise, name_key
from coachkit.records.exercise_sets import LiftSet
from health_plan.movements import library

FREE_WEIGHTS = ("barbell", "dumbbell", "kettlebell")
EQUIPMENT = (*FREE_WEIGHTS, "machine", "bodyweight")

_ENTRIES_NAMED = 50
# Other apps put these in an exercise's name, and no model sees an imported row.
_NAMED_EQUIPMENT = {
    "dumbbell": r"dumbbell|\bdb\b|mancuerna|哑铃|啞鈴",
    "kettlebell": r"kettlebell|pesa rusa|壶铃|壺鈴",
    "barbell": r"barbell|\bbb\b|con barra|\(barra\)|杠铃|槓鈴",
    "bodyweight": r"body ?weight|air squat|sin peso|徒手|自重",
}
_ASSISTED = r"\(?(?:assisted|asistid[oa]s?|辅助|輔助|助力)\)?"
_WEIGHTED = r"\(?(?:weighted|lastrad[oa]s?|负重|負重)\)?"
_USUAL_EQUIPMENT = {
    "barbell": "barbell_squat bench_press deadlift barbell_row overhead_press hip_thrust "
    "barbell_romanian_deadlift",
    "dumbbell": "goblet_squat romanian_deadlift floor_press dumbbell_bench_press shoulder_press "
    "seated_shoulder_press lateral_raise biceps_curl hammer_curl bent_over_row triceps_kickback "
    "one_arm_dumbbell_row farmers_carry forward_lunge reverse_lunge split_squat step_up",
    "bodyweight": "pull_up chin_up dip push_up squat",
}
_USUAL = {name: kind for kind, names in _USUAL_EQUIPMENT.items() for name in names.split()}
# The drawing of each bare name has no bar, but from this many kg the lifter means one.
_ON_A_BAR_FROM = {"squat": 20, "romanian_deadlift": 45, "bent_over_row": 45, "shoulder_press": 45}
_HEAVY_KG = max(_ON_A_BAR_FROM.values())
_BARBELL_FORMS = {"bent_over_row": "barbell_row", "shoulder_press": "overhead_press"}
# Under the names that the published exercise-tracking skill uses, so that both logs are one.
_CARDIO = {"jog": "running", "run": "running", "walk": "walking", "rowing_machine": "rowing"}
_STRETCH = r"stretch|pose|yoga|cat_cow|mobility"
_LIFTING = r"(weights?|strength)([ _]?(training|lifting))?"


def is_assisted(name: str) -> bool:
    return bool(re.search(_ASSISTED, values.fold(name)))


def _movement(name: str, given: str, equipment: str, heaviest_kg: float) -> tuple[str, str]:
    """The movement and its equipment. The same movement with other equipment is another lift."""
    bare = re.sub(f"{_ASSISTED}|{_WEIGHTED}", "", values.fold(given or name).replace("_", " "))
    is_cardio = bare in (*_CARDIO, *_CARDIO.values())
    movement = library.find(bare) or (values.slug(bare) if given or is_cardio else "")
    words = f"{bare} {values.fold(name)}"
    stated = (kind for kind, sign in _NAMED_EQUIPMENT.items() if re.search(sign, words))
    equipment = equipment or next(stated, "")
    # An id states its equipment, except that a model gives `squat` for any kind of squat.
    is_open = not equipment and (not given or movement == "squat")
    if is_open and heaviest_kg >= _ON_A_BAR_FROM.get(movement, float("inf")):
        equipment = "barbell"
    usual = _USUAL.get(movement, "")
    is_assisted_on_a_machine = (usual, equipment) == ("bodyweight", "machine") and heaviest_kg <= 0
    if usual and equipment not in ("", usual) and not is_assisted_on_a_machine:
        other = f"{equipment}_{movement.removeprefix(f'{usual}_')}"
        on_a_bar = _BARBELL_FORMS.get(movement) if equipment == "barbell" else None
        return on_a_bar or library.find(other) or other, equipment
    return _CARDIO.get(movement, movement), usual or equipment


def _category(words: str, equipment: str, sets: Sequence[LiftSet], km: float) -> str:
    """For an exercise whose category the model did not give. `words` is its movement or name."""
    if re.search(_STRETCH, words):
        return "flexibility"
    is_drawn = bool(library.find(words))
    is_travel = km and not any(each.weight or each.reps for each in sets)
    if is_travel or words in (*_CARDIO.values(), "cycling", "march_in_place"):
        return "cardio"
    is_lift = sets or is_drawn or equipment in FREE_WEIGHTS or re.fullmatch(_LIFTING, words)
    return "strength" if is_lift else "cardio"


def described(
    name: str,
    sets: Sequence[LiftSet] = (),
    minutes: float = 0,
    km: float = 0,
    *,
    movement: str = "",
    equipment: str = "",
    category: str = "",
    **more: object,
) -> Fields:
    """An exercise ready to store. An assisted lift's weights become negative."""
    has_help = is_assisted(f"{name} {movement}")
    heaviest_kg = 0 if has_help else max((each.kg for each in sets), default=0)
    movement, equipment = _movement(name, movement, equipment, heaviest_kg)
    if equipment not in FREE_WEIGHTS and (has_help or any(each.weight < 0 for each in sets)):
        equipment = "bodyweight"
        if has_help:
            sets = [each._replace(weight=-abs(each.weight)) for each in sets]
    category = category or _category(movement or name.lower(), equipment, sets, km)
    kind = {"movement": movement, "equipment": equipment, "category": category}
    return exercise_log.exercise_fields(name, sets, minutes, km, **kind, **more)


class Histories:
    """All that they have logged, lift by lift."""

    def __init__(self, log: ExerciseLog, last: date = date.max) -> None:
        self._lifts = log.by_lift(last)
        self.all = list(self._lifts.values())

    @cached_property
    def _named(self) -> dict[str, LoggedExercise]:
        recent = (each for history in self.all for each in history[-_ENTRIES_NAMED:])
        in_order = sorted(recent, key=lambda each: (bool(each.text("movement")), each.day))
        return {name_key(each.name): each for each in in_order}

    def latest_named(self, name: str) -> LoggedExercise | None:
        """The latest recent entry under this very name, and one with a movement if any has."""
        return self._named.get(name_key(name))

    def of(self, name: str, movement: str = "", kg: float | None = None) -> list[LoggedExercise]:
        """One lift's history, under any of its names.

        A name such as "squat" may be with or without a bar. The load in `kg` settles that, and
        with none it is the form that they did last.
        """
        loads = (0, _HEAVY_KG) if kg is None else (kg,)
        forms = [self._under(_movement(name, movement, "", each)[0]) for each in loads]
        by_library = max(forms, key=lambda history: history[-1].day if history else date.min)
        latest = self.latest_named(name)
        by_name = self._under((latest and latest.text("movement")) or name)
        if movement:
            return by_library if by_library or library.find(movement) else by_name
        # What a name has meant to them comes before what it means in our library.
        return by_name if latest and kg is None else by_library or by_name

    def _under(self, key: str) -> list[LoggedExercise]:
        return self._lifts.get(name_key(key), [])
