"""The posters that --provider local draws, by their pixels and their placed text."""

import copy
import itertools
import json

import pytest
from PIL import Image, ImageChops, ImageColor

import support
from coachkit.command.errors import CoachError
from coachkit.drawing.canvas import Canvas
from health_plan.posters import body_map, muscles, poster, workout

SCRIPT = "generate_daily_images"
WEEKS = {
    lang: json.loads((support.ROOT / f"health-plan/examples/week-{lang}.json").read_bytes())
    for lang in ("en", "zh")
}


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


def assert_legible(picture):
    """Each run of text is on the page, clear of the others, inked, and on one plain ground."""
    image, placed = image_of(picture), spans(picture)
    for span in placed:
        left, top, right, bottom = box = ink_box(span)
        assert 0 < left < right < 1536 and 0 < top < bottom < 1024 and span["size"] >= 14
        ink = tuple(span["color"].to_bytes(3, "big"))
        colours = [colour for _, colour in sorted(image.crop(box).getcolors(10**6), reverse=True)]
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


def drawn(day, lang):
    return poster.draw(day["day"], workout.parse(day, day["day"]), lang)


def test_a_week_is_seven_different_files_with_no_key(tmp_path):
    flags = ("--provider=local", "--jobs=-", "--out-dir", tmp_path)
    reply = support.ok(SCRIPT, *flags, stdin=WEEKS["zh"])
    assert reply["provider"] == "local" and "fallback_required" not in reply
    assert json.loads((tmp_path / "manifest.json").read_bytes())["jobs"] == reply["jobs"]
    for job in reply["jobs"]:
        with Image.open(job["image_reference"]) as image:
            assert (image.format, image.size) == ("PNG", (1536, 1024))
    with Image.open(tmp_path / "day_5.png") as image:
        expected = image_of(drawn(WEEKS["zh"]["jobs"][4], "zh"))
        assert not ImageChops.difference(image, expected).getbbox()
    assert len({path.read_bytes() for path in tmp_path.glob("*.png")}) == 7


def test_jpeg(tmp_path):
    flags = ("--provider=local", "--output-format=JPG", "--allow-partial", "--out-dir", tmp_path)
    support.ok(SCRIPT, "--jobs=-", *flags, stdin=WEEKS["en"]["jobs"][:1])
    with Image.open(tmp_path / "day_1.jpeg") as image:
        assert image.format == "JPEG"


@pytest.mark.parametrize(("lang", "index"), list(itertools.product(WEEKS, (0, 1, 5, 6))))
def test_the_example_days_are_exact_and_legible(lang, index):
    day = WEEKS[lang]["jobs"][index]
    picture = drawn(day, lang)
    assert_exact(picture, day)
    assert_legible(picture)


def test_the_chinese_poster_has_the_specified_labels():
    text = drawn(WEEKS["zh"]["jobs"][2], "zh").page.get_text()
    labels = "DAY 3|当天目标|核心动作|目标肌群|姿势要点|组数次数/RPE|安全提醒|训练小贴士|预计用时"
    assert all(label in text for label in labels.split("|"))


@pytest.mark.parametrize(
    ("lang", "key"),
    [
        *[("en", key) for key in ("name", "amount", "cues")],
        *[("zh", key) for key in ("title", "goal", "tip", "safety")],
    ],
)
def test_growing_text_stays_legible_until_it_is_refused_by_name(lang, key):
    filler = {"en": " Wide grip", "zh": "保持稳定"}[lang]

    def with_filler(count):
        day = copy.deepcopy(WEEKS[lang]["jobs"][0])
        holder = day if key in day else day["exercises"][1]
        if isinstance(holder[key], list):
            holder[key][-1] += filler * count
        else:
            holder[key] += filler * count
        return day

    fits, too_long, refusal = 0, 32, None
    while too_long - fits > 1:
        count = (fits + too_long) // 2
        try:
            drawn(with_filler(count), lang)
            fits = count
        except CoachError as error:
            too_long, refusal = count, error
    assert refusal.code == "text_too_long" and key in str(refusal)
    picture = drawn(with_filler(fits), lang)
    assert_exact(picture, with_filler(fits))
    assert_legible(picture)


@pytest.mark.parametrize("tip", ["Rest \U00020bb7", "تنفس", "\ue000\U000f0000"])
def test_an_undrawable_character_on_the_last_day_writes_nothing(tmp_path, tip):
    jobs = [WEEKS["en"]["jobs"][0], {**WEEKS["en"]["jobs"][6], "tip": tip}]
    flags = ("--provider=local", "--jobs=-", "--allow-partial")
    reply = support.fails(SCRIPT, *flags, stdin=jobs, cwd=tmp_path)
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
