"""Filling templates/plan-card.html."""

from __future__ import annotations

import html
import re
from functools import cache
from string import Template
from urllib.parse import quote

from coachkit.drawing import brand
from plan_card import SKILL, qr

WIDTH = 1080
HEIGHT = 3200
HEIGHT_WITH_QR = 3540

_COLOURS = {name: value for name, value in vars(brand).items() if name.isupper()}
_OPTIONAL = re.compile(r"(?s)<!-- if (\w+) -->(.*?)<!-- end \1 -->")


@cache
def _template(present: frozenset[str]) -> tuple[Template, str]:
    """The body, and the style sheet apart from it, so that a worker parses that only once.

    `present` names the slots that have text.
    """
    text = (SKILL / "templates" / "plan-card.html").read_text("utf-8")
    while _OPTIONAL.search(text):
        text = _OPTIONAL.sub(lambda part: part[2] if part[1] in present else "", text)
    # Each line break between tags would become a box of its own, to be styled and thrown away.
    text = re.sub(r">\n\s*<", "><", re.sub(r"(?s)<!--.*?-->", "", text))
    before, css, after = re.split("</?style>", text)
    height = HEIGHT_WITH_QR if "qr_path" in present else HEIGHT
    return Template(before + after), Template(css).substitute(_COLOURS, page_height=height)


@cache
def _icon(name: str) -> str:
    return "data:image/svg+xml," + quote((SKILL / "assets" / "icons" / f"{name}.svg").read_bytes())


def fill(slots: dict[str, str], code: qr.Code | None) -> tuple[str, str]:
    """The card's HTML and its CSS."""
    filled = {
        key: _icon(text) if "icon" in key else html.escape(text) for key, text in slots.items()
    }
    if code:
        filled.update(qr_modules=str(code.modules), qr_path=code.path)
    body, css = _template(frozenset(key for key, text in filled.items() if text))
    return body.substitute(filled), css
