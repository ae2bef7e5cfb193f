"""The catalogues: which tag finds which, and that each is whole, consistent and in its fonts."""

import json
import re
from string import Formatter

import pytest
from fontTools.ttLib import TTFont

from coachkit import foods, language
from coachkit.command.errors import take_warnings
from coachkit.drawing import CARD_FONTS, FONTS, HAN_FAMILIES, build_fonts
from health_plan.movements import library
from health_plan.posters import claims, prompts
from languages.pictures import a_workout

TAGS = {
    "en": "en | EN-gb | English | english (US)",
    "es": "es | es-MX | es_US | ES-419 | es_MX.UTF-8 | Español | espanol | Spanish (Mexico)",
    "zh": "zh | zh-CN | zh_SG | zh-Hans | zh-Hans-TW | zh-Hans-HK | Chinese | 中文 | 简体中文",
    "zh-TW": "zh-TW | zh_tw | ZH-hk | zh-MO | zh-Hant | zh_Hant_CN | zh_TW.UTF-8 | 繁體中文 | "
    "中文（繁體） | Traditional Chinese | Chinese (Traditional)",
}
# A language may add 斤 to a weight, put the year at either end of a span, and count without a unit.
OPTIONAL_FIELDS = {
    ".plan.weight": {"jin"},
    ".weight_chart.dates.start": {"year"},
    ".weight_chart.dates.end": {"year"},
    ".menu.counted": {"unit"},
}
LISTS_OF_ANY_LENGTH = (
    r"\.(movements|recovery_actions)\.|\.(tags|singular|ambiguous_units|two_meals|breakfasts)$"
)
MAINLAND_WORDS = (
    "千卡 千克 厘米 酸奶 紅薯 西蘭花 俯臥撐 硬拉 拉伸 短信 消息 信息 計劃 加餐 力量訓練 "
    "平台期 三文魚 土豆 默認 質量"
)


def shape(node, path=""):
    """Each string's place in a catalogue, with the placeholders that it must use."""
    if isinstance(node, list) and not re.search(LISTS_OF_ANY_LENGTH, path):
        node = dict(enumerate(node))
    if isinstance(node, dict):
        return {
            key: value
            for name, child in node.items()
            for key, value in shape(child, f"{path}.{name}").items()
        }
    parts = Formatter().parse(node if isinstance(node, str) else "")
    return {path: {field for _, field, _, _ in parts if field} - OPTIONAL_FIELDS.get(path, set())}


def differences(catalogue):
    english, other = shape(language.catalogue("en")), shape(catalogue)
    return sorted(key for key in {*english, *other} if english.get(key) != other.get(key))


def letters_in(paths):
    found = set()
    for path in paths:
        with TTFont(path) as font:
            assert "glyf" in font  # A subset in CFF form draws blank.
            found.update(map(chr, font.getBestCmap()))
    return found


@pytest.mark.parametrize("code", TAGS)
def test_the_tags_of_each_catalogue(code):
    for tag in TAGS[code].split(" | "):
        assert (tag, language.resolve(tag)) == (tag, code)
        assert language.primary_tag(tag) == code[:2]
    assert not take_warnings()


@pytest.mark.parametrize("tag", ["fr", "pt-BR", "est", "Klingon", "../zh", "x" * 10_000])
def test_a_language_that_we_lack_gives_english_and_one_warning(tag):
    assert language.resolve(tag, "zh") == language.resolve(tag) == "en"
    (warning,) = take_warnings()
    assert tag[:20] in warning and "zh-TW" in warning and len(warning) < 200


@pytest.mark.parametrize("tag", [None, "", " — ", 7])
def test_no_language_gives_the_default_in_silence(tag):
    assert (language.resolve(tag), language.resolve(tag, "zh")) == ("en", "zh")
    assert not take_warnings()


@pytest.mark.parametrize(("tag", "opened"), [("en-US", 0), ("es-MX", 0), ("zh", 0), ("zh-HK", 2)])
def test_a_tag_opens_only_the_catalogues_that_it_must(tag, opened):
    language.catalogue.cache_clear()
    language.resolve(tag)
    assert language.catalogue.cache_info().currsize == opened


@pytest.mark.parametrize("code", language.available())
def test_a_catalogue_has_every_key_and_placeholder(code):
    assert differences(language.catalogue(code)) == []


def test_a_lost_key_month_or_placeholder_is_noticed():
    broken = json.loads(json.dumps(language.catalogue("es")))
    del broken["card"]["week"]["log"], broken["format"]["months"][-1]
    broken["card"]["age"] = "años"
    assert differences(broken) == [".card.age", ".card.week.log", ".format.months.11"]


@pytest.mark.parametrize("style", build_fonts.STYLES)
@pytest.mark.parametrize("code", language.available())
def test_the_fonts_have_a_catalogues_letters(code, style):
    on_cards = build_fonts.catalogue_characters(*build_fonts.CARD_SECTIONS, codes=[code])
    on_cards |= build_fonts.food_characters(code) if style == "Regular" else set()
    lacking = on_cards - letters_in(CARD_FONTS.glob(f"{code}/*-{style}.ttf"))
    families = ("RhinoSans", HAN_FAMILIES[build_fonts.han_forms(code)])
    wide = letters_in(FONTS / f"{family}-{style}.ttf" for family in families)
    lacking |= build_fonts.catalogue_characters(codes=[code]) - wide
    assert not list(filter(str.isalnum, lacking)), "Run ./run fonts"


@pytest.mark.parametrize("section", ["movements", "recovery_actions"])
def test_no_name_in_any_language_leads_to_another_movement(section):
    for row in library.listing(section):
        assert {library.find(name, section) for name in row["names"]} == {row["id"]}, row


@pytest.mark.parametrize("code", language.available())
def test_a_posters_prompt_makes_no_prohibited_claim(code):
    prompt = prompts.build(1, a_workout(code), code, "1536x1024")
    assert language.strings(code, "movements")["push_up"][0] in prompt
    claims.check(prompt, "prompt")


def test_taiwan_gets_its_own_characters_and_words():
    catalogue = {**language.catalogue("zh-TW")}
    catalogue["format"] = {**catalogue["format"], "tags": []}  # Those are read, not shown.
    names = " ".join(food.name for food in foods.everyday_foods("zh-TW"))
    words = json.dumps(catalogue, ensure_ascii=False)
    han = set(re.findall("[\u3400-\u9fff]", words + names))
    assert {each for each in han if each.encode("gb2312", "ignore")} - big5(han) == set()
    assert [word for word in MAINLAND_WORDS.split() if word in words] == []
    assert not re.findall(".{0,9}(?<!公)斤", words + names)


def big5(characters):
    return {each for each in characters if each.encode("big5", "ignore")}
