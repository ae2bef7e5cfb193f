"""Timing whole processes against a baseline, the two in turn, so that a busy host slows both."""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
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


def children_of(pid):
    """On Linux."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(stat.parent.name))
    return found


def joint_peak_mib(command, stdin=b"", env=None):
    """The sampled peak of a script and its fork together, with a shared page counted once.

    As with `peak_mib`, the planner that runs beside them is not counted.
    """
    peak, forks = 0, []
    with tempfile.TemporaryFile() as source:
        source.write(stdin)
        source.seek(0)
        options = {"stdin": source, "stdout": subprocess.DEVNULL, "env": env or environment()}
        running = subprocess.Popen(command, **options)
        while running.poll() is None:
            forks, kib = forks or children_of(running.pid), 0
            for pid in (running.pid, *forks):
                with suppress(OSError, IndexError):
                    memory = Path(f"/proc/{pid}/smaps_rollup").read_text()
                    kib += int(memory.partition("Pss:")[2].split()[0])
            peak = max(peak, kib)
            time.sleep(0.01)
    assert running.returncode == 0
    return peak / 1024
