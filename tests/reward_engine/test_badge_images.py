"""The pictures: what they show, that it is visible, and an operator's own artwork."""

import json
import random
import re
import subprocess
import sys
from itertools import combinations

import pymupdf
import pytest

import support
from coachkit.command.errors import CoachError, take_warnings
from reward_engine.reward_fixtures import Home, copy_of_skills
from rewards import drawing, levels, template

NAME_BOX = (60, 872, 1020, 940)
FIGURES_BOX = (60, 990, 1020, 1090)


def badge(level=3, language="en", deficit=385):
    return levels.Badge(level, levels.days_for(level), deficit, language)


def luminance(colour):
    parts = [n / 255 / 12.92 if n <= 10 else ((n / 255 + 0.055) / 1.055) ** 2.4 for n in colour]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


def colours(picture, box):
    counts = picture.page.get_pixmap(clip=box).color_count(colors=True)
    return sorted(counts, key=counts.get, reverse=True)


@pytest.fixture
def assets(tmp_path, monkeypatch):
    folder = copy_of_skills(tmp_path / "skills").parents[1] / "assets"
    monkeypatch.setattr(template, "ASSETS", folder)
    return folder


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("level", range(1, 9))
def test_each_badge_shows_its_facts_legibly(level, language):
    earned = badge(level, language)
    picture = drawing.draw(earned, "Maya 小满")
    text = " ".join(picture.page.get_text().split())
    days, target = earned.progress
    for fact in ("Maya 小满", earned.title, earned.next_step, f"{days} / {target}"):
        assert fact and fact in text
    assert earned.words["level"].format(level=level, top=8) in text
    figures = picture.page.get_text(clip=FIGURES_BOX).split()
    assert figures == [str(days), str(385 * days // 190)]
    for *box, word in (found[:5] for found in picture.page.get_text("words")):
        background, *others = map(luminance, colours(picture, box)[:4])
        ratios = [(max(background, n) + 0.05) / (min(background, n) + 0.05) for n in others]
        assert max(ratios) >= 4.5, word
    data = drawing.png(earned, "Maya 小满")
    assert len(data) < 300_000 and pymupdf.Pixmap(data).irect == (0, 0, 1080, 1350)


def test_the_emblems_differ_in_shape_and_grow():
    def silhouette(level):
        page = drawing.draw(badge(level), None).page
        grey = page.get_pixmap(clip=(80, 135, 1000, 710), colorspace="gray", dpi=12)
        return {index for index, value in enumerate(grey.samples) if value > 110}

    shapes = [silhouette(level) for level in range(1, 9)]
    for one, other in combinations(shapes, 2):
        assert len(one & other) / len(one | other) < 0.75
    assert len(shapes[7]) > 1.5 * max(len(shapes[0]), len(shapes[1]))


def test_the_bar_is_filled_in_proportion():
    pixels = drawing.draw(badge(), None).pixmap()
    filled = sum(pixels.pixel(x, 1211) == (0x0B, 0x6B, 0x66) for x in range(1080))
    assert filled == pytest.approx(896 * 14 / 21, abs=3)


def test_no_deficit_leaves_out_the_milk_tea():
    assert "milk tea" in drawing.draw(badge(), None).page.get_text()
    assert "milk tea" not in drawing.draw(badge(deficit=0), None).page.get_text()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (None, "Earned one meal at a time"),
        ("🌸", "Earned one meal at a time"),
        ("Наталья 👩\u200d💻\u202e", "Earned by Наталья\n"),
        ("<b>Al</b> & {name}", "<b>Al</b> & {name}"),
        ("<i>x</i> สมชาย", "<i>x</i>"),
        ("陳さくら김", "陳さくら김"),
        ("Wolfeschlegelstein " * 500, "…"),
    ],
    ids=range(7),
)
def test_names(name, shown):
    page = drawing.draw(badge(), name).page
    assert shown in page.get_text()
    assert all(word[0] >= 90 and word[2] <= 990 for word in page.get_text("words"))


@pytest.mark.parametrize("names", ["محمد حممد", "שרה הרש", "प्रिया शर्मा", "김민 민김", "麗陳 陳麗"])
def test_other_scripts_leave_their_own_ink(names):
    one, other = (drawing.draw(badge(), n).page.get_pixmap(clip=NAME_BOX) for n in names.split())
    assert one.samples != other.samples  # Blanks and boxes would be alike.


