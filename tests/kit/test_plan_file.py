"""PLAN.md: every form that models wrote, and all that our writer writes."""

import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coachkit.body.baseline import Baseline
from coachkit.body.energy import Body
from coachkit.body.light_days import LightDays
from coachkit.body.own_targets import HigherDays, OwnTargets
from coachkit.language.formats import Style
from coachkit.parsing import vocabulary
from coachkit.records import plan_text
from coachkit.records.plan_file import Maintenance, StoredPlan, parse


@pytest.mark.parametrize(
    "line",
    [
        "Daily calorie target: 1,530 Cal",
        "- **Daily Calorie Target:** 1,530 kcal",
        "* **Daily Calorie Target**: **~1530** kcal/day",
        "1. _calorie target_: _≈ 1,530_",
        "| **Calorie Target** | 1,530 kcal |",
        "### Daily Calorie Target: 1530",
        "- 🎯 Daily calorie target (kcal): 1.530",
        "• 每日热量目标：约 1，530 大卡",
        "每日热量：大约１５３０千卡",
        "<!-- daily-calorie-target-kcal: 1530 -->",
        "Daily Calories: 1,530",
        "Target: 75 kg\nTarget: 8000 steps\nTarget: 1530 kcal/day",
        "热量目标：1530 大卡",
        "<!-- daily-calorie-target-kcal: 1800 -->\nDaily calorie target: 1,530 Cal",
        "Daily calorie target: see below\n每日热量缺口：约 500 大卡\n每日热量：1530",
    ],
)
def test_targets(line):
    assert parse(f"# Plan\n\n{line}\n").target == 1530


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"- **Daily Calorie Range:** 1,430{dash}1,630 kcal"
            for dash in (" - ", "–", " — ", "~", " to ")
        ),
        "| Calorie Range | *1430 kcal – 1630 kcal* |",
        "每日热量范围：1，430～1，630 大卡",
        "Daily Calorie Range: **1,430** – **1,630**",
        "Daily Calorie Range: 1,530 kcal (1,430 - 1,630)",
    ],
)
def test_ranges(line):
    assert parse(line).calorie_range == (1430, 1630)


def test_deficit_and_bmr():
    plan = parse("每日热量缺口：约 283 大卡\n| BMR (Mifflin-St Jeor) | 1,434.4 kcal |")
    assert (plan.deficit, plan.bmr, plan.target) == (283, 1434, None)
    assert parse("- *Daily Calorie Deficit:* ~385\n- 基础代谢：1300").bmr == 1300


@pytest.mark.parametrize("value", ["TBD", "6400 kJ", "20%", "15", "153000000"])
def test_a_value_that_is_no_target_is_not_taken_for_one(value):
    assert parse(f"Daily calorie target: {value}").target is None


@pytest.mark.parametrize(
    ("text", "two"),
    [
        ("Mode: 16:8", True),
        ("每天两餐", True),
        ("Intermittent Fasting", True),
        ("Updated 2026-01-01T16:08", False),
    ],
)
def test_two_meals(text, two):
    assert parse(text).two_meals is two


def tenths(low, high):
    return st.integers(low * 10, high * 10).map(lambda n: n / 10)


PLANS = st.builds(
    StoredPlan,
    light_days=st.none() | st.just(LightDays(1400, 1900, (1, 4))),
    target=st.integers(1000, 7275),
    deficit=st.none() | st.integers(-275, 1100),
    rate_kg=st.none() | st.integers(0, 100).map(lambda n: n / 100),
    completion=st.none()
    | st.dates(date(2026, 1, 1), date(2040, 1, 1)).map(lambda d: d.replace(day=1)),
    height_cm=tenths(101, 249),
    weight_kg=tenths(26, 399),
    goal_weight_kg=st.none() | tenths(26, 399),
    age=st.integers(13, 110),
    sex=st.sampled_from(vocabulary.SEXES),
    activity=st.sampled_from(vocabulary.ACTIVITY_LEVELS),
    intent=st.sampled_from(vocabulary.INTENTS),
    made_on=st.dates(date(2020, 1, 1), date(2040, 1, 1)),
    safety=st.sampled_from([(), ("minor",), ("goal_raised", "pace_capped")]),
    two_meals=st.just(False),
    calorie_range=st.none(),
    bmr=st.none(),
    chosen_rate_kg=st.sampled_from([None, 0.25, 1.0]),
    conditions=st.sampled_from([(), ("pregnant", "dialysis")]),
    wish=st.sampled_from([None, "lose"]),
    baseline=st.sampled_from(
        [None, Baseline(2250, 1600.5, Body(86.18, 167.64, 34, "male"), "sedentary")]
    ),
    maintenance=st.sampled_from(
        [None, Maintenance(None, 70), Maintenance(date(2026, 1, 2), 70.25)]
    ),
    anchored_target=st.none(),
    avoids=st.sampled_from([(), ("egg allergy", "不吃猪肉")]),
    own=st.sampled_from([OwnTargets(), OwnTargets(1900, 180, HigherDays((4, 5), 250))]),
).map(lambda plan: plan._replace(anchored_target=plan.target))


