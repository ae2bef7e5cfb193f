"""The canvas sizes that the Images API accepts."""

from __future__ import annotations

import math
import re

from coachkit.command.errors import CoachError, shown
from coachkit.parsing import values

DEFAULT = "1536x1024"
PORTRAIT = "1024x1536"
AUTO = "auto"

_STEP = 16
_LONGEST_EDGE = 3840
_WIDEST_RATIO = 3
_PIXELS = values.Range(655_360, 8_294_400)
# A change of shape shows in the layout, while a change of scale does not.
_SHAPE_WEIGHT = 10


def edges(size: str) -> tuple[int, int]:
    width, height = size.split("x")
    return int(width), int(height)


def is_allowed(width: int, height: int) -> bool:
    short, long = sorted((width, height))
    return (
        width % _STEP == height % _STEP == 0
        and long <= min(_LONGEST_EDGE, short * _WIDEST_RATIO)
        and _PIXELS.holds(width * height)
    )


def nearest(width: int, height: int) -> str:
    """The allowed size that is closest to this one, in shape first and then in scale."""
    ratio = min(max(width / height, 1 / _WIDEST_RATIO), _WIDEST_RATIO)

    def distance(size: tuple[int, int]) -> float:
        shape = math.log(size[0] / size[1] / ratio)
        return _SHAPE_WEIGHT * abs(shape) + abs(math.log(size[0] * size[1] / (width * height)))

    candidates = [
        (across, rounding(across / ratio / _STEP) * _STEP)
        for across in range(_STEP, _LONGEST_EDGE + 1, _STEP)
        for rounding in (math.floor, math.ceil)
    ]
    return "{}x{}".format(*min((size for size in candidates if is_allowed(*size)), key=distance))


def parse(value: str, field: str) -> str:
    text = values.fold(value)
    if text == AUTO:
        return AUTO
    match = re.fullmatch(r"([1-9][0-9]{0,5}) ?[x×*] ?([1-9][0-9]{0,5})", text)
    if not match:
        raise CoachError(f"{field} must be auto or such as {DEFAULT}, not {shown(value)}.")
    width, height = int(match[1]), int(match[2])
    if not is_allowed(width, height):
        raise CoachError(
            f"{field} {width}x{height} is not allowed: edges are multiples of {_STEP} up to "
            f"{_LONGEST_EDGE}, the ratio is 1:3 to 3:1, and there are {_PIXELS.low:,} to "
            f"{_PIXELS.high:,} pixels. The nearest is {nearest(width, height)}.",
            "out_of_range",
        )
    return f"{width}x{height}"
