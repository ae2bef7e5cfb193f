import gc
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from coachkit.command import siblings
from coachkit.command.errors import take_warnings

pytest.register_assert_rewrite("support")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _where_scripts_run(request, monkeypatch):
    """A table of cases runs its scripts in this process, and any other test starts real ones.

    The marks `in_process` and `real_processes` say otherwise.
    """
    marks = {mark.name for mark in request.node.iter_markers()}
    here = bool(marks & {"parametrize", "in_process"}) and "real_processes" not in marks
    monkeypatch.setattr("support.in_process", here)
    if here:
        from support import SiblingHere

        monkeypatch.setattr(siblings, "_start", partial(SiblingHere.start, siblings._start))
        monkeypatch.setattr("plan_card.process.import_weasyprint", lambda: None)  # No tuning here.
        monkeypatch.setattr("argparse._", str)  # As a script does: it would search the disk.
    monkeypatch.setattr("os.fsync", lambda _: None)  # A real script still waits for the disk.
    monkeypatch.setattr("os.sync", lambda: None)
    take_warnings()


def pytest_collection_finish():
    """Layout makes many objects, so search for garbage less often, and not among the modules."""
    gc.freeze()
    gc.set_threshold(100_000)
