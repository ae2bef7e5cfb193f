"""Every variant of the card, judged on its pixels."""

import io
import itertools
from datetime import date

import pytest
import zxingcpp
from PIL import Image, ImageChops

from coachkit import language
from coachkit.command.errors import CoachError
from plan_card import content, markup, qr
from plan_card.renderer import Renderer
from planner import handoff, plans, presenting
from support import ROOT

PX_PER_PT = 4 / 3
USUAL = {
    "sex": "female",
    "age_years": 34,
    "height_cm": 168,
    "weight_kg": 86.2,
    "goal_weight_kg": 70.3,
}
HUGE = {"age_years": 108, "height_cm": 248.8, "weight_kg": 388.8}
# Each is a profile, a TDEE and a BMR.
INTENTS = {
    "lose": ({**HUGE, "goal_weight_kg": 288.8}, 6988, 4488),
    "maintain": ({**HUGE, "intent": "maintain", "activity_level": "very_active"}, 7000, 4488),
    "recomp": ({**HUGE, "intent": "recomp", "goal_weight_kg": 288.8, "daily_steps": 0}, 7000, 4488),
    "gain": ({**HUGE, "intent": "gain", "goal_weight_kg": 398.2}, 7000, 4488),
}
SPECIAL = {
    "lose without a goal": ({"goal_weight_kg": None}, 2456, 1581),
    "gain without a goal": ({"intent": "gain", "goal_weight_kg": None}, 2456, 1581),
    "gain past its goal": ({"intent": "gain"}, 2456, 1581),
    "the most carbohydrate": (
        {"intent": "gain", "height_cm": 100, "goal_weight_kg": 88},
        7000,
        500,
    ),
    "at the floor": ({}, 1900, 1581),
    "raised to the floor": ({**HUGE, "intent": "recomp", "goal_weight_kg": None}, 800, 500),
    "gain raised to the floor": ({"intent": "gain", "goal_weight_kg": 90}, 800, 4500),
    "minor": ({"age_years": 15}, 2456, 1581),
    "underweight": ({"weight_kg": 48}, 2456, 1581),
    "health_flag": ({"health_flags": ["pregnant"]}, 2456, 1581),
    "goal_raised": ({"goal_weight_kg": 40}, 2456, 1581),
    "goal_reached": ({"goal_weight_kg": 90}, 2456, 1581),
    "timeline_too_long": ({}, 1584, 1581),
}
LOCALES = list(itertools.product(language.available(), ("imperial", "metric")))
CLAIM = "SMSTO:+12025550142:7K3M9QXD"


@pytest.fixture(scope="module")
def renderer():
    return Renderer()


def plan_for(case, lang="en", units="imperial"):
    profile, tdee, bmr = case
    document = {
        "profile": {**USUAL, **profile},
        "tdee": {"recommended": tdee, "bmr": bmr},
        "locale": {
            "language": lang,
            "units": units,
            "country": "US" if units == "imperial" else "GB",
        },
    }
    request, style = handoff.parse(document)
    return presenting.as_json(plans.make(request, date(2026, 9, 28)), style)


def draw(renderer, plan, claim=None, width=1080):
    page = renderer.page(*markup.fill(content.slots(plan), claim and qr.encode(claim)))
    return page, Image.open(io.BytesIO(renderer.png(page, width, 10**8)[0]))


def luminance(colour):
    linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def check_pixels(page, image):
    """Each glyph has ink, and each text is large, contrasts with its ground and stands clear."""
    boxes = []
    for span in page.get_texttrace():
        size, colour = span["size"] * PX_PER_PT, [round(part * 255) for part in span["color"]]
        glyphs = [glyph for glyph in span["chars"] if not chr(glyph[0]).isspace()]
        text = "".join(chr(glyph[0]) for glyph in glyphs)
        assert size >= 27.99, text
        for code, _, origin, bounds in glyphs:
            left, right, base = (value * PX_PER_PT for value in (bounds[0], bounds[2], origin[1]))
            cell = image.crop((left - 1, base - size * 0.85, right + 1, base + size * 0.3))
            colours = sorted(cell.getcolors(10**6), reverse=True)
            ground = next(c for _, c in colours if contrast(c, colour) > 1.05)
            assert contrast(colour, ground) >= 4.5, text
            assert min(contrast(c, colour) for _, c in colours) < 1.5, f"{chr(code)} has no ink"
            boxes.append((left + size * 0.1, base - size * 0.7, right - size * 0.1, base, text))
    boxes.sort()
    for index, one in enumerate(boxes):
        for other in itertools.takewhile(
            lambda box, edge=one[2]: box[0] < edge, boxes[index + 1 :]
        ):
            assert other[1] >= one[3] or one[1] >= other[3], f"{one[4]} touches {other[4]}"
    assert (
        image.getpixel((5, image.height - 1))
        == image.getpixel((5, image.height - 100))
        != image.getpixel((5, 5))
    )


@pytest.mark.parametrize("claim", [None, CLAIM])
@pytest.mark.parametrize(("lang", "units"), LOCALES)
@pytest.mark.parametrize("intent", INTENTS)
def test_every_intent_with_the_widest_numbers(renderer, caplog, intent, lang, units, claim):
    page, image = draw(renderer, plan_for(INTENTS[intent], lang, units), claim)
    assert image.size == (1080, 3540 if claim else 3200)
    check_pixels(page, image)
    unit = "大卡" if lang == "zh" else "Cal" if units == "imperial" else "kcal"
    assert [word for word in ("Cal", "kcal", "大卡") if word in page.get_text()] == [unit]
    assert not caplog.records


