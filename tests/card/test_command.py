"""plan-to-image.py and render-batch.py, as the SMS service runs them."""

import copy
import json
import os
import pty
import resource
import subprocess
from contextlib import closing

import pytest
from PIL import Image

from coachkit.command import siblings
from coachkit.command.errors import take_warnings
from support import ROOT, command, environment, fails, ok, reply_of, run, run_shown_commands

EXAMPLES = ROOT / "plan-card" / "examples"
WITH_GOAL = json.loads((EXAMPLES / "sample-input-with-goalweight.json").read_text())
CLAIM = {"kind": "sms_claim", "number": "+12025550142", "body": "7K3M9QXD"}


def card(output, document=WITH_GOAL, *flags, outcome=ok, **options):
    return outcome(
        "plan-to-image", "--input", "-", "--output", output, *flags, stdin=document, **options
    )


def changed(path, value):
    document = copy.deepcopy({**WITH_GOAL, "qr": CLAIM})
    section, key = path.split(".")
    document[section][key] = value
    return document


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_the_examples(tmp_path, example):
    done = run("plan-to-image", "--input", example, "--output", "new/card.png", cwd=tmp_path)
    reply, output = reply_of(done), tmp_path / "new" / "card.png"
    assert (done.returncode, done.stderr) == (0, "")
    assert reply["png"] == str(output) and reply["bytes"] == output.stat().st_size <= 614_400
    assert os.listdir(output.parent) == ["card.png"]
    with Image.open(output) as image:
        assert image.size == (1080, 3540 if "qr" in example.name else 3200)
    assert len(reply["plan"]["first_week"]) == 5
    assert list(reply["plan"]["sample_day"]) == [
        "breakfast",
        "lunch",
        "dinner",
        "snacks",
        "formula",
    ]


@pytest.mark.in_process
def test_plan_markdown_has_the_lines_that_others_read_and_no_jargon(tmp_path):
    text = card(tmp_path / "c.png")["plan_markdown"]
    assert "<!-- daily-calorie-target-kcal: 1796 -->" in text.splitlines()[:4]
    assert (
        "Daily calorie target: 1,796 Cal\n" in text and "Daily calorie deficit: ~660 Cal\n" in text
    )
    assert not [
        word for word in ("protein", "tdee", "bmr", "breakfast", "**", "|") if word in text.lower()
    ]


@pytest.mark.in_process
def test_a_resaved_input_on_a_bare_host_gives_the_same_bytes(tmp_path):
    clean = card(tmp_path / "clean.png")
    typed = copy.deepcopy(WITH_GOAL)
    typed["profile"].update(
        sex=" Female", weight_kg="86,2", height_cm="１６８", activity_level="Moderately Active"
    )
    typed["tdee"] = {"recommended": "2,456", "bmr": "1581"}
    del typed["locale"]
    data = json.dumps(typed, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode("utf-16")
    host = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "HOME": "/nonexistent",
        "FONTCONFIG_FILE": "/nonexistent",
        "PATH": "",
    }
    resaved = card(tmp_path / "resaved.png", data, env=host)
    assert resaved["plan"] == clean["plan"]
    assert (tmp_path / "resaved.png").read_bytes() == (tmp_path / "clean.png").read_bytes()


@pytest.mark.in_process
def test_the_reply_passes_on_what_the_caller_must_know(tmp_path):
    reply = card(tmp_path / "c.png", changed("profile.health_flags", ["bulimia", "blorft"]))
    assert (reply["hide_numbers"], reply["unclassified_flags"]) == (True, ["blorft"])
    assert reply["conditions"] == ["eating_disorder"]
    assert card(tmp_path / "c.png")["hide_numbers"] is False


def test_a_chinese_path_in_an_ascii_locale_with_stderr_closed(tmp_path):
    host = {"env": {"LC_ALL": "C", "PYTHONUTF8": "0"}, "preexec_fn": lambda: os.close(2)}
    warned = changed("profile.goal", 70)
    line = {"input": warned, "output": str(tmp_path / "批量.png")}
    replies = card(tmp_path / "计划.png", warned, **host), ok("render-batch", stdin=line, **host)
    for reply, name in zip(replies, ("计划.png", "批量.png")):
        assert reply["png"] == str(tmp_path / name) and reply["warnings"]
        assert (tmp_path / name).stat().st_size == reply["bytes"]


