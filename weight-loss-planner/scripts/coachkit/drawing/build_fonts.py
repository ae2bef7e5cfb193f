"""Build the bundled font subsets from Inter and Noto Sans CJK. Run it with `./run fonts`.

The card gets four small files with only the characters that its catalogues use, because it
embeds them whole on every run. coachkit gets four wide ones, because badges and posters draw
people's own words. All are TrueType: a Noto CJK subset left in CFF form draws blank.
"""

from __future__ import annotations

import argparse
import json
import string
from pathlib import Path

from fontTools import subset
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable

from coachkit import language
from coachkit.drawing import CARD_FONTS, FONTS

SIMPLIFIED_CHINESE_FACE = 2
CARD_SECTIONS = ("format", "card", "plan", "safety")
EUROPEAN_AND_SYMBOLS = ((0xA0, 0x2BC), (0x370, 0x52F), (0x1E00, 0x1EFF), (0x2010, 0x203A))


def catalogue_characters(*sections: str) -> set[str]:
    """The characters in these sections of every catalogue, or in all of them."""
    found = set(string.ascii_letters + string.digits + string.punctuation + " \xa0·–")
    for code in language.available():
        for name, section in language.catalogue(code).items():
            if name in sections or not sections:
                found.update(json.dumps(section, ensure_ascii=False))
    return found


def everyday_characters() -> set[str]:
    """European letters, GB 2312, and the few anatomical terms and signs outside both."""
    found = {chr(code) for low, high in EUROPEAN_AND_SYMBOLS for code in range(low, high + 1)}
    for row in (0xA1, 0xA3, *range(0xB0, 0xF8)):
        for cell in range(0xA1, 0xFF):
            found.update(bytes((row, cell)).decode("gb2312", "ignore"))
    return found | set("腘跖踇−≈≤≥€")


def convert_to_truetype(font: TTFont) -> None:
    outlines = font.getGlyphSet()
    glyphs = newTable("glyf")
    glyphs.glyphOrder, glyphs.glyphs = font.getGlyphOrder(), {}
    for name in glyphs.glyphOrder:
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, font["head"].unitsPerEm / 1000, reverse_direction=True))
        glyph = glyphs.glyphs[name] = pen.glyph()
        glyph.recalcBounds(glyphs)
        font["hmtx"][name] = (font["hmtx"][name][0], glyph.xMin)
    del font["CFF "]
    font["glyf"], font["loca"] = glyphs, newTable("loca")
    limits = font["maxp"]
    limits.tableVersion, limits.maxZones = 0x10000, 1
    for field in ("TwilightPoints", "Storage", "FunctionDefs", "InstructionDefs", "StackElements"):
        setattr(limits, f"max{field}", 0)
    limits.maxSizeOfInstructions = limits.maxComponentElements = 0
    font.sfntVersion = "\x00\x01\x00\x00"


def build(source: Path, characters: set[str], target: Path) -> set[str]:
    """Write one subset under the name of `target`, and return the characters that it lacks."""
    font = TTFont(source, fontNumber=SIMPLIFIED_CHINESE_FACE, recalcTimestamp=False)
    options = subset.Options(
        layout_features=["kern"], hinting=False, notdef_outline=True, name_IDs=[0, 13, 14]
    )
    options.drop_tables += ["VORG", "vhea", "vmtx", "BASE"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    convert_to_truetype(font)
    # The Open Font License asks that a modified font take a new name.
    family, style = target.stem.split("-")
    for name_id, name in {
        1: family,
        2: style,
        3: target.stem,
        4: target.stem,
        6: target.stem,
    }.items():
        font["name"].setName(name, name_id, 3, 1, 0x409)
    font.save(target)
    print(f"{target.name}: {len(font.getBestCmap())} characters, {target.stat().st_size:,} bytes")
    return characters - set(map(chr, font.getBestCmap()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inter", type=Path, default="/usr/share/fonts/opentype/inter")
    parser.add_argument("--noto", type=Path, default="/usr/share/fonts/opentype/noto")
    parser.add_argument("--card-only", action="store_true", help="skip coachkit's wide subsets")
    arguments = parser.parse_args()
    sets = [(CARD_FONTS / "Card", catalogue_characters(*CARD_SECTIONS))]
    if not arguments.card_only:
        sets.append((FONTS / "Rhino", everyday_characters() | catalogue_characters()))
    for prefix, characters in sets:
        latin = {each for each in characters if each < "\u2e80"}
        for style in ("Regular", "Bold"):
            inter = arguments.inter / f"Inter-{style}.otf"
            noto = arguments.noto / f"NotoSansCJK-{style}.ttc"
            lacking = build(inter, latin, Path(f"{prefix}Sans-{style}.ttf"))
            build(noto, (characters - latin) | lacking | {" "}, Path(f"{prefix}Han-{style}.ttf"))


if __name__ == "__main__":
    main()
