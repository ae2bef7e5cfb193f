"""The operator's notice beside the QR code."""

import json

import pytest
from PIL import Image, ImageChops

import support
from card.drawn import CLAIM, check_pixels, plan_for, renderer, shows
from plan_card import content, markup, qr

TERMS = "Up to 4 msgs a day. Message and data rates may apply. Reply HELP for help, STOP to end."
EXAMPLE = support.ROOT / "plan-card/examples/sample-input-with-qr.json"


def with_notice(notice):
    document = json.loads(EXAMPLE.read_bytes())
    return {**document, "qr": {**document["qr"], "notice": notice}}


@pytest.mark.parametrize(
    ("lang", "notice"),
    [
        ("en", TERMS + " <b>&amp; $terms</b>"),
        ("es", ("Pueden aplicarse tarifas de mensajes y datos. ¿Dudas? Envía AYUDA. " * 3)[:200]),
        ("zh", ("每天最多四条短信，运营商可能收取资费。回复帮助了解详情。" * 8)[:200]),
        ("zh-TW", "https://example.com/" + "terms-and-privacy" * 10),
        ("en", "每天最多四則簡訊，電信業者可能收取費用。运营商资费。" + TERMS),
    ],
)
def test_a_notice_is_legible_in_the_codes_block(lang, notice):
    slots = content.slots(plan_for({}, lang=lang), notice)
    page = renderer().page(*markup.fill(slots, qr.encode(CLAIM)))
    check_pixels(page, 3540)
    assert shows(page, notice)


def test_a_notice_changes_only_its_block(tmp_path):
    orders = [
        {"input": with_notice(notice), "output": str(tmp_path / f"{n}.png"), "width": 540}
        for n, notice in enumerate((None, TERMS, " \u200b\u00ad", "W" * 200, "Hello 🦏"))
    ]
    done = support.run("render-batch", stdin="\n".join(map(json.dumps, orders)))
    *drawn, refused = map(json.loads, done.stdout.splitlines())
    plain, noticed, blank, widest = (Image.open(reply["png"]) for reply in drawn)
    assert ImageChops.difference(plain, blank).getbbox() is None
    for card in (noticed, widest):
        left, top, _, bottom = ImageChops.difference(plain, card).getbbox()
        assert left >= (56 + 352) / 2 and bottom - top <= 324 / 2
    assert refused["code"] == "missing_glyph" and "qr.notice" in refused["error"]


@pytest.mark.parametrize("notice", ["x" * 201, 7, ["STOP"]])
def test_a_bad_notice_is_refused(tmp_path, notice):
    flags = ("--input", "-", "--output", tmp_path / "card.png")
    assert support.fails("plan-to-image", *flags, stdin=with_notice(notice))["code"] == "invalid_qr"
