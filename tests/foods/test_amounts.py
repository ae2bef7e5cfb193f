"""Amounts as typed, to grams and back to words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coachkit.command.errors import CoachError
from coachkit.foods import (
    Food,
    Nutrients,
    Portion,
    everyday_foods,
    lookup,
    parse_amount,
    portion_text,
)

LANGUAGES = ("en", "es", "zh", "zh-TW")


@pytest.mark.parametrize(
    ("food", "amount", "grams"),
    [
        ("egg", "2", 100),
        ("egg", "2 large eggs", 100),
        ("egg", "half a dozen", 300),
        ("egg", "x3", 150),
        ("scrambled-eggs", "3 eggs", 183),
        ("banana", "a small banana", 101),
        ("banana", "half", 59),
        ("almonds", "twenty five", 30),
        ("almonds", "a handful", 28),
        ("chicken-wings", "6 wings", 192),
        ("white-bread", "2 slices", 56),
        ("white-bread", "2 pieces of bread", 56),
        ("cheese-pizza", "2", 214),
        ("cheese-pizza", "1 whole", 850),
        ("cheese-pizza", "a large slice", 139.1),
        ("white-rice", "half a cup", 79),
        ("white-rice", "a cup", 158),
        ("white-rice", "1 1/2 cups", 237),
        ("white-rice", "1-1/2 Cups", 237),
        ("white-rice", "1½ cups", 237),
        ("white-rice", "one and a half cups", 237),
        ("white-rice", "a cup and a half", 237),
        ("white-rice", "three quarters of a cup", 118.5),
        ("white-rice", "one half cup", 79),
        ("banana", "a large cup", 195),
        ("steak", "一块", 200),
        ("white-rice", ".5 cup cooked", 79),
        ("white-rice", "1 serving", 158),
        ("white-rice", "1,000 g", 1000),
        ("chicken-breast", "6 oz", 170.1),
        ("chicken-breast", "half a pound", 226.8),
        ("whole-milk", "200ml", 203.3),
        ("beer", "12 oz", 355.5),
        ("beer", "a pint", 474),
        ("peanut-butter", "1 tsp", 5.4),
        ("french-fries", "large", 154),
        ("latte", "a large cup", 480),
        ("white-rice", "一碗", 180),
        ("white-rice", "一碗半", 270),
        ("white-rice", "一小碗", 135),
        ("white-rice", "小半碗", 72),
        ("white-rice", "二两", 100),
        ("white-rice", "两两", 100),
        ("white-rice", "3两米饭", 150),
        ("white-rice", "半斤", 250),
        ("white-rice", "一斤半", 750),
        ("white-rice", "一百五十克", 150),
        ("white-rice", "两百克", 200),
        ("white-rice", "约１５０克", 150),
        ("apple", "半个", 91),
        ("egg", "两个", 100),
        ("egg", "两个鸡蛋", 100),
        ("dumplings", "十二个", 264),
        ("dumplings", "二十五只", 550),
        ("soy-milk", "一杯", 250),
        ("white-rice", "media taza", 79),
        ("white-rice", "una taza y media", 237),
        ("white-rice", "1,5 tazas", 237),
        ("white-bread", "2 rebanadas", 56),
        ("corn-tortilla", "tres tortillas", 78),
        ("olive-oil", "una cucharadita", 4.5),
        # A share, a size or the food's name speaks of a whole one.
        ("cheese-pizza", "half a pizza", 425),
        ("cheese-pizza", "1/4", 212.5),
        ("cheese-pizza", "2 pizzas", 1700),
        ("cheese-pizza", "1 small", 450),
        ("cheese-pizza", "half a slice", 53.5),
        ("roast-chicken", "medio pollo", 300),
        ("watermelon", "半个西瓜", 1650),
        ("beer", "half", 178),
        # Three digits after a mark are thousands only of grams and millilitres.
        ("white-rice", "1.200 g", 1200),
        ("white-rice", "1 000 g", 1000),
        ("water", "1.500 ml", 1500),
        ("white-rice", "1,250 kg", 1250),
        ("white-rice", "1.125 cups", 177.8),
        ("white-rice", "113.398 g", 113.4),
        ("butter", "a stick", 113),
        ("butter", "1/2 stick", 56.5),
        ("celery", "2 sticks", 80),
        ("peanut-butter", "2 tbsp smooth", 32),
        ("water", "50 cl", 500),
        ("water", "2 dl", 200),
        ("olive-oil", "2 T", 27),
        ("olive-oil", "2t", 9),
        ("beef", "2 lb 8 oz", 1134),
        ("white-rice", "1 cup 2 tbsp", 182),
        ("white-rice", "2 x 1/2 cup", 158),
        ("white-bread", "2 x 2 slices", 112),
        ("chickpeas", "3x400g cans", 1200),
        ("chickpeas", "400 g × 2", 800),
        ("chickpeas", "2 (10 oz) cans", 567),
        ("chickpeas", "half a 400 g can", 200),
        ("chickpeas", "2 cans (240 g each)", 480),
        ("chickpeas", "1 can (240 g)", 240),
        ("steak", "two 6-oz steaks", 340.2),
        ("white-bread", "2 slices (70 g)", 70),
        ("white-rice", "1 1/2 cups (300g)", 300),
        ("white-rice", "200 g (1 cup)", 200),
        ("white-rice", "一碗（200克）", 200),
        ("onion", "225g/8oz", 225),
    ],
)
def test_an_amount_in_any_language_gives_grams(food, amount, grams):
    assert parse_amount(amount, lookup(food)) == pytest.approx(grams, abs=0.1)


def refusal(amount, food="white-rice", language="en"):
    with pytest.raises(CoachError) as caught:
        parse_amount(amount, lookup(food), language)
    return caught.value


@pytest.mark.parametrize(
    "amount",
    [
        *("", "some", "2 slices", "150", "-1 cup", "2-3 cups", "2 3 cups", "1 or 2 cups", "nan"),
        *(
            "1 cup uncooked",
            "两三碗",
            "一两碗",
            "2 400 g",
            "100 g + 50 g",
            "100 g (300 g)",
            "一百五克",
            "1" * 200,
        ),
    ],
)
def test_what_is_no_portion_is_refused_with_those_that_are(amount):
    error = refusal(amount)
    assert error.code == "unknown_portion"
    assert "White rice" in str(error) and error.details["portions"][:2] == ["1 cup", "1 bowl"]


@pytest.mark.parametrize(
    ("food", "amount"),
    [
        ("cheesecake", "1/8"),
        ("cheesecake", "a cheesecake"),
        ("roast-duck", "半只"),
        ("pumpkin", "half"),
        ("french-fries", "1"),
        ("dry-oats", "1 cup cooked"),
        ("dumplings", "三两"),
        ("dumplings", "一两个"),
        ("chickpeas", "2 cans (400 g)"),
        ("egg", "2 (100 g)"),
        ("dark-chocolate", "2 braised"),
    ],
)
def test_what_could_be_a_very_different_weight_is_refused(food, amount):
    assert refusal(amount, food).code == "unknown_portion"


@pytest.mark.parametrize("amount", ["0", "0 g", "1/0 cup", "6 kg", "200 cups"])
def test_nothing_and_too_much_are_out_of_range(amount):
    assert refusal(amount).code == "out_of_range"


@pytest.mark.parametrize("amount", ["半斤", "二兩", "二两", "1台斤"])
def test_jin_and_liang_are_ambiguous_in_taiwan(amount):
    assert refusal(amount, language="zh-TW").code == "ambiguous_unit"


def test_liang_is_still_two_in_taiwan():
    assert parse_amount("兩顆", lookup("egg"), "zh-TW") == 100
    assert parse_amount("半公斤", lookup("egg"), "zh-TW") == 500


def test_a_persons_own_food_is_measured_too():
    own = Food("奶奶的饼", "奶奶的饼", Nutrients(300), (Portion("serving", 80),))
    assert [parse_amount(amount, own) for amount in ("2", "半份", "50g")] == [160, 40, 50]


@pytest.mark.parametrize(
    ("food", "unit", "count", "language", "written"),
    [
        ("white-rice", "cup", 1.5, "en", "1½ cups"),
        ("white-rice", "cup", 2 / 3, "en", "⅔ cup"),
        ("white-rice", "g", 150, "en", "150 g"),
        ("white-bread", "slice", 2, "es-MX", "2 rebanadas"),
        ("egg", "item", 2, "zh", "2 个"),
        ("banana", "item", 1, "zh", "1 根"),
        ("shrimp", "item", 8, "zh-Hant", "8 隻"),
    ],
)
def test_a_portion_is_written_in_the_language(food, unit, count, language, written):
    assert portion_text(lookup(food), unit, count, language) == written


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_portion_that_we_write_reads_back(language):
    for food in everyday_foods(language)[::5]:
        for unit, grams in food.portions:
            written = portion_text(food, unit, 1.5, language)
            # One Chinese word may stand for two units, such as a glass and a cup.
            alike = [
                pytest.approx(1.5 * other.grams)
                for other in food.portions
                if portion_text(food, other.unit, 1.5, language) == written
            ]
            assert parse_amount(written, food, language) in alike, (food.id, written, grams)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("0123456789./,-½ ()T一两十百半碗个斤cupgx\ud800\0", max_size=9))
def test_any_text_gives_a_sane_weight_or_a_clear_error(amount):
    try:
        assert 0 < parse_amount(amount, lookup("dumplings")) <= 5000
    except CoachError as error:
        assert error.code in ("unknown_portion", "out_of_range")
