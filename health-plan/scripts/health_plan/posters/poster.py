"""A day's navy-and-white training poster. Every day has the same grid."""

from __future__ import annotations

from coachkit import language
from coachkit.drawing import typesetting
from coachkit.drawing.canvas import Box, Canvas
from coachkit.drawing.typesetting import Text
from health_plan.posters import body_map, sizes
from health_plan.posters.jobs import DAYS
from health_plan.posters.workout import Exercise, Workout, muscle_list

NAVY = "#0B1F47"
BLUE = body_map.WORKING
SKY = "#A9C6FF"
SLATE = "#46587A"
PAGE = "#E9EEF7"
WHITE = "#FFFFFF"

WIDTH, HEIGHT = sizes.edges(sizes.DEFAULT)

_MARGIN, _GUTTER, _PAD, _RADIUS = 27, 14, 20, 16
_COLUMN = (WIDTH - 2 * _MARGIN - 3 * _GUTTER) / 4
_HEADER, _FOOTER = 116, 914
_SUMMARY = (_HEADER + _GUTTER, 288)
_PANEL = (_SUMMARY[1] + _GUTTER, _FOOTER - _GUTTER)
_POSTURE = (_SUMMARY[0], 380)
_DOSES = (_POSTURE[1] + _GUTTER, 612)
_SAFETY = (_DOSES[1] + _GUTTER, _PANEL[1])


def _cell(column: int, rows: tuple[float, float]) -> Box:
    left = _MARGIN + column * (_COLUMN + _GUTTER)
    return left, rows[0], left + _COLUMN, rows[1]


def _in_panel(column: int, top: float, bottom: float, indent: float = 0) -> Box:
    left, panel_top, right, _ = _cell(column, _PANEL)
    return left + _PAD + indent, panel_top + top, right - _PAD, panel_top + bottom


