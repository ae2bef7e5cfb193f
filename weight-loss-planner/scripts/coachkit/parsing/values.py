"""Numbers, choices and text as people and models type them, and the accepted ranges."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from coachkit.command.errors import CoachError, shown

_BLANKS = {"", "—", "–", "-", "--", "none", "null", "n/a", "(待采集)", "(自动填充)"}


def fold(text: str) -> str:
    """Lower-case text with plain digits, plain punctuation and single spaces."""
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-")
    return " ".join(plain.lower().split())


@lru_cache(256)  # The same few keys are in every food of every day.
def slug(text: str) -> str:
    """`Lightly Active`, `lightly-active` and `lightly_active` as one spelling."""
    return "_".join(fold(text).replace("-", " ").replace("_", " ").replace(":", " ").split())


def one_line(text: str) -> str:
    """Text with single spaces, and no control characters or terminal colours."""
    if not text.isprintable():
        text = re.sub(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\ufeff]", " ", text)
    return " ".join(text.split())


def is_blank(value: object) -> bool:
    """Whether a value is one of the ways of writing "unknown"."""
    return value is None or (isinstance(value, str) and fold(value) in _BLANKS)


def _plain_digits(text: str) -> str | None:
    """A number's spelling as `float` reads it, or None if it is not a number."""
    if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", text):
        return text
    text = text.replace("’", "'")
    grouped = re.fullmatch(r"([+-]?[1-9]\d{0,2}([,.' ])\d{3}(?:\2\d{3})*)(?:([.,])(\d+))?", text)
    if grouped and grouped[2] != grouped[3]:
        return f"{grouped[1].replace(grouped[2], '')}.{grouped[4] or 0}"
    return text.replace(",", ".") if re.fullmatch(r"[+-]?\d+,\d+", text) else None


def number(value: object, field: str) -> float:
    """A finite number. `1,200` is twelve hundred and `82,4` has a decimal comma."""
    digits: str | float | None = None
    if isinstance(value, str) and len(value) <= 100:
        digits = _plain_digits(fold(value))
    elif isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) < 1e300:
        digits = value
    if digits is None or not math.isfinite(result := float(digits)):
        raise CoachError(f"{field} must be a number, not {shown(value)}.", "invalid_number")
    return result


class Range(NamedTuple):
    """The values that a quantity may take. Each slip is a factor and the hint that it earns."""

    low: float
    high: float
    unit: str = ""
    slips: tuple[tuple[float, str], ...] = ()

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def check(self, value: float, field: str) -> float:
        if self.holds(value):
            return value
        hints = [hint for factor, hint in self.slips if self.holds(value * factor)]
        message = f"{field} must be {self._span()}, not {value:g}."
        raise CoachError(" ".join([message, *hints[:1]]), "out_of_range")

    def parse(self, value: object, field: str) -> float:
        """A number inside the range, which settles whether `2.456` groups thousands."""
        if value is None:
            raise CoachError(f"{field} is required: a number {self._span()}.", "missing_field")
        if not isinstance(value, str):
            return self.check(number(value, field), field)
        text = fold(value)
        if self.unit and text.endswith(self.unit):
            value = text = text[: -len(self.unit)].strip()
        result = number(value, field)
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
            decimal, grouped = float(text.replace(",", ".")), float(text[:-4] + text[-3:])
            if self.holds(decimal) != self.holds(grouped):
                result = decimal if self.holds(decimal) else grouped
            elif self.holds(decimal) and "." in text:
                raise CoachError(
                    f"{field} {text} could mean {decimal:g} or {grouped:g}; write one of those.",
                    "ambiguous_number",
                )
        return self.check(result, field)

    def whole(self, value: object, field: str) -> int:
        result = self.parse(value, field)
        if result != int(result):
            raise CoachError(f"{field} must be a whole number, not {result:g}.", "invalid_number")
        return int(result)

    def _span(self) -> str:
        return f"from {self.low:,.10g} to {self.high:,.10g} {self.unit}".rstrip()


KG_PER_LB = 0.45359237
CM_PER_INCH = 2.54
KILOJOULES = ((1 / 4.184, "If that is kilojoules, divide by 4.184."),)

WEIGHT_KG = Range(
    25,
    400,
    "kg",
    ((KG_PER_LB, "Is that pounds?"), (14 * KG_PER_LB, "Is that stone?"), (0.001, "Is that grams?")),
)
HEIGHT_CM = Range(
    100,
    250,
    "cm",
    ((100, "Is that metres?"), (CM_PER_INCH, "Is that inches?"), (30.48, "Is that feet?")),
)
AGE = Range(13, 110, "years")
TDEE = Range(800, 7000, "kcal", KILOJOULES)
BMR = Range(500, 4500, "kcal", KILOJOULES)
BODY_FAT = Range(2, 70, "%", ((100, "Give a percentage, not a fraction."),))
PACE_KG = Range(0.001, 50, "kg")  # A week. The planner caps an unsafe one.
STEPS = Range(0, 100_000, "steps")
DAY_KCAL = Range(500, 10_000)  # A target, as a stored plan may have it.
MEAL_KCAL = Range(0, 10_000, "kcal", KILOJOULES)


def choice(
    value: object, field: str, options: Collection[str], aliases: Mapping[str, str] | None = None
) -> str:
    """One of `options`, in any letter case or spacing. The keys of `aliases` are slugs."""
    key = slug(value).rstrip(".。") if isinstance(value, str) else ""
    key = (aliases or {}).get(key, key)
    if key not in options:
        message = f"{field} must be one of {', '.join(options)}, not {shown(value)}."
        raise CoachError(message, "invalid_choice")
    return key


def boolean(value: object, field: str) -> bool:
    words = {"yes": "true", "1": "true", "no": "false", "0": "false"}
    return choice(str(value), field, ("true", "false"), words) == "true"


def text(value: object, field: str, limit: int = 500) -> str:
    """A person's words on one line, without control characters."""
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        raise CoachError(f"{field} must be text, not {shown(value)}.", "invalid_text")
    try:
        # Under an ASCII locale, the UTF-8 bytes of an argument arrive as surrogates.
        words = str(value).encode("utf-8", "surrogateescape").decode("utf-8")
    except UnicodeError:
        raise CoachError(f"{field} is not valid Unicode text.", "invalid_text") from None
    words = one_line(words)
    if len(words) > limit:
        message = f"{field} has {len(words):,} characters; the limit is {limit:,}."
        raise CoachError(message, "invalid_text")
    return words


def optional_text(value: object, field: str) -> str | None:
    return None if value is None else text(value, field)


def mapping(value: object, field: str) -> dict[str, Any]:
    """A JSON object, with its keys in any letter case or spacing made into slugs."""
    if not isinstance(value, dict):
        code = "missing_field" if value is None else "invalid_input"
        raise CoachError(f"{field} must be a JSON object, not {shown(value)}.", code)
    result: dict[str, Any] = {}
    for key, item in value.items():
        if result.setdefault(slug(key), item) is not item and result[slug(key)] != item:
            raise CoachError(f"{field} gives {shown(key)} twice; keep one.", "duplicate_key")
    return result
