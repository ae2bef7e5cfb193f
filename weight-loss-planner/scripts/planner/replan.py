"""`replan`: read a workspace's logs, revise its plan, and say what changed and why."""

from __future__ import annotations

from datetime import date, timedelta
from pathlib import Path
from typing import Any

from coachkit.command import siblings
from coachkit.command.errors import CoachError, warn
from coachkit.parsing import clock
from coachkit.workspace import meals, plan_file
from coachkit.workspace.folder import Workspace
from planner import expenditure, in_workspace, plans, presenting, revision, safety


def _fully_logged_days(data_dir: Path, main_meals: int, today: date) -> dict[date, float]:
    intake = {}
    for days_ago in range(1, expenditure.LOOK_BACK_DAYS + 1):
        day = today - timedelta(days=days_ago)
        try:
            log = meals.read_day(data_dir, day)
        except CoachError as error:
            warn(f"{error} That day was left out.")
            continue
        if log and log.main_meals >= main_meals and not log.unmeasured:
            intake[day] = log.calories
    return intake


def _measured(
    request: plans.Request, weights: dict[date, float], intake: dict[date, float], today: date
) -> expenditure.Estimate:
    if safety.protections(request.person):
        raise expenditure.ThinData("growth, pregnancy or recovery would read as overeating")
    estimate = expenditure.estimate(weights, intake, today)
    if not revision.is_believable(estimate.kcal, request):
        raise expenditure.ThinData(
            f"the logs imply {estimate.kcal:,} kcal a day, which is not believable; "
            "some food or a weight is probably logged wrongly"
        )
    return estimate


def replan(workspace: Workspace, tz_offset: str | None, write: bool) -> dict[str, Any]:
    """The reply of `replan`. With `write`, hold the workspace's lock."""
    zone = workspace.zone(tz_offset)
    today = clock.today(zone)
    stored = plan_file.read(workspace.root)
    if stored.target is None:
        message = (
            f"{plan_file.NAME} has no calorie target to revise; make a plan with `plan` first."
        )
        raise CoachError(message, "no_calorie_target_in_plan")

    entries = siblings.weigh_ins(workspace.data, f"--to={today}")
    in_workspace.check_weigh_ins(entries, today)
    # Going backwards leaves each day with its first reading.
    weights = {date.fromisoformat(entry["date"]): entry["value"] for entry in reversed(entries)}
    wishes = in_workspace.Wishes(rate_kg=revision.stored_pace(stored))
    request = in_workspace.request(workspace, expenditure.current_weight(weights), wishes, stored)
    request = request._replace(intent=revision.stored_intent(stored, request.goal_kg))

    main_meals = meals.expected_main_meals(workspace.profile, stored)
    intake = _fully_logged_days(workspace.data, main_meals, today)
    estimate = None
    try:
        estimate = _measured(request, weights, intake, today)
        request = request._replace(tdee=estimate.kcal)
        basis = f"The logs put expenditure at about {estimate.kcal:,} kcal a day."
    except expenditure.ThinData as lack:
        basis = f"Expenditure is from the formula at the current weight: {lack}."

    doubt_kcal = estimate.high - estimate.kcal if estimate else 0
    revised = revision.revise(request, stored.target, stored.made_on, today, doubt_kcal)
    written = write and revised.changes_plan
    if written:
        in_workspace.save(workspace, revised.plan, zone)
    return {
        "status": revised.status,
        "basis": "logs" if estimate else "formula",
        "expenditure": estimate and estimate._asdict(),
        "previous_daily_cal": stored.target,
        "change_kcal": revised.plan.target.daily_cal - stored.target,
        "ideal_daily_cal": revised.ideal_cal,
        "why": f"{basis} {revised.why}",
        "written": written,
        **presenting.reply(revised.plan, in_workspace.style(workspace)),
    }
