"""Names of 1.0.0 that the product no longer uses. coachkit/moved.py leads here."""

from __future__ import annotations

import math

from coachkit.body.kalman import Z90


def students_t(freedom: float = math.inf) -> float:
    """The 95th percentile of Student's t, as a series. By default, that of the normal curve."""
    return Z90 + 1.524 / freedom + 1.42 / freedom**2 + 0.98 / freedom**3
