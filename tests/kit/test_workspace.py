"""The profile files, and the look-up of language and time zone."""

import json
import tempfile
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from coachkit.command import errors
from coachkit.files import writing
from coachkit.parsing import values
from coachkit.records.preferences_file import Preferences
from coachkit.records.profile_files import FIELDS, KEYS, Profile
from coachkit.workspace import Workspace

NOW = datetime(2026, 12, 25, tzinfo=timezone.utc)


def workspace(root, **files):
    for name, content in files.items():
        text = content if isinstance(content, str) else json.dumps(content)
        (root / f"{name}.{'md' if isinstance(content, str) else 'json'}").write_text(text, "utf-8")
    return Workspace(root)


@pytest.mark.parametrize(
    "line",
    [
        "- **Name:** Mei",
        "Name: Mei",
        "* **Nickname**: Mei",
        "- 昵称：Mei",
        "- **称呼：** Mei",
        "名字: Mei",
        "- Name: （待采集）\n- **What to call them:** Mei",
    ],
)
def test_name_labels(tmp_path, line):
    assert workspace(tmp_path, USER=line).profile.get("name") == "Mei"


@pytest.mark.parametrize("blank", ["—", "-", "None", "N/A", "（待采集）", "（自动填充）", ""])
def test_unknown_values(tmp_path, blank):
    assert (
        workspace(tmp_path, USER=f"- **Age:** {blank}\n- **Sex:** male").profile.get("age") is None
    )


@pytest.mark.parametrize(
    "text",
    [
        "## Health Flags\n\n- pregnant\n",
        "## Health Flags\npregnant",
        "- **Health Flags:** pregnant",
        "### ⚠️ health flags\n* **pregnant**",
    ],
)
def test_health_flag_layouts(tmp_path, text):
    assert workspace(tmp_path, USER=text).profile.get("health_flags") == ["pregnant"]


def test_stray_spaces_and_full_stops(tmp_path):
    profile = workspace(
        tmp_path, USER="-\xa0Name:\xa0Mei\xa0Lin\0\n- Sex: Female.\n- Age: 34 years old"
    ).profile
    assert (profile.get("name"), profile.get("sex"), profile.get("age")) == (
        "Mei Lin",
        "female",
        34,
    )


def test_a_named_zone_follows_daylight_saving_and_beats_a_stale_offset(tmp_path):
    zone = workspace(tmp_path, USER="- Timezone: America/New_York\n- TZ Offset: -18000").zone()
    assert [zone.utcoffset(datetime(2026, month, 1)) for month in (1, 7)] == [
        timedelta(hours=-5),
        timedelta(hours=-4),
    ]


@pytest.mark.parametrize(
    ("files", "flag", "hours"),
    [
        ({"USER": "- Timezone: Asia/Tokyo"}, "3600", 1),
        ({"USER": "- Timezone: asia/tokyo (UTC+9)"}, None, 9),
        (
            {"USER": "- Timezone: Atlantis\n- TZ Offset: 7200", "timezone": {"tz": "Asia/Tokyo"}},
            None,
            2,
        ),
        ({"timezone": {"tz_name": "Asia/Shanghai", "tz_offset": 0}}, None, 8),
        ({"timezone": {"tz_offset": -480}}, None, -8),
        ({}, None, 0),
    ],
)
def test_zone_order(tmp_path, files, flag, hours):
    assert workspace(tmp_path, **files).zone(flag).utcoffset(datetime(2026, 1, 1)) == timedelta(
        hours=hours
    )
    errors.take_warnings()


def test_language_order(tmp_path):
    assert workspace(tmp_path, USER="- Name: 小雨").language() == "en"
    assert workspace(tmp_path, locale={"lang": "zh_CN"}).language() == "zh"
    assert workspace(tmp_path, USER="- **Language:** en").language("zh") == "en"


MARKUP = [
    "\n",
    "## Goals",
    "- **Age:** 99",
    "Age: 99",
    "Language：zh",
    "<!-- x -->",
    "| Sex | male |",
    *"*_`\\#>-[]:1. é张",
]
WORDS = st.lists(st.sampled_from(MARKUP), min_size=1, max_size=8).map("".join) | st.text(
    max_size=30
)


@given(WORDS)
def test_a_persons_words_come_back_as_they_were_and_add_nothing(typed):
    words = values.text(typed, "x")
    assume(not values.is_blank(words.rstrip(".")) and words != "无")
    changes = {
        "name": words,
        "core_motivation": words,
        "health_flags": [words],
        "communication_preferences": words,
    }
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        profile, notes = Profile(root), Preferences(root)
        profile.update(changes)
        notes.add("cooking", words, date(2026, 1, 2))
        writing.replace_files({**profile.changed_files(NOW), **notes.changed_files()})
        stored = Profile(root)
        assert {key: stored.get(key) for key in KEYS} == {**dict.fromkeys(KEYS), **changes}
        assert Preferences(root).entries() == [("cooking", words, "2026-01-02")]
        text = (root / "USER.md").read_text("utf-8")
        assert text.count("\n#") == 4 and "<!--" not in text.replace("\\<", "")


@given(
    st.sampled_from(sorted(FIELDS)),
    st.text("0123456789 .,-/()kgcmft'岁两", max_size=12) | st.text(),
)
def test_any_stored_field_is_a_value_in_range_or_an_error(key, value):
    limits = {
        "age": values.AGE,
        "height_cm": values.HEIGHT_CM,
        "bmr": values.BMR,
        "target_weight_kg": values.WEIGHT_KG,
    }
    with tempfile.TemporaryDirectory() as folder, suppress(errors.CoachError):
        (Path(folder) / FIELDS[key].file).write_text(f"- {FIELDS[key].labels[0]}: {value}", "utf-8")
        read = Profile(Path(folder)).get(key)
        assert read is None or key not in limits or limits[key].holds(read)
