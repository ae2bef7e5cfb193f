"""Every way of installing: a wheel, a git URL, symlinks, copies and a read-only tree."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from support import ROOT, SCRIPTS, SKILLS, environment

LEFT_OUT = shutil.ignore_patterns(
    ".git", ".venv*", ".demo", ".*_cache", "__pycache__", "tests", "docs"
)


def call(*words, cwd=None, check=True):
    done = subprocess.run(
        list(map(str, words)),
        cwd=cwd,
        env=environment(),
        capture_output=True,
        encoding="utf-8",
        stdin=subprocess.DEVNULL,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def tree(tmp_path):
    return shutil.copytree(ROOT, tmp_path / "a checkout", ignore=LEFT_OUT)


def exercise(launcher, scratch):
    """Run all the scripts from a folder of their own. Between them they need every asset."""
    scratch.mkdir()
    home = ("--workspace-dir", ".")
    one_day = json.loads((ROOT / "health-plan/examples/week-zh.json").read_text("utf-8"))
    one_day["jobs"] = one_day["jobs"][:1]
    lines = [
        (
            "user-profile",
            "save",
            *home,
            "--input",
            ROOT / "user-onboarding-profile/examples/answers-zh.json",
        ),
        ("planner-calc", "plan", *home, "--write"),
        (
            "plan-to-image",
            "--input",
            ROOT / "plan-card/examples/sample-input-zh.json",
            "--output",
            "card.png",
        ),
        ("saved-plan-to-image", *home, "--output", "saved.png"),
        ("meal-log", "search", "--query", "米饭"),
        ("weekly-report", *home, "--output", "week.png"),
        ("badge-calc", "render", *home, "--level", 1),
        ("weight-tracker", "chart", "--data-dir", "data", "--output", "chart.png"),
        ("body-metrics", "--input", ROOT / "health-plan/examples/scale-reading.json"),
        (
            "generate_daily_images",
            "--provider",
            "local",
            "--allow-partial",
            "--jobs",
            json.dumps(one_day),
            "--out-dir",
            ".",
        ),
    ]
    for script, *arguments in lines:
        assert json.loads(call(*launcher(script), *arguments, cwd=scratch))["ok"] is True
    assert call(*launcher("render-batch"), cwd=scratch) == ""
    for script in set(SCRIPTS) - {line[0] for line in lines} - {"render-batch"}:  # No assets.
        assert call(*launcher(script), "--help").startswith(f"usage: {script}.py")
    pictures = sorted(path.stem for path in scratch.rglob("*.png"))
    assert pictures == ["badge_level_1", "card", "chart", "day_1", "saved", "week"]


def install(source, venv, *flags):
    """Install into a new environment that borrows only the dependencies, so no network is used."""
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    (site,) = venv.glob("lib/python*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    call(
        venv / "bin/python",
        "-m",
        "pip",
        "install",
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        *flags,
        source,
    )
    return lambda script: (venv / "bin" / script,)


def installed_files(venv):
    """The package and its commands, without what names the environment."""
    (package,) = venv.glob("lib/python*/site-packages/nanorhino_skills")
    paths = [*package.rglob("*"), *(venv / "bin" / script for script in SCRIPTS)]
    return {
        path.relative_to(venv): hash(path.read_bytes().replace(bytes(venv), b""))
        for path in paths
        if path.is_file() and path.suffix != ".pyc"
    }


def test_a_wheel_and_a_git_url_install_the_same_working_files(tree, tmp_path):
    (tree / "plan-card/scripts/__pycache__").mkdir()
    (tree / "plan-card/scripts/__pycache__/stale.pyc").touch()
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=tree)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if name.endswith(".pyc")]

    tree = tree.rename(tmp_path / "repository")
    author = ("user.name=Test", "user.email=test@example.com", "commit.gpgsign=false")
    settings = [word for each in (*author, "core.compression=0") for word in ("-c", each)]
    for words in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        call("git", *settings, *words, cwd=tree)
    install(f"git+{tree.as_uri()}", tmp_path / "a", "--no-compile")
    shutil.rmtree(tree)

    exercise(install(wheel, tmp_path / "b"), tmp_path / "elsewhere")
    # The card's command tunes its process as the script does, but not inside a program.
    inside = "import gc, nanorhino_skills as n\ntry: n.plan_to_image()\n"
    inside += "finally: print(gc.isenabled())"
    assert call(tmp_path / "b/bin/python", "-c", inside, check=False).endswith("True\n")
    assert installed_files(tmp_path / "a") == installed_files(tmp_path / "b")


def test_read_only_copies_of_the_skill_folders_and_symlinks_to_them(tmp_path):
    host = tmp_path / "技能 #1? 100%41"
    for skill in SKILLS:
        shutil.copytree(ROOT / skill, host / skill, ignore=LEFT_OUT)
        (tmp_path / skill).mkdir()  # Each alone, so that only the link leads to its siblings.
        (tmp_path / skill / skill).symlink_to(host / skill)
    call("chmod", "-R", "a-w", host)
    before = sorted(host.rglob("*"))

    def linked(script):
        path = SCRIPTS[script].relative_to(ROOT)
        return "env", "PYTHONDONTWRITEBYTECODE=1", sys.executable, tmp_path / path.parts[0] / path

    try:
        exercise(linked, tmp_path / "elsewhere")
        direct = (*linked("meal-log")[:-1], host / "reward-engine/scripts/meal-log.py")
        assert json.loads(call(*direct, "search", "--query", "米饭"))["foods"]
        # Root can write anyway, so what counts is that nothing is written.
        assert sorted(host.rglob("*")) == before
    finally:
        call("chmod", "-R", "u+w", host)


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_script_without_coachkit_says_so(tmp_path, script):
    alone = shutil.copy(SCRIPTS[script], tmp_path)
    assert json.loads(call(sys.executable, alone, check=False))["code"] == "missing_skill"
    assert os.access(SCRIPTS[script], os.X_OK)


def test_the_doctor_passes_here_and_gives_the_mend_on_a_bare_python(tmp_path):
    assert call(sys.executable, ROOT / "tests/doctor.py").count("\nok ") == 4
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path)
    report = call("env", f"PYTHON={tmp_path}/bin/python", ROOT / "run", "doctor", check=False)
    assert report.count("FAILED") == 3 and report.count("-m pip install") == 3
