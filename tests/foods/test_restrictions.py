"""Restrictions as people type them, and foods held against them."""

import pytest

from coachkit.foods import (
    Food,
    NamedFoods,
    Nutrients,
    allergies,
    contents_named,
    lookup,
    parse_contents,
    parse_restrictions,
    unclear,
)

VEGETARIAN = "meat fish shellfish gelatin"


@pytest.mark.parametrize(
    ("typed", "avoided"),
    [
        ("Vegetarian", VEGETARIAN),
        ("I'm vegan", f"{VEGETARIAN} dairy egg honey"),
        ("pescatarian", "meat gelatin"),
        ("nut allergy", "peanuts tree_nuts"),
        ("tree nuts", "tree_nuts"),
        ("nuts (peanut, cashew)", "peanuts tree_nuts"),
        ("halal", "pork alcohol gelatin"),
        ("no pork", "pork"),
        ("doesn't eat red meat", "pork beef lamb"),
        ("lactose intolerant", "dairy"),
        ("Celiac disease", "gluten"),
        ("gluten-free & dairy-free", "gluten dairy"),
        ("allergic to shellfish and eggs", "shellfish egg"),
        (["soy", "Sesame allergy (severe)"], "soy sesame"),
        ("allergic to celery, mustard, lupin and sulfites", "celery mustard lupin sulphites"),
        ("alergia a los moluscos y al apio", "molluscs celery"),
        ("芥末过敏，亞硫酸鹽過敏", "mustard sulphites"),
        ("不吃牛肉", "beef"),
        ("不吃牛羊肉", "beef lamb"),
        ("海鲜过敏", "fish shellfish"),
        ("对鸡蛋和牛奶过敏", "egg dairy"),
        ("乳糖不耐受，不吃猪肉", "dairy pork"),
        ("蛋奶素", VEGETARIAN),
        ("對堅果過敏", "peanuts tree_nuts"),
        ("sin gluten", "gluten"),
        ("soy vegetariana", VEGETARIAN),
        ("Soy alérgico al maní", "peanuts"),
        ("no como carne de cerdo", "pork"),
        ("soy muy alérgica a la proteína de la leche de vaca", "dairy"),
        ("no 🥜 or eggs", "peanuts egg"),
        ("shellfishAllergy", "shellfish"),
        ("alpha-gal syndrome", "pork beef lamb gelatin"),
        ("intolerancia a la lactosa", "dairy"),
        *((nothing, "") for nothing in ("", "None", "N/A", "无", "没有忌口", "ninguna", "no", [])),
    ],
)
def test_a_restriction_is_understood(typed, avoided):
    assert parse_restrictions(typed) == (set(avoided.split()), ())


@pytest.mark.parametrize(
    ("typed", "avoided", "unread"),
    [
        ("low FODMAP", "", "low FODMAP"),
        ("no pork, no cilantro", "pork", "no cilantro"),
        ("allergic to peanuts and kiwi", "peanuts", "allergic to peanuts and kiwi"),
        ("kosher", "pork shellfish gelatin", "kosher"),
        ("allergies", "", "allergies"),
        ("🚫🥜", "peanuts", "🚫🥜"),
        ("no 🥑 or eggs", "egg", "no 🥑 or eggs"),
        ("土豆过敏", "peanuts", "土豆过敏"),
        ("no veggies", "", "no veggies"),
        ("不吃香菜", "", "不吃香菜"),
        ("sin cebolla", "", "sin cebolla"),
    ],
)
def test_what_is_not_understood_is_named_and_allows_nothing(typed, avoided, unread):
    restrictions = parse_restrictions(typed)
    assert restrictions == (set(avoided.split()), (unread,))
    assert not restrictions.allows(lookup("white-rice"))


@pytest.mark.parametrize(
    ("typed", "food", "found"),
    [
        ("vegetarian", "mapo-tofu", "meat"),
        ("vegetarian", "gummy-bears", "gelatin"),
        ("vegan", "honey", "honey"),
        ("celiac", "tea-egg", "gluten"),
        ("halal", "red-braised-pork-belly", "pork alcohol"),
        ("nut allergy", "kung-pao-chicken", "peanuts"),
        ("molluscs", "oyster-omelet", "molluscs"),
        ("molluscs", "shrimp", ""),
        ("shellfish", "clams", "shellfish"),
        ("celery", "pork-with-celery", "celery"),
        ("sulphites", "red-wine", "sulphites"),
        ("no fish", "caesar-salad", "fish"),
        ("no beef", "chicken-breast", ""),
        ("dairy free", "almond-milk", ""),
    ],
)
def test_a_food_conflicts_through_what_it_contains(typed, food, found):
    restrictions = parse_restrictions(typed)
    assert restrictions.conflicts(lookup(food)) == set(found.split())
    assert restrictions.allows(lookup(food)) == (not found)


def test_unknown_contents_go_by_the_name_and_are_never_allowed():
    def own(name):
        return Food("own", name, Nutrients())

    restrictions = parse_restrictions("peanuts, gluten")
    assert restrictions.conflicts(own("Mom's peanut noodles")) == {"peanuts", "gluten"}
    assert restrictions.conflicts(own("老醋花生")) == {"peanuts"}
    assert not restrictions.conflicts(own("gluten-free cake"))
    assert not restrictions.allows(own("gluten-free cake"))
    assert parse_restrictions("none").allows(own("cake"))


