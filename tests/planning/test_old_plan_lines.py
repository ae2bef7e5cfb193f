"""Saving over a model's plan leaves none of its figures, and all of the person's notes."""

import re
from datetime import date

import pytest

from coachkit.language.formats import Style
from coachkit.records import plan_text
from coachkit.records.plan_file import StoredPlan
from journeys.coach import MAN, Coach

FACTS = [
    ("Current Weight", "97.5 kg"),
    ("Goal", "71 kg (156.5 lb)"),
    ("Daily Calorie Target", "1,733 kcal"),
    ("Weekly loss", "~0.85 kg/week"),
    ("TDEE", "2,668 kcal"),
    ("BMI", "30.1"),
    ("Estimated completion", "October 2029"),
    ("Timeline", "about 31 weeks"),
]
STALE = r"97\.5|71 ?(kg|公斤)|156\.5|142|195|1,?733|0\.85|2,668|30\.1|2029|'29|15 st|31 weeks|93\.4"
NOTES = """## Notes
- Dr Osei: keep weight above 60 kg, and come back in May 2027.
- Deadlift: 120 kg for five
The surgeon asked me to lose 6 kg first.
- Goal: walk the coast path with Ana
- Weekly shop: 2 bags of spinach
- Workouts per week: 3
- Weight training: 3 times a week
- Current medicine: metformin since March 2026
- Expected due date: June 2027
- Resting heart rate: 64
- Goal for the gym: squat 100 kg by June 2027, adding 2.5 kg a week
- Lost 10 kg on keto once, and gained it back in 6 months
- Week 1: 89 kg
- 每周三次力量训练：深蹲 60 公斤

| Lift | Best |
|---|---|
| Squat | 100 kg |
"""


def listed(pattern, head=""):
    return "# Weight Loss Plan\n\n" + head + "".join(pattern.format(*fact) for fact in FACTS)


PLANS = [
    *(listed(bullet + " {}: {}\n") for bullet in ("•", "-", "*", "1.", "▪", "✅", "")),
    listed("- **{}:** {}\n"),
    listed("**{}**: **{}**\n"),
    listed("### {}: {}\n"),
    listed("• {}: {}\n", "## Your Plan\n"),
    listed("| **{}** | {} |\n", "| Item | Value |\n|---|---|\n"),
    listed("• {}: {}\n") + "\nAt this pace you'll reach 71 kg by October 2029.\n",
    listed("• {}: {}\n") + "\n## Milestones\n- First stop: 93.4 kg\n",
    listed("• {}: {}\n") + "\n| Week | Weight (kg) |\n|---|---|\n| 5 | 93.4 |\n",
    listed("• {}: {}\n").replace("# Weight Loss Plan", "# 97.5 kg → 71 kg"),
    "Calorie Target: 1733\n\n| Start | Goal | By |\n|--|--|--|\n| 97.5 kg | 71 kg | Oct 2029 |\n",
    "Calorie Target: 1733\nYou weigh 97.5 kg and aim for 71 kg.\nThat is 0.85 kg a week.\n",
    "Calorie Target: 1733\n• Weight now — 97.5 kg\n• Goal - 71 kg\n• Pace = 0.85 kg a week\n",
    "Calorie Target: 1733\nSW: 97.5 kg\nGW: 71\nDone by: Oct '29\n\nKeep 97.5 kilos in mind.\n",
    "Calorie Target: 1733\n\nYou should reach your goal around October 2029.\n"
    "We're aiming for 156.5 lbs by summer.\n",
    "# Plan\n- Starting at: 15 st 5 lb\n- Goal: 71 kg\n- Goal date: 10/15/2029\n",
    listed("• {}: {}\n") + "\n## Notes\nAt this pace, 71 kilos is in reach.\n",
    listed("• {}: {}\n") + "This pace gets you to 156.5 by spring.\n### Checkpoints\n1. 93.4 kg\n",
    "Calorie Target: 1733\nYou'll get there by October 2029.\n",
    listed("• {}: {}\n") + "\n## Notes\nYou'll be a new man by October 2029!\n",
    "每日热量：1733\n起始：97.5kg\n目标：71kg\n你大约会在2029年10月达到目标。\n",
    "# 减脂计划\n• 当前体重：97.5公斤（195斤）\n• 目标体重：142 斤\n• 每日热量目标：1,733 大卡\n"
    "• 每周减脂速度：约 0.85 kg\n• 预计完成：2029年10月\n",
    "# 減重計畫\n- **目前體重**：97.5 公斤\n- **目標**：71 公斤\n- **每日熱量**：1733 大卡\n"
    "- **每週減重**：0.85 公斤\n- **預計達成**：2029 年 10 月\n",
    "# Mi plan\n• Peso actual: 97.5 kg\n• Peso objetivo: 71 kg\n• Calorías diarias: 1,733 kcal\n"
    "• Ritmo: 0.85 kg por semana\n• Fecha estimada: octubre de 2029\n",
]


