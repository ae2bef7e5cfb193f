"""`add`, `edit`, `delete` and `list`."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from coachkit.command.errors import CoachError, shown, warn
from coachkit.files import reading
from coachkit.parsing import units, values, vocabulary
from coachkit.records import exercise_log, exercise_sets, exercise_totals, message_ids
from coachkit.records.exercise_log import LoggedExercise, LoggedSession, working_sets
from coachkit.records.exercise_sets import LiftSet, stored_number
from health_plan.training import exercise_input
from health_plan.training.lifter import Lifter, Reply

_SESSIONS_SHOWN = 10
_KNOWN_LIFTS_SHOWN = 40
_LONG_DAY_MINUTES = 90
_SET_FLAGS = ("weight", "reps", "seconds", "rpe", "warm_up")
_EXERCISE_FLAGS = ("movement", "minutes", "distance", "pain", "note")
# The stored keys that each flag may change. Any other stays, since it may be another skill's.
_KEYS_CHANGED_BY = {
    **dict.fromkeys(
        ("exercise", "movement", *_SET_FLAGS), ("name", "movement", "equipment", "sets")
    ),
    **dict.fromkeys(("pain", "note"), ("pain", "note")),
    "minutes": ("duration_min",),
    "distance": ("distance", "distance_unit"),
}


def _entries(lifter: Lifter, first: date, last: date | None = None) -> list[LoggedExercise]:
    sessions = lifter.log.sessions(first, last or first)
    return [each for session in sessions for each in session.exercises]


def _day_reply(lifter: Lifter, day: date, only: LoggedSession | None = None) -> list[Reply]:
    """A day's entries, or those of one session, under the numbers that `--number` takes."""
    return [
        {"number": number, "name": each.name, "movement": each.text("movement") or None}
        | lifter.done_reply([each])
        for number, each in enumerate(_entries(lifter, day), 1)
        if only is None or each.session is only.fields
    ]


def _records(lifter: Lifter, done: LoggedExercise, before: list[LoggedExercise]) -> list[Reply]:
    if not before or before[0].day == done.day:  # A first session may come set by set.
        return []
    sets, earlier = working_sets([done]), working_sets(before)
    if exercise_sets.is_leap(sets, earlier):
        warn(f"{done.name} is far heavier than ever before. Check the figure and its unit.")
    if lifter.person.hide_numbers or done.has_pain:
        return []
    records = []
    for kind, one in exercise_sets.records(sets, earlier, has_max=done.has_max):
        records.append({"kind": kind, **lifter.set_reply(one)})
        if kind == "estimated_max":
            most = round(one.estimated_max_kg / units.KG_PER[one.unit])
            records[-1]["text"] = lifter.load_text(most, one.unit)
    if done.km and done.km > 1.01 * max(each.km for each in before) > 0:
        records.append({"kind": "distance", "distance_km": round(done.km, 2)})
    return records


def _exercise_reply(lifter: Lifter, done: LoggedExercise) -> Reply:
    history, place = next(
        (history, place)
        for history in lifter.histories.all
        for place, each in enumerate(history)
        if each.fields is done.fields
    )
    best = max(working_sets([done]), key=lambda each: each.estimated_max_kg, default=LiftSet())
    max_kg = best.estimated_max_kg if done.has_max else 0
    return {
        "name": done.name,
        "movement": done.text("movement") or None,
        **lifter.done_reply([done]),
        "last_time": lifter.last_time(history, done.day),
        "estimated_max_kg": round(max_kg, 1) or None,
        "estimated_max": round(max_kg / units.KG_PER[best.unit], 1) or None,
        "unit": best.unit if best.weight else lifter.unit,
        "records": _records(lifter, done, history[:place]),
        "next": lifter.next_reply(lifter.next_load(history)),
    }


def _warn_of_excess(lifter: Lifter, day: date) -> None:
    """With an eating disorder, long days or no rest can be a way of making up for food."""
    is_long = exercise_totals.totals(lifter.log, day, day).minutes >= _LONG_DAY_MINUTES
    if is_long or len(exercise_totals.totals(lifter.log, day - timedelta(6), day).days) == 7:
        warn("This is much exercise for someone with an eating disorder. Follow safety.md.")