def test_each_odd_line_gets_one_reply_that_names_the_cause(tmp_path):
    line = json.dumps({"input": WITH_GOAL, "output": "c.png", "width": 240}).encode()
    lines = {
        line.replace(b'"output"', b'\r"output"'): "c.png",
        line.replace(b"c.png", b"c\r.png"): "control character",
        line.replace(b"c.png", rb"\ud800.png"): "lone surrogate",
        line.replace(b"c.png", rb"\udc80.png"): "lone surrogate",
        line.replace(b"c.png", "懷孕.png".encode("big5")): "UTF-8",
    }
    replies = run("render-batch", stdin=b"\n".join(lines), cwd=tmp_path).stdout.splitlines()
    assert len(replies) == len(lines) and os.listdir(tmp_path) == ["c.png"]
    for reply, cause in zip(replies, lines.values()):
        assert cause in reply and "internal_error" not in reply


def test_the_tuned_import_is_the_one_in_use(tmp_path):
    def imported(document):
        done = card(tmp_path / "c.png", document, outcome=run, env={"PYTHONPROFILEIMPORTTIME": "1"})
        return {line.split("|")[-1].strip() for line in done.stderr.splitlines()}

    plain = imported(WITH_GOAL)
    assert "weasyprint.css" in plain
    assert not {name for name in plain if name.startswith(("qrcode", "fontTools.sub", "PIL.Im"))}
    assert "qrcode.main" in imported({**WITH_GOAL, "qr": CLAIM})


@pytest.mark.in_process
def test_it_shrinks_to_the_budget_and_no_further_than_it_must(tmp_path):
    reply = card(tmp_path / "c.png", WITH_GOAL, "--max-bytes", 200_000)
    with Image.open(tmp_path / "c.png") as image:
        assert 480 < image.width == reply["width"] < 1080
    assert 170_000 < reply["bytes"] <= 200_000


@pytest.mark.parametrize(
    ("document", "flags", "code", "named"),
    [
        ("", [], "invalid_json", "empty"),
        ('{"profile": {', [], "invalid_json", "line 1"),
        ("[]", [], "invalid_input", "object"),
        ('{"tdee": 1, "tdee": 2}', [], "duplicate_key", "tdee"),
        ({"tdee": WITH_GOAL["tdee"]}, [], "missing_field", "profile"),
        (changed("profile.weight_kg", float("nan")), [], "invalid_number", "profile.weight_kg"),
        (changed("profile.age_years", True), [], "invalid_number", "profile.age_years"),
        (changed("profile.height_cm", 1.68), [], "out_of_range", "metres"),
        (changed("profile.intent", "shred"), [], "invalid_choice", "recomp"),
        (changed("tdee.recommended", 10_280), [], "out_of_range", "kilojoules"),
        (changed("tdee.recommended", 1500), [], "tdee_below_floor", "1,581"),
        (changed("qr.kind", "url"), [], "invalid_choice", "sms_claim"),
        (changed("qr.number", "call:me"), [], "invalid_qr", "qr.number"),
        (changed("qr.body", " "), [], "invalid_qr", "qr.body"),
        (changed("qr.body", "码" * 54), [], "invalid_qr", "160"),
        (WITH_GOAL, ["--width", "239"], "out_of_range", "width"),
        (WITH_GOAL, ["--max-bytes", "20000"], "over_byte_budget", "480 px"),
        (WITH_GOAL, ["--colour", "red"], "usage", "--colour"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(tmp_path, document, flags, code, named):
    done = card(tmp_path / "new" / "c.png", document, *flags, outcome=run)
    reply = reply_of(done)
    assert (reply["ok"], reply["code"]) == (False, code) and named in reply["error"]
    assert done.returncode == (2 if code == "usage" else 1) and "Traceback" in done.stderr
    assert not list(tmp_path.iterdir())


def test_an_existing_card_survives_a_full_disk(tmp_path):
    (tmp_path / "c.png").write_bytes(b"the old card")
    reply = card(
        tmp_path / "c.png",
        outcome=fails,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999)),
    )
    assert reply["code"] == "write_failed"
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"the old card"]


