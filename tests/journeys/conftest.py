import pytest

from journeys.coach import Coach


@pytest.fixture
def coach(tmp_path):
    return Coach(tmp_path)
