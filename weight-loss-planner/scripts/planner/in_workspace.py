"""Planning from a workspace: what its files know about the person, and saving the result."""

from __future__ import annotations

from datetime import date, tzinfo
from typing import Any, NamedTuple

from coachkit import language
from coachkit.body import energy
from coachkit.command import siblings
from coachkit.command.errors import CoachError, warn
from coachkit.files import reading, writing
from coachkit.language.formats import Style
from coachkit.parsing import clock
from coachkit.workspace import meals, plan_file
from coachkit.workspace.folder import Workspace
from coachkit.workspace.profile_files import FIELDS, USER
from planner import pace, plans, presenting

LEAN_SLOWER_OVER_AGE = 50
STALE_WEIGHT_DAYS = 30

_WORK_ACTIVITY = {"sedentary": "sedentary", "active": "moderately_active"}


class Wishes(NamedTuple):
    """What the command line sets, over what the profile says."""

    intent: str = "lose"
    activity: str | None = None
    goal_kg: float | None = None
    rate_kg: float | None = None
    deadline: date | None = None


def style(workspace: Workspace) -> Style:
    """A workspace names no country, so pounds stand for the US."""
    unit = workspace.profile.lenient("unit_preference") or "kg"
    return Style(workspace.language(), unit, us=unit == "lb")


def check_weigh_ins(entries: list[dict[str, Any]], today: date) -> None:
    if not entries:
        message = "There is no weigh-in yet. Ask for the weight and save it with weight-tracker.py."
        raise CoachError(message, "missing_weight")
    if (today - date.fromisoformat(entries[-1]["date"])).days > STALE_WEIGHT_DAYS:
        warn(f"The latest weigh-in is from {entries[-1]['date']}; ask for a fresh one.")


def _person(workspace: Workspace, weight_kg: float, stored: plan_file.StoredPlan) -> energy.Person:
    """The profile's facts. Someone who came by the plan card may have them in PLAN.md alone."""
    profile = workspace.profile
    facts = {key: profile.get(key) or getattr(stored, key) for key in ("height_cm", "age")}
    if missing := [FIELDS[key].labels[0] for key, value in facts.items() if value is None]:
        raise CoachError(
            f"{USER} has no {' or '.join(missing)}, which a safe plan needs. "
            "Ask, and save the answer with user-profile.py.",
            "missing_field",
        )
    flags = tuple(profile.get("health_flags"))
    sex = profile.lenient("sex") or stored.sex or "other"
    return energy.Person(weight_kg, facts["height_cm"], facts["age"], sex, flags)


def request(
    workspace: Workspace, weight_kg: float, wishes: Wishes, stored: plan_file.StoredPlan
) -> plans.Request:
    profile = workspace.profile
    person = _person(workspace, weight_kg, stored)
    stated = wishes.activity or profile.lenient("activity_level")
    activity = (
        stated
        or _WORK_ACTIVITY.get(profile.lenient("work_type"))
        or stored.activity
        or energy.DEFAULT_ACTIVITY
    )
    goal_kg = wishes.goal_kg or profile.lenient("target_weight_kg") or stored.goal_weight_kg
    resting = energy.bmr(person)
    return plans.Request(
        person=person,
        tdee=energy.tdee(resting, activity),
        bmr=resting,
        intent=wishes.intent,
        goal_kg=goal_kg and round(goal_kg, 1),
        rate_kg=wishes.rate_kg,
        deadline=wishes.deadline,
        activity=activity,
        activity_assumed=not stated,
        diet_mode=profile.lenient("diet_mode"),
        meals=meals.main_meals_of(profile),
        bmi_standard=energy.bmi_standard("", language.primary_tag(workspace.language_tag())),
    )


def save(workspace: Workspace, plan: plans.Plan, zone: tzinfo) -> None:
    """Write PLAN.md, its predecessor as PLAN.md.bak, and the profile. Hold the workspace's lock."""
    path, look = workspace.root / plan_file.NAME, style(workspace)
    old = reading.read_text(path)
    new = plan_file.with_notes_from(old, presenting.as_markdown(plan, look), look)
    files = {path: new.encode()}
    if old.strip() and old != new:
        files[path.with_name(f"{path.name}.bak")] = old.encode()
    workspace.profile.update({"bmr": plan.request.bmr, "activity_level": plan.request.activity})
    writing.replace_files({**files, **workspace.profile.changed_files(clock.now(zone))})


def _pace_options(plan: plans.Plan) -> dict[str, Any]:
    """The pace to try next when the person says "slower" or "faster"; None at a limit."""
    rate = plan.target.rate_kg
    if plan.intent != "lose" or rate is None:
        return {"slower_kg": None, "faster_kg": None, "lean_slower": False}
    table = pace.recommended(plan.to_lose_kg)
    steps = sorted({*pace.recommended(None), *table, pace.FASTEST_KG})
    ceiling = min(pace.rate_for(plan.request.tdee - plan.floor), pace.FASTEST_KG)
    faster = next((min(step, ceiling) for step in steps if step > rate), rate)
    older = plan.request.person.age > LEAN_SLOWER_OVER_AGE
    return {
        "slower_kg": next((step for step in reversed(steps) if step < rate * 0.9), None),
        "faster_kg": faster if faster > rate else None,
        "lean_slower": older and plan.chosen_rate_kg is None and rate > table.low,
        "low_kg": table.low,
    }


def plan(
    workspace: Workspace, wishes: Wishes, tz_offset: str | None, write: bool
) -> dict[str, Any]:
    """The reply of `plan --workspace-dir`. With `write`, hold the workspace's lock."""
    zone = workspace.zone(tz_offset)
    today = clock.today(zone)
    entries = siblings.weigh_ins(workspace.data, "--last=1")
    check_weigh_ins(entries, today)
    stored = plan_file.read(workspace.root)
    made = plans.make(request(workspace, entries[-1]["value"], wishes, stored), today)
    if write:
        save(workspace, made, zone)
    reply = presenting.reply(made, style(workspace))
    reply.update(pace_options=_pace_options(made), written=write)
    if wishes.deadline:
        reply["deadline_met"] = made.completion is not None and made.completion <= wishes.deadline
    return reply
