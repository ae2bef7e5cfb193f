"""Every picture fits in every language, one that is no more than a catalogue included."""

import json
import re
import shutil
import subprocess
import sys
from itertools import product

import pytest

import support
from card.drawn import laid_out, page_of, plan_for
from coachkit import language
from coachkit.body import conditions
from coachkit.drawing import FONTS, canvas
from coachkit.parsing import vocabulary
from languages.pictures import every_picture
from languages.test_catalogues import letters_in
from plan_card import content, isolation

GOALS = {"gain": 90}
# These hold codes and patterns, or words of a fixed length, and not sentences.
NOT_WORDS = ("format", "menu", "brand", "dates", "two_meals")


@pytest.mark.parametrize("code", language.available())
def test_the_card_fits_every_intent_and_condition(monkeypatch, code):
    """By layout alone, with no text made smaller. Intents that give one card share its layout."""
    monkeypatch.setattr("plan_card.renderer._SHRINKS", 0)
    letters, texts = letters_in(isolation.font_files(code)), {}
    cases = enumerate((None, *conditions.NAMES))
    for (place, condition), intent in product(cases, vocabulary.INTENTS):
        profile = {"intent": intent, "goal_weight_kg": GOALS.get(intent, 70.3)}
        units = ("imperial", "metric")[place % 2]
        plan = plan_for({**profile, "conditions": condition}, lang=code, units=units)
        if (slots := str(content.slots(plan))) not in texts:
            texts[slots] = "".join(laid_out(plan).split())
        text = texts[slots]
        assert set(text) - letters == set()
        assert plan["catalogue"] == code and bool(plan["notes"]) == bool(condition)
        assert all("".join(note.split()) in text for note in plan["notes"])
        assert code != "zh-TW" or not re.search("(?<!公)斤", text)


@pytest.mark.parametrize("code", ["es", "zh-TW"])
def test_every_picture_fits_and_is_in_the_language(tmp_path, code):
    for name, page in every_picture(tmp_path, code).items():
        text, fonts = page.get_text(), " ".join(font[3] for font in page.get_fonts())
        assert not re.findall(r"(?i)\b(the|your?|week|day|goal)\b(?! 1)|(?<!公)斤", text), name
        if code == "zh-TW":
            assert "".join(re.findall("[\u3400-\u9fff]", text)).encode("big5"), name
            assert "CardHan" in fonts or "RhinoHanTC" in fonts, name
            assert not re.search("RhinoHan[^T]", fonts), name


def ink_centre(page):
    """How far across and down its square the ink of the page's first 。 lies."""
    span = next(each for each in page.get_texttrace() if ord("。") in (c[0] for c in each["chars"]))
    (x, base), size = next(c[2] for c in span["chars"] if c[0] == ord("。")), span["size"]
    square = page.get_pixmap(clip=(x, base - 0.88 * size, x + size, base + 0.12 * size), dpi=200)
    points = [(a, b) for a in range(square.width) for b in range(square.height)]
    ink = [point for point in points if square.pixel(*point) != square.pixel(1, 1)]
    return [round(sum(axis) / len(ink) / square.width, 1) for axis in zip(*ink)]


@pytest.mark.parametrize(("code", "is_centred"), [("zh", False), ("zh-TW", True)])
def test_taiwans_forms_put_the_full_stop_in_the_middle(code, is_centred):
    picture = canvas.Canvas(200, 100, language=code)
    picture.text((20, 70), "骨。", 60)
    for page in (picture.page, page_of(plan_for({}, lang=code))):
        assert (ink_centre(page) == pytest.approx([0.5, 0.5], abs=0.11)) == is_centred


def test_a_name_in_the_other_script_stays_in_our_fonts():
    for code, name in (("zh", "陳麗"), ("zh-TW", "陈丽")):
        picture = canvas.Canvas(200, 100, language=code)
        picture.text((20, 70), name, 60, bold=True)
        assert all("RhinoHan" in span["font"] for span in picture.page.get_texttrace())


def longer(node):
    """A made-up language: each word is about 40 % longer, with letters that English lacks."""
    if isinstance(node, dict):
        return {key: each if key in NOT_WORDS else longer(each) for key, each in node.items()}
    if isinstance(node, list):
        return list(map(longer, node))
    return re.sub(
        r"\{\w+\}|([A-Za-z]+)",
        lambda word: word[0] + "ėšunařel"[: round(0.4 * len(word[1] or ""))],
        node,
    )


def test_a_made_up_language_needs_a_catalogue_and_nothing_else(tmp_path):
    for folder in (*support.SKILLS, "tests"):
        shutil.copytree(support.ROOT / folder, tmp_path / folder)
    english = language.catalogue("en")
    formats = {"thousands": ".", "decimal": ",", "energy": "kcal", "energy_us": "kcal", "tags": []}
    formats["months"] = longer(english["format"]["months"])
    formats["units"] = {**english["format"]["units"], "kg": "kilė", "lb": "funt"}
    made_up = {**longer(english), "format": {**english["format"], **formats}}
    kit = tmp_path / FONTS.parents[1].relative_to(support.ROOT)
    (kit / "language/locales/qaa.json").write_text(json.dumps(made_up))

    script = tmp_path / "tests/languages/pictures.py"
    done = subprocess.run(
        [sys.executable, script, "qaa", tmp_path], env=support.environment(), capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    texts = json.loads(done.stdout)
    assert len(texts) == len(list(tmp_path.glob("qaa-*.png"))) >= 14
    assert all("ė" in text for text in texts.values())
    assert "1.796" in texts["card"] and "87,6" in texts["chart"] and "87,6 kilė" in texts["week"]
