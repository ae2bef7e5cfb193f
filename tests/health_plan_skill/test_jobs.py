"""Jobs, flags and prompts. No run here has a key."""

import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import support
from coachkit.command.errors import CoachError, take_warnings
from health_plan.posters import jobs
from health_plan_skill.fake_images_api import week

SCRIPT = "generate_daily_images"
EXAMPLES = support.ROOT / "health-plan/examples"
DAY = json.loads((EXAMPLES / "week-en.json").read_bytes())["jobs"][0]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parse(document, image_format="png"):
    return jobs.parse(document, size="1536x1024", image_format=image_format, allow_partial=True)


def changed(**changes):
    """The example's first day, with keys of the day or of its first exercise replaced."""
    day = copy.deepcopy(DAY)
    for key, value in changes.items():
        (day["exercises"][0] if key in day["exercises"][0] else day)[key] = value
    return [day]


@pytest.mark.parametrize(
    ("lang", "parts"),
    [
        (
            "zh",
            [
                "默认 1536x1024 横向 3:2",
                "核心动作[哑铃卧推、坐姿哑铃推肩、上斜俯卧撑]",
                "[45 分钟]",
            ],
        ),
        ("en", ["1536x1024 landscape 3:2", "Target muscles [Chest, Triceps, Shoulders, Abs]"]),
    ],
)
def test_each_prompt_holds_its_own_day_and_is_accepted_back_as_a_prompt(tmp_path, lang, parts):
    path = EXAMPLES / f"week-{lang}.json"
    reply = support.ok(SCRIPT, "--jobs", path, "--dry-run")
    prompts = [job["prompt"] for job in reply["jobs"]]
    assert all(part in prompts[0] for part in parts) and "warnings" not in reply
    for day, prompt in zip(json.loads(path.read_bytes())["jobs"], prompts):
        lines = [f"DAY {day['day']}", day["title"], day["goal"], day["tip"], day["action_cue"]]
        for exercise in day["exercises"]:
            lines += [exercise["name"], exercise["amount"], *exercise["cues"]]
        assert all(line in prompt for line in lines + day["safety"] + day["posture"])
        assert sum(day["goal"] in other for other in prompts) == 1
        assert parse([{"day": 1, "prompt": prompt}]).jobs[0].prompt == prompt


def test_the_language_is_never_inferred_from_the_text():
    chinese = json.loads((EXAMPLES / "week-zh.json").read_bytes())["jobs"]
    assert parse(chinese).jobs[0].prompt.startswith("Create an")


def test_ordinary_variation_gives_the_clean_job():
    loose = changed(day="１", minutes="45", rpe="rpe 6 ～ 7", muscles="Pecs，肱三头肌, SHOULDERS")
    assert parse({"Jobs": [{key.upper(): value for key, value in loose[0].items()}]}) == parse(
        [DAY]
    )


def test_inline_json_and_a_windows_file_give_the_same_reply(tmp_path):
    text = json.dumps(week(), indent=1)
    (tmp_path / "jobs.json").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    inline, saved = (
        support.ok(SCRIPT, "--jobs", source, "--dry-run") for source in (text, "jobs.json")
    )
    assert inline == saved and len(saved["jobs"]) == 7


@pytest.mark.parametrize(
    ("document", "code", "said"),
    [
        ([], "invalid_input", "0 jobs"),
        (week([1, 1]), "duplicate_job", "day 1"),
        (week([8]), "out_of_range", "jobs[0].day"),
        ([{"day": True, "prompt": "x"}], "invalid_number", "jobs[0].day"),
        ([{"day": 1, "prompt": " "}], "missing_field", "needs a prompt"),
        ([{"day": 1, "prompt": "x" * 32_001}], "invalid_text", "32,000"),
        ([{"day": 1, "prompt": "Guaranteed fat loss"}], "prohibited_claim", "day 1 prompt"),
        (changed(prompt="x"), "invalid_input", "both"),
        (changed(exercises=DAY["exercises"][:2]), "invalid_input", "exactly 3"),
        (changed(safety=None), "missing_field", "day 1 safety"),
        (changed(muscles=["wings"]), "invalid_choice", "exercises[0].muscles"),
        (changed(name="Sled push", muscles=None), "missing_field", "exercises[0].muscles"),
        (changed(rest_day="maybe"), "invalid_choice", "day 1 rest_day"),
        (changed(rpe=11), "out_of_range", "exercises[0].rpe"),
        (changed(cues=["Breathe", "保\u200b证瘦"]), "prohibited_claim", "exercises[0].cues[1]"),
        *[
            (changed(output_filename=name), "invalid_filename", "output_filename")
            for name in ("../up.png", "/root.png", "a\\b.png", "manifest.json", ".png", "x" * 300)
        ],
        ([*changed(output_filename="DAY_2.png"), *week([2])], "duplicate_job", "output_filename"),
    ],
)
def test_a_bad_job_is_refused_by_name(document, code, said):
    with pytest.raises(CoachError) as caught:
        parse(document)
    assert caught.value.code == code and said in str(caught.value)


