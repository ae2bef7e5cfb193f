"""What people type, and PLAN.md, in Spanish and Traditional Chinese."""

import json
import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

import support
from coachkit import language
from coachkit.command.errors import CoachError
from coachkit.language.formats import Style
from coachkit.parsing import vocabulary
from coachkit.records import meal_figures, meals, plan_text
from coachkit.records.plan_file import StoredPlan, parse
from journeys.coach import MAN, Coach, handoff
from kit.test_plan_file import PLANS
from onboarding import answers


@pytest.mark.parametrize(
    ("read", "typed", "meaning"),
    [
        (vocabulary.sex, "Mujer|femenino|女生", "female"),
        (vocabulary.sex, "HOMBRE|masculino|varón", "male"),
        (vocabulary.sex, "no binario|Otro|非二元", "other"),
        (vocabulary.age, "34 años|34 anos|34 años de edad|34歲|３４ 足歲", 34),
        (vocabulary.work_type, "Sedentaria|sedentario|久坐", "sedentary"),
        (vocabulary.work_type, "activa|Activo", "active"),
        (vocabulary.meal_count, "dos comidas|兩餐|二餐", 2),
        (vocabulary.meal_count, "dos o tres|兩到三餐|3, todos los días", 3),
    ],
)
def test_choices(read, typed, meaning):
    assert {read(text, "field") for text in typed.split("|")} == {meaning}


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("breakfast", "Desayuno 早飯"),
        ("lunch", "comida almuerzo 午飯"),
        ("dinner", "CENA 晚飯"),
        ("snack", "colación botana 點心 宵夜"),
    ],
)
def test_meal_names(kind, names):
    assert {meals.kind_of(name) for name in names.split()} == {kind}


@pytest.mark.parametrize(
    ("meal", "typed", "time"),
    [
        ("breakfast", "a las 7 y media|7:30 de la mañana|7:30 a. m.|早上7點半|七點半", "07:30"),
        ("lunch", "a las 2|2 de la tarde|14 hrs|14:00 h|下午2點|下午兩點", "14:00"),
        ("lunch", "mediodía|al mediodía|中午12點|中午十二點", "12:00"),
        ("lunch", "a la 1 y cuarto|下午1點15分", "13:15"),
        ("dinner", "a las 8|8 de la noche|晚上8點", "20:00"),
        ("dinner", "7 de la tarde|a las siete|傍晚七點|晚上七点钟左右", "19:00"),
        ("dinner", "凌晨两点|2 de la madrugada|半夜2點", "02:00"),
        ("dinner", "晚上十一點四十五分|23.45", "23:45"),
        ("dinner", "晚上12點|12 de la noche", "00:00"),
        ("dinner", "de 7 a 8|晚上7點到8點|7 to 8", "19:00-20:00"),
    ],
)
def test_meal_times(meal, typed, time):
    assert {answers.meal_time(text, meal) for text in typed.split("|")} == {time}


@pytest.mark.parametrize(
    "typed", ["凌晨兩點到三點", "13 de la madrugada", "二十五點", "temprano", "點半"]
)
def test_a_meal_time_that_is_unclear_is_refused(typed):
    with pytest.raises(CoachError, match=r"meal_times\.dinner"):
        answers.meal_time(typed, "dinner")


def test_figures_that_another_skill_stored():
    assert [meals.figure(text, "x") for text in ("約450大卡", "450 calorías")] == [450, 450]
    assert meal_figures.macro_of({"protein": "約30公克"}, "protein") == 30


@given(PLANS, st.sampled_from(language.available()), st.sampled_from(["kg", "lb"]))
def test_a_plan_reads_back_as_in_english_in_every_language(plan, code, unit):
    style = Style(code, unit, unit == "lb")
    text, english = (
        plan_text.render(plan, each, "lose", notes=[])
        for each in (style, style.customary._replace(language="en"))
    )
    assert f"<!-- daily-calorie-target-kcal: {plan.target} -->" in text
    assert parse(text) == parse(english)


def test_a_plan_reads_back_in_units_and_marks_that_only_a_catalogue_knows(monkeypatch):
    words = language.strings("es", "format")
    monkeypatch.setitem(words["units"], "kg", "kilė")
    for key, value in {"thousands": "\xa0", "decimal": ",", "height": "{amount} sm"}.items():
        monkeypatch.setitem(words, key, value)
    plan = StoredPlan(1796, 1100, 0.35, date(2027, 11, 1), 167.5, 86.2)
    text = plan_text.render(plan, Style("es"), "lose")
    assert "86,2 kilė" in text and parse(text) == plan._replace(anchored_target=1796)


