"""The weight chart: a picture for a phone, in the plan card's look."""

from __future__ import annotations

from datetime import date

from coachkit.command.errors import CoachError
from coachkit.drawing import brand
from coachkit.drawing.canvas import Canvas, text_width
from weight_log import plot
from weight_log.chart_words import Words
from weight_log.plot import LABEL_SIZE, Plot
from weight_log.summary import Summary

WIDTH, HEIGHT = 1080, 1440

_MARGIN = 40
_LEFT, _RIGHT = 84, WIDTH - 84
_SECOND_COLUMN = 604


def _heading(canvas: Canvas, words: Words, graph: Plot) -> None:
    canvas.text((_MARGIN + 8, 84), words.strings["brand"], 46, brand.DEEP, bold=True)
    first, last = (date.fromordinal(graph.readings[end].day) for end in (0, -1))
    period = words.date("full", last)
    if first != last:
        same_year = first.year == last.year
        start = words.date("start" if same_year else "full", first)
        period = f"{start} – {words.date('end' if same_year else 'full', last)}"
    origin = (WIDTH - _MARGIN - 8, 82)
    canvas.text(origin, period, LABEL_SIZE, brand.MUTED, align="right", max_width=680)


def _figures(
    canvas: Canvas, x: float, parts: list[tuple[str, str]], size: float, room: float, colour: str
) -> None:
    """Large figures with small units, on one baseline."""
    needed = sum(text_width(n, size, True) + text_width(unit, 42) + 26 for n, unit in parts)
    scale = min(1, room / needed)
    for figure, unit in parts:
        x += canvas.text((x, 324), figure, size * scale, colour, bold=True) + 12 * scale
        x += canvas.text((x, 324), unit, 42 * scale, brand.MIST) + 14 * scale


def _message(found: Summary) -> str:
    """The catalogue's key for the status. It claims no progress that the data leaves in doubt."""
    rate = found.rate
    if found.status == "losing_too_fast" or found.status == "stale":
        return found.status
    if found.aim.protected:
        return "logged"
    if found.status != "on_track" or rate is None:
        return found.status
    if found.to_goal_kg == 0:
        return "at_goal"
    if found.aim.intent == "maintain":
        return "steady" if rate.in_doubt else "logged"
    return "too_little_data" if rate.in_doubt else "on_track"


def _hero(canvas: Canvas, words: Words, found: Summary) -> None:
    strings = words.strings
    canvas.rect((_MARGIN, 120, WIDTH - _MARGIN, 452), brand.DEEP, radius=32)
    canvas.text((_LEFT, 184), strings["trend_weight"], 38, brand.MIST)
    rate = found.rate if found.rate and not found.rate.in_doubt else None
    room = (_SECOND_COLUMN - 24 if rate else _RIGHT) - _LEFT
    _figures(canvas, _LEFT, words.parts(found.trend[-1].kg), 132, room, brand.WHITE)
    if rate:
        room = _RIGHT + 14 - _SECOND_COLUMN
        canvas.text((_SECOND_COLUMN, 184), strings["pace"], 38, brand.MIST, max_width=room)
        pace = [(words.signed(rate.kg), words.per_week)]
        _figures(canvas, _SECOND_COLUMN, pace, 100, room, brand.GOLD)
    canvas.line([(_LEFT, 358), (_RIGHT, 358)], brand.MIST, opacity=0.25)
    message = strings["status"][_message(found)]
    canvas.text((_LEFT, 416), message, 38, brand.WHITE, bold=True, max_width=_RIGHT - _LEFT)


def _legend(canvas: Canvas, words: Words, graph: Plot) -> None:
    x, y = float(_LEFT), 536

    def label(key: str, after: float) -> float:
        return after + canvas.text((after, y + 12), words.strings[key], LABEL_SIZE, brand.INK) + 40

    canvas.circle((x + 10, y), 10, plot.READING)
    x = label("readings", x + 34)
    canvas.line([(x, y), (x + 44, y)], brand.TEAL, width=9)
    x = label("trend", x + 62)
    if graph.projection:
        canvas.line([(x, y), (x + 53, y)], brand.TEAL, width=8, dash=plot.PROJECTION_DASH)
        label("projection", x + 70)


def _totals(canvas: Canvas, words: Words, found: Summary, graph: Plot) -> None:
    strings, tiles = words.strings, []
    if len(graph.trend) > 1:
        change = words.signed(graph.trend[-1].kg - graph.trend[0].kg)
        tiles.append((strings["change"], f"{change} {words.unit_name}"))
    tiles.append((strings["latest"], words.weight(graph.readings[-1].kg)))
    if found.to_goal_kg:
        tiles.append((strings["to_goal"], words.difference(max(found.to_goal_kg, 0.1))))
    else:
        tiles.append((strings["days"], f"{len(graph.readings):,}"))
    step = (WIDTH - 2 * _MARGIN + 20) / len(tiles)
    for place, (label, figure) in enumerate(tiles):
        left = _MARGIN + place * step
        canvas.rect((left, 1232, left + step - 20, HEIGHT - _MARGIN), brand.WHITE, radius=32)
        x, room = left + (step - 20) / 2, step - 56
        canvas.text((x, 1292), label, LABEL_SIZE, brand.MUTED, align="center", max_width=room)
        canvas.text((x, 1362), figure, 56, brand.INK, bold=True, align="center", max_width=room)


def draw(found: Summary, unit: str, language: str, first: date | None = None) -> bytes:
    """The PNG, of the days from `first` on."""
    first_day = (first or date.min).toordinal()
    if not found.readings or found.readings[-1].day < first_day:
        since = f" since --from {first}" if first else ""
        raise CoachError(f"There is no weigh-in to draw{since}; save or import one.", "no_data")
    words, canvas = Words(language, unit), Canvas(WIDTH, HEIGHT)
    graph = Plot((_LEFT - 8, 592, _RIGHT, 1120), found, words, first_day)
    _heading(canvas, words, graph)
    _hero(canvas, words, found)
    canvas.rect((_MARGIN, 472, WIDTH - _MARGIN, 1212), brand.WHITE, radius=32)
    _legend(canvas, words, graph)
    graph.draw(canvas)
    _totals(canvas, words, found, graph)
    return canvas.png()
