import pytest

from coachkit.command.errors import take_warnings
from weight_tracking.tracker import Tracker


@pytest.fixture
def tracker(tmp_path):
    yield Tracker(tmp_path)
    take_warnings()
