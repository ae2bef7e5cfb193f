"""The posters that --provider local draws, by their pixels and their placed text."""

import copy
import itertools
import json
import re

import pytest
from PIL import Image, ImageChops, ImageColor

import support
from coachkit import language
from coachkit.command.errors import CoachError
from coachkit.drawing.canvas import Canvas
from health_plan.movements import illustration
from health_plan.posters import body_map, muscles, poster, sizes, workout

SCRIPT = "generate_daily_images"
WEEKS = {
    lang: json.loads((support.ROOT / f"health-plan/examples/week-{lang}.json").read_bytes())
    for lang in ("en", "zh")
}


@pytest.fixture
def no_figures(monkeypatch):
    """For tests of the text alone: the figures take most of a poster's time."""
    for module in (illustration, body_map):
        monkeypatch.setattr(module, "draw", lambda *_: None)


def image_of(picture):
    pixels = picture.pixmap()
    return Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples)


def spans(picture):
    blocks = picture.page.get_text("dict")["blocks"]
    lines = [line for block in blocks for line in block.get("lines", [])]
    return [span for line in lines for span in line["spans"] if span["text"].strip()]


def ink_box(span):
    left, _, right, _ = span["bbox"]
    baseline = span["origin"][1]
    return left, baseline - 0.85 * span["size"], right, baseline + 0.2 * span["size"]


def luminance(colour):
    parts = [each / 255 for each in colour]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def assert_legible(picture, smallest=14):
    """Each run of text is on the page, clear of the others, inked, and on one plain ground."""
    image, placed = image_of(picture), spans(picture)
    for span in placed:
        left, top, right, bottom = box = ink_box(span)
        assert 0 < left < right < picture.width and 0 < top < bottom < picture.height
        assert span["size"] >= smallest or span["text"].strip().isdigit(), span["text"]
        ink = tuple(span["color"].to_bytes(3, "big"))
        colours = [colour for _, colour in sorted(image.crop(box).getcolors(1000), reverse=True)]
        ground = next(colour for colour in colours if colour != ink)
        dark, light = sorted(map(luminance, (ink, ground)))
        assert len(colours) > 2 and (light + 0.05) / (dark + 0.05) >= 4.5, span["text"]
        if len(span["text"]) > 1:
            corners = itertools.product((left - 2, right + 2), (top - 2, bottom + 2))
            assert sum(image.getpixel(corner) == ground for corner in corners) >= 2, span["text"]
    for one, other in itertools.combinations(map(ink_box, placed), 2):
        across = min(one[2], other[2]) - max(one[0], other[0])
        assert across < 1 or min(one[3], other[3]) - max(one[1], other[1]) < 1


def assert_exact(picture, day):
    drawn = "".join(picture.page.get_text().split())
    lines = [day["title"], day["goal"], day["action_cue"], day["tip"]]
    for exercise in day["exercises"]:
        lines += [exercise["name"], exercise["amount"], *exercise["cues"]]
    for line in lines + day["posture"] + day["safety"]:
        assert "".join(line.split()) in drawn


def drawn(day, lang, size=sizes.DEFAULT):
    return poster.draw(day["day"], workout.parse(day, day["day"]), lang, size)


def test_a_week_is_seven_different_files_with_no_key(tmp_path):
    flags = ("--provider=local", "--jobs=-", "--out-dir", tmp_path)
    week = copy.deepcopy(WEEKS["zh"])
    for day in week["jobs"][:4] + week["jobs"][5:]:
        day["exercises"] = [{"name": "休息", "amount": "5 分钟", "cues": "放松"}] * 3
    reply = support.ok(SCRIPT, *flags, stdin=week)
    assert reply["provider"] == "local" and "fallback_required" not in reply
    assert json.loads((tmp_path / "manifest.json").read_bytes())["jobs"] == reply["jobs"]
    for job in reply["jobs"]:
        with Image.open(job["image_reference"]) as image:
            assert (image.format, image.size) == ("PNG", (1536, 1024))
    with Image.open(tmp_path / "day_5.png") as image:
        expected = image_of(drawn(WEEKS["zh"]["jobs"][4], "zh"))
        assert not ImageChops.difference(image, expected).getbbox()
    assert len({path.read_bytes() for path in tmp_path.glob("*.png")}) == 7


