"""A day's training poster, drawn with no image model."""

from __future__ import annotations

from coachkit.drawing.canvas import Canvas
from health_plan.posters import sizes
from health_plan.posters.landscape import Landscape
from health_plan.posters.portrait import Portrait
from health_plan.posters.workout import Workout


def draw(day: int, workout: Workout, lang: str, size: str = sizes.DEFAULT) -> Canvas:
    layout = Portrait if size == sizes.PORTRAIT else Landscape
    return layout(sizes.edges(size), day, workout, lang).draw()
