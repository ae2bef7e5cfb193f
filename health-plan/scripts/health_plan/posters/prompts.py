"""The image prompt for a structured day: one layout, in which only the content changes."""

from __future__ import annotations

from math import gcd

from coachkit import language
from health_plan.posters import sizes
from health_plan.posters.workout import Workout, muscle_list


def build(day: int, workout: Workout, lang: str, size: str) -> str:
    words = language.strings(lang, "poster")
    wording = language.strings(lang, "poster_prompt")
    comma, stop = words["comma"], wording["between_points"]
    width, height = sizes.edges(sizes.DEFAULT if size == sizes.AUTO else size)
    shape = "square" if width == height else "landscape" if width > height else "portrait"
    common = gcd(width, height)
    panels = [
        wording["panel"].format(
            name=each.name,
            dose=each.dose + (f" · {words['rest'].format(time=each.rest)}" if each.rest else ""),
            muscles=muscle_list(each.muscles, lang),
            cues=stop.join(each.cues),
        )
        for each in workout.exercises
    ]
    prompt: str = wording["text"].format(
        canvas=f"{width}x{height} {wording[shape]} {width // common}:{height // common}",
        day=day,
        title=workout.title,
        goal=workout.goal,
        moves=comma.join(each.name for each in workout.exercises),
        muscles=muscle_list(workout.muscles, lang),
        posture=stop.join(workout.posture),
        doses=stop.join(each.dose for each in workout.exercises),
        safety=stop.join(workout.safety),
        panels=", ".join(panels),
        action_cue=workout.action_cue,
        tip=workout.tip,
        duration=words["minutes"].format(minutes=workout.minutes),
    )
    return prompt
