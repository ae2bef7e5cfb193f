"""The seven days against their target."""

from __future__ import annotations

from itertools import groupby

from coachkit.drawing import brand
from coachkit.drawing.canvas import Box, Canvas, text_width
from weekly_report.week import Day
from weekly_report.wording import WeekWords

# A day off target is paler, not red: it is information, and no failure.
_FILLS = {"on_target": brand.TEAL, "logged": brand.TEAL, "over": brand.MIST, "under": brand.MIST}
_SIZE, _DASH = 32, (12, 12)
_FIGURE_ROOM, _AXIS_ROOM, _LEGEND_ROOM = 44, 50, 62


def _bar(canvas: Canvas, words: WeekWords, day: Day, box: Box) -> None:
    left, top, right, bottom = box
    if day.is_whole:
        canvas.rect(box, _FILLS[day.status], radius=14)
    elif day.status == "partial":
        canvas.rect(box, brand.WHITE, radius=14, stroke=brand.MUTED, width=3)
    elif day.status == "away":
        origin, label = ((left + right) / 2, bottom - 8), words.say("away")
        canvas.text(origin, label, _SIZE, brand.MUTED, align="center", max_width=right - left + 16)
    elif day.status == "not_logged":
        canvas.circle(((left + right) / 2, bottom - 12), 8, brand.LINE)
    if day.status == "on_target" and bottom - top > 70:
        x, y = (left + right) / 2, bottom - 38
        canvas.line([(x - 16, y), (x - 4, y + 12), (x + 18, y - 14)], brand.WHITE, width=7)


def _legend(canvas: Canvas, words: WeekWords, box: Box) -> None:
    days, (x, _, right, y) = words.week.days, box
    labels = {}
    if targets := {day.target for day in days if day.target}:
        lowest = f"{words.style.number(min(targets))}–" if len(targets) > 1 else ""
        labels["target"] = words.say("target", amount=lowest + words.style.energy(max(targets)))
    if any(day.status == "partial" for day in days):
        labels["partial"] = words.say("partial")
    needed = sum(text_width(label, _SIZE) for label in labels.values())
    size = _SIZE * min(1, (right - x - 100 * len(labels)) / (needed or 1))
    for key, label in labels.items():
        if key == "target":
            canvas.line([(x, y - 22), (x + 40, y - 22)], brand.EMBER, width=4, dash=_DASH)
        else:
            canvas.rect(
                (x + 12, y - 37, x + 40, y - 9), None, radius=7, stroke=brand.MUTED, width=3
            )
        x += 100 + canvas.text((x + 56, y - 10), label, size, brand.MUTED)


def draw(canvas: Canvas, words: WeekWords, box: Box) -> None:
    days, (left, top, right, bottom) = words.week.days, box
    floor = bottom - _LEGEND_ROOM - _AXIS_ROOM
    most = max(max(day.calories or 0, day.target or 0, 1) for day in days)
    step = (right - left) / len(days)

    def level(kcal: float) -> float:
        return floor - (floor - top - _FIGURE_ROOM) * kcal / most

    for place, day in enumerate(days):
        x, height = left + step * (place + 0.5), min(level(day.calories or 0), floor - 16)
        _bar(canvas, words, day, (x - step * 0.38, height, x + step * 0.38, floor))
        name = words.strings["weekdays"][place]
        canvas.text((x, floor + 44), name, 34, brand.MUTED, align="center", max_width=step - 8)
        if day.calories is not None and day.status != "away":
            # Just under the target, a figure over its bar would lie across the line.
            is_inside = day.target and 8 < height - level(day.target) < _FIGURE_ROOM + 6
            colour = (
                brand.WHITE if is_inside and _FILLS.get(day.status) == brand.TEAL else brand.INK
            )
            origin, room = (
                (x, height + (40 if is_inside else -16)),
                step * (0.72 if is_inside else 0.94),
            )
            canvas.text(
                origin,
                words.style.number(day.calories),
                _SIZE,
                colour,
                align="center",
                max_width=room,
            )
    start = left
    for target, run in groupby(day.target for day in days):
        end = start + step * len(list(run))
        if target:
            line = [(start, level(target)), (end, level(target))]
            canvas.line(line, brand.EMBER, width=4, dash=_DASH)
        start = end
    _legend(canvas, words, box)
