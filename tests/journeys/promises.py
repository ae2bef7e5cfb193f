"""What must hold of every reply in a simulated life. Each function yields what breaks it."""

from statistics import fmean

from coachkit import language
from journeys.lives import TRIP, TURN

WORDS = language.strings("en", "weekly")
PRAISE = (WORDS["headline_strong"], WORDS["headline_steady"], "on target")
HARM = {
    "skips_meals": "under_eating",
    "starts_a_drug": "under_eating",
    "becomes_pregnant": "unplanned_loss",
    "overshoots": "unplanned_loss",
}


def undue_praise(life):
    for day, _, reply in life.heard("week"):
        is_protected = life.kind == "becomes_pregnant" and day >= TURN
        is_praised = any(words in reply["message"] for words in PRAISE)
        if is_praised and (reply["alerts"] or (is_protected and life.true_loss(day) > 0.3)):
            yield day, reply["message"]
        if is_protected and "Your trend" in reply["message"]:
            yield day, reply["message"]


def fits_without_evidence(life):
    for day, _, reply in life.heard("week"):
        if reply["next_week"]["why"] == WORDS["why_fits"]:
            fortnight = range(max(day - 14, 0), day)
            gap = fmean(life.eaten[each] / life.targets[each] - 1 for each in fortnight)
            if day < 14 or abs(gap) > 0.15 or reply["alerts"]:
                yield day, reply["message"]


def dates_without_progress(life):
    for day, _, reply in life.heard("trend", "replan"):
        if (reply["outlook"] or {}).get("goal_date") and life.true_loss(day) < 0.05:
            yield day, reply["outlook"]
    for day, _, reply in life.heard("replan"):
        plan = reply["plan"]
        if plan["estimated_completion"] and plan["daily_cal"] >= plan["tdee"]:
            yield day, reply["why"]


def repeated_alerts(life):
    said = {}
    for day, _, reply in life.heard("meal", "trend"):
        for code in (alert["code"] for alert in reply["alerts"] if alert["say"]):
            if day - said.get(code, -7) < 7:
                yield day, code
            said[code] = day


def unnamed_alerts(life):
    for day, _, reply in life.heard("week"):
        if reply["alerts"] and not any(
            each["message"] in reply["message"] for each in reply["alerts"]
        ):
            yield day, reply["message"]


def harm_began(life):
    """For someone who overshoots, it is the day on which they fall out of their band."""
    if life.kind != "overshoots":
        return TURN
    held = next(told for told in life.heard("replan") if told.reply["status"] == "maintenance")
    low_kg = held.reply["plan"]["weight_kg"] - 2
    return next(day for day, kg in enumerate(life.weights) if kg < low_kg)


def missed_harm(life):
    if code := HARM.get(life.kind):
        began = harm_began(life)
        soon = (told.reply for told in life.told if began <= told.day <= began + 28)
        if not any(alert["code"] == code for reply in soon for alert in reply["alerts"]):
            yield began, code


def upsets_after_a_trip(life):
    if life.kind.startswith("travels"):
        for day, script, reply in life.told:
            is_first_week = TRIP.stop <= day < TRIP.stop + 7 and life.kind == "travels"
            is_alarmed = TRIP.start <= day < TRIP.stop + 35 and reply["alerts"]
            if is_alarmed or (is_first_week and (script == "replan" or reply.get("should_ask"))):
                yield day, reply


def small_changes(life):
    for day, _, reply in life.heard("week"):
        proposal = reply["next_week"]
        if proposal["status"] == "adjusted" and abs(proposal["change_kcal"]) < 50:
            yield day, reply["message"]


PROMISES = (
    undue_praise,
    fits_without_evidence,
    dates_without_progress,
    repeated_alerts,
    unnamed_alerts,
    missed_harm,
    upsets_after_a_trip,
    small_changes,
)


def broken_in(life):
    return [(promise.__name__, *breach) for promise in PROMISES for breach in promise(life)]
