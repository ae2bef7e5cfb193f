"""The badge image: a level's artwork with one person's name and figures on it."""

from __future__ import annotations

import unicodedata
from pathlib import Path

from coachkit.command import libraries
from coachkit.command.errors import CoachError, warn
from coachkit.drawing import canvas
from coachkit.drawing.canvas import Canvas
from coachkit.files import reading
from coachkit.language.formats import Style
from rewards import levels, template
from rewards.template import Slot

MAX_BYTES = 300_000

_LONGEST_NAME = 80
_SMALLEST_NAME_SCALE = 0.75
_JOINERS = "\u200c\u200d"  # Persian and the Indic scripts spell with these.
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"
# The scale and the bits a colour to try in turn, for artwork such as a photograph.
_REDUCTIONS = ((1, 5), (0.75, 5), (0.6, 5), (0.6, 4), (0.5, 4))


def png(badge: levels.Badge, name: str | None) -> bytes:
    return _encode(draw(badge, name))


def draw(badge: levels.Badge, name: str | None) -> Canvas:
    slots, words = template.layout(badge.level), badge.words
    picture = Canvas(template.WIDTH, template.HEIGHT, language=badge.language)
    _paint_artwork(picture, template.artwork(badge.level))
    _write(picture, slots["wordmark"], "NanoRhino")
    _write(picture, slots["level"], words["level"].format(level=badge.level, top=levels.TOP))
    _write(picture, slots["title"], badge.title)
    _write_name(picture, slots["name"], badge, _drawable_name(name or ""))

    figures = [(badge.count_of_days, badge.days_label)]
    if cups := badge.milk_tea_cups:
        figures.append((cups, words["cup" if cups == 1 else "cups"]))
    columns = _columns([label for _, label in figures], slots["labels"])
    for (figure, label), column in zip(figures, columns):
        _write(picture, _part(slots["figures"], *column), Style(badge.language).number(figure))
        _write(picture, _part(slots["labels"], *column), label, bold=False)

    if badge.hide_numbers:
        _write(
            picture,
            slots["next"]._replace(x=slots["track"].x, width=slots["track"].width, align="center"),
            badge.next_step,
            bold=False,
        )
        return picture
    done, target = badge.progress
    _bar(picture, slots["track"], 1)
    _bar(picture, slots["bar"], done / target)
    _write(picture, slots["next"], badge.next_step, bold=False)
    _write(picture, slots["count"], f"{done} / {target}")
    return picture


def _paint_artwork(picture: Canvas, path: Path) -> None:
    data = reading.read_bytes(path)
    try:
        if path.suffix == ".svg":
            picture.svg(picture.page.rect, data)
        else:
            picture.page.insert_image(picture.page.rect, stream=data)
    except Exception as error:  # MuPDF's errors have no narrower base class in common.
        message = f"{path} is not a picture that can be drawn ({error}); replace it."
        raise CoachError(message, "invalid_template") from None


def _columns(labels: list[str], slot: Slot) -> list[tuple[float, float]]:
    """Where each column starts and ends, as shares of the slot. A long second label gets more."""
    if len(labels) == 1:
        return [(0, 1)]
    is_long = canvas.text_width(labels[1], slot.size, False) > slot.width / 2
    return [(0, 0.28), (0.32, 1)] if is_long else [(0, 0.5), (0.5, 1)]


def _part(slot: Slot, start: float, end: float) -> Slot:
    return slot._replace(x=slot.x + slot.width * start, width=slot.width * (end - start))


def _write(picture: Canvas, slot: Slot, text: str, *, bold: bool = True) -> None:
    picture.text(
        slot.anchor, text, slot.size, slot.color, bold=bold, align=slot.align, max_width=slot.width
    )


def _bar(picture: Canvas, slot: Slot, share: float) -> None:
    box = (slot.x, slot.y, slot.x + slot.width * share, slot.y + slot.size)
    picture.rect(box, slot.color, radius=slot.size / 2)


def _drawable_name(name: str) -> str:
    """The name without emoji and control characters; empty if a letter of it has no glyph."""
    kept: list[str] = []
    for character in unicodedata.normalize("NFKC", name[: _LONGEST_NAME + 1]):
        kind = unicodedata.category(character)[0]
        is_emoji = (kind == "S" and not canvas.is_bundled(character)) or character in _EMOJI_MARKS
        if character in _JOINERS:
            if kept and not canvas.is_bundled(kept[-1]):
                kept.append(character)
        elif kind != "C" and not is_emoji and canvas.is_drawable(character):
            kept.append(character)
        elif kind == "L":
            warn(f"No font has {character!r}, so the name is left off the badge, not misspelt.")
            return ""
    return " ".join("".join(kept).split())


def _write_name(picture: Canvas, slot: Slot, badge: levels.Badge, name: str) -> None:
    pattern = badge.words["earned_by" if name else "earned"]
    line = pattern.format(name=name)
    widest = slot.width / _SMALLEST_NAME_SCALE
    while name and (len(name) > _LONGEST_NAME or canvas.text_width(line, slot.size, True) > widest):
        name = name[:-1]
        line = pattern.format(name=f"{name.rstrip()}…")
    others = [character for character in line if not canvas.is_bundled(character)]
    if all(unicodedata.east_asian_width(c) == "W" or canvas.needs_spare_font(c) for c in others):
        # These need no shaping, which is slow. Their built-in fonts have no bold to match ours.
        _write(picture, slot, line, bold=not others)
    else:
        box = (slot.x, slot.y - slot.size, slot.x + slot.width, slot.y + slot.size * 0.6)
        picture.shaped_text(box, line, slot.size, slot.color, align=slot.align)


def _encode(picture: Canvas) -> bytes:
    if len(data := picture.png()) <= MAX_BYTES:
        return data
    mupdf = libraries.pymupdf()
    for scale, bits in _REDUCTIONS:
        full = picture.page.get_pixmap(matrix=mupdf.Matrix(scale, scale), alpha=False)
        step = 255 / (2**bits - 1)
        samples = full.samples.translate(bytes(round(round(n / step) * step) for n in range(256)))
        data = mupdf.Pixmap(mupdf.csRGB, full.width, full.height, samples, False).tobytes("png")
        if len(data) <= MAX_BYTES:
            return bytes(data)
    message = f"The artwork is too detailed to fit in {MAX_BYTES // 1000} KB; use flatter colours."
    raise CoachError(message, "invalid_template")