def _reply(before: Lifter, action: str, day: date, done: Sequence[LoggedExercise]) -> Reply:
    lifter = Lifter(before.person)  # What `before` has worked out from the log is now stale.
    lifter.log = before.log
    exercises = [_exercise_reply(lifter, each) for each in done]
    steps = sum(session.steps for session in lifter.log.sessions(day, day)) or None
    reply: Reply = {"action": action, "date": str(day), "exercises": exercises, "steps": steps}
    if action != "created":
        reply["day"] = _day_reply(lifter, day)
    elif any(each["next"] and not each["last_time"] for each in exercises):
        # The model can tell whether a lift that seems new is an old one under another name.
        earlier = (history[-1] for history in lifter.histories.all if history[0].day < day)
        known = sorted((e for e in earlier if e.category == "strength"), key=lambda e: e.day)
        reply["known_lifts"] = [e.text("movement") or e.name for e in known[-_KNOWN_LIFTS_SHOWN:]]
    if done and lifter.person.hide_numbers:
        _warn_of_excess(lifter, day)
    return {**reply, **lifter.about()}


def _change(
    lifter: Lifter,
    flags: Namespace,
    request: str,
    change: Callable[[date], tuple[str, list[LoggedExercise]]],
) -> Reply:
    """Make a change under the lock, once for each message. The reply is made before the write."""
    day, message_id = lifter.day(flags.date, "--date"), message_ids.parse_id(flags.message_id)
    # A later day is open if it has entries, as it can once their time zone is known or changes.
    if day > lifter.person.today and not _entries(lifter, day, day):
        message = f"--date must be today, {lifter.person.today}, or earlier, not {day}."
        raise CoachError(message, "future_date")
    mark = "message_id" if flags.command == "add" else f"{flags.command}_message_id"

    def marked(first: date, last: date) -> list[LoggedExercise]:
        entries = _entries(lifter, first, last)
        return [each for each in entries if each.fields.get(mark) == message_id]

    def act() -> Reply:
        action, done = change(day)
        for each in done if message_id else ():
            each.fields[mark] = message_id
        reply = _reply(lifter, action, day, done)
        lifter.log.save(lifter.data)
        return reply

    with exercise_log.editing(lifter.data) as lifter.log:
        if message_id is None:
            return act()
        return message_ids.once(
            lifter.person.workspace,
            exercise_log.MESSAGES,
            message_ids.ChatMessage(message_id, flags.command, {"exercises": request}),
            day,
            act,
            again=lambda first: _reply(lifter, "duplicate", first, marked(first, first)),
            held_on=lambda: next((each.day for each in marked(day - timedelta(1), day)), None),
        )


def add(lifter: Lifter, flags: Namespace) -> Reply:
    keys = ("exercises", "steps", "note", "pain")
    given = exercise_input.given_keys(reading.read_input(flags.input), "--input", keys)
    listed = vocabulary.listed(given.pop("exercises", []), "exercises")
    steps = values.STEPS.whole(given.pop("steps"), "steps") if "steps" in given else None
    if not listed and steps is None:
        raise CoachError("--input needs exercises, steps or both.", "missing_field")

    def change(day: date) -> tuple[str, list[LoggedExercise]]:
        histories, unit, is_guess = lifter.histories, lifter.unit, not lifter.known_unit
        exercises = [
            exercise_input.exercise(each, f"exercises[{n}]", histories, unit, given, is_guess)
            for n, each in enumerate(listed)
        ]
        added = lifter.log.add(day, exercises) if exercises else []
        if steps is not None:
            lifter.log.set_steps(day, steps)
        return "created", added

    names = (str(values.mapping(each, "An exercise").get("name")) for each in listed)
    return _change(lifter, flags, ", ".join(names), change)


def _chosen(lifter: Lifter, flags: Namespace, day: date) -> LoggedExercise:
    entries = _entries(lifter, day)
    if flags.number is not None:
        number = values.Range(1, 10_000).whole(flags.number, "--number")
        entries = entries[number - 1 : number]
    if flags.name is not None:
        lift = [each.fields for each in lifter.histories.of(flags.name)]
        named = [each for each in entries if values.fold(each.name) == values.fold(flags.name)]
        entries = named or [each for each in entries if any(each.fields is one for one in lift)]
    if flags.command == "edit":  # A count of steps is corrected by adding the right one.
        entries = [each for each in entries if not LoggedSession(day, each.session).steps]
    if len(entries) == 1:
        return entries[0]
    problem = "Several entries match" if entries else "No such entry is logged"
    raise CoachError(
        f"{problem} on {day}. Give --date, and the --number of one that `day` lists.",
        "ambiguous_entry" if entries else "not_found",
        day=_day_reply(lifter, day),
    )


