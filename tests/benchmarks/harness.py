"""Timing whole processes against a baseline, the two in turn, so that a busy host slows both."""

import statistics
import subprocess
import sys
import time
from typing import NamedTuple, Optional

from support import environment

BARE_PYTHON = [sys.executable, "-c", "pass"]
CARD_BASELINE = [sys.executable, "-c", "import weasyprint, pymupdf"]

# A child inherits its parent's peak memory, so a small process of its own starts the command.
_PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / (2**20 if sys.platform == "darwin" else 2**10))
"""


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    at_most: Optional[float] = None
    at_least: Optional[float] = None

    @property
    def met(self):
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and (self.at_least is None or self.value >= self.at_least)


def seconds(command, stdin=b"", env=None):
    """The wall time of one run that must succeed."""
    env = env or environment()
    start = time.perf_counter()
    done = subprocess.run(command, input=stdin, capture_output=True, env=env)
    elapsed = time.perf_counter() - start
    assert done.returncode == 0, done.stdout[-1000:] + done.stderr[-1000:]
    return elapsed


def ratio(command, baseline, rounds=15, before=lambda: None, **options):
    """The median of command over baseline. `before` resets the files, off the clock."""
    ratios = []
    for _ in range(rounds + 1):
        before()
        ratios.append(seconds(command, **options) / seconds(baseline))
    return statistics.median(ratios[1:])  # The first round only warms the caches.


def peak_mib(command, stdin=b"", env=None):
    done = subprocess.run(
        [sys.executable, "-c", _PEAK_OF_CHILD, *command],
        input=stdin,
        capture_output=True,
        env=env or environment(),
    )
    assert done.returncode == 0, done.stderr[-1000:]
    return float(done.stdout)
