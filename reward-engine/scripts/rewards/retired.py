"""Names of 1.0.0 whose work other code now does. coachkit/moved.py leads here."""

from __future__ import annotations

from argparse import Namespace
from datetime import date, datetime, time

from coachkit.person.facts import Person
from coachkit.records.plan_file import StoredPlan
from coachkit.workspace import Workspace
from rewards import awards, eligibility, rules
from rewards.arguments import person_of


def _person(workspace: Workspace, plan: StoredPlan) -> Person:
    person = Person(workspace, lenient=True)
    person.plan = plan
    return person


def obstacles(workspace: Workspace, plan: StoredPlan) -> list[str]:
    return eligibility.obstacles(_person(workspace, plan))


def rules_for(workspace: Workspace, plan: StoredPlan) -> rules.Rules:
    person = _person(workspace, plan)
    target = person.targets.today
    assert target
    return eligibility.rules_for(person, target, target.calories)


def estimate(workspace: Workspace, plan: StoredPlan) -> float | None:
    known = _person(workspace, plan).baseline
    return known.bmr if known else None


def workspace_and_today(arguments: Namespace) -> tuple[Workspace, date]:
    person = person_of(arguments)
    return person.workspace, person.diary_day()


def _person_on(workspace: Workspace, today: date) -> Person:
    person = Person(workspace, lenient=True)
    person.today, person.now = today, datetime.combine(today, time.max, person.zone)
    return person


def check(workspace: Workspace, day: date, today: date) -> awards.CheckReply:
    return awards.check_day(_person_on(workspace, today), day)


def backfill(workspace: Workspace, today: date) -> awards.Backfilled:
    return awards.count_past_days(_person_on(workspace, today))


def status(workspace: Workspace, today: date) -> awards.StatusReply:
    return awards.status_of(_person_on(workspace, today))


def render(workspace: Workspace, level: int) -> awards.Rendered:
    return awards.draw_level(Person(workspace, lenient=True), level)
