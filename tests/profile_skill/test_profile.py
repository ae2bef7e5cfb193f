"""Onboarding, through the script."""

import json
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coachkit.command.errors import CoachError
from onboarding import answers
from support import ROOT, fails, ok, run_shown_commands

SAM = json.loads((ROOT / "user-onboarding-profile/examples/answers-en.json").read_text())
LATER = "2026-12-27T12:00:00+00:00"

USER_MD = """# User Profile

**Created:** 2026-12-25T20:00:00+08:00
**Updated:** 2026-12-25T20:00:00+08:00

## Basic Info

- **Name:** Sam
- **Age:** 34
- **Sex:** female
- **Height:** 167.6 cm

## Contact
- **Telegram ID:** —

## Health Flags

None

## Communication Preferences
—
"""

pytestmark = pytest.mark.in_process


def save(root, document, *flags, outcome=ok, **options):
    return outcome(
        "user-profile",
        "save",
        "--workspace-dir",
        root,
        "--input",
        "-",
        *flags,
        stdin=document,
        **options,
    )


def status(root):
    return ok("user-profile", "status", "--workspace-dir", root)


def profile(root):
    return ok("user-profile", "show", "--workspace-dir", root)["profile"]


def weights(root):
    return [
        (entry["value"], entry["unit"])
        for entry in json.loads((root / "data/weight.json").read_text()).values()
    ]


def snapshot(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_a_first_save_writes_the_three_files_and_one_weigh_in(tmp_path):
    (tmp_path / "timezone.json").write_text('{"tz": "Asia/Shanghai"}')
    reply = save(tmp_path, SAM)
    assert (reply["action"], reply["next_round"], reply["missing"]) == ("created", "done", [])
    assert reply["in_their_units"] == {
        "height": "5'6\"",
        "weight": "190 lb",
        "target_weight": "155 lb",
        "weight_to_lose": "35 lb",
    }
    assert (tmp_path / "USER.md").read_text("utf-8") == USER_MD
    health = (tmp_path / "health-profile.md").read_text("utf-8")
    assert "## Body\n- **Unit Preference:** lb\n\n" in health and "86.2" not in health
    assert "- **Target Weight:** 70.3 kg\n- **Weight to Lose:** 15.9 kg\n" in health
    notes = (tmp_path / "health-preferences.md").read_text("utf-8")
    assert "## Dietary\n- [2026-12-25] Loves spicy food\n\n## Exercise" in notes
    assert weights(tmp_path) == [(190, "lb")]


def test_the_rounds_resume_and_nothing_is_asked_twice(tmp_path):
    assert (status(tmp_path)["next_round"], status(tmp_path)["introduce"]) == ("name", True)
    steps = [
        ({"name": "小雨"}, "motivation", ["core_motivation"]),
        ({"core_motivation": None, "age": "２９岁"}, "body", ["height", "weight", "sex"]),
        ({"height": "1米63", "weight": "140斤", "sex": "女"}, "target", ["target_weight"]),
        ({"target_weight": "116斤"}, "lifestyle", ["work_type", "exercise_habits"]),
        ({"work_type": "Sedentary", "exercise_habits": "none"}, "confirm", []),
        ({"confirmed": True}, "done", []),
    ]
    for told, next_round, ask in steps:
        save(tmp_path, told)
        resumed = status(tmp_path)
        assert (resumed["next_round"], resumed["ask"], resumed["introduce"]) == (
            next_round,
            ask,
            False,
        )
    assert resumed["in_their_units"]["weight_to_lose"] == "24 斤"
    assert weights(tmp_path) == [(70, "kg")]


def test_wechat_has_introduced_the_coach_already(tmp_path):
    (tmp_path / "channel-source.json").write_text('{"channel": "WeChat"}', "utf-16")
    assert status(tmp_path)["introduce"] is False


def test_a_correction_at_the_summary_replaces_the_first_weigh_in(tmp_path):
    save(tmp_path, {"weight": "109 lb"})
    save(tmp_path, {"weight": "190 lb"}, now="2026-12-25T15:00:00Z")
    assert weights(tmp_path) == [(190, "lb")]


@pytest.mark.real_processes
def test_an_update_touches_only_what_changed(tmp_path):
    save(tmp_path, SAM)
    user = (tmp_path / "USER.md").read_bytes()
    reply = save(tmp_path, {"weight": 186, "name": None, "age": 34}, now=LATER)
    assert reply["changed"] == ["health-profile.md"] and (tmp_path / "USER.md").read_bytes() == user
    health = (tmp_path / "health-profile.md").read_text("utf-8")
    assert f"**Created:** 2026-12-25T12:00:00+00:00\n**Updated:** {LATER}\n" in health
    assert "- **Weight to Lose:** 14.1 kg" in health
    assert weights(tmp_path) == [(190, "lb"), (186, "lb")]


def test_a_hosts_own_lines_survive(tmp_path):
    host = "# USER\n- 昵称：（待采集）\n\n## Locale & Timezone\n- Language: zh"
    host += "\n\n## Automation\n- cron: on\n"
    (tmp_path / "USER.md").write_bytes(host.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "health-profile.md").write_text("# Health\n## Body\n- **BMR:** 1434\n")
    save(tmp_path, {"name": "小雨", "age": 29, "health_flags": ["糖尿病"], "diet_mode": "16:8"})
    assert host[host.index("## Locale") :] in (tmp_path / "USER.md").read_text("utf-8")
    stored = profile(tmp_path)
    keys = ("name", "age", "language", "bmr", "diet_mode", "health_flags")
    assert [stored[key] for key in keys] == ["小雨", 29, "zh", 1434, "if_16_8", ["糖尿病"]]


def test_a_health_flag_goes_only_when_it_is_named(tmp_path):
    save(tmp_path, {"health_flags": ["Pregnant"]})
    save(tmp_path, {"health_flags": []})
    reply = save(tmp_path, {"health_flags": ["asthma"]})
    assert (reply["health_flags"], reply["no_deficit"]) == (["Pregnant", "asthma"], True)
    assert save(tmp_path, {"remove_health_flags": ["pregnant"]})["health_flags"] == ["asthma"]


def test_dropping_a_restriction_warns(tmp_path):
    save(tmp_path, {"food_restrictions": ["peanuts"]})
    assert "peanuts" in save(tmp_path, {"food_restrictions": ["pork"]})["warnings"][0]


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        ({"weight": 190}, "unit"),
        ({"target_weight": "15 kg"}, "target_weight"),
        ({"age": True}, "age"),
        ({"height": "5.10"}, "height"),
        ({"wieght": "80 kg"}, "wieght"),
        ({"meal_times": {"dinner": "25:00"}}, "meal_times.dinner"),
        ({"preferences": [{"category": "music", "text": "jazz"}]}, "preferences[0].category"),
    ],
)
def test_one_bad_value_and_nothing_is_written(tmp_path, bad, named):
    assert named in save(tmp_path, {**SAM, **bad}, outcome=fails)["error"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("weight", "fitting", "odd"), [("140斤", 116, 58), ("70 kg", 58, 116)])
