"""Conditions by name, and the phrase net that finds them in free text."""

import pytest

from coachkit.body import conditions
from coachkit.command.errors import CoachError


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Kidney Disease", "kidney_disease"),
        ("pregnancy", "pregnant"),
        ("GLP-1", "weight_loss_drug"),
    ],
)
def test_a_name_is_read_as_a_model_types_it(typed, name):
    assert conditions.parse(typed, "conditions") == name


@pytest.mark.parametrize("typed", ["asthma", "not pregnant", "", None, 3, ["pregnant"]])
def test_anything_else_is_refused_with_the_names(typed):
    with pytest.raises(
        CoachError, match=f"conditions must be one of {', '.join(conditions.NAMES)}"
    ):
        conditions.parse(typed, "conditions")
