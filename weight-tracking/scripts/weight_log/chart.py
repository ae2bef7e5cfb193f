"""The weight chart: a picture for a phone, in the plan card's look."""

from __future__ import annotations

from datetime import date

from coachkit.body.weight_summary import Summary
from coachkit.command.errors import CoachError
from coachkit.drawing import brand
from coachkit.drawing.canvas import Canvas, text_width
from weight_log import plot
from weight_log.chart_words import Words
from weight_log.plot import LABEL_SIZE, Plot

WIDTH, HEIGHT = 1080, 1440

_NOTE_HEIGHT = 720
_MARGIN = 40
_LEFT, _RIGHT = 84, WIDTH - 84
_SECOND_COLUMN = 604
_LEGEND_MARKS = 238  # The width of the legend without its words.
_CELEBRATED_DAYS = 14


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


def _holding_message(found: Summary) -> str:
    rate, band, (day, kg) = found.rate, found.aim.band, found.trend[-1]
    if found.aim.regained:
        return "coming_back" if found.status == "on_track" else "regained"
    if band and kg < band.low_kg:
        return "under_band"
    if found.reached_on and (not band or day - found.reached_on.toordinal() < _CELEBRATED_DAYS):
        return "at_goal"
    if found.status != "on_track":
        return found.status
    return "steady" if rate and rate.in_doubt else "in_band" if band else "logged"


def _message(found: Summary) -> str:
    """The catalogue's key for the status. It claims no progress that the data leaves in doubt."""
    if found.status == "losing_too_fast":
        return found.status if found.aim.may_lose_kg is None else "falling"
    if found.aim.avoid_weight_focus:
        return "logged"
    if found.status == "stale":
        return found.status
    if found.aim.protected or found.aim.is_under_eating:
        return "logged"
    if found.aim.is_holding(found.trend[-1].kg):
        return _holding_message(found)
    in_doubt = found.status == "on_track" and found.rate and found.rate.in_doubt
    return "too_little_data" if in_doubt else found.status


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
    key, left, colour = _message(found), _LEFT, brand.WHITE
    if key == "at_goal":
        canvas.polygon(plot.star(_LEFT + 24, 404, 26), brand.GOLD)
        left, colour = _LEFT + 64, brand.GOLD
    canvas.text((left, 416), strings["status"][key], 38, colour, bold=True, max_width=_RIGHT - left)


def _legend(canvas: Canvas, words: Words, graph: Plot) -> None:
    x, y = float(_LEFT), 536
    third = "band" if graph.band else "projection" if graph.projection else None
    labels = {key: words.strings[key] for key in ("readings", "trend", third) if key}
    needed = sum(text_width(text, LABEL_SIZE) for text in labels.values())
    size = LABEL_SIZE * min(1, (_RIGHT - _LEFT - _LEGEND_MARKS) / needed)

    def label(key: str, after: float) -> float:
        return after + canvas.text((after, y + 12), labels[key], size, brand.INK) + 36

    canvas.circle((x + 10, y), 10, plot.READING)
    x = label("readings", x + 34)
    canvas.line([(x, y), (x + 44, y)], brand.TEAL, width=9)
    x = label("trend", x + 62)
    if third == "band":
        canvas.rect((x, y - 18, x + 53, y + 18), brand.MINT, radius=8)
    elif third:
        canvas.line([(x, y), (x + 53, y)], brand.TEAL, width=8, dash=plot.PROJECTION_DASH)
    if third:
        label(third, x + 70)


def _totals(canvas: Canvas, words: Words, found: Summary, graph: Plot) -> None:
    strings, tiles = words.strings, []
    if len(graph.trend) > 1:
        change = words.signed(graph.trend[-1].kg - graph.trend[0].kg)
        tiles.append((strings["change"], f"{change} {words.unit_name}"))
    tiles.append((strings["latest"], words.weight(graph.readings[-1].kg)))
    if found.to_goal_kg:
        tiles.append((strings["to_goal"], words.difference(max(found.to_goal_kg, 0.1))))
    else:
        tiles.append((strings["days"], words.style.number(len(graph.readings))))
    step = (WIDTH - 2 * _MARGIN + 20) / len(tiles)
    for place, (label, figure) in enumerate(tiles):
        left = _MARGIN + place * step
        canvas.rect((left, 1232, left + step - 20, HEIGHT - _MARGIN), brand.WHITE, radius=32)
        x, room = left + (step - 20) / 2, step - 56
        canvas.text((x, 1292), label, LABEL_SIZE, brand.MUTED, align="center", max_width=room)
        canvas.text((x, 1362), figure, 56, brand.INK, bold=True, align="center", max_width=room)


def _without_weight(words: Words) -> bytes:
    """What stands in for the chart where no weight may be shown."""
    canvas, strings = Canvas(WIDTH, _NOTE_HEIGHT, language=words.style.language), words.strings
    canvas.text((_MARGIN + 8, 84), strings["brand"], 46, brand.DEEP, bold=True)
    canvas.rect((_MARGIN, 120, WIDTH - _MARGIN, _NOTE_HEIGHT - _MARGIN), brand.DEEP, radius=32)
    canvas.polygon(plot.star(WIDTH / 2, 260, 70), brand.GOLD)
    lines = (
        ("title", 430, 68, brand.WHITE),
        ("first", 520, 42, brand.MIST),
        ("second", 584, 42, brand.MIST),
    )
    for key, y, size, colour in lines:
        text, bold = strings["without_weight"][key], key == "title"
        canvas.text(
            (WIDTH / 2, y), text, size, colour, bold=bold, align="center", max_width=_RIGHT - _LEFT
        )
    return canvas.png()


def draw(found: Summary, unit: str, language: str, first: date | None = None) -> bytes:
    """The PNG, of the days from `first` on."""
    words = Words(language, unit)
    if found.aim.hide_numbers:
        return _without_weight(words)
    first_day = (first or date.min).toordinal()
    if not found.readings or found.readings[-1].day < first_day:
        since = f" since --from {first}" if first else ""
        raise CoachError(f"There is no weigh-in to draw{since}; save or import one.", "no_data")
    canvas = Canvas(WIDTH, HEIGHT, language=words.style.language)
    graph = Plot((_LEFT - 8, 592, _RIGHT, 1120), found, words, first_day)
    _heading(canvas, words, graph)
    _hero(canvas, words, found)
    canvas.rect((_MARGIN, 472, WIDTH - _MARGIN, 1212), brand.WHITE, radius=32)
    _legend(canvas, words, graph)
    graph.draw(canvas)
    _totals(canvas, words, found, graph)
    return canvas.png()
