"""Making a plan and its card in this process, and judging the pixels."""

import itertools
from bisect import bisect_left
from datetime import date
from functools import cache, lru_cache
from types import SimpleNamespace
from unittest import mock

from PIL import Image

from plan_card import checks, content, markup, process, qr
from plan_card.renderer import Renderer
from planner import handoff

PX_PER_PT = 4 / 3
CLAIM = "SMSTO:+12025550142:7K3M9QXD"
USUAL = {
    "sex": "female",
    "age_years": 34,
    "height_cm": 168,
    "weight_kg": 86.2,
    "goal_weight_kg": 70.3,
}

renderer = cache(Renderer)
_encode = cache(qr.encode)
_legible = set()  # Each text that has passed, with a hash of its pixels.


def plan_for(profile, tdee=2456, bmr=1581, *, lang="en", units="imperial"):
    country = "US" if units == "imperial" else "GB"
    document = {
        "profile": {**USUAL, **profile},
        "tdee": {"recommended": tdee, "bmr": bmr},
        "locale": {"language": lang, "units": units, "country": country},
    }
    return handoff.reply(document, date(2026, 9, 28))["plan"]


@cache
def _reused_styles():
    """What a worker puts in WeasyPrint's `document` module, taken from a stand-in."""
    document = SimpleNamespace(**vars(renderer()._weasyprint.document))
    process._reuse_styles(SimpleNamespace(document=document))
    return document.get_all_computed_styles


def page_of(plan, claim=None):
    """The page as a worker lays it out."""
    with mock.patch("weasyprint.document.get_all_computed_styles", _reused_styles()):
        return renderer().page(*markup.fill(content.slots(plan), claim and _encode(claim)))


def laid_out(plan):
    """The card's text, if all of it is in place."""
    html, css = markup.fill(content.slots(plan), None)
    with mock.patch("weasyprint.document.get_all_computed_styles", _reused_styles()):
        return checks.check_layout(renderer()._laid_out(html, css))


def image_of(page, width=1080):
    scale = width / page.rect.width
    pixels = page.get_pixmap(matrix=(scale, 0, 0, scale, 0, 0))
    return Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples_mv)


@lru_cache(1)
def _unspaced(page):
    return "".join(page.get_text().split())


def shows(page, sentence):
    """Whether the page has these words, wherever its lines break."""
    assert sentence.strip()
    return "".join(sentence.split()) in _unspaced(page)


@cache
def _luminance(colour):
    linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@cache
def _contrast(one, other):
    dark, light = sorted(map(_luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def _check_ink(image, cells, colour, text):
    key = (text, colour, *cells, hash(image.crop((*cells[0][:2], *cells[-1][2:])).tobytes()))
    if key in _legible:
        return
    for letter, cell in zip(text, cells):
        colours = sorted(image.crop(cell).getcolors(1024), reverse=True)
        ground = next(c for _, c in colours if _contrast(c, colour) > 1.05)
        assert _contrast(colour, ground) >= 4.5, text
        assert any(_contrast(c, colour) < 1.5 for _, c in colours), f"{letter} has no ink"
    _legible.add(key)


def check_pixels(page, height=3200):
    """Each glyph has ink, each text is large, contrasts and stands clear, and the page is full."""
    image, boxes = image_of(page), []
    assert image.size == (1080, height)
    for span in page.get_texttrace():
        size, colour = span["size"] * PX_PER_PT, tuple(round(c * 255) for c in span["color"])
        glyphs = [glyph for glyph in span["chars"] if not chr(glyph[0]).isspace()]
        for baseline, on_line in itertools.groupby(glyphs, lambda glyph: glyph[2][1]):
            line, base, cells = list(on_line), baseline * PX_PER_PT, []
            text = "".join(chr(glyph[0]) for glyph in line)
            assert size >= 27.99, text
            for *_, bounds in line:
                left, right = bounds[0] * PX_PER_PT, bounds[2] * PX_PER_PT
                cells.append((left - 1, base - size * 0.85, right + 1, base + size * 0.3))
                boxes.append((left + size * 0.1, base - size * 0.7, right - size * 0.1, base, text))
            _check_ink(image, cells, colour, text)
    assert len(boxes) > 200
    boxes.sort()
    for index, one in enumerate(boxes):
        for other in boxes[index + 1 : bisect_left(boxes, (one[2],))]:
            assert other[1] >= one[3] or one[1] >= other[3], f"{one[4]} touches {other[4]}"
    paper, *footer = (image.getpixel((5, y)) for y in (5, height - 100, height - 1))
    assert footer[0] == footer[1] != paper