@pytest.mark.in_process
@pytest.mark.usefixtures("no_figures")
def test_a_portrait_jpeg(tmp_path):
    flags = ("--provider=local", "--output-format=JPG", "--allow-partial", "--out-dir", tmp_path)
    flags += ("--size=1024x1536",)
    support.ok(SCRIPT, "--jobs=-", *flags, stdin=WEEKS["en"]["jobs"][:1])
    with Image.open(tmp_path / "day_1.jpeg") as image:
        assert (image.format, image.size) == ("JPEG", (1024, 1536))


@pytest.mark.parametrize(("lang", "index"), list(itertools.product(WEEKS, (0, 1, 5, 6))))
def test_the_example_days_are_exact_and_legible(request, lang, index):
    if (lang, index) not in (("en", 0), ("zh", 6)):
        request.getfixturevalue("no_figures")
    day = WEEKS[lang]["jobs"][index]
    picture = drawn(day, lang)
    assert_exact(picture, day)
    assert_legible(picture)


@pytest.mark.usefixtures("no_figures")
@pytest.mark.parametrize(("lang", "index"), list(itertools.product(WEEKS, (0, 4, 6))))
def test_a_portrait_says_each_thing_once_and_reads_on_a_phone(lang, index):
    day = WEEKS[lang]["jobs"][index]
    picture = drawn(day, lang, sizes.PORTRAIT)
    assert_exact(picture, day)
    assert_legible(picture, smallest=11 * 1024 / 360)
    lines = picture.page.get_text().splitlines()
    assert all(sum(each["name"] in line for line in lines) == 1 for each in day["exercises"])


@pytest.mark.parametrize("size", [sizes.DEFAULT, sizes.PORTRAIT])
def test_a_movement_is_drawn_only_for_its_own_exercise(size):
    day = copy.deepcopy(WEEKS["en"]["jobs"][0])
    day["exercises"][0]["name"], day["exercises"][2]["name"] = "Decline bench press", "Ring dips"
    image, arrow = image_of(drawn(day, "en", size)), ImageColor.getrgb(illustration.ARROW)
    apart = ImageChops.difference(image, Image.new("RGB", image.size, arrow)).convert("L")
    left, top, right, bottom = apart.point(lambda level: level < 2).getbbox()
    assert 400 < left < right < 762 if size == sizes.DEFAULT else 420 < top < bottom < 780


def test_a_rest_day_has_symbols_and_no_muscle_cards(monkeypatch):
    monkeypatch.setattr(body_map, "draw", lambda *_: pytest.fail("a mannequin on a rest day"))
    icons = list(language.strings("en", "recovery_actions"))
    for chosen in (icons[:3], icons[3:]):
        actions = [{"name": "Unwind", "amount": "Daily", "cues": "Easy", "icon": i} for i in chosen]
        picture = drawn({**WEEKS["en"]["jobs"][6], "exercises": actions}, "en")
        text, image = picture.page.get_text(), image_of(picture)
        assert "Recovery tip" in text and "Target muscles" not in text and "RPE" not in text
        middles = [image.crop((x, 560, x + 200, 760)) for x in (170, 668, 1166)]
        assert len({each.tobytes() for each in middles}) == 3
        assert all(len(each.getcolors(10**5)) > 50 for each in middles)


@pytest.mark.usefixtures("no_figures")
@pytest.mark.parametrize("size", [sizes.DEFAULT, sizes.PORTRAIT])
@pytest.mark.parametrize("index", [5, 6])
def test_a_language_with_longer_words_fits(monkeypatch, size, index):
    def longer(words):
        if isinstance(words, dict):
            return {key: longer(each) for key, each in words.items()}
        return re.sub(r"(?<![{\w])\w+", lambda m: m[0] + "n" * round(0.4 * len(m[0])), words)

    catalogue, day = language.catalogue("en"), WEEKS["en"]["jobs"][index]
    monkeypatch.setitem(catalogue, "poster", longer(catalogue["poster"]))
    picture = drawn(day, "en", size)
    assert_exact(picture, day)
    assert_legible(picture)


