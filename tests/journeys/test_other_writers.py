"""Protection and targets hold when a file is changed, or damaged, behind our scripts' backs."""

import random
import re
from datetime import timedelta

import pytest

import support
from coachkit.person.logs import Logs
from coachkit.workspace import Workspace
from journeys.coach import Coach, handoff
from journeys.test_assessment import SUNDAY, started

pytestmark = pytest.mark.in_process


def rewrite_target(coach, kcal):
    text = re.sub(r"(calorie target: )[\d,]+", rf"\g<1>{kcal}", coach.read("PLAN.md"))
    coach.write("PLAN.md", text)


def findings(coach):
    reply = support.ok("workspace-admin", "check", "--root", coach.root, now=coach.now.isoformat())
    return [each["code"] for each in reply["findings"]]


def statuses(coach):
    return {day["status"] for day in coach.week()["days"] if day["calories"]}


@pytest.mark.parametrize(
    ("said", "again"), [({"age_years": 16}, {"age": 35}), ({"weight_kg": 50}, {"weight": "82 kg"})]
)
def test_a_later_card_protects_until_they_give_that_fact_again(tmp_path, said, again):
    coach = started(tmp_path)
    coach.now += timedelta(3)
    coach.take_card(handoff(**said))
    assert coach.diary("list")["no_deficit"]
    assert coach.plan("--write")["plan"]["daily_deficit"] is None
    assert coach.diary("list")["no_deficit"]
    coach.save(**again)
    assert coach.plan()["plan"]["daily_deficit"] > 0


def test_a_lost_record_of_onboarding_is_warned_of_and_stops_no_condition(tmp_path):
    coach = started(tmp_path)
    coach.write("data/onboarding.json", '{"dispu')
    (tmp_path / "data/onboarding.json.bak").unlink()
    assert "age" in coach.plan()["warnings"][0]
    assert coach.save(conditions=["pregnant"])["no_deficit"]
    assert coach.read("data/onboarding.json") == '{"dispu'


def test_protection_needs_no_height(tmp_path):
    coach = Coach(tmp_path)
    coach.write("PLAN.md", "- Daily Calorie Target: 1,400\n- Daily Calorie Deficit: 600\n")
    coach.save(age=15, weight="60 kg")
    assert coach.diary("list")["target"] == 2000


def test_a_target_under_the_least_for_anyone_is_warned_of(tmp_path):
    coach = started(tmp_path)
    rewrite_target(coach, 900)
    assert "1,000" in coach.diary("list")["warnings"][0]


def test_days_of_underweight_keep_their_target_once_it_has_passed(tmp_path):
    coach = started(tmp_path, 2000, 1300, weight_kg=56, goal_weight_kg=53)
    coach.now += timedelta(35)
    coach.weigh(51.8)
    needs = coach.diary("list")["target"]
    coach.live(7, kcal=lambda _: needs)
    coach.weigh(52.9)
    assert coach.diary("list")["target"] < needs - 300 and statuses(coach) == {"on_target"}
    coach.plan("--write")
    assert statuses(coach) == {"on_target"}


def test_the_copy_dates_a_plan_that_the_history_never_saw(tmp_path):
    coach = started(tmp_path)
    coach.now += timedelta(7)
    coach.take_card(handoff(2900))
    coach.live(7, kcal=lambda _: 2240)
    coach.write("PLAN.md.bak", coach.read("PLAN.md"))
    coach.take_card(handoff(2300))
    assert coach.now.date() == SUNDAY.date() + timedelta(14) and statuses(coach) == {"on_target"}


def test_a_loss_that_is_not_yet_sure_to_harm_is_not_on_track(tmp_path):
    coach = started(tmp_path, conditions=["breastfeeding"])
    coach.live(14, lambda day: 82 - 0.9 * day / 7)
    assert coach.trend()["status"] == "too_little_data"


def test_a_rewritten_target_that_is_too_fast_for_insulin_is_unsafe(tmp_path):
    coach = started(tmp_path, 2600, conditions=["glucose_lowering_drug"])
    assert "unsafe_plan" not in findings(coach)
    rewrite_target(coach, 1550)
    assert "unsafe_plan" in findings(coach)


@pytest.mark.parametrize(
    ("name", "content"),
    [("meal-messages.json", {"m1": 7}), ("leave.json", {"start": 7, "end": 7})],
)
def test_check_finds_what_a_command_would_stumble_on(tmp_path, name, content):
    coach = started(tmp_path)
    coach.write(f"data/{name}", content)
    assert findings(coach) == ["damaged_file"]


def test_their_light_days_outlast_another_skills_target(tmp_path):
    coach = started(tmp_path, 2600, diet_mode="if_5_2")
    coach.plan("--light-days", "sat,sun", "--write")
    rewrite_target(coach, 2100)
    assert coach.plan("--saved")["plan"]["light_days"] == ["sat", "sun"]


@pytest.mark.parametrize("section", ["tdee", "locale"])
def test_a_condition_protects_wherever_a_hand_off_has_it(tmp_path, section):
    document = handoff()
    document[section]["pregnant"] = True
    assert Coach(tmp_path).take_card(document)["conditions"] == ["pregnant"]


def test_a_note_that_speaks_of_a_condition_is_left_for_the_sender_to_judge():
    document = handoff(notes="wants to lose weight before getting pregnant")
    reply = support.ok("planner-calc", "plan", "--input", "-", stdin=document)
    assert reply["conditions"] == [] and "pregnant" in reply["warnings"][0]


@pytest.mark.parametrize("seed", range(3))
def test_a_day_is_under_a_weight_just_when_its_own_weight_is(tmp_path, seed):
    coach, chance = started(tmp_path, weight_kg=56, goal_weight_kg=53), random.Random(seed)
    days = [coach.now.date() + timedelta(ahead) for ahead in range(1, 200)]
    weighed = [day for n, day in enumerate(days) if chance.random() < (0.9 if n < 150 else 0.2)]
    rows = (f"{day},{chance.gauss(55, 0.5):.2f}" for day in weighed)
    coach.write("weights.csv", "\n".join(["Date,Weight (kg)", *rows]))
    coach.now += timedelta(201)
    coach.run("weight-tracker", "import", "--file", tmp_path / "weights.csv")
    logs = Logs(Workspace(tmp_path), coach.now.tzinfo, coach.now, lenient=False)
    for day in days[::7]:
        for kg in (50, 54.5, 55, 55.5, 60):
            assert logs.was_under(kg, day) == (logs.weight_on(day) < kg)
