"""`save-week`, `today`, `next-week` and `clear`."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

from coachkit.command.errors import CoachError, shown, warn
from coachkit.files import reading, writing
from coachkit.parsing import values, vocabulary
from coachkit.records import training_week
from coachkit.records.exercise_log import LoggedExercise
from coachkit.records.training_week import SavedWeek
from health_plan.training import exercise_input, lifts, progression, readiness
from health_plan.training.lifter import Lifter, Reply
from health_plan.training.planned_exercise import PlannedExercise, shortened
from health_plan.training.progression import NextLoad

_READINGS = {
    "resting_heart_rate": values.Range(20, 250, "bpm"),
    "hrv": values.Range(1, 400, "ms"),
    "sleep_hours": values.Range(0, 24, "h"),
}
_EASY_RPE = "5-6"
_FURTHEST_START_DAYS = 366


def _job(value: object, field: str) -> dict[str, Any]:
    from health_plan.posters import workout  # Every other command starts sooner without it.

    job = values.mapping(value, field)
    day = values.Range(1, 7).whole(job.get("day"), f"{field}.day")
    exercises = []
    for n, each in enumerate(vocabulary.listed(job.get("exercises") or [], f"day {day} exercises")):
        at = f"day {day} exercises[{n}]"
        exercise = values.mapping(each, at)
        for key in ("name", "amount"):
            exercise[key] = workout.required_text(exercise.get(key), f"{at}.{key}")
        planned = PlannedExercise(exercise)
        if planned.load:
            exercise_input.refuse_absurd(planned.kind, [planned.load], at)
            if not planned.dose:
                warn(f"{at} will not progress, since its amount is not of the form 3 × 8-12.")
        exercises.append(exercise)
    job.update(
        day=day, exercises=exercises, title=values.text(job.get("title") or "", f"{field}.title")
    )
    if job.get("rest_day") is not None:
        job["rest_day"] = values.boolean(job["rest_day"], f"day {day} rest_day")
    if not (exercises or job.get("rest_day")):
        message = f'day {day} needs exercises, each with a name and an amount, or "rest_day": true.'
        raise CoachError(message, "missing_field")
    try:
        job["rest_day"] = workout.parse(job, day).rest_day
    except CoachError as error:
        if error.code == "prohibited_claim":
            raise
        warn(f"The week is saved, but a poster cannot be drawn from it as it is: {error}")
    return job


def _answer(value: object, field: str) -> str | None:
    return ", ".join(vocabulary.texts(value, field)) or None if value else None


def _warn_of_passed_loads(lifter: Lifter, jobs: list[dict[str, Any]]) -> None:
    for planned in (PlannedExercise(each) for job in jobs for each in job["exercises"]):
        found = _target(lifter, planned)
        if found and planned.load and 0 < planned.load.kg < progression.LIGHTER * found.set.kg:
            warn(
                f"{planned.name} will be given at {lifter.load_text(*found.set[:2])}, from their "
                "log; a plan's load only starts a lift. They may lift less, and the next follows."
            )


def save_week(lifter: Lifter, flags: Namespace) -> Reply:
    document = reading.read_input(flags.input)
    top = values.mapping(document, "--input") if isinstance(document, dict) else {"jobs": document}
    if not isinstance(top.get("jobs"), list) or not top["jobs"]:
        raise CoachError('--input must be a jobs file: {"jobs": [a job a day]}.', "missing_field")
    jobs = vocabulary.listed(top["jobs"], "jobs")
    days = [_job(each, f"jobs[{n}]") for n, each in enumerate(jobs)]
    if len({each["day"] for each in days}) < len(days):
        raise CoachError("Two jobs have the same day; each needs its own.", "duplicate_job")
    given = flags.starts or top.get("starts")
    starts = lifter.day(given and str(given), "--starts")
    if abs((starts - lifter.today).days) > _FURTHEST_START_DAYS:
        raise CoachError(f"--starts must be within a year of today, not {starts}.", "invalid_date")
    locale = values.mapping(top.get("locale") or {"language": lifter.person.language}, "locale")
    context = values.mapping(top.get("context") or {}, "context")
    answers = {key: _answer(value, f"context.{key}") for key, value in context.items()}
    week = SavedWeek(starts, sorted(days, key=lambda each: each["day"]), locale)
    store = training_week.KIND.at(lifter.data)
    with store.editing() as lifter.training:
        action = "updated" if lifter.training.weeks else "created"
        lifter.training.put_week(week, lifter.today)
        lifter.training.answer(answers)
        store.write(lifter.training.document)
    _warn_of_passed_loads(lifter, days)
    dates = (starts + timedelta(ahead) for ahead in range(7))
    return {
        "action": action,
        "starts": str(starts),
        "days": [
            {"date": str(day), "title": week.on(day).title, "training": week.on(day).is_training}
            for day in dates
        ],
        "context": lifter.training.context,
        **lifter.about(),
    }


def _hurt(history: Sequence[LoggedExercise]) -> bool:
    return any(each.has_pain for each in history if each.day == history[-1].day)


def _target(lifter: Lifter, planned: PlannedExercise, is_easy: bool = False) -> NextLoad | None:
    """From what they last did of it; before that, the plan's own load, if it gives one.

    So too in a plan that begins after a break, if its load is the lighter.
    """
    dose, history = planned.dose, lifter.history_for(planned)
    if dose is None:
        return None
    found = lifter.next_load(history, planned, is_easy=is_easy)
    if found and bool(found.set.reps) != dose.is_timed:
        is_back = (lifter.today - history[-1].day).days >= progression.BREAK_DAYS
        is_back &= lifter.training.weeks[-1].starts > history[-1].day
        if not (is_back and planned.load and planned.load.kg < found.set.kg):
            return found
    if planned.load is None:
        return None
    reps, seconds = (0, dose.low) if dose.is_timed else (dose.low, 0)
    first = planned.load._replace(reps=reps, seconds=seconds)
    if not (is_easy or _hurt(history)):
        return NextLoad(first, "as_planned")
    return NextLoad(planned.lighter(first), "pain" if _hurt(history) else "easy")


def _amount(
    lifter: Lifter,
    planned: PlannedExercise,
    found: NextLoad | None,
    *,
    keep_range: bool,
    is_easy: bool = False,
) -> str:
    """With `keep_range`, a loaded lift keeps its range of reps, so the week can be saved again."""
    dose = planned.dose
    if dose is None and (is_easy or _hurt(lifter.history_for(planned))):
        return planned.with_lighter_loads()
    if found is None or dose is None:
        return str(planned.fields["amount"])
    one = found.set
    count = f"{one.reps or one.seconds:g}"
    if keep_range and one.weight and one.reps:
        high = max(one.reps, dose.high)
        count = str(high) if high == dose.low else f"{dose.low}-{high}"
    amount = planned.with_count(count)
    return f"{amount} · {lifter.load_text(one.weight, one.unit)}" if one.weight else amount


def _todays(lifter: Lifter, planned: PlannedExercise, is_easy: bool) -> Reply:
    history = lifter.history_for(planned)
    found = _target(lifter, planned, is_easy)
    amount = _amount(lifter, planned, found, keep_range=False, is_easy=is_easy)
    sets = planned.dose.sets if planned.dose else None
    is_eased = is_easy and not planned.is_gentle
    if is_eased:
        amount, sets = shortened(amount)
    pain = {"code": "pain", "why": lifter.words["why"]["pain"]} if _hurt(history) else {}
    return {
        "name": planned.name,
        "movement": planned.kind.get("movement"),
        "amount": amount,
        "sets": sets,
        "rpe": _EASY_RPE if is_eased else planned.fields.get("rpe"),
        "rest": planned.fields.get("rest"),
        **(lifter.next_reply(found) or {"weight_kg": None, "weight": None, **pain}),
        "last_time": lifter.last_time(history, lifter.today),
    }


def today(lifter: Lifter, flags: Namespace) -> Reply:
    taken: dict[str, object] = {
        key: limits.parse(vars(flags)[key], f"--{key.replace('_', '-')}")
        for key, limits in _READINGS.items()
        if vars(flags)[key] is not None
    }
    for key in ("sore", "unwell"):
        if vars(flags)[key] is not None:
            taken[key] = values.boolean(vars(flags)[key], f"--{key}")
    store = training_week.KIND.at(lifter.data)
    with store.editing() as lifter.training:
        training, key = lifter.training, str(lifter.today)
        day = training.on(lifter.today)
        planned = [PlannedExercise(each) for each in day.job.get("exercises", [])] if day else []
        stored = training.readings.get(key, {})
        training.readings[key] = now = {**stored, **taken}
        has_barbell = any(each.kind.get("equipment") == "barbell" for each in planned)
        ready = readiness.of(lifter, has_barbell)
        # Progression and `progress` pass over the sets of a day that was made easy.
        if now or ready["level"] != "normal":
            now["readiness"] = ready["level"]
        if now != stored:
            store.write(training.document)
    is_easy = ready["level"] == "easy"
    # Today's loads stay what they were this morning, whatever has been logged since.
    lifter.histories = lifts.Histories(lifter.log, lifter.today - timedelta(1))
    exercises = [_todays(lifter, each, is_easy) for each in planned if ready["level"] != "rest"]
    lifter.histories = lifts.Histories(lifter.log)
    for row, each in zip(exercises, planned):
        logged = [one for one in lifter.history_for(each) if one.day == lifter.today]
        row["done"] = lifter.done_reply(logged) if logged else None
    return {
        "date": key,
        "has_week": bool(training.weeks),
        "week_starts": str(training.weeks[0].starts) if training.weeks else None,
        "day": day and day.number,
        "title": day and day.title,
        "rest_day": bool(day) and not (day and day.is_training),
        "readiness": ready,
        "exercises": exercises,
        "safety": day and day.job.get("safety"),
        "context": training.context,
        **lifter.about(),
    }


def _cues(lifter: Lifter, planned: PlannedExercise) -> Reply:
    """A poster warns first of a movement that hurt last time, and stops once it has not."""
    warning, given = lifter.words["only_if_pain_free"], planned.fields.get("cues") or []
    cues = [each for each in vocabulary.listed(given, "cues") if each != warning]
    if _hurt(lifter.history_for(planned)):
        cues = [warning, *cues[:3]]
    return {"cues": cues} if cues or given else {}


def next_week(lifter: Lifter, flags: Namespace) -> Reply:
    if not lifter.training.weeks:
        raise CoachError("No week is saved yet; plan one, then run save-week.", "no_saved_week")
    if any(each.kind == "red_flag" for each in lifter.cautions):
        warn("A red flag stands in held_by. Send no training week until a doctor has cleared it.")
    elif any(each.level == "easy" for each in lifter.cautions):
        warn("held_by makes every day easy, but these days are whole. Ease them before you draw.")
    week = lifter.training.weeks[-1]
    starts = max(week.starts, lifter.today + timedelta(8 - week.on(lifter.today).number))
    days, changes = [], []
    for job in week.jobs:
        exercises = []
        for planned in map(PlannedExercise, job["exercises"]):
            found = _target(lifter, planned)
            amount = _amount(lifter, planned, found, keep_range=True)
            exercises.append({**planned.fields, "amount": amount, **_cues(lifter, planned)})
            if reply := lifter.next_reply(found):
                changes.append({"day": job["day"], "name": planned.name, "amount": amount, **reply})
        days.append({**job, "exercises": exercises})
    document = {"locale": week.locale, "starts": str(starts), "jobs": days}
    reply = {"starts": str(starts), "loads": changes, "context": lifter.training.context}
    if flags.output is None:
        return {**document, **reply, **lifter.about()}
    output = Path(flags.output).expanduser().absolute()
    if output.suffix.lower() != ".json" or output.parent.resolve() == lifter.data.resolve():
        message = f"--output must name a .json file outside data/, not {shown(flags.output)}."
        raise CoachError(message, "invalid_output")
    writing.write_file(output, json.dumps(document, ensure_ascii=False, indent=2).encode())
    return {"output": str(output), **reply, **lifter.about()}


def clear(lifter: Lifter, flags: Namespace) -> Reply:
    key, store = values.slug(flags.flag), training_week.KIND.at(lifter.data)
    with store.editing() as lifter.training:
        cleared = lifter.training.cleared
        standing = [each.flag for each in lifter.cautions if each.kind != "alert"]
        known = list(cleared) if flags.undo else standing
        if key not in (*map(values.slug, known), *cleared):
            message = f"--flag must be one of {known}, not {shown(flags.flag)}."
            raise CoachError(message, "invalid_choice")
        cleared[key] = str(lifter.today)
        if flags.undo:
            del cleared[key]
        store.write(lifter.training.document)
    return {"action": "restored" if flags.undo else "cleared", **Lifter(lifter.person).about()}
