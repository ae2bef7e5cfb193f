"""The state of weight-gain-strategy and periodic-recalc, as we read it."""

import json
import os
from datetime import date, datetime, timedelta

import pytest

from coachkit.person.facts import Person
from coachkit.records import other_skills
from coachkit.workspace import Workspace
from support import NOW

TODAY = date(2026, 12, 25)
OURS = (
    "<!-- daily-calorie-target-kcal: 1800 -->\n<!-- plan-date: 2026-11-01 -->\n"
    "- Daily calorie target: 1,800 Cal\n"
)
EDITED = OURS.replace("1,800", "1,650")
A_MODELS = "**Daily Calories:** 1,410\n"


def strategy(**stored):
    return {"active_strategy": {"status": "active", "type": "walk", **stored}}


@pytest.mark.parametrize(
    ("name", "document", "expected"),
    [
        (other_skills.STATE, {"last_intervention_date": "2026-12-19"}, True),
        (other_skills.STATE, {"last_intervention_date": "2026-12-18"}, False),
        (other_skills.STATE, {"last_intervention_date": "2026-12-24T08:00:00+08:00"}, True),
        (other_skills.STATE, {"last_intervention_date": "2099-01-01"}, False),
        (other_skills.STATE, {"last_intervention_date": 7}, False),
        (other_skills.STATE, ["2026-12-24"], False),
        (other_skills.STRATEGY, strategy(end_date="2026-12-25"), True),
        (other_skills.STRATEGY, strategy(end_date="2026-12-24"), False),
        (other_skills.STRATEGY, strategy(end_date="2027-01-09", status="done"), False),
        (other_skills.STRATEGY, strategy(), False),
        (other_skills.STRATEGY, {"active_strategy": "walk"}, False),
    ],
)
def test_a_cool_down(tmp_path, name, document, expected):
    (tmp_path / name).write_text(json.dumps(document))
    assert other_skills.is_cooling_down(tmp_path, TODAY) is expected


def aged(path, text, days):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    os.utime(path, (0, (datetime.fromisoformat(NOW) - timedelta(days)).timestamp()))


@pytest.mark.parametrize(
    ("plan", "plan_age", "folder_age", "summary", "expected"),
    [
        (OURS, 0, 90, None, "2026-11-01"),  # A note was added, and the target stands.
        (EDITED, 2, 90, None, "2026-12-23"),
        (EDITED, 2, 2, None, "2026-12-23"),
        (EDITED, -30, 90, None, "2026-11-01"),
        (A_MODELS, 2, 90, None, "2026-12-23"),
        (A_MODELS, 0, 0, None, None),  # The folder was copied today.
        (A_MODELS, -30, 90, None, None),
        (OURS, 0, 0, '{"date": "2026-12-24", "weighed": "2026-12-25"}', "2026-12-24"),
        (OURS, 0, 0, '{"ran_at": "2026-12-22T09:00:00Z", "next_on": "2026-12-25"}', "2026-12-22"),
        (OURS, 0, 0, '{"date": "2026-10-04"}', "2026-11-01"),
        (OURS, 3, 90, '{"new_calories": 1800}', "2026-12-22"),
        (OURS, 0, 90, '{"date": "2026-12-2', "2026-11-01"),
    ],
)
def test_when_the_target_last_changed(
    tmp_path, monkeypatch, plan, plan_age, folder_age, summary, expected
):
    monkeypatch.setenv("NANORHINO_NOW", NOW)
    aged(tmp_path / "USER.md", "Name: Ida", folder_age)
    aged(tmp_path / "PLAN.md", plan, plan_age)
    if summary:
        aged(tmp_path / "data" / other_skills.RECALC_SUMMARY, summary, plan_age)
    changed = Person(Workspace(tmp_path)).timeline.changed_on()
    assert (changed and str(changed)) == expected