class _Poster:
    def __init__(self, day: int, workout: Workout, lang: str) -> None:
        self.picture = Canvas(WIDTH, HEIGHT, PAGE)
        self._day, self._workout, self._lang = day, workout, lang
        self._words = language.strings(lang, "poster")
        self._at = f"day {day}"

    def header(self) -> None:
        picture = self.picture
        picture.rect((0, 0, WIDTH, _HEADER), NAVY)
        day = self._words["day"].format(day=self._day)
        picture.text((_MARGIN + _PAD, 88), day, 82, WHITE, bold=True, max_width=262)
        picture.rect((334, 28, 338, 88), SKY, radius=2)
        title = Text(f"{self._at} title", [self._workout.title], 54, bold=True, smallest=30)
        typesetting.draw(picture, title, (362, 12, 1230, _HEADER - 12), WHITE, middle=True)
        right = WIDTH - _MARGIN - _PAD
        picture.text((right, 48), self._words["brand"], 24, WHITE, bold=True, align="right")
        for day_of_week in DAYS:
            x, today = right - 13 - 31 * (DAYS[-1] - day_of_week), day_of_week == self._day
            picture.circle((x, 77), 13, WHITE if today else "#22396A")
            ink = NAVY if today else SKY
            picture.text((x, 83), str(day_of_week), 16, ink, bold=True, align="center")

    def panels(self) -> None:
        exercises = self._workout.exercises
        for column, exercise in enumerate(exercises):
            self._panel(column, exercise)
        fields = [f"{self._at} exercises[{index}]" for index in range(len(exercises))]
        pairs = list(zip(fields, exercises))
        names = [Text(f"{at}.name", [each.name], 30, bold=True, smallest=20) for at, each in pairs]
        self._across(names, (5, 70, 52), WHITE, middle=True)
        amounts = [Text(f"{at}.amount", [each.amount], 38, True, smallest=22) for at, each in pairs]
        self._across(amounts, (82, 132, 0), NAVY, middle=True)
        efforts = [Text(f"{at}.rest", [self._effort(each)], 21) for at, each in pairs]
        self._across(efforts, (129, 159, 0), SLATE)
        targets = [
            Text(
                f"{at}.muscles",
                [muscle_list(each.muscles, self._lang)],
                21,
                bold=True,
                centred=True,
            )
            for at, each in pairs
        ]
        self._across(targets, (412, 459, 0), BLUE, middle=True)
        cues = [Text(f"{at}.cues", each.cues, 23, marker="dot") for at, each in pairs]
        self._across(cues, (465, 595, 0), NAVY)

    def _effort(self, exercise: Exercise) -> str:
        rest = exercise.rest and self._words["rest"].format(time=exercise.rest)
        return " · ".join(filter(None, (exercise.rpe, rest)))

    def _panel(self, column: int, exercise: Exercise) -> None:
        picture = self.picture
        left, top, right, _ = box = _cell(column, _PANEL)
        picture.rect(box, WHITE, radius=_RADIUS)
        picture.rect((left, top, right, top + 76), NAVY, radius=_RADIUS)
        picture.rect((left, top + 40, right, top + 76), NAVY)
        picture.circle((left + _PAD + 20, top + 38), 20, WHITE)
        number = str(column + 1)
        picture.text((left + _PAD + 20, top + 47.5), number, 26, NAVY, bold=True, align="center")
        body_map.draw(picture, _in_panel(column, 165, 413), exercise.muscles)
        for x, view, align in ((left + _PAD, "front", "left"), (right - _PAD, "back", "right")):
            picture.text((x, top + 406), self._words[view], 16, SLATE, align=align, max_width=56)
        picture.line([(left + _PAD, top + 458), (right - _PAD, top + 458)], PAGE)

    def _across(
        self, texts: list[Text], place: tuple[int, int, int], colour: str, *, middle: bool = False
    ) -> None:
        """The same part of each panel, all at one size."""
        boxes = [_in_panel(column, *place) for column in range(len(texts))]
        size = min(map(typesetting.fitting_size, texts, boxes))
        for text, box in zip(texts, boxes):
            typesetting.draw(
                self.picture, text._replace(size=size), box, colour, BLUE, middle=middle
            )

    def cards(self) -> None:
        workout, at = self._workout, self._at
        names = [each.name for each in workout.exercises]
        doses = [each.dose for each in workout.exercises]
        targets = [muscle_list(workout.muscles, self._lang)]
        self._card("goal", _cell(0, _SUMMARY), Text(f"{at} goal", [workout.goal], 23))
        moves = Text(f"{at} exercises' names together", names, 22, marker="number")
        self._card("moves", _cell(1, _SUMMARY), moves)
        self._card("targets", _cell(2, _SUMMARY), Text(f"{at} muscles together", targets, 23))
        posture = Text(f"{at} posture", workout.posture, 23, marker="dot", ruled=True)
        self._card("posture", _cell(3, _POSTURE), posture)
        amounts = Text(f"{at} exercises' amounts together", doses, 23, marker="number", ruled=True)
        self._card("doses", _cell(3, _DOSES), amounts)
        safety = Text(f"{at} safety", workout.safety, 23, marker="dot", ruled=True)
        self._card("safety", _cell(3, _SAFETY), safety, urgent=True)

    def _card(self, label: str, box: Box, text: Text, *, urgent: bool = False) -> None:
        picture = self.picture
        left, top, right, bottom = box[0] + _PAD, box[1], box[2] - _PAD, box[3]
        picture.rect(box, BLUE if urgent else WHITE, radius=_RADIUS)
        ink, accent = (WHITE, WHITE) if urgent else (NAVY, BLUE)
        if urgent:
            sign = [(left + 13, top + 16), (left + 25, top + 36), (left + 1, top + 36)]
            picture.polygon(sign, WHITE, stroke=WHITE, width=3)
            picture.text((left + 13, top + 35), "!", 18, BLUE, bold=True, align="center")
        start = left + (36 if urgent else 0)
        heading = self._words[label]
        picture.text((start, top + 35), heading, 20, accent, bold=True, max_width=right - start)
        typesetting.draw(picture, text, (left, top + 46, right, bottom - 8), ink, accent)

    def footer(self) -> None:
        picture, workout = self.picture, self._workout
        picture.rect((0, _FOOTER, WIDTH, HEIGHT), NAVY)
        start, last = _MARGIN + _PAD, _cell(3, _PANEL)[0] + _PAD
        half = (last - start) / 2
        notes = {"action_cue": workout.action_cue, "tip": workout.tip}
        for index, (key, note) in enumerate(notes.items()):
            left = start + index * half
            picture.text((left, _FOOTER + 34), self._words[key], 20, SKY, bold=True)
            box = (left, _FOOTER + 44, left + half - 2 * _PAD, HEIGHT - 8)
            typesetting.draw(picture, Text(f"{self._at} {key}", [note], 22), box, WHITE)
        picture.text((last, _FOOTER + 34), self._words["duration"], 20, SKY, bold=True)
        duration = self._words["minutes"].format(minutes=workout.minutes)
        picture.text((last, _FOOTER + 84), duration, 44, WHITE, bold=True, max_width=_COLUMN - _PAD)


def draw(day: int, workout: Workout, lang: str) -> Canvas:
    poster = _Poster(day, workout, lang)
    poster.header()
    poster.panels()  # Before the cards that repeat its text, so that an error names one field.
    poster.cards()
    poster.footer()
    return poster.picture