@pytest.mark.parametrize(
    ("raised", "advice"),
    [("ImportError", "pip install 'weasyprint"), ("OSError", "dnf install pango")],
)
def test_a_missing_library_gives_its_install_command(tmp_path, raised, advice):
    (tmp_path / "weasyprint.py").write_text(f"print('noise')\nraise {raised}('absent')")
    reply = card(tmp_path / "c.png", outcome=fails, env={"PYTHONPATH": str(tmp_path)})
    assert reply["code"] == "missing_library" and advice in reply["error"]


def test_the_workers_planner_warns_each_time_and_is_replaced_if_it_dies():
    french = changed("locale.language", "fr")
    with closing(siblings.Service(siblings.PLANNER, "plan-lines")) as planner:
        for document, warnings in ((french, 1), (WITH_GOAL, 0), (french, 1)):
            assert planner.ask(document)["plan"]["daily_cal"] == 1796
            assert len(take_warnings()) == warnings
        planner._process.kill()
        planner._process.wait()
        assert planner.ask(WITH_GOAL)["plan"]["daily_cal"] == 1796


@pytest.mark.in_process
def test_a_worker_answers_each_line_before_the_next_and_a_bad_one_fails_alone(tmp_path):
    def order(name, document=WITH_GOAL, **more):
        return json.dumps({"id": name, "input": document, "output": str(tmp_path / name), **more})

    chinese = changed("locale.language", "zh")
    lines = [
        order("a", chinese),
        "{oops",
        order("b", changed("tdee.bmr", None)),
        "x" * 3_000_000,
        order("c", width=540),
        order("d"),
    ]
    terminal, progress = pty.openpty()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": progress}
    with subprocess.Popen(
        command("render-batch"), env=environment(), encoding="utf-8", **pipes
    ) as worker:
        replies = []
        for line in lines:
            print(line, end="\r\n\n", file=worker.stdin, flush=True)
            replies.append(json.loads(worker.stdout.readline()))
    assert worker.returncode == 0 and b"3 rendered, 3 failed" in os.read(terminal, 9999)
    os.close(terminal)
    os.close(progress)
    assert [(reply.get("id"), reply.get("code"), reply.get("width")) for reply in replies] == [
        ("a", None, 1080),
        (None, "invalid_json", None),
        ("b", "missing_field", None),
        (None, "too_large", None),
        ("c", None, 540),
        ("d", None, 1080),
    ]
    card(tmp_path / "alone")
    assert (tmp_path / "d").read_bytes() == (tmp_path / "alone").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_long_queue_is_answered_in_order_with_the_same_cards(tmp_path, encoding):
    orders = [{"id": n, "input": WITH_GOAL, "output": str(tmp_path / f"{n}.png")} for n in range(8)]
    orders = [{**order, "width": 240} for order in orders]
    orders[2]["max_bytes"] = 1000  # Fails while it is drawn.
    orders[3]["input"] = {}  # Fails before that.
    orders[5]["input"] = changed("profile.goal", 70)  # Earns a warning.
    text = "".join(json.dumps(order) + "\r\n" for order in orders)
    done = run("render-batch", stdin=text.encode(encoding))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply["id"] for reply in replies] == list(range(8))
    assert [reply.get("code") for reply in replies[1:5]] == [
        None,
        "over_byte_budget",
        "missing_field",
        None,
    ]
    assert [reply["id"] for reply in replies if "warnings" in reply] == [5]
    assert len({(tmp_path / f"{n}.png").read_bytes() for n in (0, 1, 4, 6, 7)}) == 1


def test_the_commands_in_the_skill_run(tmp_path):
    assert [reply["ok"] for reply in run_shown_commands("plan-card/SKILL.md", tmp_path)] == [
        True,
        True,
    ]
