"""What every layout shares: the navy-and-white colours, the words and an exercise's picture."""

from __future__ import annotations

from pathlib import Path

from coachkit import language
from coachkit.drawing.canvas import Box, Canvas, Point
from health_plan.movements import illustration, library
from health_plan.posters import body_map, muscles
from health_plan.posters.workout import Exercise, Workout

NAVY = "#0B1F47"
BLUE = body_map.WORKING
SKY = "#A9C6FF"
SLATE = "#46587A"
PAGE = "#E9EEF7"
WHITE = "#FFFFFF"
RADIUS = 16


class PosterSheet:
    """One day's poster while it is drawn. `at` begins the name of a field in an error."""

    def __init__(self, size: tuple[int, int], day: int, workout: Workout, lang: str) -> None:
        self.picture = Canvas(*size, PAGE, language=lang)
        self.day, self.workout, self.lang = day, workout, lang
        self.words = language.strings(lang, "poster")
        self.at = f"day {day}"
        self.tip_label = self.words["recovery_tip" if workout.rest_day else "tip"]
        self.duration = self.words["minutes"].format(minutes=workout.minutes)

    def effort(self, exercise: Exercise) -> str:
        rest = exercise.rest and self.words["rest"].format(time=exercise.rest)
        return " · ".join(filter(None, (exercise.rpe, rest)))

    def numbered(self, centre: Point, number: int, size: float, ground: str, ink: str) -> None:
        self.picture.circle(centre, 0.78 * size, ground)
        origin = (centre[0], centre[1] + 0.365 * size)
        self.picture.text(origin, str(number), size, ink, bold=True, align="center")

    def show(self, box: Box, exercise: Exercise) -> None:
        """The movement if we have it, else the muscles that it works, else a symbol of recovery."""
        if exercise.movement:
            movement = library.movements()[exercise.movement]
            illustration.draw(self.picture, box, movement, muscles.regions(exercise.muscles))
        elif exercise.icon:
            icon = Path(__file__).with_name("icons") / f"{exercise.icon}.svg"
            self.picture.svg(box, icon.read_bytes())
        else:
            body_map.draw(self.picture, box, exercise.muscles)