@pytest.mark.parametrize("code", language.available())
def test_a_new_language_leaves_no_line_of_the_old_plan(code):
    plan, notes = StoredPlan(1796, 660, 0.6, age=34), list(language.strings(code, "safety"))
    for why in language.strings(code, "plan")["why"]:
        old = plan_text.render(plan, Style(code), why, ask_for_goal=True, notes=notes)
        assert not parse(old).two_meals
        assert plan_text.with_notes_from(old, "New\n", Style("en")) == "New\n"


@pytest.mark.parametrize(
    "text",
    [
        "**Calorías diarias:** 1,530\nRango de calorías: de 1,430 a 1,630 calorías\nTMB: 1,300\n"
        "Fecha estimada: Mayo de 2027\nHace ayuno intermitente.",
        "每日熱量：約 1,530 大卡\n每日熱量範圍：1430～1630\n基礎代謝：1300\n"
        "預計達成：2027年5月\n一天兩餐",
    ],
)
def test_a_plan_that_a_model_wrote(text):
    expected = {"calorie_range": (1430, 1630), "bmr": 1300, "completion": date(2027, 5, 1)}
    assert parse(text) == StoredPlan(1530, two_meals=True, **expected)


def test_the_card_reports_its_catalogue_and_warns_of_a_missing_one(tmp_path):
    locales = ({"language": tag, "country": "TW"} for tag in ("es-MX", "zh_Hant", "fr", "fr"))
    orders = [{"input": handoff(locale=each), "output": f"{tmp_path}/a.png"} for each in locales]
    done = support.run("render-batch", stdin="\n".join(map(json.dumps, orders)))
    replies = list(map(json.loads, done.stdout.splitlines()))
    assert [reply["plan"]["catalogue"] for reply in replies] == ["es", "zh-TW", "en", "en"]
    assert [reply["plan"]["language"] for reply in replies] == ["es", "zh", "en", "en"]
    assert [len(reply.get("warnings", [])) for reply in replies] == [0, 0, 1, 1]
    assert "目前體重：82 公斤\n" in replies[1]["plan_markdown"]


IN_JIN = {
    "save": "weight-tracker save --data-dir data --value 130 --unit 斤",
    "update": "weight-tracker update --data-dir data --key {key} --value 130 --unit jin",
    "load": "weight-tracker load --data-dir data --display-unit jin",
    "chart": "weight-tracker chart --data-dir data --display-unit jin --output chart.png",
    "set-unit": "weight-tracker set-unit --health-profile health-profile.md --unit 斤",
    "import": "weight-tracker import --data-dir data --file log.csv",
    "save-and-check": "save-and-check --data-dir data --value 130 --unit 斤",
    "profile": "user-profile save --workspace-dir . --input weight.json",
    "profile's goal": "user-profile save --workspace-dir . --input goal.json",
    "plan": "planner-calc plan --workspace-dir . --goal-weight 150斤 --write",
    "body-metrics": "body-metrics --workspace-dir . --save --input scale.json",
}


@pytest.mark.parametrize("command", IN_JIN)
def test_a_weight_in_jin_is_refused_for_taiwan_and_nothing_is_written(
    tmp_path, monkeypatch, command
):
    coach = Coach(tmp_path)
    coach.save(**MAN, language="zh-HK")
    coach.write("log.csv", "日期,體重(斤)\n2026-12-01,130\n")
    coach.write("weight.json", {"weight": "130斤"})
    coach.write("goal.json", {"target_weight": "150 斤"})
    coach.write("scale.json", {"weight_kg": "130斤"})
    monkeypatch.chdir(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    (key,) = json.loads(coach.read("data/weight.json"))
    assert support.fails(*IN_JIN[command].format(key=key).split())["code"] == "ambiguous_unit"
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.in_process
def test_someone_who_used_jin_is_shown_none_once_they_write_traditional(tmp_path):
    coach = Coach(tmp_path)
    coach.save(**{**MAN, "weight": "180斤"}, language="zh")
    assert "斤" in coach.plan("--write")["plan_markdown"]
    replies = [coach.save(language="zh-TW"), coach.plan("--write"), coach.show(), coach.trend()]
    replies.append(coach.weigh(45))  # Its warning guesses at the unit.
    said = json.dumps(replies, ensure_ascii=False) + coach.read("PLAN.md")
    assert "90 公斤" in said and not re.findall(".{0,30}(?:(?<!公)斤|jin)", said)
