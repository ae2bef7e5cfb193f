"""Their main lifts and their last seven days, on one picture for a phone."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from coachkit import language
from coachkit.drawing import brand, canvas
from coachkit.drawing.canvas import Box, Canvas
from coachkit.records import exercise_totals
from coachkit.records.exercise_totals import TrainingTotals
from health_plan.training.lifter import Lifter
from health_plan.training.strength_trend import LiftTrend

WIDTH = 1080

_MARGIN, _GAP, _PADDING, _RADIUS, _HEADER = 40, 20, 44, 32, 120
_LEFT, _RIGHT = _MARGIN + _PADDING, WIDTH - _MARGIN - _PADDING
_SMALL = 34  # 11 px on a phone.
_LIFT_HEIGHT, _ONLY_LIFT_HEIGHT, _WEEK_HEIGHT, _EMPTY_HEIGHT = 360, 640, 300, 160
_MOST_LIFTS = 4


def _figure(lifter: Lifter, trend: LiftTrend, value: float) -> str:
    if trend.is_load:
        digits = 0 if trend.measure == "estimated_max" else 1
        return lifter.load_text(round(value, digits), trend.unit)
    return str(lifter.words[trend.measure].format(count=lifter.person.style.number(value)))


def _line(picture: Canvas, trend: LiftTrend, box: Box, colour: str) -> None:
    left, top, right, bottom = box
    first, values = trend.points[0][0], [value for _, value in trend.points]
    days, middle = (trend.points[-1][0] - first).days, (max(values) + min(values)) / 2
    # The scale spans at least a fifth of the figure, so that noise looks as small as it is.
    span = max(max(values) - min(values), abs(middle) / 5, 1)
    points = [
        (
            left + (right - left) * ((day - first).days / days if days else 0.5),
            (top + bottom) / 2 - (bottom - top) * (value - middle) / span,
        )
        for day, value in trend.points
    ]
    if days:
        picture.line(points, colour, width=7)
    for point in points if len(points) <= 30 else ():
        picture.circle(point, 9, colour)
    picture.circle(points[-1], 13, brand.GOLD, stroke=brand.DEEP, width=4)


def _lift(picture: Canvas, lifter: Lifter, trend: LiftTrend, top: float, height: int) -> None:
    words, chart = lifter.words["picture"], language.strings(lifter.person.language, "weight_chart")
    (first, start), (last, latest) = trend.points[0], trend.points[-1]

    def dated(day: date) -> str:
        pattern = chart["dates"]["day" if (lifter.today - first).days < 300 else "full"]
        return str(pattern.format(name=chart["months"][day.month - 1], day=day.day, year=day.year))

    figure = _figure(lifter, trend, latest)
    width = picture.text((_RIGHT, top + 78), figure, 56, bold=True, align="right", max_width=440)
    name = canvas.cut_to_fit(trend.name, 44, _RIGHT - _LEFT - width - 30)
    picture.text((_LEFT, top + 74), name, 44, bold=True)
    y, is_gain = top + 126, trend.verdict == "up"
    width = picture.text((_RIGHT, y), words[trend.measure], _SMALL, brand.MUTED, align="right")
    verdict = words[trend.verdict].format(amount=_figure(lifter, trend, abs(trend.change)))
    colour = brand.TEAL if is_gain else brand.MUTED
    room = _RIGHT - _LEFT - width - 24
    picture.text((_LEFT, y), verdict, _SMALL, colour, bold=is_gain, max_width=room)
    _line(picture, trend, (_LEFT + 14, top + 168, _RIGHT - 14, top + height - 92), colour)
    if first < last:
        label = f"{dated(first)} · {_figure(lifter, trend, start)}"
        picture.text((_LEFT, top + height - 30), label, _SMALL, brand.MUTED)
    picture.text((_RIGHT, top + height - 30), dated(last), _SMALL, brand.MUTED, align="right")


def _week(picture: Canvas, lifter: Lifter, week: TrainingTotals, top: float) -> None:
    words = lifter.words["picture"]
    picture.text((_LEFT, top + 64), words["week"], _SMALL + 2, brand.MIST)
    rows = (
        ("minutes", week.aerobic_minutes, exercise_totals.WEEKLY_MINUTES),
        ("strength_days", len(week.strength_days), exercise_totals.WEEKLY_STRENGTH_DAYS),
    )
    for place, (key, done, aim) in enumerate(rows):
        y = top + 126 + 96 * place
        picture.text((_LEFT, y), words[key], 40, brand.WHITE, bold=True)
        picture.text((_RIGHT, y), f"{done} / {aim}", 44, brand.GOLD, bold=True, align="right")
        picture.line([(_LEFT, y + 31), (_RIGHT, y + 31)], brand.MUTED, width=3)
        if done:
            end = _LEFT + max(min(done / aim, 1) * (_RIGHT - _LEFT), 22)
            picture.rect((_LEFT, y + 20, end, y + 42), brand.GOLD, radius=11)


def draw(
    lifter: Lifter, trends: Sequence[LiftTrend], week: TrainingTotals, has_aims: bool
) -> Canvas:
    trends, words = trends[:_MOST_LIFTS], lifter.words["picture"]
    each = {0: _EMPTY_HEIGHT, 1: _ONLY_LIFT_HEIGHT}.get(len(trends), _LIFT_HEIGHT)
    height = _HEADER + max(len(trends), 1) * (each + _GAP) + _GAP
    height += _WEEK_HEIGHT + _GAP if has_aims else 0
    picture = Canvas(WIDTH, height, language=lifter.person.language)
    picture.text((_MARGIN + 8, 84), words["title"], 50, brand.DEEP, bold=True)
    name = language.strings(lifter.person.language, "weight_chart")["brand"]
    picture.text((WIDTH - _MARGIN - 8, 82), name, _SMALL + 2, brand.MUTED, align="right")
    top = _HEADER
    for place in range(max(len(trends), 1)):
        picture.rect((_MARGIN, top, WIDTH - _MARGIN, top + each), brand.WHITE, radius=_RADIUS)
        if trends:
            _lift(picture, lifter, trends[place], top, each)
        else:
            picture.text((_LEFT, top + 94), words["no_lifts"], 40, max_width=_RIGHT - _LEFT)
        top += each + _GAP
    if has_aims:
        box = (_MARGIN, top, WIDTH - _MARGIN, top + _WEEK_HEIGHT)
        picture.rect(box, brand.DEEP, radius=_RADIUS)
        _week(picture, lifter, week, top)
    return picture