@pytest.mark.parametrize(
    ("given", "movement", "icon", "muscles"),
    [
        ({"name": "Glute bridge"}, "glute_bridge", "", ("glutes", "hamstrings")),
        ({"name": "Slow squats", "movement": "Squat", "muscles": ["legs"]}, "squat", "", ("legs",)),
        ({"name": "Jump squat", "muscles": ["quads"]}, "", "", ("quads",)),
        ({"name": "Squat", "movement": "zercher_squat", "muscles": ["quads"]}, "", "", ("quads",)),
        ({"name": "早睡"}, "", "sleep", ()),
        ({"name": "Lights out at ten", "icon": "Sleep"}, "", "sleep", ()),
        ({"name": "Call a friend", "muscles": []}, "", "relax", ()),
    ],
)
def test_which_picture_an_exercise_gets(given, movement, icon, muscles):
    day = changed(exercises=[{"amount": "5 min", "cues": "Go slowly", **given}] * 3)
    workout = parse(day).jobs[0].workout
    found = workout.exercises[0]
    assert (found.movement, found.icon, found.muscles) == (movement, icon, muscles)
    assert workout.rest_day == bool(icon)
    assert any("has no drawing" in each for each in take_warnings()) == ("zercher" in str(given))


def test_a_hard_day_is_no_rest_day_unless_the_job_says_so():
    assert not parse(changed(muscles=[])).jobs[0].workout.rest_day
    assert parse(changed(rest_day=True)).jobs[0].workout.rest_day


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("week-*.json")), ids=lambda path: path.stem)
def test_every_exercise_of_the_examples_has_a_picture_of_its_own(path):
    days = [job.workout for job in parse(json.loads(path.read_bytes())).jobs]
    assert all(each.movement or each.icon == "notes" for day in days for each in day.exercises)
    assert [day.rest_day for day in days] == [False] * 6 + [True]


def test_the_movements_are_listed_with_their_names():
    reply = support.ok(SCRIPT, "--list-movements")
    names = {row["id"]: row["names"] for row in reply["movements"]}
    assert len(names) >= 40 and {"Dead bug", "死虫式"} <= set(names["dead_bug"])
    assert "sleep" in [row["id"] for row in reply["icons"]]


def test_the_extension_follows_the_format():
    named = [*changed(output_filename="push.png"), *week([2])]
    assert [job.filename for job in parse(named, "webp").jobs] == ["push.webp", "day_2.webp"]
    assert parse(changed(output_filename="a.JPG"), "jpeg").jobs[0].filename == "a.JPG"


def test_maximal_effort_and_a_misspelt_key_earn_warnings():
    parse(changed(rpe="8-9", tips="x"))
    assert [("'tips'" in each, "reaches 9" in each) for each in take_warnings()] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ([], "lacks day 7"),
        (["--size=1000x1000"], "nearest is 1008x1008"),
        (["--quality=max"], "newer model"),
        (["--concurrency=0"], "--concurrency"),
        (["--timeout=nan"], "--timeout"),
        (["--base-url=127.0.0.1/v1"], "--base-url"),
        (["--provider=codex_builtin_imagegen", "--no-fallback"], "drop --no-fallback"),
        (["--provider=local", "--output-format=webp"], "png or jpeg"),
        (["--provider=local", "--size=1024x1024"], "1536x1024 or 1024x1536"),
        (["--list-movements"], "not allowed with"),
        (["--provider=local", "--allow-partial"], "only a prompt"),
    ],
)
def test_a_bad_call_writes_nothing(tmp_path, flags, said):
    reply = support.fails(SCRIPT, "--jobs=-", *flags, stdin=week(range(1, 7)))
    assert said in reply["error"] and not list(tmp_path.iterdir())


@given(
    st.sampled_from([*DAY, *DAY["exercises"][0], "output_filename", "job_id", "rest_day"]), ANY_JSON
)
def test_any_value_gives_a_sound_job_or_a_clear_error(key, value):
    try:
        (job,) = parse(changed(**{key: value})).jobs
    except CoachError as error:
        assert key in str(error)
    else:
        assert job.day in range(1, 8) and f"DAY {job.day}" in job.prompt
        assert "/" not in job.filename and job.filename.lower().endswith(".png")