def _set_place(flags: Namespace, entry: LoggedExercise) -> int:
    if not entry.sets:
        raise CoachError(f"{shown(entry.name)} has no sets.", "not_found")
    return values.Range(1, len(entry.sets)).whole(flags.set, "--set") - 1


def edit(lifter: Lifter, flags: Namespace) -> Reply:
    given = {key: value for key, value in vars(flags).items() if value is not None}
    if not given.keys() & _KEYS_CHANGED_BY.keys():
        raise CoachError("Say what changes, such as --weight, --reps or --minutes.", "usage")

    def change(day: date) -> tuple[str, list[LoggedExercise]]:
        entry = _chosen(lifter, flags, day)
        sets = [each.given() for each in entry.sets]
        if new_figures := {key: given[key] for key in _SET_FLAGS if key in given}:
            sets = sets or [{}]  # An entry that told only of pain gets its first set.
            working = [each for each in sets if not each.get("warm_up")] or sets
            for each in working if flags.set is None else [sets[_set_place(flags, entry)]]:
                each.update(new_figures)
        typed = {"name": given.get("exercise", entry.name), "sets": sets, "minutes": entry.minutes}
        typed.update(distance=f"{entry.km} km", note=entry.text("note"))
        if entry.has_pain or "note" not in given:  # Otherwise the new note may tell of pain.
            typed["pain"] = entry.has_pain
        if not given.keys() & {"exercise", "movement"}:
            typed.update(movement=entry.text("movement"), equipment=entry.text("equipment"))
        typed.update((key, given[key]) for key in _EXERCISE_FLAGS if key in given)
        new = exercise_input.exercise(typed, "The entry", lifter.histories, lifter.unit, {})
        if (calories := stored_number(entry.fields.get("calories_kcal"))) and entry.minutes:
            share = new.get("duration_min", 0) / entry.minutes
            entry.fields["calories_kcal"] = round(calories * share)
        keys = [key for flag in given for key in _KEYS_CHANGED_BY.get(flag, ())]
        changes = {key: new.get(key) for key in keys if key != "sets" or sets}
        is_now_a_lift = sets and entry.category != new["category"] == "strength"
        if is_now_a_lift and given.keys() & {"exercise", "movement"}:
            changes = {"distance": None, "distance_unit": None, **changes, "category": "strength"}
        lifter.log.replace(entry, changes)
        return "updated", [entry]

    return _change(lifter, flags, flags.name or "", change)


def delete(lifter: Lifter, flags: Namespace) -> Reply:
    is_named = flags.name is not None or flags.number is not None
    if (flags.all and (is_named or flags.set)) or not (flags.all or is_named):
        raise CoachError("Give --name or --number, or else --all alone.", "usage")

    def change(day: date) -> tuple[str, list[LoggedExercise]]:
        entries = _entries(lifter, day) if flags.all else []
        for entry in entries or [_chosen(lifter, flags, day)]:
            place = None if flags.set is None else _set_place(flags, entry)
            if place is not None and len(entry.sets) > 1:
                kept = [each for n, each in enumerate(entry.sets) if n != place]
                lifter.log.replace(entry, {"sets": exercise_sets.sets_line(kept)})
                return "deleted", [entry]
            lifter.log.remove(entry)
        return "deleted", []

    return _change(lifter, flags, flags.name or "", change)


def _session_reply(lifter: Lifter, session: LoggedSession) -> Reply:
    return {
        "date": str(session.day),
        "category": session.category,
        "minutes": round(session.minutes) or None,
        "steps": session.steps or None,
        "exercises": _day_reply(lifter, session.day, session),
    }


def list_sessions(lifter: Lifter, flags: Namespace) -> Reply:
    last = lifter.day(flags.last, "--to") if flags.last else lifter.person.today
    first = lifter.day(flags.first, "--from") if flags.first else date.min
    if first > last:
        raise CoachError(f"--from, {first}, is after --to, {last}.", "invalid_date")
    total = exercise_totals.totals(lifter.log, first, last)
    latest = lifter.log.sessions(first, last)[::-1][:_SESSIONS_SHOWN]
    return {
        "from": str(first) if flags.first else None,
        "to": str(last),
        "total_sessions": total.sessions,
        "total_sets": total.sets,
        "volume_kg": total.volume_kg,
        "volume": round(total.volume_kg / units.KG_PER[lifter.unit], 1),
        "minutes": total.minutes,
        "steps": total.steps,
        "sessions": [_session_reply(lifter, each) for each in latest],
        **lifter.about(),
    }
