"""The one value for what is in food."""

from coachkit.nutrition import Nutrients, complete_total, total

APPLE, BAR = Nutrients(95, 0.5, fiber=4.4), Nutrients(200, 20, sodium_mg=180)


def test_a_sum_has_what_is_known_and_invents_no_zero():
    expected = Nutrients(295, 20.5, fiber=4.4, sodium_mg=180)
    assert APPLE + BAR == sum([APPLE, BAR], Nutrients()) == total([APPLE, BAR]) == expected


def test_a_complete_sum_has_only_what_every_part_has():
    assert complete_total([APPLE, BAR]) == Nutrients(295, 20.5)


def test_scaling_and_rounding_keep_an_unknown():
    assert 2 * BAR == BAR * 2 == Nutrients(400, 40, sodium_mg=360)
    assert (BAR * (1 / 7)).rounded() == Nutrients(29, 2.9, sodium_mg=26)
