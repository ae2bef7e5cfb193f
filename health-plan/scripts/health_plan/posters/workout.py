"""One day's structured content, and the wording that the prompt and the poster share."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from coachkit import language
from coachkit.command.errors import CoachError, shown, warn
from coachkit.parsing import values
from health_plan.movements import library
from health_plan.posters import claims, muscles

EXERCISES = 3
KEYS = (
    "title",
    "goal",
    "exercises",
    "posture",
    "safety",
    "action_cue",
    "tip",
    "minutes",
    "rest_day",
)

_RPE = values.Range(1, 10)
_EASY_RPE, _MAXIMAL_RPE = 4, 9
_MINUTES = values.Range(1, 240, "minutes")
_MOST_POINTS = 4
_ACTIONS = "recovery_actions"
_INVISIBLE = "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]"  # Pasted text brings these.


class Exercise(NamedTuple):
    name: str
    amount: str
    rpe: str  # Such as "RPE 6–7". It and `rest` are empty where they do not apply.
    rest: str
    muscles: tuple[str, ...]
    cues: tuple[str, ...]
    movement: str = ""  # The key of its drawing,
    icon: str = ""  # or of its symbol. With neither it gets the muscle map.

    @property
    def dose(self) -> str:
        return " · ".join(filter(None, (self.amount, self.rpe)))


class Workout(NamedTuple):
    title: str
    goal: str
    exercises: tuple[Exercise, ...]
    posture: tuple[str, ...]
    safety: tuple[str, ...]
    action_cue: str
    tip: str
    minutes: int
    rest_day: bool = False

    @property
    def muscles(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for each in self.exercises for name in each.muscles))


def muscle_list(names: tuple[str, ...], lang: str) -> str:
    words = language.strings(lang, "poster")
    listed: str = words["comma"].join(words["muscles"][name] for name in names)
    return listed or str(words["no_muscles"])


def required_text(value: object, field: str) -> str:
    if values.is_blank(value):
        raise CoachError(f"{field} is required: a short line of text.", "missing_field")
    text = unicodedata.normalize("NFC", values.text(value, field))
    text = re.sub(_INVISIBLE, "", text).strip()
    if not text:
        return required_text(None, field)
    claims.check(text, field)
    return text


def _points(value: object, field: str) -> tuple[str, ...]:
    if not isinstance(value, list):
        return (required_text(value, field),)
    if not 1 <= len(value) <= _MOST_POINTS:
        raise CoachError(f"{field} must hold 1 to {_MOST_POINTS} lines, not {len(value)}.")
    return tuple(required_text(item, f"{field}[{index}]") for index, item in enumerate(value))


def _rpe(value: object, field: str) -> str:
    """`RPE 7` or `RPE 6–7`, from a number or a range."""
    if values.is_blank(value):
        return ""
    ends: list[object] = [value]
    if isinstance(value, str):
        ends = re.split(
            r"(?<=\d) ?(?:[-–—~]|to|[a至到]) ?", values.fold(value).removeprefix("rpe"), maxsplit=1
        )
    levels = sorted({_RPE.parse(end, field) for end in ends})
    if levels[-1] >= _MAXIMAL_RPE:
        warn(f"{field} reaches {levels[-1]:g}: only for an experienced person with no risk flag.")
    return "RPE " + "–".join(f"{level:g}" for level in levels)


def _muscles(value: object, field: str) -> tuple[str, ...]:
    if isinstance(value, str):
        value = [name for name in re.split("[,，、]", value) if name.strip()]
    if not isinstance(value, list):
        raise CoachError(
            f'{field} must be a list such as ["chest", "triceps"], or [] for an action that '
            f"trains none, not {shown(value)}.",
            "missing_field" if value is None else "invalid_input",
        )
    return tuple(dict.fromkeys(muscles.parse(name, field) for name in value))


def _movement(value: object, name: str, field: str) -> str:
    if values.is_blank(value):
        return library.find(name)
    found = library.find(values.text(value, field))
    if not found:
        warn(f"{field} {shown(value)} has no drawing, so it gets none. See --list-movements.")
    return found


def _icon(value: object, name: str, field: str) -> str:
    if values.is_blank(value):
        return library.find(name, _ACTIONS)
    return values.choice(value, field, language.strings(language.DEFAULT, _ACTIONS))


def _exercise(value: object, field: str) -> Exercise:
    given = values.mapping(value, field)
    for key in given.keys() - Exercise._fields:
        warn(f"An exercise's {shown(key)} was ignored; the keys are {', '.join(Exercise._fields)}.")
    name, rest = required_text(given.get("name"), f"{field}.name"), given.get("rest")
    movement = _movement(given.get("movement"), name, f"{field}.movement")
    icon = _icon(given.get("icon"), name, f"{field}.icon")
    usual = library.movements()[movement].muscles if movement else [] if icon else None
    worked = _muscles(given.get("muscles", usual), f"{field}.muscles")
    return Exercise(
        name=name,
        amount=required_text(given.get("amount"), f"{field}.amount"),
        rpe=_rpe(given.get("rpe"), f"{field}.rpe"),
        rest="" if values.is_blank(rest) else required_text(rest, f"{field}.rest"),
        muscles=worked,
        cues=_points(given.get("cues"), f"{field}.cues"),
        movement=movement,
        icon=icon or ("" if worked else "relax"),
    )


def _is_rest_day(value: object, exercises: tuple[Exercise, ...], field: str) -> bool:
    """As the job says; else if nothing is hard and something trains no muscle."""
    if value is not None:
        return values.choice(str(value), field, ("true", "false")) == "true"
    efforts = [float(level) for each in exercises for level in re.findall(r"[\d.]+", each.rpe)]
    return max(efforts, default=0) <= _EASY_RPE and not all(each.muscles for each in exercises)


def parse(given: Mapping[str, object], day: int) -> Workout:
    """A job's content. Errors name a field as `day 3 exercises[0].name`."""
    at = f"day {day}"
    exercises = given.get("exercises")
    if not isinstance(exercises, list) or len(exercises) < EXERCISES:
        raise CoachError(
            f"{at} exercises must be a list, of which a poster shows exactly {EXERCISES}: the "
            "day's most important movements first, or recovery or tracking actions on a rest day."
        )
    drawn = enumerate(exercises[:EXERCISES])
    parsed = tuple(_exercise(item, f"{at} exercises[{n}]") for n, item in drawn)
    return Workout(
        title=required_text(given.get("title"), f"{at} title"),
        goal=required_text(given.get("goal"), f"{at} goal"),
        exercises=parsed,
        posture=_points(given.get("posture"), f"{at} posture"),
        safety=_points(given.get("safety"), f"{at} safety"),
        action_cue=required_text(given.get("action_cue"), f"{at} action_cue"),
        tip=required_text(given.get("tip"), f"{at} tip"),
        minutes=_MINUTES.whole(given.get("minutes"), f"{at} minutes"),
        rest_day=_is_rest_day(given.get("rest_day"), parsed, f"{at} rest_day"),
    )
