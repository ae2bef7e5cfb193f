"""Every picture in one language, drawn in this process and checked for layout.

`python tests/languages/pictures.py CODE FOLDER` saves them, and prints the text of each.
"""

import json
import sys
import tempfile
from datetime import timedelta
from itertools import combinations
from pathlib import Path
from unittest import mock

if __name__ == "__main__":
    _ROOT = Path(__file__).parents[2]
    sys.path[:0] = map(str, (_ROOT / "tests", *_ROOT.glob("*/scripts")))

import support
from card.drawn import CLAIM, page_of, plan_for
from coachkit import language
from coachkit.drawing import canvas
from health_plan.posters import poster, sizes, workout
from journeys.coach import MAN, Coach

SMALLEST_SHARE = 0.8  # Of a line's intended size, when it is shrunk to fit.


class Drawn:
    """The lines of text on a Canvas, and how far each was shrunk."""

    def __init__(self):
        self.pages, self.shrunk = [], {}
        self._text = canvas.Canvas.text

    def patches(self):
        def text(picture, origin, words, size, *colour, **options):
            width = self._text(picture, origin, words, size, *colour, **options)
            whole = canvas.text_width(words, size, options.get("bold", False))
            self.shrunk[words] = width / whole if whole else 1
            return width

        def png(picture):
            self.pages.append(picture.page)
            return b"\x89PNG"

        return mock.patch.multiple(canvas.Canvas, text=text, png=png)


def check_page(page):
    """Each character has a glyph of our fonts, is inside the picture, and touches no other line."""
    boxes = []
    for span in page.get_texttrace():
        text = "".join(chr(code) for code, *_ in span["chars"])
        assert "Rhino" in span["font"] and all(glyph for _, glyph, *_ in span["chars"]), text
        (left, _, right, _), base = span["bbox"], span["chars"][0][2][1]
        assert 8 <= left <= right <= page.rect.width - 8 and base < page.rect.height, text
        boxes.append((left + 1, base - 0.7 * span["size"], right - 1, base, text))
    assert boxes
    for a, b in combinations(boxes, 2):
        assert a[0] >= b[2] or b[0] >= a[2] or a[1] >= b[3] or b[1] >= a[3], (a[4], b[4])


def a_month_in(root, code):
    """A man a month into his plan, with every meal and weigh-in logged."""
    coach = Coach(root)
    coach.save(**MAN, language=code, name="Ana", food_restrictions=["peanuts"])
    target = coach.plan("--write")["plan"]["daily_cal"]
    coach.live(30, lambda day: 90 - day * 0.08, lambda day: target + day % 4 * 90)
    coach.run("badge-calc", "backfill")
    return coach


def a_workout(code):
    """A day of the catalogue's own words."""
    names, week = language.strings(code, "movements"), language.strings(code, "card")["week"]
    cues = [week[key][2:] for key in ("rest", "play")]
    exercises = [
        {"name": names[key][0], "amount": "3 × 10", "rpe": "6-7", "rest": "90 s", "cues": cues}
        for key in ("push_up", "romanian_deadlift", "side_plank")
    ]
    lines = dict.fromkeys(("goal", "posture", "safety", "action_cue", "tip"), week["feel"][2:])
    title = language.strings(code, "poster")["muscles"]["full_body"]
    return workout.parse({**lines, "title": title, "exercises": exercises, "minutes": 45}, 1)


def canvases(coach, code):
    """Each picture but the cards, as its name and a call that draws it."""
    where, output = ("--workspace-dir", coach.root), ("--output", coach.root / "out.png")

    def chart():
        coach.run("weight-tracker", "chart", *output)

    def week():
        support.ok("weekly-report", *where, *output, now=coach.now.isoformat())

    yield from {"chart": chart, "week": week}.items()
    for level in (1, 5):
        yield f"badge-{level}", lambda n=level: coach.run("badge-calc", "render", "--level", n)
    for size in (sizes.DEFAULT, sizes.PORTRAIT):
        yield f"poster-{size}", lambda at=size: poster.draw(1, a_workout(code), code, at).png()
    coach.now += timedelta(35)
    yield from {"chart-stale": chart, "week-quiet": week}.items()
    coach.save(conditions=["eating_disorder"])
    yield from {"chart-calm": chart, "week-calm": week}.items()
    yield "badge-calm", lambda: coach.run("badge-calc", "render", "--level", 1)


def every_picture(root, code, smallest_share=SMALLEST_SHARE):
    """The page of each picture, by name. The renderer itself refuses a card that overflows."""
    with mock.patch("support.in_process", True):
        coach = a_month_in(root, code)
        pages = {
            "card": page_of(plan_for({}, lang=code), CLAIM),
            "card-kidney": page_of(plan_for({"conditions": ["kidney_disease"]}, lang=code)),
            "card-calm": page_of(plan_for({"conditions": ["eating_disorder"]}, lang=code)),
            "card-saved": page_of(coach.plan("--saved")["plan"]),
        }
        for name, draw in canvases(coach, code):
            drawn = Drawn()
            with drawn.patches():
                draw()
            (pages[name],) = drawn.pages
            check_page(pages[name])
            small = {text: share for text, share in drawn.shrunk.items() if share < smallest_share}
            assert not small, (name, small)
    return pages


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        found = every_picture(Path(home), sys.argv[1], smallest_share=0.6)
    for name, page in found.items():
        page.get_pixmap().save(Path(sys.argv[2]) / f"{sys.argv[1]}-{name}.png")
    print(json.dumps({name: page.get_text() for name, page in found.items()}))
