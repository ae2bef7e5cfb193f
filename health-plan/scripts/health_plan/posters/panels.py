"""The wide poster's three numbered panels.

Each line of text has one size and place in all three, and the pictures get the room that is left.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from coachkit.drawing import typesetting
from coachkit.drawing.canvas import Box
from coachkit.drawing.typesetting import Text
from health_plan.posters import body_map
from health_plan.posters.parts import BLUE, NAVY, PAGE, RADIUS, SLATE, WHITE, PosterSheet
from health_plan.posters.workout import muscle_list

_PAD, _BAND, _NUMBER, _INSET = 20, 72, 52, 82


class _Row(NamedTuple):
    texts: list[Text]
    width: float
    height: float


class Panels(NamedTuple):
    sheet: PosterSheet
    boxes: Sequence[Box]

    def _fit(self, like: Text, items: Iterable[Sequence[str]], most: int, less: int = 0) -> _Row:
        """A field of each exercise, at most this tall, and this much narrower than a panel."""
        width = self.boxes[0][2] - self.boxes[0][0] - 2 * _PAD - less
        texts = [
            like._replace(field=f"{self.sheet.at} exercises[{index}].{like.field}", items=each)
            for index, each in enumerate(items)
        ]
        size = min(typesetting.fitting_size(text, (0, 0, width, most)) for text in texts)
        texts = [text._replace(size=size) for text in texts]
        return _Row(texts, width, max(typesetting.height(text, width) for text in texts))

    def _write(self, row: _Row, top: float, colour: str, indent: int = 0) -> None:
        for text, (left, *_) in zip(row.texts, self.boxes):
            left += _PAD + indent
            box = (left, top, left + row.width, top + row.height)
            typesetting.draw(self.sheet.picture, text, box, colour, BLUE, middle=not text.marker)

    def draw(self) -> None:
        sheet, (_, top, _, bottom) = self.sheet, self.boxes[0]
        picture, exercises = sheet.picture, sheet.workout.exercises
        training = not sheet.workout.rest_day
        inset = _INSET if training and any(each.movement for each in exercises) else 0
        like = Text("name", (), 30, bold=True, smallest=20)
        names = self._fit(like, ([each.name] for each in exercises), 66, _NUMBER)
        like = Text("amount", (), 36, bold=True)
        amounts = self._fit(like, ([each.amount] for each in exercises), 50, inset)
        like = Text("rest", (), 21)
        efforts = self._fit(like, ([sheet.effort(each)] for each in exercises), 48, inset)
        like = Text("cues", (), 22, marker="dot")
        cues = self._fit(like, (each.cues for each in exercises), 132)
        upper, lower = top + _BAND + 8, bottom - cues.height - 20

        for number, (left, _, right, _) in enumerate(self.boxes, 1):
            picture.rect((left, top, right, bottom), WHITE, radius=RADIUS)
            picture.rect((left, top, right, top + _BAND), NAVY, radius=RADIUS)
            picture.rect((left, top + RADIUS, right, top + _BAND), NAVY)
            sheet.numbered((left + _PAD + 20, top + _BAND / 2), number, 26, WHITE, NAVY)
            picture.line([(left + _PAD, lower), (right - _PAD, lower)], PAGE)
        self._write(names, top + (_BAND - names.height) / 2, WHITE, _NUMBER)
        self._write(amounts, upper, NAVY)
        self._write(efforts, upper + amounts.height, SLATE)
        self._write(cues, lower + 8, NAVY)
        if training:
            like = Text("muscles", (), 21, bold=True, centred=True)
            targets = self._fit(like, ([muscle_list(e.muscles, sheet.lang)] for e in exercises), 48)
            lower -= targets.height + 4
            self._write(targets, lower, BLUE)
        below = upper + max(amounts.height + efforts.height, inset) + 4
        for exercise, (left, _, right, _) in zip(exercises, self.boxes):
            if inset and exercise.movement:
                corner = (right - 12 - inset, upper, right - 12, upper + inset)
                body_map.draw(picture, corner, exercise.muscles)
            sheet.show((left + 10, below, right - 10, lower - 6), exercise)