@given(PLANS, st.sampled_from([Style("en"), Style("zh"), Style("zh", "lb", True)]))
def test_a_metric_plan_reads_back_whole(plan, style):
    assert parse(plan_text.render(plan, style, "lose", ask_for_goal=True)) == plan


@given(PLANS)
def test_an_imperial_plan_reads_back_to_the_precision_shown(plan):
    read = parse(plan_text.render(plan, Style("en", "lb", True), "lose"))
    assert read.height_cm == pytest.approx(plan.height_cm, abs=1.28)
    assert read.rate_kg == pytest.approx(plan.rate_kg, abs=0.03)
    assert read._replace(height_cm=plan.height_cm, rate_kg=plan.rate_kg) == plan


@given(PLANS, PLANS)
def test_a_rewrite_keeps_notes_and_no_old_figure(old, new):
    notes = "Diet: 16:8\n\n## Doctor\n- **Daily Calorie Range:** 1,430 - 1,630\nCheck iron in May\n"
    before = plan_text.render(old, Style("zh"), "floor") + notes
    text = plan_text.render(new, Style(), "lose")
    merged = plan_text.with_notes_from(before, text, Style())
    assert parse(merged) == new._replace(two_meals=True)
    assert "## Doctor\nCheck iron in May" in merged and "大卡" not in merged
    assert plan_text.with_notes_from(merged, text, Style()) == merged


OWN_LINES = [
    "> Dr Lee: keep sodium low, and come back in May.",
    "- Activity: 30 min swim",
    "- Age: of my bike, 12 years",
    "| Target weight | Reward |",
    "|---|---|",
    "| 80 kg | New shoes |",
    "| BMR | What the lab said |",
    "Target Weight: 60 kg by the wedding",
    "- Weekly Rate: 2 kg",
    "Daily Calories: 1,111",
    "<!-- plan-export: sent -->",
]


@pytest.mark.parametrize("heading", ["", "## Rewards\n"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_persons_own_lines_survive_and_are_not_read_as_the_plan(heading, language):
    style, made = Style(language), date(2026, 1, 2)
    old = StoredPlan(1800, 500, 0.45, weight_kg=90, goal_weight_kg=80, age=40, made_on=made)
    new = StoredPlan(2200, weight_kg=80, made_on=made, anchored_target=2200)
    before = plan_text.render(old, style, "lose") + heading + "\n".join(OWN_LINES)
    merged = plan_text.with_notes_from(before, plan_text.render(new, style, "maintain"), style)
    assert "\n".join(OWN_LINES) in merged and "1,800" not in merged and "90 kg" not in merged
    assert parse(merged) == new


def test_an_eating_disorders_plan_shows_no_figure_and_still_reads():
    plan = StoredPlan(2200, -275, 0.25, weight_kg=50, goal_weight_kg=56, intent="gain")
    text = plan_text.render(plan._replace(conditions=("eating_disorder",)), Style(), "gain")
    assert not re.search(r"\d", re.sub("<!--.*-->", "", text))
    assert (parse(text).target, parse(text).goal_weight_kg) == (2200, 56)


PIECES = [
    "Daily calorie target",
    "Calorie Range",
    "BMR",
    "Age",
    "Height",
    "Weekly loss rate",
    "Estimated completion",
    "May",
    "kg",
    "<!-- plan-date:",
    "-->",
    *":|*#\n 0159,.-~(（２",
    "2027",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text())
def test_any_text_gives_believable_figures_or_none(text):
    plan = parse(text)
    assert plan.target is None or 500 <= plan.target <= 10_000
    assert plan.calorie_range is None or 500 <= plan.calorie_range[0] <= plan.calorie_range[1]
    assert plan.bmr is None or 500 <= plan.bmr <= 4500


def test_only_the_start_of_an_absurd_line_is_searched():
    for length, is_found in ((99_000, True), (100_000, False)):
        plan = parse(f"{'x' * length} 16:8\nDaily calorie target: 1,800")
        assert (plan.two_meals, plan.target) == (is_found, 1800)