@pytest.mark.parametrize(
    ("name", "has", "lacks"),
    [
        ("beef satay", "peanuts beef meat", ""),
        ("pb crackers", "peanuts gluten", "dairy"),
        ("chili cheese dog", "dairy", ""),
        ("pesto chicken", "tree_nuts poultry", ""),
        ("vegan cheese", "", "dairy"),
        ("queso vegano", "", "dairy"),
        ("纯素芝士", "", "dairy"),
        ("iced oat milk", "", "dairy"),
        ("lactose-free yogurt", "dairy", ""),
        ("lentil burger", "gluten", "meat"),
        ("vegetarian chicken nuggets", "", "meat poultry"),
        ("vegan burger with cheese", "dairy", "meat"),
        ("pan fried salmon", "fish", "gluten"),
        ("spicy pad thai", "shellfish fish peanuts", ""),
        ("chicken paella", "shellfish", ""),
        ("large pepperoni pizza", "meat pork", ""),
        ("non-vegan cheese", "dairy", ""),
    ],
)
def test_a_names_words_suggest_its_contents(name, has, lacks):
    assert set(has.split()) <= contents_named(name)
    assert contents_named(name).isdisjoint(lacks.split())


def test_the_persons_language_settles_whether_a_word_is_peanuts():
    assert "peanuts" in contents_named("土豆", "zh-TW") - contents_named("土豆", "zh")


def test_what_a_dish_is_said_to_contain_includes_its_kinds():
    said = ["Milk", "tree_nuts", "sulfites", "molluscs", "pork", "love"]
    tags = {"dairy", "tree_nuts", "sulphites", "molluscs", "shellfish", "pork", "meat"}
    assert parse_contents(said) == tags


ABOUT_FOOD = (
    *("egg allergy", "fish_allergy", "allergies: cats, eggs", "anaphylaxis to shrimp", "coeliac"),
    *("allergic to avocado", "vegan", "alergia al aguacate", "intolerante a la lactosa"),
    *("芒果過敏", "对鸡蛋过敏", "吃虾会起疹子", "忌口香菜", "豆类过敏", "alergia a los cítricos"),
    *("egg alergy", "carries an epi-pen (peanuts)", "dairy gives me migraines", "🦐 allergy"),
    *("no avocado", "avoids tomatoes", "sunflower allergy", "nightshade sensitivity"),
)
NOT_ABOUT_FOOD = (
    *("hay fever", "allergic to penicillin", "seasonal allergies", "no known allergies"),
    *("takes fish oil", "glucose intolerance", "pregnant", "soy alérgico al polvo"),
    *("soy muy alérgica a los gatos", "花粉过敏", "过敏性鼻炎", "塵蟎過敏", "不吃早餐"),
    *("soy asmática y tengo alergia al polen", "alergia al sol", "蛋白尿", "low milk supply"),
    *("liver disease", "no liver disease", "liver issues", "blood sugar problems"),
)


def test_only_a_flag_about_food_is_an_allergy():
    assert allergies([*NOT_ABOUT_FOOD, *ABOUT_FOOD]) == ABOUT_FOOD


@pytest.mark.parametrize(
    ("said", "named", "others"),
    [
        ("allergic to avocado", "avocado guacamole cobb-salad", "cooking-oil apple"),
        ("番茄过敏", "tomato cherry-tomatoes salsa marinara-sauce picadillo", "potato"),
        ("odio los champiñones", "mushrooms shiitake vegetable-bun", "broccoli"),
        ("I hate salmon", "salmon smoked-salmon", "cod"),
        ("fish", "salmon cod", "shrimp"),
        ("apples", "apple apple-juice", "pineapple"),
        ("olives", "olives greek-salad", "roasted-broccoli"),
        ("low FODMAP", "", "low-fat-milk"),
        ("allergic to legumes", "lentils edamame hummus firm-tofu peanut-butter", "almonds pear"),
        ("alergia a los cítricos", "orange-juice guacamole", "apple"),
        ("茄科過敏", "baked-potato bell-pepper salsa", "broccoli"),
        ("allergic to stone fruit", "peach", "apple"),
        ("大米过敏", "white-rice congee rice-noodles", "millet-porridge"),
        ("alergia al elote", "corn-tortilla grits", "white-rice"),
        ("yeast allergy", "sourdough toast mantou", "white-rice"),
    ],
)
def test_words_name_a_food_and_what_is_made_with_it(said, named, others):
    foods = NamedFoods([said])
    found = [
        each for each in f"{named} {others}".split() if foods.includes(lookup(each).name, each)
    ]
    assert found == named.split()


def test_a_food_that_the_table_lacks_goes_by_its_name():
    assert NamedFoods(["牛油果过敏"]).includes("Nana's guacamole toast")
    assert NamedFoods(["香椿过敏"]).includes("香椿炒蛋")
    assert not NamedFoods(["香椿过敏"]).includes("香蕉")


def test_a_restriction_is_unclear_only_if_no_tag_or_name_can_meet_it():
    clear = ["avocado", "sin cebolla", "不吃香菜", "legumes", "peanut allergy (has an EpiPen)"]
    vague = ["kosher", "low FODMAP", "allergies", "no veggies", "vegan except fish", "不吃辣"]
    assert unclear([*clear, "vegan", *vague]) == vague