@pytest.mark.parametrize("name", ["Nguyễn Thị Hường", "Ștefan Əliyev", "Ґанна", "Ọ̀ṣun", "Kɔfi"])
def test_a_name_is_in_one_typeface(name):
    page = drawing.draw(badge(), name).page
    blocks = page.get_text("dict", clip=NAME_BOX)["blocks"]
    spans = [span for block in blocks for line in block["lines"] for span in line["spans"]]
    assert "".join(span["text"] for span in spans) == f"Earned by {name}"
    (font,) = {span["font"] for span in spans}
    assert font.startswith("RhinoSans") == (name != "Ọ̀ṣun")  # Its accent has no composed form.


def test_a_name_that_would_be_misspelt_is_left_off():
    assert "田" not in drawing.draw(badge(), "𠮷田").page.get_text()
    assert "left off" in take_warnings()[-1]


def test_render_draws_in_the_workspaces_language_and_counts_nothing(tmp_path):
    home = Home(tmp_path)
    home.write("USER.md", "- **Name:** Maya\n- **Language:** en-US")
    home.seed(current_count=17)
    present, future = (home.ok("render", "--level", level) for level in (3, 4))
    assert (present["earned"], future["earned"]) == (True, False)
    assert "17/21" in present["progress_bar"] and "21/30" in future["progress_bar"]
    assert home.stored() == {"current_count": 17}
    saved = pymupdf.Pixmap(str(tmp_path / "data/badges/badge_level_4.png"))
    assert saved.samples == drawing.draw(badge(4), "Maya").pixmap().samples


def test_an_operators_photograph_and_layout_are_used_and_still_fit(assets):
    noise = random.Random(1).randbytes(270 * 338 * 3)
    reddish = bytes(n // 8 + (220 if i % 3 == 0 else 0) for i, n in enumerate(noise))
    small = pymupdf.Pixmap(pymupdf.csRGB, 270, 338, reddish, False)
    pymupdf.Pixmap(small, 1080, 1350).save(assets / "badge_level_3.jpg")
    (assets / "badge_level_3.json").write_text('{"title": {"y": 400, "color": "#0000FF"}}')
    picture = drawing.draw(badge(), None)
    assert b"\x00\x00\xff" in colours(picture, (300, 330, 780, 400))
    data = drawing.png(badge(), None)
    assert len(picture.png()) > 300_000 > len(data)
    red, green, _ = pymupdf.Pixmap(data).pixel(20, 20)
    assert red > 200 > 60 > green


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("badge_level_3.png", "not a picture", "badge_level_3.png"),
        ("badge_level_3.svg", "", "badge_level_3.svg"),
        ("badge_level_3.json", '{"title": {"color": "red"}}', "title.color"),
        ("badge_level_3.json", '{"titel": {}}', "titel"),
        ("layout.json", "{", "not valid JSON"),
    ],
)
def test_a_faulty_template_is_named(assets, name, content, cause):
    (assets / name).write_text(content)
    with pytest.raises(CoachError, match=cause) as raised:
        drawing.png(badge(), None)
    assert raised.value.code == "invalid_template"


@pytest.mark.parametrize(("python_flags", "cause"), [(["-S"], "pip install"), ([], "level_1.png")])
def test_a_failed_drawing_keeps_the_count_and_stdout_clean(tmp_path, assets, python_flags, cause):
    home = Home(tmp_path / "home")
    home.seed(current_count=2)
    home.eat()
    (assets / "badge_level_1.png").write_bytes(b"\x89PNG\r\n\x1a\ncut short")
    script = assets.parent / "scripts/badge-calc.py"
    done = subprocess.run(
        [sys.executable, *python_flags, script, "check", "--workspace-dir", home.root],
        env=support.environment(),
        capture_output=True,
        check=True,
    )
    reply = json.loads(done.stdout)
    assert (reply["level_up"], reply["badge_image"]) == (True, None)
    assert cause in reply["warnings"][0]
    assert home.stored()["current_count"] == 3


@pytest.mark.parametrize("language", ["en", "zh"])
def test_for_an_eating_disorder_a_badge_has_no_calories_and_nothing_to_chase(tmp_path, language):
    home = Home(tmp_path)
    home.profile(name="Maya", language=language, conditions=["eating_disorder"])
    home.seed(current_count=9)
    replies = [home.ok("status"), home.ok("render", "--level=2")]
    assert [(reply["hide_numbers"], reply["milk_tea_cups"]) for reply in replies] == [(True, 0)] * 2
    said = [reply.get(key, "") for reply in replies for key in ("name", "message", "progress_bar")]
    for level in range(1, levels.TOP + 1):
        badge = levels.Badge(level, levels.days_for(level), 385, language, hide_numbers=True)
        said += [drawing.draw(badge, "Maya").page.get_text(), badge.as_json()["message"]]
    assert "Maya" in said[-2]
    assert not re.search(
        r"(?i)calorie|milk tea|on target|next|热量|奶茶|达标|下一级|━", "".join(said)
    )