@pytest.mark.parametrize(("lang", "units"), LOCALES)
@pytest.mark.parametrize("case", SPECIAL)
def test_every_note_and_special_case(renderer, case, lang, units):
    page, image = draw(renderer, plan_for(SPECIAL[case], lang, units))
    check_pixels(page, image)
    note = language.strings(lang, "safety").get(case, "")
    asks = language.strings(lang, "plan")["unlock"]
    text = "".join(page.get_text().split())
    assert "".join(note.split()) in text
    assert ("".join(asks.split()) in text) == ("without a goal" in case)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_card_owes_nothing_to_the_one_before_it(renderer, lang):
    draw(renderer, plan_for(INTENTS["lose"], lang), f"{CLAIM}{'x' * 90}")
    plan = plan_for(({"daily_steps": 100, "weight_kg": 75}, 2100, 1400), lang, "metric")
    assert draw(renderer, plan, CLAIM)[1].tobytes() == draw(Renderer(), plan, CLAIM)[1].tobytes()


def test_the_ten_sections_come_in_order(renderer):
    page, _ = draw(renderer, plan_for(({}, 2456, 1581)), CLAIM)
    marks = [
        "NanoRhino",
        "190 lb → 155 lb",
        "1,796",
        "~660",
        "84–112",
        "~718",
        "3 eggs",
        "Plate formula",
        "April 2027",
        "Scan to",
        "Log every meal",
        "Text me anytime",
    ]
    tops = [min(box.y0 for box in page.search_for(mark)) for mark in marks]
    assert tops == sorted(tops)


@pytest.mark.parametrize(
    "body", ["7K3M9QXD", "a:b&c=<d> 100%", "领取" * 7, "x7Kq" * 10, "Zq9_" * 40]
)
def test_the_qr_code_survives_a_carrier(renderer, body):
    claim = qr.payload({"kind": "sms_claim", "number": "+1 (202) 555-0142", "body": body})
    plan = plan_for(({}, 2456, 1581))
    for image in (
        draw(renderer, plan, claim)[1].resize((480, 1573)),
        draw(renderer, plan, claim, 480)[1],
    ):
        squeezed = io.BytesIO()
        image.save(squeezed, "JPEG", quality=50)
        found = zxingcpp.read_barcodes(Image.open(squeezed))
        assert [code.text for code in found] == [f"SMSTO:+12025550142:{body}"]


@pytest.mark.parametrize("width", [240, 481, 777, 1080, 2001])
def test_our_png_has_the_pixels_that_mupdf_draws(renderer, width):
    page, image = draw(renderer, plan_for(({}, 2456, 1581), "zh"), width=width)
    assert image.size == (width, round(width * 3200 / 1080))
    whole = page.get_pixmap(
        matrix=(width / page.rect.width, 0, 0, image.height / page.rect.height, 0, 0)
    )
    difference = ImageChops.difference(
        image, Image.frombytes("RGB", (whole.width, whole.height), whole.samples)
    )
    # A strip that lies wholly inside a panel gets that panel's side edges without smoothing.
    shades = difference.convert("L").histogram()
    assert sum(shades[64:]) == 0 and sum(shades[8:]) < width * image.height / 1000


@pytest.mark.parametrize(
    ("slot", "text", "code"),
    [
        ("lunch", "rice + " * 12, "card_overflow"),
        ("reason", "word " * 45, "card_overflow"),
        ("lunch", "饕餮", "missing_glyph"),
        ("lunch", "Борщ", "missing_glyph"),
    ],
)
def test_text_that_cannot_be_shown_is_an_error(renderer, slot, text, code):
    slots = {**content.slots(plan_for(({}, 2456, 1581))), slot: text}
    with pytest.raises(CoachError) as raised:
        renderer.page(*markup.fill(slots, None))
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("protein", "english", "chinese"),
    [
        (95.9, "Greek", "2 个"),
        (96, "3 eggs", "3 个"),
        (113.9, "3 eggs", "3 个"),
        (114, "Whey", "3 个"),
    ],
)
def test_breakfast_follows_the_protein_of_one_meal(protein, english, chinese):
    for lang, word in (("en", english), ("zh", chinese)):
        assert (
            word
            in content.sample_day({"language": lang, "macros": {"protein": {"target": protein}}})[
                "breakfast"
            ]
        )


@pytest.mark.parametrize(
    ("steps", "activity", "habit"),
    [
        (4999, "very_active", "walks"),
        (None, "sedentary", "walks"),
        (5000, None, "strength"),
        (11999, None, "strength"),
        (12000, None, "sleep"),
        (None, None, "strength"),
    ],
)
def test_the_movement_habit(steps, activity, habit):
    week = content.first_week(
        plan_for(({"daily_steps": steps, "activity_level": activity}, 2456, 1581))
    )
    assert len(week) == 5 and habit in week[3]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_meal_reference_matches_the_catalogue(lang):
    words = language.strings(lang, "card")
    reference = (ROOT / "plan-card/references/meal-templates.md").read_text("utf-8")
    meals = [
        *words["breakfasts"],
        *(words[key] for key in ("lunch", "dinner", "snacks", "formula")),
    ]
    assert not [meal for meal in meals if meal not in reference]
