"""The chart's graph: readings, trend, goal, band and projected path on a pair of axes."""

from __future__ import annotations

import math
from typing import NamedTuple

from coachkit.body import outlook
from coachkit.body.trend import Point
from coachkit.body.weight_summary import Summary
from coachkit.drawing import axes, brand
from coachkit.drawing.canvas import Box, Canvas, rgb, text_width
from weight_log.chart_words import Words

LABEL_SIZE = 34  # 11 px on a phone.
READING = "#5E9C95"  # 3:1 on white, and lighter than the trend.
PROJECTION_DASH = (0.1, 17)
GOAL_DASH = (16, 14)

_LONGEST_JOINED_GAP_DAYS = 45
_BROKEN_AXIS_GAP = 104


class Projection(NamedTuple):
    """The outlook's path, and the ends of its interval."""

    start: Point
    end: Point
    low_kg: float
    high_kg: float


def projection(found: Summary, shown_days: int) -> Projection | None:
    """Only a clear, safe move towards the goal is carried on, and never past it."""
    ahead = outlook.of(found)
    if ahead is None or not ahead.is_progressing:
        return None
    start = found.trend[-1]
    room = found.to_goal_kg or start.kg - found.aim.lowest_kg
    if room <= 0:
        return None
    days = min(max(shown_days // 2, 21), 7 * outlook.WEEKS)
    days = math.ceil(min(days, 7 * room / abs(ahead.weekly_kg)))
    change, margin = ahead.weekly_kg * days / 7, ahead.margin_kg * days / (7 * outlook.WEEKS)
    kg, low, high = (
        start.kg + min(max(each, -room), room)
        for each in (change, change - margin, change + margin)
    )
    return Projection(start, Point(start.day + days, kg), low, high)


def star(x: float, y: float, radius: float) -> list[tuple[float, float]]:
    corners = ((radius / (1 + n % 2), n * math.pi / 5) for n in range(10))
    return [(x + reach * math.sin(turn), y - reach * math.cos(turn)) for reach, turn in corners]


class Plot:
    """`readings` and `trend` are the part of the summary that is on show."""

    def __init__(self, box: Box, found: Summary, words: Words, first_day: int) -> None:
        self._words, self._goal_kg, self._wild = words, found.aim.goal_kg, found.wild
        self.band, self._reached_on = found.aim.band, found.reached_on
        self.readings = [point for point in found.readings if point.day >= first_day]
        self.trend = [point for point in found.trend if point.day >= first_day]
        first, last = self.readings[0].day, self.readings[-1].day
        self.projection = projection(found, last - first) if self.trend else None
        last = max(last, self.projection.end.day) if self.projection else last
        margin = 3 if first == last else 0
        self._days = (first - margin, last + margin)

        sound = [point for point in self.readings if point.day not in found.wild]
        kgs = [point.kg for point in (sound or self.readings) + self.trend]
        kgs += [self.projection.low_kg, self.projection.high_kg] if self.projection else []
        kgs += [self.band.low_kg, self.band.high_kg] if self.band else []
        # A distant goal would flatten the line, so it stands beyond a break in the axis.
        reach = max(max(kgs) - min(kgs), 3)
        goal = self._goal_kg
        if goal is not None and min(kgs) - reach <= goal <= max(kgs) + reach:
            kgs.append(goal)
        spread = max(kgs) - min(kgs)
        padding = max(0.08 * spread, (2.2 - spread) / 2)  # Always room for two whole numbers.
        self._low, self._high = words.amount(min(kgs) - padding), words.amount(max(kgs) + padding)
        self._ticks = axes.weight_ticks(self._low, self._high, words.in_stone)

        left, top, right, bottom = self._box = box
        self._left = left + max(text_width(words.tick(n), LABEL_SIZE) for n in self._ticks) + 20
        self._right, self._top, self._bottom = right, top, bottom
        self._far_goal_y = None
        if goal is not None and goal < min(kgs):
            self._bottom, self._far_goal_y = bottom - _BROKEN_AXIS_GAP, bottom - 38
        elif goal is not None and goal > max(kgs):
            self._top, self._far_goal_y = top + _BROKEN_AXIS_GAP, top + 12

    def _x(self, day: int) -> float:
        share = (day - self._days[0]) / (self._days[1] - self._days[0])
        return self._left + 20 + share * (self._right - self._left - 40)

    def _y(self, amount: float) -> float:
        share = (amount - self._low) / (self._high - self._low)
        return self._bottom - share * (self._bottom - self._top)

    def _at(self, point: Point) -> tuple[float, float]:
        return self._x(point.day), self._y(self._words.amount(point.kg))

    def draw(self, canvas: Canvas) -> None:
        if self.band:
            since = self.band.since.toordinal() if self.band.since else 0
            left = max(self._x(min(since, self._days[1])) - 20, self._left)
            top, bottom = (
                self._y(self._words.amount(kg)) for kg in (self.band.high_kg, self.band.low_kg)
            )
            canvas.rect((left, top, self._right, bottom), brand.MINT, radius=12)
        self._draw_weight_axis(canvas)
        self._draw_date_axis(canvas)
        if path := self.projection:
            ends = (Point(path.end.day, kg) for kg in (path.low_kg, path.high_kg))
            canvas.polygon([self._at(path.start), *map(self._at, ends)], brand.MINT)
            line = [self._at(path.start), self._at(path.end)]
            canvas.line(line, brand.TEAL, width=8, dash=PROJECTION_DASH)
        if self._goal_kg is not None:
            self._draw_goal(canvas, self._goal_kg)
        self._draw_readings(canvas)
        self._draw_trend(canvas)
        self._draw_arrival(canvas)

    def _draw_weight_axis(self, canvas: Canvas) -> None:
        for tick in self._ticks:
            y, label = self._y(tick), self._words.tick(tick)
            canvas.line([(self._left, y), (self._right, y)], brand.LINE)
            canvas.text((self._left - 20, y + 12), label, LABEL_SIZE, brand.MUTED, align="right")

    def _draw_date_axis(self, canvas: Canvas) -> None:
        pattern, ticks = axes.date_ticks(*self._days)
        left, _, right, bottom = self._box
        canvas.line([(self._left, bottom), (right, bottom)], brand.LINE, width=3)
        free_from = left
        for day in ticks:
            new_year = pattern == "month" and day.month == 1
            label = self._words.date("year" if new_year else pattern, day)
            x, width = self._x(day.toordinal()), text_width(label, LABEL_SIZE)
            start = min(x - width / 2, right + 14 - width)
            if start >= free_from:
                canvas.line([(x, bottom + 2), (x, bottom + 12)], brand.LINE, width=3)
                canvas.text((start, bottom + 54), label, LABEL_SIZE, brand.MUTED)
                free_from = start + width + 18

    def _draw_goal(self, canvas: Canvas, kg: float) -> None:
        y = self._far_goal_y or self._y(self._words.amount(kg))
        canvas.line([(self._left, y), (self._right, y)], brand.EMBER, width=4, dash=GOAL_DASH)
        if self._far_goal_y:
            middle = y + (-30 if y > self._bottom else 30)
            zigzag = [(self._left - 56 + 9 * n, middle + (-6, 6)[n % 2]) for n in range(5)]
            canvas.line(zigzag, brand.MUTED, width=3)
        label = self._words.goal(kg)
        width = text_width(label, LABEL_SIZE, bold=True) + 40
        marks = [*map(self._at, self.readings + self.trend)]
        marks += [self._at(self.projection.end)] if self.projection else []

        def covered(left: float) -> int:
            return sum(left - 20 < x < left + width + 20 and abs(at - y) < 44 for x, at in marks)

        room = self._right - self._left - width
        left = min((self._left + room * share for share in (0, 1, 0.5, 0.25, 0.75)), key=covered)
        canvas.rect((left - 2, y - 27, left + width + 2, y + 27), brand.PEACH, radius=27)
        canvas.text((left + 20, y + 12), label, LABEL_SIZE, brand.EMBER, bold=True)

    def _draw_readings(self, canvas: Canvas) -> None:
        radius = min(max(60 / math.sqrt(len(self.readings)), 2.2), 10)
        opacity = 1 if len(self.readings) < 200 else 0.55
        # One shape for all: a drawing call for each of thousands takes seconds.
        dots = canvas.page.new_shape()
        for point in self.readings:
            x, y = self._at(point)
            if point.day not in self._wild:
                dots.draw_line((x, y), (x + 0.01, y))
            elif self._top <= y <= self._bottom:
                canvas.circle((x, y), radius, brand.WHITE, stroke=READING, width=radius / 3)
        dots.finish(
            color=rgb(READING), width=2 * radius, lineCap=1, closePath=False, stroke_opacity=opacity
        )
        dots.commit()

    def _draw_trend(self, canvas: Canvas) -> None:
        if not self.trend:
            return
        runs = [[self._at(self.trend[0])]]
        for before, point in zip(self.trend, self.trend[1:]):
            if point.day - before.day > _LONGEST_JOINED_GAP_DAYS:
                canvas.line([self._at(before), self._at(point)], brand.TEAL, width=3, opacity=0.5)
                runs.append([])
            runs[-1].append(self._at(point))
        for run in runs:
            if len(run) > 1:
                canvas.line(run, brand.TEAL, width=9 if len(self.trend) < 400 else 6)
        canvas.circle(runs[-1][-1], 15, brand.GOLD, stroke=brand.DEEP, width=6)

    def _draw_arrival(self, canvas: Canvas) -> None:
        """A star on the trend, where it reached the goal."""
        day = self._reached_on.toordinal() if self._reached_on else 0
        before = [point for point in self.trend if point.day <= day]
        if before:
            x, y = self._at(before[-1])
            canvas.polygon(star(x, y, 42), brand.DEEP)
            canvas.polygon(star(x, y, 29), brand.GOLD)
