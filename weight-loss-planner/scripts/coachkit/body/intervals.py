"""The width of the 90 % intervals that the trend and the re-plan report."""

from __future__ import annotations

import math


def students_t(freedom: float = math.inf) -> float:
    """The 95th percentile of Student's t, as a series. By default, that of the normal curve."""
    return 1.645 + 1.524 / freedom + 1.42 / freedom**2 + 0.98 / freedom**3
