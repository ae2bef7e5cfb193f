"""People who do not comply are told only what their records support."""

import pytest

from journeys import promises
from journeys.lives import KINDS, Life


@pytest.mark.parametrize("kind", KINDS)
def test_six_months(tmp_path, kind):
    life = Life(tmp_path, kind, seed=0).live_on()
    assert promises.broken_in(life) == []
    if kind == "follows":  # Saying nothing would keep every promise too.
        weeks = [told.reply for told in life.heard("week")]
        assert sum(promises.PRAISE[0] in week["message"] for week in weeks) > 13
        assert any(week["next_week"]["why"] == promises.WORDS["why_fits"] for week in weeks)
        dated = [(told.reply["outlook"] or {}).get("goal_date") for told in life.heard("trend")]
        assert sum(map(bool, dated)) > len(dated) / 2
