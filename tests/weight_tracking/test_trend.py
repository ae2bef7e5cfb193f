"""The smoothed weight, the rate and the status."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from weight_log.summary import Aim, summarise
from weight_tracking import simulation
from weight_tracking.simulation import DAILY, END, TWICE_A_WEEK, document, weigh_ins


def moving(kg_a_week, days=42, **options):
    return weigh_ins(lambda day: 90 + kg_a_week * day / 7, days, **{"noise": 0.2, **options})


def test_the_smoothing_is_libras(tracker):
    tracker.holds({"2026-11-25": 90, "2026-12-25": 86, "2026-12-25T19:00:00": 88})
    reply = tracker.ok("trend")
    assert (reply["trend_weight"], reply["weekly_rate"]) == (86.06, None)
    assert reply["status"] == "too_little_data"


@pytest.mark.parametrize("weekdays", [DAILY, TWICE_A_WEEK])
@pytest.mark.parametrize(
    ("rate", "aim", "status"),
    [
        (-0.5, Aim(), "on_track"),
        (0, Aim(), "plateau"),
        (0.6, Aim(), "rising"),
        (-1.6, Aim(), "losing_too_fast"),
        (0, Aim(goal_kg=91), "on_track"),
        (0, Aim("maintain"), "on_track"),
        (0.6, Aim("maintain"), "rising"),
        (-0.6, Aim("maintain", protected=True), "losing_too_fast"),
        (0.3, Aim("gain", 99), "on_track"),
        (0, Aim("gain", 99), "plateau"),
    ],
)
def test_status(weekdays, rate, aim, status):
    found = summarise(moving(rate, weekdays=weekdays), END, aim)
    assert found.status == status
    assert found.rate.low < rate < found.rate.high


def test_two_flat_weeks_are_no_plateau_and_old_data_is_stale():
    assert summarise(moving(0, 14), END, Aim()).status == "too_little_data"
    assert summarise(moving(-0.5), END + timedelta(14), Aim()).status == "on_track"
    stale = summarise(moving(-0.5), END + timedelta(15), Aim())
    assert (stale.status, stale.rate) == ("stale", None)


@pytest.mark.parametrize("weekdays", [DAILY, TWICE_A_WEEK])
def test_accuracy(weekdays):
    assert simulation.false_alarms(simulation.day_by_day(10, weekdays=weekdays)) < 5
    assert simulation.flips(10, weekdays=weekdays) < 3
    if weekdays is DAILY:
        assert simulation.plateaus_found(100) >= 80


def test_a_slip_of_the_unit_is_ignored_and_named(tracker):
    entries = moving(-0.5, weekdays=TWICE_A_WEEK)
    tracker.holds({**document(entries), "2026-12-25": 191})
    reply = tracker.ok("trend", "--display-unit=lb")
    assert (reply["status"], reply["ignored_dates"]) == ("on_track", ["2026-12-25"])
    assert reply["trend_weight"] == pytest.approx(193, abs=1)
    assert reply["weekly_rate"] == pytest.approx(-1.1, abs=0.3)


def test_nobody_is_asked_twice_in_a_week(tracker):
    tracker.holds(document(moving(0)))
    assert tracker.ok("trend")["should_ask"] and tracker.ok("trend")["should_ask"]
    assert tracker.ok("trend", "--mark-asked")["asked_on"] == "2026-12-25"
    assert not tracker.ok("trend", now="2026-12-31T23:00:00Z")["should_ask"]
    assert tracker.ok("trend", now="2027-01-01T01:00:00Z")["should_ask"]


@pytest.mark.parametrize(
    ("user", "target", "plan", "goal", "asked"),
    [
        ("", 80, "", 80, True),
        ("", 80, "- Goal weight: 84 kg", 84, True),
        ("", 95, "", 95, True),
        ("- Height: 180 cm", 50, "", 60, True),
        ("", 80, "<!-- plan-intent: maintain -->", None, False),
        ("- Age: 16", 80, "", None, False),
        ("## Health Flags\n- pregnant", 80, "", None, False),
    ],
)
def test_the_goal_comes_from_the_workspace_and_is_safe(tracker, user, target, plan, goal, asked):
    tracker.holds(document(moving(0)))
    tracker.write("USER.md", user)
    tracker.write("health-profile.md", f"- **Target Weight:** {target} kg")
    tracker.write("PLAN.md", plan)
    reply = tracker.ok("trend")
    assert (reply["goal_weight"], reply["should_ask"]) == (goal, asked)


@given(st.lists(st.floats(25, 400), min_size=1, max_size=40), st.sampled_from([DAILY, (0,)]))
def test_any_log_has_a_trend_inside_its_readings(kgs, weekdays):
    entries = weigh_ins(kgs.__getitem__, len(kgs), weekdays=weekdays, noise=0)
    found = summarise(entries, END, Aim())
    assert min(kgs) - 0.1 <= found.trend[-1].kg <= max(kgs) + 0.1
    assert found.rate is None or found.rate.low < found.rate.kg < found.rate.high
