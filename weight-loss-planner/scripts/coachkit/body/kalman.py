"""The Kalman filter that the trend and the expenditure share.

Both have three states: the body's weight, whatever moves it, and water. The scale reads the
first plus the last.
"""

from __future__ import annotations

import math
from typing import NamedTuple

Vector = tuple[float, float, float]
Matrix = tuple[Vector, Vector, Vector]

Z90 = 1.645  # Half the width of a 90 % interval, in standard deviations.

_SCALE_KG = 0.25  # Clothes, the floor, the hour.
_USUAL_MISS = 2.5  # In standard deviations. A reading further off counts for less.
_WIDEST_SWING_KG = 3.0


def times(matrix: Matrix, vector: Vector) -> Vector:
    (a, b, c), (d, e, f), (g, h, i) = matrix
    x, y, z = vector
    return a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z


class Surprise(NamedTuple):
    """How far a reading was from the one expected, and what each state took of that."""

    miss: float
    variance: float
    gain: Vector


class Belief(NamedTuple):
    mean: Vector
    covariance: Matrix

    def stepped(self, step: Matrix, noise: Vector, push: Vector = (0, 0, 0)) -> Belief:
        """A day later: `step` times the state, plus `push`, plus noise of these variances."""
        x, y, z = times(step, self.mean)
        one, two, three = self.covariance
        (a, b, c), (d, e, f), (g, h, i) = times(step, one), times(step, two), times(step, three)
        xx, xy, xz = times(step, (a, d, g))
        _, yy, yz = times(step, (b, e, h))
        _, _, zz = times(step, (c, f, i))
        return Belief(
            (x + push[0], y + push[1], z + push[2]),
            ((xx + noise[0], xy, xz), (xy, yy + noise[1], yz), (xz, yz, zz + noise[2])),
        )

    def ready_for(self, kg: float) -> Belief:
        """What water cannot explain of a reading may be a new level: another scale, a birth."""
        (x, _, z), ((xx, xy, xz), second, third) = self
        shift = abs(kg - x - z) - _WIDEST_SWING_KG
        return self if shift <= 0 else Belief(self.mean, ((xx + shift**2, xy, xz), second, third))

    def weighed(self, kg: float) -> tuple[Belief, Surprise]:
        """After a reading of the scale."""
        (x, y, z), ((xx, xy, xz), (_, yy, yz), (_, _, zz)) = self
        a, b, c = xx + xz, xy + yz, xz + zz
        miss, variance = kg - x - z, a + c + _SCALE_KG**2
        variance *= max(1.0, abs(miss) / math.sqrt(variance) / _USUAL_MISS)
        p, q, r = a / variance, b / variance, c / variance
        xy, xz, yz = xy - p * b, xz - p * c, yz - q * c
        belief = Belief(
            (x + p * miss, y + q * miss, z + r * miss),
            ((xx - p * a, xy, xz), (xy, yy - q * b, yz), (xz, yz, zz - r * c)),
        )
        return belief, Surprise(miss, variance, (p, q, r))


def start(mean: Vector, sd: Vector) -> Belief:
    return Belief(mean, ((sd[0] ** 2, 0, 0), (0, sd[1] ** 2, 0), (0, 0, sd[2] ** 2)))
