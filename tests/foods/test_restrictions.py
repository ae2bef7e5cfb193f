"""Restrictions as people type them, and foods held against them."""

import pytest

from coachkit.foods import Food, Nutrients, lookup, parse_restrictions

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
        ("🥜", "", "🥜"),
        ("no 🥜 or eggs", "egg", "no 🥜 or eggs"),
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
    assert restrictions.conflicts(own("Mom's peanut noodles")) == {"peanuts"}
    assert restrictions.conflicts(own("老醋花生")) == {"peanuts"}
    assert not restrictions.conflicts(own("gluten-free cake"))
    assert not restrictions.allows(own("gluten-free cake"))
    assert parse_restrictions("none").allows(own("cake"))
