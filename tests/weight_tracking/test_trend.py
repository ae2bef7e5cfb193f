"""The smoothed weight, the rate and the status."""

import json
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coachkit.body import trend
from coachkit.body.trend import Point
from weight_log.summary import Aim, summarise
from weight_tracking import simulation
from weight_tracking.simulation import DAILY, END, TWICE_A_WEEK, document, weigh_ins


def moving(kg_a_week, days=42, **options):
    return weigh_ins(lambda day: 90 + kg_a_week * day / 7, days, **{"noise": 0.2, **options})


def points(entries):
    return [Point(entry.day.toordinal(), entry.value) for entry in entries]


def test_after_a_gap_the_level_is_near_the_new_reading():
    assert trend.level([Point(0, 90), Point(30, 86)]) == pytest.approx(86, abs=0.15)


def test_with_few_weigh_ins_the_weight_is_the_latest_as_typed(tracker):
    tracker.holds({"2026-12-22": 69, "2026-12-25": {"value": 150, "unit": "lb"}})
    tracker.write("health-profile.md", "- **Target Weight:** 145 lb")
    reply = tracker.ok("trend")
    assert (reply["trend_weight"], reply["goal_weight"], reply["unit"]) == (150, 145, "lb")
    assert (reply["status"], reply["weekly_rate"]) == ("too_little_data", None)


@pytest.mark.parametrize("weekdays", [DAILY, TWICE_A_WEEK])
def test_the_line_lies_among_the_readings_of_a_steady_loss(weekdays):
    found = summarise(moving(-0.7, 280, weekdays=weekdays, noise=0.5), END, Aim())
    above = [line.kg > reading.kg for line, reading in zip(found.trend, found.readings)]
    assert 40 < simulation.percent(above) < 60
    assert found.trend[-1].kg == trend.level(found.readings)


def test_the_rate_is_the_smoothed_lines_and_the_line_ends_at_the_level():
    readings = points(moving(-0.5, 90, noise=0.5))
    line = trend.smoothed(readings)
    assert trend.weekly_rate(readings).kg == pytest.approx((line[-1].kg - line[-29].kg) / 4)
    assert line[-1].kg == pytest.approx(trend.level(readings))


def test_a_new_scale_is_followed_within_a_week_and_not_overshot():
    readings = points(weigh_ins(lambda day: 90 - 6 * (day >= 40), 70, noise=0.2))
    assert all(abs(trend.level(readings[:end]) - 84) < 0.6 for end in range(47, 70))


def test_a_slip_between_monthly_weigh_ins_is_ignored():
    assert trend.level([Point(0, 90), Point(31, 89), Point(62, 194)]) == pytest.approx(89, abs=0.1)


def test_the_released_smoothing_names_work():
    from weight_log import smoothing

    readings = points(weigh_ins(lambda day: 90 - min(day, 42) / 7, 85, noise=0))
    assert smoothing.weekly_rate(readings).kg == pytest.approx(-0.5, abs=0.02)
    assert smoothing.smoothed(readings)[-1].kg == pytest.approx(84, abs=0.1)
    assert smoothing.wild_days([*readings, smoothing.Point(END.toordinal() + 1, 185)])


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
        (0, Aim("maintain", regained=True), "rising"),
        (-0.5, Aim("maintain", regained=True), "on_track"),
        (0.3, Aim("gain", 99), "on_track"),
        (0, Aim("gain", 99), "plateau"),
    ],
)
def test_status(weekdays, rate, aim, status):
    found = summarise(moving(rate, weekdays=weekdays), END, aim)
    assert found.status == status
    assert found.rate.low < rate < found.rate.high


def test_a_light_persons_fast_loss_is_not_on_track():
    found = summarise(weigh_ins(lambda day: 62 - 0.9 * day / 7, 42, noise=0.2), END, Aim())
    assert found.status == "losing_too_fast"


def test_two_flat_weeks_are_no_plateau_and_old_data_is_stale():
    assert summarise(moving(0, 14), END, Aim()).status == "too_little_data"
    assert summarise(moving(-0.5), END + timedelta(14), Aim()).status == "on_track"
    stale = summarise(moving(-0.5), END + timedelta(15), Aim())
    assert (stale.status, stale.rate) == ("stale", None)


@pytest.mark.parametrize("weekdays", [DAILY, TWICE_A_WEEK])
def test_accuracy(weekdays):
    options = {"weekdays": weekdays, "lingering": 0.6}
    days = list(simulation.day_by_day(range(5000, 5030), **options))
    assert simulation.false_alarms(days) < 5 and 85 <= simulation.coverage(days) <= 95
    assert simulation.flips(range(5000, 5010), **options) < 3
    if weekdays is DAILY:
        assert simulation.plateaus_found(range(5000, 5100), **options) >= 80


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
    ("name", "state"),
    [
        ("weight-gain-state.json", {"last_intervention_date": "2026-12-20"}),
        (
            "weight-gain-strategy.json",
            {"active_strategy": {"status": "active", "end_date": "2026-12-26"}},
        ),
    ],
)
def test_another_skills_intervention_silences_a_stall_but_not_a_fast_loss(tracker, name, state):
    tracker.holds(document(moving(0)))
    tracker.write(f"data/{name}", json.dumps(state))
    assert not tracker.ok("trend")["should_ask"]
    assert tracker.ok("trend", now="2026-12-27T12:00:00Z")["should_ask"]
    tracker.holds(document(moving(-1.6)))
    assert tracker.ok("trend")["should_ask"]


@pytest.mark.parametrize(
    ("user", "target", "plan", "goal", "asked"),
    [
        ("", 80, "", 80, True),
        ("", 80, "- Goal weight: 84 kg", 80, True),
        ("", None, "- Goal weight: 84 kg", 84, True),
        ("## Health Flags\n- avoid_weight_focus", 80, "", 80, False),
        ("", 95, "", 95, True),
        ("- Height: 180 cm", 50, "", 60, True),
        ("", 80, "Daily calorie target: 2,400\n<!-- plan-intent: maintain -->", None, False),
        ("- Age: 16", 80, "", None, False),
        ("## Health Flags\n- pregnant", 80, "", None, False),
    ],
)
def test_the_goal_comes_from_the_workspace_and_is_safe(tracker, user, target, plan, goal, asked):
    tracker.holds(document(moving(0)))
    tracker.write("USER.md", user)
    tracker.write("health-profile.md", f"- **Target Weight:** {target} kg" if target else "")
    tracker.write("PLAN.md", plan)
    reply = tracker.ok("trend")
    assert (reply["goal_weight"], reply["should_ask"]) == (goal, asked)


@given(st.lists(st.floats(25, 400), min_size=1, max_size=40), st.sampled_from([DAILY, (0,)]))
def test_any_log_has_a_trend_inside_its_readings(kgs, weekdays):
    entries = weigh_ins(kgs.__getitem__, len(kgs), weekdays=weekdays, noise=0)
    found = summarise(entries, END, Aim())
    assert min(kgs) - 0.1 <= found.trend[-1].kg <= max(kgs) + 0.1
    assert found.rate is None or found.rate.low < found.rate.kg < found.rate.high
