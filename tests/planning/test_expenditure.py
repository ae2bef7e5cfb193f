"""The expenditure filter."""

from datetime import timedelta
from importlib import import_module

import pytest

from coachkit.body import expenditure
from planning import simulated
from planning.simulated import TODAY, dieter


def formula(kg):
    return 2500 + 14 * (kg - 90)


def exact(burn, eats, days):
    """Logs that end today at 90 kg. `eats` gives the kcal so many days ago."""
    weights, intake, kg = {TODAY: 90}, {}, 90
    for ago in range(1, days + 1):
        kg += (burn - eats(ago)) / 7700
        weights[TODAY - timedelta(ago)], intake[TODAY - timedelta(ago)] = kg, eats(ago)
    return weights, intake


def kcal(weights, intake, today=TODAY):
    found = expenditure.estimate(weights, intake, today, formula)
    return found.kcal if found else formula(weights[max(day for day in weights if day <= today)])


def test_accuracy_on_simulated_people():
    error, _, coverage = simulated.accuracy(map(dieter, range(5000, 5400)))
    assert error <= 100 and 85 <= coverage <= 95


def test_it_needs_a_logged_day_between_two_weigh_ins():
    weights, intake = exact(2800, lambda _: 2000, 28)
    assert expenditure.estimate(weights, {}, TODAY, formula) is None
    assert expenditure.estimate({TODAY: 90}, intake, TODAY, formula) is None
    assert expenditure.estimate(weights, {TODAY: 2000}, TODAY, formula) is None


@pytest.mark.parametrize("burn", [1900, 3100])
def test_it_leaves_the_prior_and_returns_to_it_with_no_jump(burn):
    """Ninety days of logs, then none, seen from each day until they have left the window."""
    weights, intake = exact(burn, lambda _: burn, 90)
    path = [kcal(weights, intake, TODAY + timedelta(day)) for day in range(-90, 190)]
    assert max(abs(after - before) for before, after in zip(path, path[1:])) < 40
    assert path[90] == pytest.approx(burn, abs=100)
    assert (path[0], path[-1]) == (formula(weights[min(weights)]), 2500)


def test_fast_days_are_real_days():
    weights, intake = exact(2500, lambda ago: 500 if ago % 7 in (1, 4) else 3300, 84)
    assert kcal(weights, intake) == pytest.approx(2500, abs=50)


def test_an_unlogged_feast_is_not_a_slow_metabolism():
    away = range(5, 19)
    weights, intake = exact(2500, lambda ago: 3900 if ago in away else 2500, 84)
    logged = {day: eaten for day, eaten in intake.items() if eaten == 2500}
    at_home = {day: kg for day, kg in weights.items() if (TODAY - day).days not in away}
    assert kcal(at_home, logged) == pytest.approx(2500, abs=100)


def test_food_alone_moves_nothing():
    weights, intake = exact(2800, lambda _: 2000, 60)
    more = {**intake, **{TODAY + timedelta(day): 1200 for day in range(10)}}
    assert kcal(weights, more, TODAY + timedelta(10)) == kcal(weights, intake)


def test_a_slip_of_the_unit_and_a_new_scale_are_not_energy():
    weights, intake = exact(2500, lambda _: 2500, 84)
    assert kcal({**weights, TODAY: 198}, intake) == 2500
    rescaled = {day: kg - 6 * ((TODAY - day).days < 20) for day, kg in weights.items()}
    assert kcal(rescaled, intake) == pytest.approx(2500, abs=150)


def test_the_released_estimate_still_needs_no_prior_and_refuses_thin_logs():
    from planner import expenditure as old

    weights, intake = exact(3300, lambda _: 3200, 49)
    assert old.estimate(weights, intake, TODAY).kcal == pytest.approx(3300, abs=50)
    assert old.current_weight(weights) == 90
    stale = {day: kg for day, kg in weights.items() if (TODAY - day).days > 12}
    with pytest.raises(old.ThinData, match="last 10 days"):
        old.estimate(stale, intake, TODAY)
    with pytest.raises(old.ThinData, match="fully logged"):
        old.estimate(*exact(2800, lambda _: 2000, 10), TODAY)
    assert import_module("coachkit.intervals").students_t(10) == pytest.approx(1.812, abs=0.001)
