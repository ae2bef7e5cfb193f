"""The NIH model."""

from itertools import islice

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from coachkit.body import energy
from journeys.coach import Coach
from planner import forecast
from planning.simulated import workspace
from support import fails, ok

WOMAN = "forecast --weight 80 --height 165 --age 35 --sex female --pal 1.5"

pytestmark = pytest.mark.in_process


def predict(line):
    return ok("planner-calc", *line.split())


def test_a_plan_at_the_floor_is_not_warned_against(tmp_path):
    coach = Coach(tmp_path)
    coach.save(age=31, sex="female", height="5'4\"", weight="172 lb", work_type="sedentary")
    assert coach.plan("--rate-kg", 1, "--write")["plan"]["floor_clamped"]
    assert "warnings" not in coach.run("planner-calc", "forecast", "--days", 30)


@pytest.mark.real_processes
def test_it_agrees_with_the_published_planner():
    weights = predict(f"{WOMAN} --deficit 500")["weights_kg"]
    assert (len(weights), weights[0]) == (366, 80)
    assert weights[365] == pytest.approx(66.066, abs=0.005)
    man = predict("forecast --weight 76 --height 173 --age 36 --sex male --pal 1.5 --deficit 216")
    assert man["maintenance_kcal"] == 2503
    assert man["weights_kg"][365] == pytest.approx(70, abs=0.1)


@pytest.mark.in_process
def test_a_goal_is_reached_later_or_never():
    near = predict(f"{WOMAN} --deficit 500 --goal-weight 72")
    assert near["weights_kg"][near["goal_day"]] <= 72 < near["weights_kg"][near["goal_day"] - 1]
    later = predict(f"{WOMAN} --deficit 500 --goal-weight 72 --days 30")
    assert (later["goal_day"], later["goal_status"], later["goal_date"]) == (
        None,
        "later",
        near["goal_date"],
    )
    never = predict(f"{WOMAN} --deficit 100 --goal-weight 65")
    assert (never["goal_day"], never["goal_status"]) == (None, "out_of_reach")
    assert never["plateau_kg"] > 65


@pytest.mark.in_process
def test_it_warns_of_an_unsafe_intake_and_refuses_what_it_cannot_model():
    assert "safety floor" in predict(f"{WOMAN} --deficit 1100")["warnings"][0]
    assert "adults" in fails("planner-calc", *f"{WOMAN} --deficit 500 --age 16".split())["error"]
    assert "--deficit" in fails("planner-calc", *f"{WOMAN} --deficit 2200".split())["error"]


def test_a_workspace_gives_the_figures_that_replan_uses(tmp_path):
    flags = ("--workspace-dir", workspace(tmp_path, burn=3000, eats=2600, target=2100))
    reply, revised = ok("planner-calc", "forecast", *flags), ok("planner-calc", "replan", *flags)
    assert reply["maintenance_kcal"] == revised["expenditure"]["kcal"] > 2600
    assert (reply["intake_kcal"], reply["weights_kg"][0]) == (2100, 90)
    assert reply["weights_kg"][reply["goal_day"]] <= 78 < reply["weights_kg"][reply["goal_day"] - 1]
    other = ok("planner-calc", "forecast", *flags, "--deficit=300", "--goal-weight=50")
    assert other["intake_kcal"] == reply["maintenance_kcal"] - 300
    assert "60 kg" in other["warnings"][0]


@pytest.mark.in_process
def test_a_goal_that_is_passed_is_reached_today(tmp_path):
    reply = ok("planner-calc", "forecast", "--workspace-dir", workspace(tmp_path, goal=91))
    assert (reply["goal_day"], reply["goal_status"]) == (0, "reached")


@pytest.mark.parametrize("flag", ["pregnant", "anorexia"])
@pytest.mark.parametrize("more", [(), ("--deficit=500",)])
def test_someone_protected_gets_no_forecast(tmp_path, flag, more):
    flags = ("--workspace-dir", workspace(tmp_path, flags=f"- {flag}", days=3), *more)
    assert fails("planner-calc", "forecast", *flags)["code"] == "protected"


@settings(max_examples=8, phases=[Phase.explicit, Phase.generate])
@example(162, 150, "female", 1.2012, 125)  # It takes over twenty years to settle.
@given(
    st.floats(70, 300),
    st.floats(150, 185),
    st.sampled_from(["male", "female", "other"]),
    st.floats(1.2, 2.4),
    st.floats(-300, 400),
)
def test_the_path_runs_one_way_and_ends_at_the_plateau(kg, cm, sex, pal, deficit):
    model = forecast.Model(energy.Body(kg, cm, 40, sex), pal, deficit)
    weights = []
    for state in islice(model.states(), 0, None, 200):
        weights.append(state.weight)
        if len(weights) > 1 and abs(weights[-1] - weights[-2]) < 0.004:
            break
    assert all((before - after) * deficit >= -1e-6 for before, after in zip(weights, weights[1:]))
    assert weights[-1] == pytest.approx(model.plateau(), abs=0.2)