def test_a_bare_number_takes_their_unit_unless_it_must_have_another(tmp_path, weight, fitting, odd):
    save(tmp_path, {"weight": weight})
    assert "- **Unit Preference:** kg" in (tmp_path / "health-profile.md").read_text("utf-8")
    assert save(tmp_path, {"target_weight": fitting})["known"]["target_weight_kg"] == 58
    assert save(tmp_path, {"target_weight": odd}, outcome=fails)["code"] == "missing_unit"


@pytest.mark.real_processes
def test_a_save_that_was_cut_short_can_be_repeated(tmp_path):
    def small_files():  # Room for the weigh-in, and not for the profile.
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    assert save(tmp_path, SAM, outcome=fails, preexec_fn=small_files)["code"] == "write_failed"
    assert not list(tmp_path.glob("*.md"))
    save(tmp_path, SAM, now="2026-12-25T14:00:00Z")
    whole = snapshot(tmp_path)
    assert save(tmp_path, SAM, now="2026-12-25T16:00:00Z")["changed"] == []
    assert snapshot(tmp_path) == whole and weights(tmp_path) == [(190, "lb")]


@pytest.mark.real_processes
def test_simultaneous_preferences_are_all_kept(tmp_path):
    def add(number):
        flags = ("--category", "Cooking & Kitchen", "--text", f"喜欢 {number}")
        plain_c = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        ok("user-profile", "add-preference", "--workspace-dir", tmp_path, *flags, env=plain_c)

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(add, range(12)))
    entries = ok("user-profile", "show", "--workspace-dir", tmp_path)["preferences"]
    assert {entry["text"] for entry in entries} == {f"喜欢 {number}" for number in range(12)}


@pytest.mark.parametrize(
    ("meal", "typed", "stored"),
    [
        ("breakfast", "7:30", "07:30"),
        ("lunch", "noon", "12:00"),
        ("lunch", "12-1", "12:00-13:00"),
        ("lunch", "11:30", "11:30"),
        ("dinner", "7:05 PM", "19:05"),
        ("dinner", 7, "19:00"),
        ("dinner", "晚上7点半", "19:30"),
        ("dinner", "02:00", "02:00"),
    ],
)
def test_meal_times(meal, typed, stored):
    assert answers.meal_time(typed, meal) == stored


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.text(max_size=8)
    | st.just("80 kg"),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["text", "category", "dinner"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(answers.KEYS), JSON, max_size=2))
def test_any_input_is_understood_or_refused(document):
    with suppress(CoachError):
        told = answers.parse(document, "kg", None)
        assert told.given == set(document)
        assert told.weight is None or 25 <= told.weight.kg <= 400


def test_the_commands_in_the_skill_run(tmp_path):
    run_shown_commands("user-onboarding-profile/SKILL.md", tmp_path)
    assert (profile(tmp_path)["name"], weights(tmp_path)) == ("Sam", [(190, "lb")])
