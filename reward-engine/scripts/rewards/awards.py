"""Checking days against the rules, keeping the count, and handing out badges."""

from __future__ import annotations

from contextlib import nullcontext
from datetime import date
from typing import TypedDict

from coachkit import language, old_names
from coachkit.body import alerts
from coachkit.body.alerts import Alert
from coachkit.command.errors import CoachError, warn
from coachkit.files import writing
from coachkit.person import assessment
from coachkit.person.facts import Person
from coachkit.records import meals
from coachkit.records.badges import Ledger, store_in
from coachkit.workspace import Workspace
from rewards import eligibility, levels


class Hidden(TypedDict, total=False):
    hide_numbers: bool


class BadgeStanding(Hidden):
    current_count: int
    current_level: int


class Explained(TypedDict, total=False):
    disqualify_reasons: list[str]
    error: str


class CheckReply(BadgeStanding, Explained):
    qualified_today: bool
    already_counted: bool
    level_up: bool
    new_badge: levels.BadgeReply | None
    badge_image: str | None
    alerts: list[Alert]


class Backfilled(BadgeStanding, Explained):
    added: int
    level_up: bool
    unreadable_dates: list[str]


class StatusReply(BadgeStanding):
    next_level_target: int
    name: str | None
    milk_tea_cups: int
    progress_bar: str
    unlocked_at: dict[str, str]
    already_counted: bool
    paused: bool


class Rendered(levels.BadgeReply, Hidden):
    earned: bool
    badge_image: str


def check_day(person: Person, day: date, mark_said: bool = False) -> CheckReply:
    """Count one day if it qualifies. Of simultaneous checks, only the one that counts it wins.

    In a read-only workspace the reply is the same, but nothing is counted or drawn.
    """
    workspace, today = person.workspace, person.diary_day()
    reasons = eligibility.obstacles(person)
    if not reasons:
        log = person.logs.day(day) if workspace.read_only else meals.read_day(workspace.data, day)
        reasons = eligibility.objections(person, day, log)
    store, badge = store_in(workspace.data), None
    is_saved = not (reasons or workspace.read_only)
    with store.editing() if is_saved else nullcontext(workspace.read(store)) as ledger:
        already_counted, level_before = day in ledger.days, ledger.level
        if not (reasons or already_counted):
            ledger.count_day(day, today)
            if ledger.level > level_before:
                badge = _badge(person, ledger.level, ledger.count)
            if is_saved:
                store.write(ledger.document(today, eligibility.deficit(person)))
    new_badge, may_celebrate = badge.as_json() if badge else None, is_saved
    if badge and new_badge and set(alerts.HOLDING).intersection(person.assessment.codes):
        new_badge["message"] = language.strings(badge.language, "weekly")["headline_care"]
        may_celebrate = False
    return {
        "qualified_today": not reasons,
        "already_counted": already_counted,
        **_standing(person, ledger),
        "level_up": badge is not None,
        "new_badge": new_badge,
        "badge_image": _image_if_possible(workspace, badge) if badge and may_celebrate else None,
        "alerts": assessment.for_person(person, mark_said),
        **_explained(reasons),
    }


def count_past_days(person: Person) -> Backfilled:
    """Count every logged day that qualifies, with no celebration."""
    workspace, today = person.workspace, person.diary_day()
    store = store_in(workspace.data)
    ledger = store.read()
    qualified, unreadable, added = [], [], 0
    if not (reasons := eligibility.obstacles(person)):
        for day in meals.logged_days(workspace.data):
            if day > today or day in ledger.days:
                continue
            try:
                log = meals.read_day(workspace.data, day)
            except CoachError as error:
                warn(str(error))
                unreadable.append(str(day))
                continue
            if not eligibility.objections(person, day, log):
                qualified.append(day)
    if qualified:
        with store.editing() as ledger:
            count_before = ledger.count
            ledger.count_history(qualified)
            added = ledger.count - count_before
            store.write(ledger.document(today, eligibility.deficit(person)))
    return {
        "added": added,
        **_standing(person, ledger),
        "level_up": False,
        "unreadable_dates": unreadable,
        **_explained(reasons),
    }


def status_of(person: Person) -> StatusReply:
    workspace, today = person.workspace, person.diary_day()
    ledger = store_in(workspace.data).read()
    badge = _badge(person, ledger.level, ledger.count)
    return {
        **_standing(person, ledger),
        "next_level_target": levels.next_target(ledger.level),
        "name": badge.name if ledger.level else None,
        "milk_tea_cups": badge.milk_tea_cups,
        "progress_bar": badge.progress_bar,
        "unlocked_at": ledger.unlocked_at,
        "already_counted": today in ledger.days,
        "paused": person.badges_paused,
    }


def draw_level(person: Person, level: int) -> Rendered:
    """Draw the present level with the present count, or any other as on the day it is earned."""
    ledger = store_in(person.workspace.data).read()
    count = max(levels.days_for(level), ledger.count if level == ledger.level else 0)
    badge = _badge(person, level, count)
    image = _save_image(person.workspace, badge)
    return {
        **badge.as_json(),
        "earned": level <= ledger.level,
        "badge_image": image,
        **_hidden(person),
    }


def _hidden(person: Person) -> Hidden:
    return {"hide_numbers": True} if person.hide_numbers else {}


def _standing(person: Person, ledger: Ledger) -> BadgeStanding:
    return {"current_count": ledger.count, "current_level": ledger.level, **_hidden(person)}


def _explained(reasons: list[str]) -> Explained:
    if eligibility.NO_TARGET in reasons:
        return Explained(disqualify_reasons=reasons, error=eligibility.NO_TARGET)
    return Explained(disqualify_reasons=reasons) if reasons else Explained()


def _badge(person: Person, level: int, count: int) -> levels.Badge:
    code = person.workspace.language(levels.DEFAULT_LANGUAGE)
    return levels.Badge(level, count, eligibility.deficit(person), code, person.hide_numbers)


def _save_image(workspace: Workspace, badge: levels.Badge) -> str:
    from rewards import drawing

    path = workspace.data / "badges" / f"badge_level_{badge.level}.png"
    writing.write_file(path, drawing.png(badge, workspace.profile.get("name")))
    return str(path)


def _image_if_possible(workspace: Workspace, badge: levels.Badge) -> str | None:
    try:
        return _save_image(workspace, badge)
    except Exception as error:  # The day is saved, and no fault in drawing may hide that.
        warn(f"The day was counted, but its badge could not be drawn. {error}")
        return None


__getattr__ = old_names.kept_by(__name__)
