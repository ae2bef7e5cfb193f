"""The week on one picture for a phone: a stack of panels, each there only if it has news."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from coachkit import language
from coachkit.body import protection
from coachkit.drawing import brand, typesetting
from coachkit.drawing.canvas import Box, Canvas
from coachkit.drawing.typesetting import Text
from weekly_report import bars, training_panel
from weekly_report.wording import WeekWords

WIDTH = 1080
TALLEST = 2048  # OpenClaw shrinks a taller picture.

_MARGIN, _GAP, _PADDING, _RADIUS, _HEADER = 40, 20, 44, 32, 120
_LEFT, _RIGHT = _MARGIN + _PADDING, WIDTH - _MARGIN - _PADDING
_LABEL, _SMALLEST = 36, 30  # 12 and 10 px on a phone.


class _Panel(NamedTuple):
    height: int
    fill: str | None
    draw: Callable[[Canvas, WeekWords, float], None]


def _paragraph(
    canvas: Canvas, text: str, box: Box, size: int, colour: str, bold: bool = False
) -> None:
    paragraph = Text("The check-in's text", [text], size, bold, smallest=_SMALLEST)
    typesetting.draw(canvas, paragraph, box, colour, middle=True)


def _header(canvas: Canvas, words: WeekWords) -> None:
    chart = language.strings(words.style.language, "weight_chart")
    first, last = (
        chart["dates"]["day"].format(name=chart["months"][each.day.month - 1], day=each.day.day)
        for each in (words.week.days[0], words.week.days[-1])
    )
    canvas.text((_MARGIN + 8, 84), chart["brand"], 46, brand.DEEP, bold=True)
    origin = (WIDTH - _MARGIN - 8, 82)
    canvas.text(origin, f"{first} – {last}", _LABEL, brand.MUTED, align="right", max_width=640)


def _hero(canvas: Canvas, words: WeekWords, top: float) -> None:
    week, room = words.week, _RIGHT - _LEFT
    canvas.text((_LEFT, top + 68), words.say("title"), 38, brand.MIST, max_width=room)
    is_praised = words.counts_days_on_target
    count = week.days_on_target if is_praised else week.logged_days
    x = float(_LEFT)
    if count:
        x += canvas.text((x, top + 204), words.style.number(count), 140, brand.GOLD, bold=True) + 24
    nothing = "time_away" if week.days_away else "fresh_start"
    label = words.say("on_target" if is_praised else "logged" if count else nothing, count)
    canvas.text((x, top + 196), label, 68, brand.WHITE, bold=True, max_width=_RIGHT - x)
    canvas.text((_LEFT, top + 272), words.headline, 38, brand.MIST, max_width=room)


def _alert(canvas: Canvas, words: WeekWords, top: float) -> None:
    box = (_LEFT, top + 20, _RIGHT, top + 210)
    _paragraph(canvas, words.alert or "", box, _LABEL, brand.DEEP)


def _days(canvas: Canvas, words: WeekWords, top: float) -> None:
    average = words.average_calories
    title = (
        words.say("average", amount=words.style.energy(average)) if average else words.say("so_far")
    )
    canvas.text((_LEFT, top + 70), title, 42, bold=True, max_width=_RIGHT - _LEFT)
    bars.draw(canvas, words, (_LEFT, top + 104, _RIGHT, top + 530))


def _tile(canvas: Canvas, box: Box, label: str, figure: str, note: str | None) -> None:
    canvas.rect(box, brand.WHITE, radius=_RADIUS)
    left, top, room = box[0] + _PADDING, box[1], box[2] - box[0] - 2 * _PADDING + 16
    canvas.text((left, top + 62), label, _LABEL, brand.MUTED, max_width=room)
    canvas.text((left, top + 140), figure, 68, bold=True, max_width=room)
    canvas.text((left, top + 194), note or "", 34, brand.MUTED, max_width=room)


def _progress(canvas: Canvas, box: Box, share: float, colour: str) -> None:
    left, top, right, bottom = box
    canvas.rect(box, brand.PAPER, radius=bottom - top)
    if share:
        end = left + max(min(share, 1) * (right - left), bottom - top)
        canvas.rect((left, top, end, bottom), colour, radius=bottom - top)


def _protein(canvas: Canvas, words: WeekWords, box: Box) -> None:
    eaten, aim = words.average_protein or 0, words.week.protein
    _tile(canvas, box, words.say("protein"), words.grams(eaten), words.protein_aim)
    if aim and not protection.protein_per_kg(words.person.conditions):  # A limit is no goal.
        track = (box[0] + _PADDING, box[3] - 62, box[2] - _PADDING, box[3] - 38)
        _progress(
            canvas, track, eaten / aim["min"], brand.TEAL if eaten >= aim["min"] else brand.MIST
        )


def _weight(canvas: Canvas, words: WeekWords, box: Box) -> None:
    weight = words.weight
    assert weight
    label = words.say("weight_trend" if weight.line else "weight_latest")
    _tile(canvas, box, label, words.style.weight(weight.kg), words.weight_change)
    if len(weight.line) > 1:
        left, right, middle = box[0] + _PADDING, box[2] - _PADDING, box[3] - 50
        days, kgs = zip(*weight.line)
        centre, span = (max(kgs) + min(kgs)) / 2, max(max(kgs) - min(kgs), 1.5)
        points = [
            (
                left + (right - left) * (day - days[0]) / (days[-1] - days[0]),
                middle - 52 * (kg - centre) / span,
            )
            for day, kg in weight.line
        ]
        canvas.line(points, brand.TEAL, width=7)
        canvas.circle(points[-1], 10, brand.GOLD, stroke=brand.DEEP, width=4)


def _tiles(canvas: Canvas, words: WeekWords, top: float) -> None:
    tiles = [] if words.average_protein is None else [_protein]
    tiles += [_weight] if words.weight else []
    step = (WIDTH - 2 * _MARGIN + _GAP) / len(tiles)
    for place, tile in enumerate(tiles):
        left = _MARGIN + place * step
        tile(canvas, words, (left, top, left + step - _GAP, top + 296))


def _training(canvas: Canvas, words: WeekWords, top: float) -> None:
    assert words.training
    words.training.draw(canvas, (_LEFT, top, _RIGHT, top + training_panel.HEIGHT))


def _badge(canvas: Canvas, words: WeekWords, top: float) -> None:
    badge = words.week.badge
    assert badge
    done, needed = badge.progress
    count = f"{words.style.number(done)} / {words.style.number(needed)}"
    width = canvas.text((_RIGHT, top + 62), count, _LABEL, brand.MUTED, align="right")
    room = _RIGHT - _LEFT - width - 24
    canvas.text((_LEFT, top + 62), badge.next_step, 38, bold=True, max_width=room)
    _progress(canvas, (_LEFT, top + 88, _RIGHT, top + 112), done / needed, brand.GOLD)


def _next_week(canvas: Canvas, words: WeekWords, top: float) -> None:
    proposal, target = words.week.proposal, words.next_target
    assert proposal and target and words.reason
    label = words.say("next_proposed" if proposal["change_kcal"] else "next_target")
    width = canvas.text(
        (_RIGHT, top + 80), words.style.energy(target), 60, brand.DEEP, bold=True, align="right"
    )
    canvas.text(
        (_LEFT, top + 74), label, 38, brand.DEEP, bold=True, max_width=_RIGHT - _LEFT - width - 24
    )
    _paragraph(canvas, words.reason, (_LEFT, top + 98, _RIGHT, top + 196), 34, brand.DEEP)


def _kind_hero(canvas: Canvas, words: WeekWords, top: float) -> None:
    canvas.text((_LEFT, top + 68), words.say("title"), 38, brand.MIST, max_width=_RIGHT - _LEFT)
    box = (_LEFT, top + 96, _RIGHT, top + 300)
    _paragraph(canvas, words.say("kind_headline"), box, 72, brand.WHITE, bold=True)


def _kind_words(canvas: Canvas, words: WeekWords, top: float) -> None:
    lines = Text("The check-in's text", words.strings["kind_lines"], 42, marker="dot", ruled=True)
    typesetting.draw(canvas, lines, (_LEFT, top + 30, _RIGHT, top + 430), brand.INK, brand.TEAL)


def _quiet(canvas: Canvas, words: WeekWords, top: float) -> None:
    _paragraph(canvas, words.say("quiet"), (_LEFT, top + 24, _RIGHT, top + 176), 40, brand.INK)


def _panels(words: WeekWords) -> list[_Panel]:
    week = words.week
    alert = [_Panel(230, brand.GOLD, _alert)] if week.alerts else []
    if words.person.hide_numbers:
        return [_Panel(330, brand.DEEP, _kind_hero), *alert, _Panel(460, brand.WHITE, _kind_words)]
    panels = [_Panel(316, brand.DEEP, _hero), *alert]
    panels.append(
        _Panel(550, brand.WHITE, _days) if week.logged_days else _Panel(200, brand.WHITE, _quiet)
    )
    if words.average_protein is not None or words.weight:
        panels.append(_Panel(296, None, _tiles))
    if words.training:
        panels.append(_Panel(training_panel.HEIGHT, brand.WHITE, _training))
    if week.badge and week.may_be_praised:
        panels.append(_Panel(148, brand.WHITE, _badge))
    if week.proposal:
        panels.append(_Panel(220, brand.MINT, _next_week))
    return panels


def _height(panels: list[_Panel]) -> int:
    return _HEADER + sum(panel.height + _GAP for panel in panels) + _GAP


def draw(words: WeekWords) -> Canvas:
    panels = _panels(words)
    for least_needed in (_badge, _tiles):
        if _height(panels) > TALLEST:
            panels = [panel for panel in panels if panel.draw is not least_needed]
    canvas = Canvas(WIDTH, _height(panels), language=words.style.language)
    _header(canvas, words)
    top = _HEADER
    for panel in panels:
        if panel.fill:
            box = (_MARGIN, top, WIDTH - _MARGIN, top + panel.height)
            canvas.rect(box, panel.fill, radius=_RADIUS)
        panel.draw(canvas, words, top)
        top += panel.height + _GAP
    return canvas
