"""Input at and past the limits, with a cap on memory and on processor time."""

import resource
import shutil
import sys

import pytest

from support import ROOT, fails, ok

MB = 2**20
JSON_READERS = {
    "planner-calc": ("plan", "--input"),
    "plan-to-image": ("--output", "card.png", "--input"),
    "user-profile": ("save", "--workspace-dir", ".", "--input"),
    "body-metrics": ("--input",),
    "generate_daily_images": ("--dry-run", "--jobs"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (768 * MB, 768 * MB))


def hollow(path, size):
    with open(path, "wb") as file:
        file.truncate(size)


@pytest.fixture
def workspace(tmp_path):
    shutil.copytree(ROOT / "reward-engine/examples/workspace", tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.mark.parametrize("script", JSON_READERS)
def test_json_inputs_past_the_limits(tmp_path, script):
    hollow(tmp_path / "large", 2000 * MB)
    (tmp_path / "deep").write_text("[" * 65 + "]" * 65)
    (tmp_path / "bottomless").write_text('{"a":' * 200_000)
    for name, code in {"large": "too_large", "deep": "too_deep", "bottomless": "too_deep"}.items():
        assert (
            fails(script, *JSON_READERS[script], name, cwd=tmp_path, preexec_fn=capped)["code"]
            == code
        )


def test_an_input_of_exactly_one_megabyte_is_taken():
    text = (ROOT / "plan-card/examples/sample-input-zh.json").read_text()
    arguments = ("planner-calc", "plan", "--input", "-")
    assert ok(*arguments, stdin=text.ljust(MB), preexec_fn=capped)["plan"]["daily_cal"] == 1503
    assert fails(*arguments, stdin=text.ljust(MB + 1), preexec_fn=capped)["code"] == "too_large"


@pytest.mark.parametrize(
    "name",
    ["USER.md", "PLAN.md", "health-profile.md", "data/badges.json", "data/meals/2026-05-19.json"],
)
def test_a_workspace_file_past_the_limit_is_refused_and_kept(workspace, name):
    hollow(workspace / name, 2000 * MB)
    reply = fails(
        "badge-calc",
        "check",
        "--workspace-dir",
        workspace,
        "--date",
        "2026-05-19",
        preexec_fn=capped,
    )
    assert "20 MB" in reply["error"] and (workspace / name).stat().st_size == 2000 * MB


def test_the_weight_log_and_an_import_past_their_limits(tmp_path):
    hollow(tmp_path / "export.xml", 4097 * MB)
    data = ("--data-dir", tmp_path)
    assert (
        fails(
            "weight-tracker", "import", *data, "--file", tmp_path / "export.xml", preexec_fn=capped
        )["code"]
        == "too_large"
    )
    hollow(tmp_path / "weight.json", 21 * MB)
    assert fails("weight-tracker", "load", *data, preexec_fn=capped)["code"] == "too_large"


@pytest.mark.parametrize(
    ("filler", "is_read"),
    [
        *((filler, True) for filler in (" ", "*_", "|", "1,", "<!-- ")),
        *((filler, False) for filler in ("\n", "a: 1\n", "BMR: x\n", "# \n", "（:\n")),
    ],
)
def test_markdown_that_is_within_the_size_limit_but_absurd(workspace, filler, is_read):
    """One huge line is read, and too many lines are refused, both within the caps."""
    for name in ("PLAN.md", "USER.md"):
        with open(workspace / name, "a", encoding="utf-8") as file:
            file.write("\n## Notes\nName: " + filler * (19 * MB // len(filler.encode())) + "x")
    check = ("badge-calc", "check", "--workspace-dir", workspace, "--date", "2026-05-19")
    if is_read:
        assert ok(*check, preexec_fn=capped)["current_count"] == 14
    else:
        assert "500,000 lines" in fails(*check, preexec_fn=capped)["error"]
