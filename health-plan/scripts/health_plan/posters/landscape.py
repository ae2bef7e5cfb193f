"""The wide poster: summary cards, three panels and a footer. A rest day has fewer cards."""

from __future__ import annotations

from coachkit.drawing import typesetting
from coachkit.drawing.canvas import Box, Canvas
from coachkit.drawing.typesetting import Text
from health_plan.posters import sizes
from health_plan.posters.jobs import DAYS
from health_plan.posters.panels import Panels
from health_plan.posters.parts import BLUE, NAVY, RADIUS, SKY, WHITE, PosterSheet
from health_plan.posters.workout import muscle_list

WIDTH, HEIGHT = sizes.edges(sizes.DEFAULT)

_MARGIN, _GUTTER, _PAD = 27, 14, 20
_HEADER, _FOOTER = 116, 914
_SUMMARY = (_HEADER + _GUTTER, 288)
_PANEL = (_SUMMARY[1] + _GUTTER, _FOOTER - _GUTTER)
_POSTURE = (_SUMMARY[0], 380)
_DOSES = (_POSTURE[1] + _GUTTER, 612)
_SAFETY = (_DOSES[1] + _GUTTER, _PANEL[1])
_REST_SUMMARY = (_SUMMARY[0], 340)
_REST_PANEL = (_REST_SUMMARY[1] + _GUTTER, _PANEL[1])


def _cell(column: int, rows: tuple[float, float], columns: int = 4) -> Box:
    step = (WIDTH - 2 * _MARGIN + _GUTTER) / columns
    left = _MARGIN + column * step
    return left, rows[0], left + step - _GUTTER, rows[1]


class Landscape(PosterSheet):
    def draw(self) -> Canvas:
        self._header()
        # The panels come before the cards that repeat their text, so that an error names one field.
        if self.workout.rest_day:
            Panels(self, [_cell(column, _REST_PANEL, 3) for column in range(3)]).draw()
            self._rest_cards()
        else:
            Panels(self, [_cell(column, _PANEL) for column in range(3)]).draw()
            self._cards()
        self._footer()
        return self.picture

    def _header(self) -> None:
        picture = self.picture
        picture.rect((0, 0, WIDTH, _HEADER), NAVY)
        day = self.words["day"].format(day=self.day)
        picture.text((_MARGIN + _PAD, 88), day, 82, WHITE, bold=True, max_width=262)
        picture.rect((334, 28, 338, 88), SKY, radius=2)
        title = Text(f"{self.at} title", [self.workout.title], 54, bold=True, smallest=30)
        typesetting.draw(picture, title, (362, 12, 1230, _HEADER - 12), WHITE, middle=True)
        right = WIDTH - _MARGIN - _PAD
        picture.text((right, 48), self.words["brand"], 24, WHITE, bold=True, align="right")
        for each in DAYS:
            colours = (WHITE, NAVY) if each == self.day else ("#22396A", SKY)
            self.numbered((right - 13 - 31 * (DAYS[-1] - each), 77), each, 16, *colours)

    def _cards(self) -> None:
        workout, at = self.workout, self.at
        names = [each.name for each in workout.exercises]
        doses = [each.dose for each in workout.exercises]
        targets = [muscle_list(workout.muscles, self.lang)]
        self._card("goal", _cell(0, _SUMMARY), Text(f"{at} goal", [workout.goal], 23))
        moves = Text(f"{at} exercises' names together", names, 22, marker="number")
        self._card("moves", _cell(1, _SUMMARY), moves)
        self._card("targets", _cell(2, _SUMMARY), Text(f"{at} muscles together", targets, 23))
        posture = Text(f"{at} posture", workout.posture, 23, marker="dot", ruled=True)
        self._card("posture", _cell(3, _POSTURE), posture)
        amounts = Text(f"{at} exercises' amounts together", doses, 23, marker="number", ruled=True)
        self._card("doses", _cell(3, _DOSES), amounts)
        safety = Text(f"{at} safety", workout.safety, 23, marker="dot", ruled=True)
        self._card("safety", _cell(3, _SAFETY), safety)

    def _rest_cards(self) -> None:
        workout, at = self.workout, self.at
        cards = {
            "goal": Text(f"{at} goal", [workout.goal], 28),
            "posture": Text(f"{at} posture", workout.posture, 24, marker="dot"),
            "safety": Text(f"{at} safety", workout.safety, 24, marker="dot"),
        }
        for column, (label, text) in enumerate(cards.items()):
            self._card(label, _cell(column, _REST_SUMMARY, 3), text)

    def _card(self, label: str, box: Box, text: Text) -> None:
        picture, urgent = self.picture, label == "safety"
        left, top, right, bottom = box[0] + _PAD, box[1], box[2] - _PAD, box[3]
        picture.rect(box, BLUE if urgent else WHITE, radius=RADIUS)
        ink, accent = (WHITE, WHITE) if urgent else (NAVY, BLUE)
        if urgent:
            sign = [(left + 13, top + 16), (left + 25, top + 36), (left + 1, top + 36)]
            picture.polygon(sign, WHITE, stroke=WHITE, width=3)
            picture.text((left + 13, top + 35), "!", 18, BLUE, bold=True, align="center")
        start = left + (36 if urgent else 0)
        heading = self.words[label]
        picture.text((start, top + 35), heading, 20, accent, bold=True, max_width=right - start)
        typesetting.draw(picture, text, (left, top + 46, right, bottom - 8), ink, accent)

    def _footer(self) -> None:
        picture, workout = self.picture, self.workout
        picture.rect((0, _FOOTER, WIDTH, HEIGHT), NAVY)
        start, (last, _, end, _) = _MARGIN + _PAD, _cell(3, _PANEL)
        last, half = last + _PAD, (last + _PAD - start) / 2
        notes = (
            (self.words["action_cue"], Text(f"{self.at} action_cue", [workout.action_cue], 22)),
            (self.tip_label, Text(f"{self.at} tip", [workout.tip], 22)),
        )
        for index, (label, note) in enumerate(notes):
            left = start + index * half
            picture.text((left, _FOOTER + 34), label, 20, SKY, bold=True)
            box = (left, _FOOTER + 44, left + half - 2 * _PAD, HEIGHT - 8)
            typesetting.draw(picture, note, box, WHITE)
        picture.text((last, _FOOTER + 34), self.words["duration"], 20, SKY, bold=True)
        picture.text(
            (last, _FOOTER + 84), self.duration, 44, WHITE, bold=True, max_width=end - last
        )
