"""coachkit.meals: each shape gives the right day, and anything else an error."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coachkit.command.errors import CoachError
from coachkit.records import meals
from reward_engine.reward_fixtures import TODAY, Home, three_meals


def read(folder, document):
    Home(folder).eat(document)
    return meals.read_day(folder / "data", TODAY)


@given(
    names=st.sampled_from(
        [
            "breakfast lunch dinner",
            "早餐 午餐 晚餐",
            "meal_1 meal_2 meal_3",
            "Breakfast 午饭 MEAL-3",
        ]
    ),
    name_key=st.sampled_from(["meal_type", "meal_name", "name", "type", "Meal Type"]),
    calorie_key=st.sampled_from(["calories", "cal", "total_calories"]),
    item_key=st.sampled_from([None, "items", "foods", "dishes"]),
    own=st.sampled_from([{}, {"calories": 0}, {"calories": None}]),
    shape=st.sampled_from(["list", "wrapped", "keyed", "bare"]),
    amounts=st.lists(st.integers(0, 3000), min_size=4, max_size=4),
)
def test_every_shape_gives_the_same_day(
    names, name_key, calorie_key, item_key, own, shape, amounts
):
    def body(kcal):
        foods = [{"name": "a", calorie_key: kcal // 3}, {calorie_key: str(kcal - kcal // 3)}]
        return {**own, item_key: foods} if item_key else {calorie_key: kcal}

    day = dict(zip([*names.split(), "snack"], amounts))
    listed = [{name_key: name, **body(kcal)} for name, kcal in day.items()]
    keyed = {name: body(kcal) for name, kcal in day.items()}
    shapes = {"list": listed, "wrapped": {"meals": listed}, "keyed": keyed, "bare": day}
    log = meals.parse(shapes[shape])
    assert (log.calories, log.main_meals, log.unmeasured) == (sum(amounts), 3, ())


@pytest.mark.parametrize(
    ("document", "calories", "main_meals"),
    [
        ([], 0, 0),
        ({"meals": []}, 0, 0),
        ([{"name": "lunch", "cal": 300}, {"name": "午餐", "cal": 200}], 500, 1),
        ([{"name": "lunch", "calories": 500, "items": [{"calories": 90}]}], 500, 1),
        ([{"name": "Snack bar", "type": "breakfast", "calories": 190}], 190, 1),
        ([{"meal_type": "snack", "name": "breakfast", "calories": 190}], 190, 0),
        ([{"name": "lunch", "calories": 0}], 0, 1),
        ({"lunch": "１，２００ kcal", "dinner": "约450大卡", "snack": "82,5"}, 1732.5, 2),
        ({"lunch": 500, "protein_shake": 150, "breakfast": None}, 650, 1),
        ({"lunch": [{"name": "rice", "cal": 200}, {"name": "fish", "cal": 250}]}, 450, 1),
        ({"date": "2026-12-25", "lunch": 500, "total_calories": 500, "water_ml": 900}, 500, 1),
        ({"lunch": 500, "exercise": [{"name": "run", "calories": 300}], "done": True}, 500, 1),
        ({"meals": {"lunch": 500}, "snacks": [{"cal": 80}], "snack_count": 1, "n": 2}, 580, 1),
        ({"lunch": 500, "meal_2": 600, "snack_am": 50, "snack_pm": 70, "p": 40}, 1220, 2),
        ({"breakfast": 300, "lunch": 500, "meal_2": 600}, 1400, 2),
        ({"Desayuno": 300, "comida": 500, "cena.": 400, "Colación": 50, "meta": 1500}, 1250, 3),
        ({"中飯": 500, "點心": 100, "總計": 600}, 600, 1),
        ({"meal_2": 500, "Meal2": 600}, 1100, 1),
        ({"lunch": 0.1, "dinner": 0.2}, 0.3, 2),
    ],
)
def test_totals(tmp_path, document, calories, main_meals):
    log = read(tmp_path, document)
    assert (log.calories, log.main_meals) == (calories, main_meals)


@pytest.mark.parametrize(
    "lunch", ["noodles", {"calories": None}, {"items": []}, {"foods": ["2 eggs", {"name": "tea"}]}]
)
def test_a_meal_with_no_figure_is_not_a_meal_of_nothing(lunch):
    log = meals.parse({"breakfast": 400, "lunch": lunch})
    assert (log.main_meals, log.unmeasured) == (1, ("lunch",))


@pytest.mark.parametrize(
    ("lunch", "protein", "is_whole"),
    [
        (500, None, False),
        ({"cal": 500, "p": 31}, 31, True),
        ({"cal": 500, "Protein_g": "约31克"}, 31, True),
        ({"cal": 500, "protein": "plenty"}, None, False),
        ({"cal": 140, "protein": 0}, 0, True),
        ({"protein": 0, "items": [{"cal": 500}]}, None, False),
        ({"protein": 31, "items": [{"cal": 500}]}, 31, True),
        ({"foods": [{"cal": 200, "p": 4}, {"cal": 300, "protein": "27 g"}, {"cal": 0}]}, 31, True),
        ({"protein": 4, "items": [{"cal": 200, "p": 4}, {"cal": 300}]}, 4, False),
    ],
)
def test_protein_is_what_is_known_and_says_when_that_is_not_all(lunch, protein, is_whole):
    log = meals.parse({"lunch": lunch})
    assert (log.meals[0].protein, log.protein, log.has_all_protein) == (protein, protein, is_whole)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    text = json.dumps({"早餐": 400, "午餐": 600}, ensure_ascii=False, indent=2)
    log = read(tmp_path, text.replace("\n", "\r\n").encode(encoding))
    assert (log.calories, log.main_meals) == (1000, 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ('[{"meal_type": "lun', "not valid JSON"),
        ("null", "list or an object"),
        ("[500]", "Meal 1"),
        ('{"food": "plenty"}', "'food'"),
        ('{"meal_type": "lunch", "calories": 500}', "list"),
        ('{"snack": 100, "snack": 200}', "twice"),
        ('{"lunch": NaN}', "lunch"),
        ('{"lunch": true}', "lunch"),
        ('{"lunch": -5}', "from 0 to 10,000"),
        ('{"lunch": 12000}', "kilojoules"),
        ('{"lunch": {"items": [{"calories": "lots"}]}}', "'lots'"),
    ],
)
def test_an_unreadable_file_is_an_error_that_names_the_cause(tmp_path, content, cause):
    with pytest.raises(CoachError, match=cause) as raised:
        read(tmp_path, content)
    assert raised.value.code == "unreadable_meal_file"
    assert f"{TODAY}.json" in str(raised.value)


def test_a_copy_never_stands_in_for_the_file(tmp_path):
    Home(tmp_path).write(f"data/meals/{TODAY}.json.bak", three_meals())
    assert meals.read_day(tmp_path / "data", TODAY) is None
    assert meals.logged_days(tmp_path / "data") == []
    with pytest.raises(CoachError):
        read(tmp_path, "{")


WORDS = st.sampled_from(["meals", "lunch", "snack", "name", "calories", "items", "date", "x", "5"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=12,
)


@given(ANY_JSON)
def test_any_json_is_a_day_or_an_error(document):
    try:
        log = meals.parse(document)
    except CoachError:
        return
    assert 0 <= log.calories <= 10_000 * len(log.meals)
    assert log.main_meals + len(log.unmeasured) <= 3
