"""Old names whose work the resolver now does still give what they gave."""

import shutil
from datetime import date, timezone

import pytest

from coachkit import plan_file
from coachkit.errors import CoachError
from coachkit.formats import Style
from coachkit.workspace import Workspace
from onboarding import views
from planner import in_workspace, plans, revision
from rewards import bmr, person
from support import NOW, ROOT


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("NANORHINO_NOW", NOW)
    return Workspace(shutil.copytree(ROOT / "tests/journeys/stored/1.0.0/en", tmp_path / "w"))


def test_planning_in_a_workspace(workspace):
    stored = plan_file.read(workspace.root)
    assert in_workspace.style(workspace) == Style("en", "lb", True)
    request = in_workspace.request(workspace, 80, in_workspace.Wishes(rate_kg=0.3), stored)
    assert (request.person.weight_kg, request.goal_kg, request.intent) == (80, 70.3, "lose")
    assert revision.is_believable(2400, request) and not revision.is_believable(1200, request)
    plan = plans.make(request, date(2026, 12, 25))
    in_workspace.save(workspace, plan, timezone.utc)
    stored = plan_file.read(workspace.root)
    assert (stored.target, revision.stored_pace(stored)) == (request.tdee - 330, 0.3)
    with pytest.raises(CoachError, match="no weigh-in"):
        in_workspace.check_weigh_ins([], date(2026, 12, 25))


@pytest.mark.parametrize(
    ("deficit", "goal", "intent"),
    [(-275, None, "gain"), (None, 70, "lose"), (None, None, "maintain")],
)
def test_the_intent_of_a_models_plan(deficit, goal, intent):
    assert revision.stored_intent(plan_file.StoredPlan(2000, deficit), goal) == intent


def test_judging_days(workspace):
    plan = plan_file.StoredPlan(2000)
    assert person.obstacles(workspace, plan_file.StoredPlan()) == [person.NO_TARGET]
    assert person.rules_for(workspace, plan).calorie_range == (1800, 2200)
    assert bmr.estimate(workspace, plan) == pytest.approx(1555, abs=10)


def test_the_profiles_views(workspace):
    facts, weight = views.read_facts(workspace)
    assert (facts["name"], weight.unit) == ("Sam", "lb")
    assert views.latest_weigh_in(workspace, "lb")["value"] == weight.value
    assert views.status_from(workspace, facts, weight, {})["missing"] == []
