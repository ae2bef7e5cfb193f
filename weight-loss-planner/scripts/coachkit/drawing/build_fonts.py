"""Build the bundled font subsets from Inter and Noto Sans CJK. Run it with `./run fonts`.

Each language's card gets small files with only the characters that it can show, because it
embeds them whole on every run. coachkit gets wide ones, because badges and posters draw
people's own words. All are TrueType: a Noto CJK subset left in CFF form draws blank.
"""

from __future__ import annotations

import argparse
import json
import string
from collections.abc import Iterable
from itertools import product
from pathlib import Path

from fontTools import subset
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable

from coachkit import foods, language
from coachkit.drawing import CARD_FONTS, FONTS, HAN_FAMILIES

NOTO_FACES = {"SC": 2, "TC": 3}
# The codec, first bytes and second bytes of the characters in common use.
COMMON_HAN = {
    "SC": ("gb2312", (0xA1, 0xA3, *range(0xB0, 0xF8)), range(0xA1, 0xFF)),
    "TC": ("big5", (0xA1, *range(0xA4, 0xC6)), range(0x40, 0xFF)),
}
# What a poster may need beyond those, such as anatomical terms.
RARE_HAN = {"SC": "腘跖踇", "TC": "膕蹠踇髂橈脛腓髖闊籲"}
STYLES = ("Regular", "Bold")
CARD_SECTIONS = ("format", "card", "plan", "safety", "menu")
NEVER_SHOWN = ("tags", "two_meals")
EUROPEAN_AND_SYMBOLS = ((0xA0, 0x2BC), (0x370, 0x52F), (0x1E00, 0x1EFF), (0x2010, 0x203A))


def catalogue_characters(*sections: str, codes: Iterable[str] = ()) -> set[str]:
    """The characters in these sections of these catalogues. Naming none means all."""
    found = set(string.ascii_letters + string.digits + string.punctuation + " \xa0·–")
    for code in codes or language.available():
        for name, section in language.catalogue(code).items():
            if name in sections or not sections:
                shown = [words for key, words in section.items() if key not in NEVER_SHOWN]
                found.update(json.dumps(shown, ensure_ascii=False))
    return found


def food_characters(code: str) -> set[str]:
    """The characters of every food and portion that a fitted sample day could name."""
    found = set("¼½¾")
    for food in foods.everyday_foods(code):
        units = ("g", "ml", "oz", *(portion.unit for portion in food.portions))
        texts = (foods.portion_text(food, *each, code) for each in product(units, (1, 2)))
        found.update(food.name, *texts)
    return found


def everyday_characters(forms: str) -> set[str]:
    """European letters, GB 2312 or Big5's common characters, and all that the catalogues use."""
    found = {chr(code) for low, high in EUROPEAN_AND_SYMBOLS for code in range(low, high + 1)}
    codec, rows, cells = COMMON_HAN[forms]
    for pair in product(rows, cells):
        found.update(bytes(pair).decode(codec, "ignore"))
    codes = [code for code in language.available() if han_forms(code) == forms]
    return found | set(RARE_HAN[forms] + "−≈≤≥€") | catalogue_characters(codes=codes)


def han_forms(code: str) -> str:
    return str(language.strings(code, "format")["han_forms"])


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


def build(source: Path, characters: set[str], target: Path, forms: str = "SC") -> set[str]:
    """Write one subset under the name of `target`, and return the characters that it lacks."""
    font = TTFont(source, fontNumber=NOTO_FACES[forms], recalcTimestamp=False)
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
    name, size = target.relative_to(FONTS).as_posix(), target.stat().st_size
    print(f"{name}: {len(font.getBestCmap())} characters, {size:,} bytes")
    return characters - set(map(chr, font.getBestCmap()))


def build_latin(inter: Path, characters: set[str], target: Path) -> set[str]:
    """Write what Inter has of the characters, and return those that are left for Noto."""
    latin = {each for each in characters if each < "\u2e80"}
    return build(inter, latin, target) | (characters - latin) | {" "}


def build_card(inter: Path, noto: Path, code: str, style: str) -> None:
    """Han characters that only foods need are kept apart, so that other cards embed fewer."""
    folder, own = CARD_FONTS / code, catalogue_characters(*CARD_SECTIONS, codes=[code])
    menu = food_characters(code) if style == "Regular" else set()
    folder.mkdir(exist_ok=True)
    rest = build_latin(inter, own | menu, folder / f"CardSans-{style}.ttf")
    for family, characters in (("CardHan", rest & own), ("CardMenu", rest - own)):
        if any(map(str.isalpha, characters)):
            build(noto, characters, folder / f"{family}-{style}.ttf", han_forms(code))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inter", type=Path, default="/usr/share/fonts/opentype/inter")
    parser.add_argument("--noto", type=Path, default="/usr/share/fonts/opentype/noto")
    parser.add_argument("--card-only", action="store_true", help="skip coachkit's wide subsets")
    parser.add_argument("--language", action="append", help="build this card's alone")
    arguments = parser.parse_args()
    for style in STYLES:
        inter = arguments.inter / f"Inter-{style}.otf"
        noto = arguments.noto / f"NotoSansCJK-{style}.ttc"
        for code in arguments.language or language.available():
            build_card(inter, noto, code, style)
        if not arguments.card_only:
            wide = {forms: everyday_characters(forms) for forms in HAN_FAMILIES}
            rest = build_latin(inter, set().union(*wide.values()), FONTS / f"RhinoSans-{style}.ttf")
            for forms, family in HAN_FAMILIES.items():
                build(noto, rest & wide[forms], FONTS / f"{family}-{style}.ttf", forms)


if __name__ == "__main__":
    main()