@pytest.mark.parametrize("old", PLANS)
def test_no_figure_of_the_old_plan_is_left_and_no_note_is_lost(old):
    new = plan_text.render(StoredPlan(2100, weight_kg=90), Style(), "maintain")
    assert re.search(STALE, old)
    assert not re.search(STALE, plan_text.with_notes_from(old, new, Style()))
    assert plan_text.with_notes_from(f"{old}\n{NOTES}", new, Style()) == f"{new}\n{NOTES}"


def test_what_an_older_release_left_under_our_plan_goes_too():
    ours = plan_text.render(StoredPlan(2100, made_on=date(2026, 9, 1)), Style(), "maintain")
    left = PLANS[0].replace("• Daily Calorie Target: 1,733 kcal\n", "")
    assert (
        plan_text.with_notes_from(f"{ours}\n{left}\n{NOTES}", ours, Style()) == f"{ours}\n{NOTES}"
    )
    under_our_heading = left.replace("# Weight Loss Plan", "## Earlier Notes")
    assert plan_text.with_notes_from(f"{ours}\n{under_our_heading}", ours, Style()) == ours
    for notes in ("- Goal: 80 kg by May 2027\n", "Week 1: 89 kg\nWeek 2: 88 kg\nWeek 3: 87 kg\n"):
        own = f"{ours}\n## For me\n{notes}"
        assert plan_text.with_notes_from(own, ours, Style()) == own


@pytest.mark.parametrize("conditions", [(), ("avoid_weight_focus",)])
def test_notes_stay_with_no_heading_over_them(conditions):
    new = plan_text.render(StoredPlan(2100, conditions=conditions), Style(), "maintain")
    notes = "• Wedding: October 2029\n• Step goal: 8000\nAn injection each week since May 2026.\n"
    notes += "Knee surgery in March 2026, physio for 12 weeks\n"
    assert plan_text.with_notes_from(PLANS[0] + notes, new, Style()).endswith(f"Plan\n\n{notes}")


@pytest.mark.in_process
@pytest.mark.parametrize("is_saved_over_first", [False, True])
def test_an_eating_disorders_plan_keeps_no_figure_at_all(tmp_path, is_saved_over_first):
    coach, old = Coach(tmp_path), PLANS[0] + "• Protein: 131 g\nI like soup.\n"
    old += "• Day one: 215 lb\nHalfway is 84 kg!\nOn target for May 2029.\n"
    old += "See you in June 2029.\n## Notes\nGoal: 69 kg\n"
    coach.save(**MAN)
    if is_saved_over_first:  # As 1.1.0 left such a plan under its own.
        coach.plan("--write")
        old = coach.read("PLAN.md") + old.replace("Daily Calorie Target", "Lunch")
    coach.write("PLAN.md", old)
    coach.save(conditions=["eating_disorder"])
    coach.plan("--write")
    shown = re.sub("<!--.*-->", "", coach.read("PLAN.md"))
    assert not re.search(f"{STALE}|131|kg|lb", shown) and "I like soup." in shown
    assert coach.read("PLAN.md.bak") == old
    assert "• Protein: 131 g" in coach.read("data/plan-history.json")
