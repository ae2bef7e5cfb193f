"""Finding foods by name, and knowing when a match is only a guess."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coachkit.foods import Nutrients, everyday_foods, lookup, search, table
from foods.food_queries import percent_right

LANGUAGES = ("en", "es", "zh", "zh-TW")


@pytest.mark.parametrize(
    ("query", "food"),
    [
        ("toast", "toast"),
        ("CHEDDAR", "cheddar"),
        ("gatorade", "sports-drink"),
        ("chicken", "chicken"),
        ("strawberry", "strawberries"),
        ("rice, brown", "brown-rice"),
        ("eggs scrambled", "scrambled-eggs"),
        ("mac n cheese", "mac-and-cheese"),
        ("PB&J", "peanut-butter-and-jelly-sandwich"),
        ("hotdogs", "hot-dog"),
        ("greek yoghurt", "greek-yogurt"),
        ("sharp cheddar cheese", "cheddar"),
        ("spinach (raw)", "spinach"),
        ("fresh sliced peaches", "peach"),
        ("grilled shrimp", "shrimp"),
        ("warm grilled cheese", "grilled-cheese"),
        ("chocolate milk", "chocolate-milk"),
        ("milk chocolate", "milk-chocolate"),
        ("raw chicken breast", "raw-chicken-breast"),
        ("cooked oats", "oatmeal"),
        ("large eggs", "egg"),
        ("a slice of pizza", "cheese-pizza"),
        ("peanut butter cups", "peanut-butter-cup"),
        ("白粥", "congee"),
        ("水煮西兰花", "broccoli"),
        ("鸡蛋炒西红柿", "tomato-and-egg-stir-fry"),
        ("鳳梨", "pineapple"),
        ("platanos", "banana"),
        ("Brócoli al vapor", "broccoli"),
        ("ｅｇｇ", "egg"),
    ],
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_name_is_a_sure_match_whatever_the_persons_language(query, food, language):
    first, *others = search(query, language)
    assert (first.food.id, first.sure) == (food, True)
    assert not any(hit.sure for hit in others)


@pytest.mark.parametrize(
    "query",
    [
        *("bannana", "chicken and broth", "cheese and crackers", "raw bacon", "fried banana"),
        *("baked oatmeal", "chicken salad with grapes", "牛肉酱", "煮大米", "家常茄子"),
        *("Starbucks latte", "McChicken", "肯德基薯条", "quest bar", "instant oatmeal"),
        *("grilled chicken tenders", "steamed spring roll", "boneless wings", "veggie burgers"),
        *("large fries", "bottle of wine", "大杯奶茶", "apple slices", "low sodium soy sauce"),
    ],
)
def test_anything_less_is_loose(query):
    hits = search(query)
    assert hits and not any(hit.sure for hit in hits)


@pytest.mark.parametrize(
    ("query", "food"),
    [("bannana", "banana"), ("mango smoothie", "smoothie"), ("玉米猪肉饺子", "dumplings")],
)
def test_the_likeliest_loose_match_is_first(query, food):
    assert search(query)[0].food.id == food


@pytest.mark.parametrize(
    ("query", "language", "food"),
    [
        ("土豆", "zh", "potato"),
        ("土豆", "en", "potato"),
        ("土豆", "zh_Hant_TW", "peanuts"),
        ("tortilla", "en-US", "flour-tortilla"),
        ("tortilla", "es-MX", "corn-tortilla"),
    ],
)
def test_the_persons_language_settles_a_word_with_two_meanings(query, language, food):
    assert search(query, language, 1) == [(lookup(food, language), True)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_food_is_found_by_the_name_that_we_show(language):
    for food in everyday_foods(language):
        assert search(food.name, language, 1) == [(food, True)]


@pytest.mark.parametrize(("language", "percent"), [("en", 90), ("zh", 80)])
def test_the_first_hit_is_right_for_everyday_queries(language, percent):
    assert percent_right(language, every=4) >= percent


def test_usda_has_what_our_layer_lacks():
    [(food, sure)] = search("whiskey sour", "zh", 1)
    assert sure and (food.name, food.source, food.contains) == ("Whiskey sour", "fndds", None)
    assert lookup(food.id) == food


def test_a_food_is_looked_up_by_its_id():
    names = [lookup("potato", tag).name for tag in ("en", "es", "zh-CN", "zh-HK", "fr", "")]
    assert names == ["Potato", "Papa", "土豆", "馬鈴薯", "Potato", "Potato"]
    assert lookup("sr28-09040").per_100g == lookup("banana").per_100g
    assert lookup("banana").per_100g[:4] == (89, 1.09, 0.33, 22.84)
    assert lookup("no-such-food") is None and lookup("\ud800") is None


def test_nutrients_add_and_scale():
    meal = sum([lookup("banana").nutrients(200), 2 * Nutrients(10, 1, 2, 3)], Nutrients())
    assert meal[:4] == pytest.approx((198, 4.18, 4.66, 51.68))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("&'\"%_ -1aegr蛋饭é\ud800\0🥜", max_size=12), st.integers(0, 6))
def test_any_text_can_be_searched_for(query, limit):
    hits = search(query, limit=limit)
    assert len({hit.food.id for hit in hits}) == len(hits) <= limit


def test_nonsense_finds_nothing_and_a_long_query_is_cut():
    assert search("") == search("the") == search("zzqqxx") == []
    assert search("banana " * 100_000)[0].food.id == "banana"


def test_it_opens_from_a_read_only_folder_with_the_standard_library_alone(tmp_path):
    root = tmp_path / "a ?#% 文件夹"
    kit = table.PATH.parents[1]
    shutil.copytree(kit, root / "coachkit", ignore=shutil.ignore_patterns("drawing", "layer"))
    folder = root / "coachkit/foods"
    before = sorted(os.listdir(folder))
    (folder / table.PATH.name).chmod(0o444)
    folder.chmod(0o555)
    code = "from coachkit import foods; print(foods.search('eggs')[0].food.id)"
    done = subprocess.run([sys.executable, "-SEB", "-c", code], cwd=root, capture_output=True)
    folder.chmod(0o755)
    assert (done.stdout, done.stderr) == (b"egg\n", b"")
    assert sorted(os.listdir(folder)) == before


@pytest.mark.parametrize(
    ("query", "low", "high"),
    [
        ("raw ground turkey", 140, 160),
        ("raw chicken thigh", 110, 130),
        ("生五花肉", 480, 540),
        ("camarones crudos", 70, 90),
        ("dry quinoa", 350, 380),
        ("lentejas secas", 340, 360),
        ("canned tomatoes", 15, 25),
        ("tomato paste", 75, 90),
    ],
)
def test_a_recipes_ingredients_are_found_as_they_are_bought(query, low, high):
    food, is_sure = search(query, "en", 1)[0]
    assert is_sure and low <= food.per_100g.calories <= high and food.contains is not None
