"""The tall poster, for a phone. It says each thing once, in the largest type at which all fits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from coachkit.command.errors import CoachError
from coachkit.drawing import canvas, typesetting
from coachkit.drawing.canvas import Canvas
from coachkit.drawing.typesetting import Text
from health_plan.posters.parts import BLUE, NAVY, RADIUS, SKY, SLATE, WHITE, PosterSheet
from health_plan.posters.workout import muscle_list

_SIZES = range(38, 27, -1)  # On a screen 360 px wide, 13 px down to 10.
_MARGIN, _GAP, _PAD = 14, 10, 18
_EDGE = 10  # Above and below a block's text.
_TITLE = 92
_PICTURE, _LEAST_PICTURE = 372, 200
_LABEL = 6.3  # The labels' column, in ems.


class _Run(NamedTuple):
    text: Text
    colour: str
    left: float
    right: float

    @property
    def height(self) -> float:
        return typesetting.height(self.text, self.right - self.left)


def _height(*columns: Sequence[_Run]) -> float:
    return max(sum(run.height for run in column) for column in columns)


class Portrait(PosterSheet):
    def draw(self) -> Canvas:
        for size in _SIZES:
            goal, rows, notes = self._goal(size), self._rows(size), self._notes(size)
            header = _TITLE + goal.height + _EDGE + 4
            heights = [max(_height(row), _LEAST_PICTURE) + 2 * _EDGE for row in rows]
            below = sum(_height([label], [body]) + 2 * _EDGE for label, body in notes)
            spare = self.picture.height - header - sum(heights) - below - 5 * _GAP
            if spare >= 0:
                break
        else:
            runs = [goal, *(run for row in rows for run in row), *(body for _, body in notes)]
            longest = max(runs, key=lambda run: run.height / len(run.text.items))
            raise CoachError(
                f"{self.at} has too much text to read on a phone. Shorten it, starting with "
                f"{longest.text.field}.",
                "text_too_long",
            )
        self._header(goal, header)
        top = header + _GAP
        for index, (row, height) in enumerate(zip(rows, heights)):
            self._exercise(index, row, top, top + height + spare / len(rows))
            top += height + spare / len(rows) + _GAP
        self._footer(notes, top)
        return self.picture

    def _text(self, field: str, items: Sequence[str], size: int, *, bold: bool = False) -> Text:
        marker = "dot" if len(items) > 1 else ""
        return Text(f"{self.at} {field}", items, size, bold, marker, size, tight=True)

    def _goal(self, size: int) -> _Run:
        left = _MARGIN + _PAD
        text = self._text("goal", [self.workout.goal], size)
        return _Run(text, SKY, left, self.picture.width - left)

    def _rows(self, size: int) -> list[list[_Run]]:
        rows, left, right = [], _MARGIN + _PICTURE + _PAD, self.picture.width - _MARGIN - _EDGE
        for index, each in enumerate(self.workout.exercises):
            at = f"exercises[{index}]"
            dose = " · ".join(filter(None, (each.amount, self.effort(each))))
            name = self._text(f"{at}.name", [each.name], size + 3, bold=True)
            row = [
                _Run(name, NAVY, left + 1.5 * size, right),
                _Run(self._text(f"{at}.amount", [dose], size, bold=True), BLUE, left, right),
                _Run(self._text(f"{at}.cues", each.cues, size), NAVY, left, right),
            ]
            if each.muscles and not self.workout.rest_day:
                targets = self._text(f"{at}.muscles", [muscle_list(each.muscles, self.lang)], size)
                row.append(_Run(targets, SLATE, left, right))
            rows.append(row)
        return rows

    def _notes(self, size: int) -> list[tuple[_Run, _Run]]:
        workout, words, left = self.workout, self.words, _MARGIN + _PAD
        notes = (
            ("posture", words["posture"], workout.posture, BLUE, NAVY),
            ("safety", words["safety"], workout.safety, WHITE, WHITE),
            ("action_cue", words["action_cue"], [workout.action_cue], SKY, WHITE),
            ("tip", self.tip_label, [workout.tip], SKY, WHITE),
        )
        widest = max(canvas.text_width(w, size, True) for n in notes for w in n[1].split())
        split, right = left + max(_LABEL * size, widest + 1), self.picture.width - _MARGIN - _EDGE
        return [
            (
                _Run(self._text(key, [label], size, bold=True), accent, left, split),
                _Run(self._text(key, items, size), ink, split + _PAD, right),
            )
            for key, label, items, accent, ink in notes
        ]

    def _write(self, run: _Run, top: float) -> None:
        box = (run.left, top, run.right, top + run.height)
        accent = WHITE if run.colour == WHITE else BLUE
        typesetting.draw(self.picture, run.text, box, run.colour, accent)

    def _header(self, goal: _Run, bottom: float) -> None:
        picture = self.picture
        picture.rect((0, 0, picture.width, bottom), NAVY)
        day = self.words["day"].format(day=self.day)
        left = goal.left + picture.text((goal.left, 70), day, 60, WHITE, bold=True, max_width=220)
        picture.rect((left + 16, 24, left + 20, 72), SKY, radius=2)
        right = goal.right - picture.text(
            (goal.right, 61), self.duration, 36, SKY, bold=True, align="right", max_width=200
        )
        title = Text(f"{self.at} title", [self.workout.title], 46, True, smallest=30, tight=True)
        typesetting.draw(picture, title, (left + 36, 6, right - _PAD, 88), WHITE, middle=True)
        self._write(goal, _TITLE)

    def _exercise(self, index: int, row: list[_Run], top: float, bottom: float) -> None:
        self.picture.rect(
            (_MARGIN, top, self.picture.width - _MARGIN, bottom), WHITE, radius=RADIUS
        )
        box = (_MARGIN + 8, top + 8, _MARGIN + _PICTURE + 6, bottom - 8)
        self.show(box, self.workout.exercises[index])
        size, spare = row[1].text.size, bottom - top - _height(row)
        gap = min(spare / (len(row) + 3), _EDGE)
        top += (spare - gap * (len(row) - 1)) / 2
        self.numbered(
            (row[1].left + 0.6 * size, top + 0.68 * size), index + 1, 0.8 * size, NAVY, WHITE
        )
        for run in row:
            self._write(run, top)
            top += run.height + gap

    def _footer(self, notes: list[tuple[_Run, _Run]], top: float) -> None:
        """The posture on a card, and under it bands for safety and for the two last notes."""
        picture = self.picture
        for (label, body), ground in zip(notes, (WHITE, BLUE, NAVY, None)):
            bottom = top + _height([label], [body]) + 2 * _EDGE
            if ground == WHITE:
                picture.rect((_MARGIN, top, picture.width - _MARGIN, bottom), WHITE, radius=RADIUS)
            elif ground:
                picture.rect((0, top, picture.width, picture.height), ground)
            self._write(label, top + _EDGE - 2)
            self._write(body, top + _EDGE - 2)
            top = bottom + (_GAP if ground == WHITE else 0)
