"""The brand, the canvas, typesetting, axes, and every bundled font."""

from pathlib import Path

FONTS = Path(__file__).parent / "fonts"
CARD_FONTS = FONTS / "card"
# The wide font for each value of a catalogue's `format.han_forms`.
HAN_FAMILIES = {"SC": "RhinoHan", "TC": "RhinoHanTC"}
