"""Names of earlier releases that the product no longer uses. moved.py leads here."""

from __future__ import annotations

from collections.abc import Sequence

from coachkit.body import trend
from coachkit.body.trend import Point, Rate


def weekly_rate(points: Sequence[Point]) -> Rate:
    """The rate over all of the points, not only the last four weeks."""
    return trend.weekly_rate(points, points[-1].day - points[0].day)