@pytest.mark.usefixtures("no_figures")
def test_the_chinese_poster_has_the_specified_labels():
    text = drawn(WEEKS["zh"]["jobs"][2], "zh").page.get_text()
    labels = "DAY 3|当天目标|核心动作|目标肌群|姿势要点|组数次数/RPE|安全提醒|训练小贴士|预计用时"
    assert all(label in text for label in labels.split("|"))


@pytest.mark.usefixtures("no_figures")
@pytest.mark.parametrize(
    ("lang", "key", "size"),
    [
        *[("en", key, sizes.DEFAULT) for key in ("name", "amount", "cues")],
        *[("zh", key, sizes.DEFAULT) for key in ("title", "goal", "tip", "safety")],
        ("en", "cues", sizes.PORTRAIT),
        ("zh", "safety", sizes.PORTRAIT),
    ],
)
def test_growing_text_stays_legible_until_it_is_refused_by_name(monkeypatch, lang, key, size):
    filler = {"en": " Wide grip", "zh": "保持稳定"}[lang]

    def with_filler(count):
        day = copy.deepcopy(WEEKS[lang]["jobs"][0])
        holder = day if key in day else day["exercises"][1]
        if isinstance(holder[key], list):
            holder[key][-1] += filler * count
        else:
            holder[key] += filler * count
        return day

    fits, too_long, refusal = 0, 32 if size == sizes.DEFAULT else 128, None
    while too_long - fits > 1:
        count = (fits + too_long) // 2
        try:
            with monkeypatch.context() as patch:  # The search needs the verdict and no ink.
                for method in ("rect", "circle", "line", "polygon", "svg", "text"):
                    patch.setattr(Canvas, method, lambda *_, **__: 200)
                drawn(with_filler(count), lang, size)
            fits = count
        except CoachError as error:
            too_long, refusal = count, error
    assert refusal.code == "text_too_long" and key in str(refusal)
    picture = drawn(with_filler(fits), lang, size)
    assert_exact(picture, with_filler(fits))
    assert_legible(picture)


@pytest.mark.parametrize("tip", ["Rest \U00020bb7", "تنفس", "\ue000\U000f0000"])
@pytest.mark.usefixtures("no_figures")
def test_an_undrawable_character_on_the_last_day_writes_nothing(tmp_path, monkeypatch, tip):
    monkeypatch.chdir(tmp_path)
    jobs = [WEEKS["en"]["jobs"][0], {**WEEKS["en"]["jobs"][6], "tip": tip}]
    flags = ("--provider=local", "--jobs=-", "--allow-partial")
    reply = support.fails(SCRIPT, *flags, stdin=jobs)
    assert reply["code"] == "undrawable_text" and "day 7 tip" in reply["error"]
    assert not list(tmp_path.iterdir())


def highlighted(names):
    picture = Canvas(400, 404, "#FFFFFF")
    body_map.draw(picture, (0, 0, 400, 404), names)
    image, blue = image_of(picture), ImageColor.getrgb(body_map.WORKING)
    apart = ImageChops.difference(image, Image.new("RGB", image.size, blue)).convert("L")
    return apart.point(lambda level: 255 * (level < 4))


def test_every_muscle_lights_a_place_of_its_own():
    assert highlighted([]).getbbox() is None
    masks = [highlighted([region]) for region in muscles.REGIONS]
    assert all(mask.histogram()[255] > 100 for mask in masks)
    for one, other in itertools.combinations(masks, 2):
        assert ImageChops.multiply(one, other).histogram()[255] < 10


@pytest.mark.parametrize(
    ("name", "view", "top", "bottom"),
    [
        ("chest", "front", 70, 120),
        ("abs", "front", 115, 205),
        ("quads", "front", 190, 290),
        ("lats", "back", 100, 170),
        ("glutes", "back", 175, 230),
        ("hamstrings", "back", 215, 290),
    ],
)
def test_a_muscle_is_where_it_belongs(name, view, top, bottom):
    left, upper, right, lower = highlighted([name]).getbbox()
    assert (right < 200 if view == "front" else left > 200) and top <= upper < lower <= bottom
