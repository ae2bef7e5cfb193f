"""The scripts that the deployment's other skills and SKILL.md files call."""

import json

import pytest

from deployment.deployed import HEALTH, snapshot, workspace, write
from support import fails, ok, run_shown_commands

HANDOFF = {
    "source": "tdee_calculator",
    "structured": {
        "age_years": 41,
        "sex": "male",
        "weight_kg": 90.5,
        "activity_level": "sedentary",
    },
}


def weigh(root, *flags, outcome=ok):
    return outcome("save-and-check", "--data-dir", root / "data", *flags)


def rounds(root):
    return ok("onboarding-check", "--workspace", root)


def profile(command, root, document=None):
    flags = () if document is None else ("--input", "-")
    return ok("user-profile", command, "--workspace-dir", root, *flags, stdin=document)


def test_a_weigh_in_comes_back_with_its_context(tmp_path):
    workspace(tmp_path, weigh_ins=20)
    stored = {"status": "active", "type": "walk", "end_date": "2026-12-25", "consensus": "10 min"}
    write(tmp_path / "data/weight-gain-strategy.json", {"active_strategy": stored})
    write(tmp_path / "data/weight-gain-state.json", {"last_intervention_date": "2026-12-20"})
    ignored = ("--plan-file", "x", "--health-profile", "y", "--user-file", "z")
    reply = weigh(tmp_path, "--value", 158, "--unit", "lb", *ignored)
    assert (reply["save"]["action"], reply["save"]["key"]) == (
        "created",
        "2026-12-25T20:00:00+08:00",
    )
    recent = reply["context"].pop("recent_weights")
    assert len(recent) == 14 and recent[0] == {"date": "2026-12-12", "value": 72, "unit": "kg"}
    assert recent[-1] == {"date": "2026-12-25", "value": 158, "unit": "lb"}
    del stored["status"]
    assert reply["context"] == {
        "active_strategy": {"active": True, **stored},
        "last_intervention_date": "2026-12-20",
    }
    corrected = weigh(tmp_path, "--value", 100, "--unit", "kg", "--correct")["save"]
    assert corrected["replaced"]["value"] == 158 and "away from" in corrected["warnings"][0]


@pytest.mark.parametrize("flags", [("--value", "9", "--unit", "kg"), ("--unit", "kg"), ("--what",)])
def test_a_failure_has_a_null_save(tmp_path, flags):
    assert weigh(tmp_path, *flags, outcome=fails)["save"] is None
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("odd", ['{"active_str', "[]", b"\xff\xfe\x00", '{"active_strategy": 3}'])
def test_another_skills_odd_file_fails_nothing(tmp_path, odd):
    for name in ("state", "strategy"):
        write(tmp_path / f"data/weight-gain-{name}.json", odd)
    context = weigh(tmp_path, "--value", 70, "--unit", "kg")["context"]
    assert (context["active_strategy"], context["last_intervention_date"]) == (
        {"active": False},
        None,
    )
    assert weigh(tmp_path, "--mark-intervention")["marked"] is True
    kept = b"".join(path.read_bytes() for path in tmp_path.glob("data/weight-gain-state.*"))
    assert b"2026-12-25" in kept and (b"active_str" in kept or odd[:1] != "{")


@pytest.mark.in_process
def test_an_intervention_is_marked_and_no_weight_saved(tmp_path):
    write(state := tmp_path / "data/weight-gain-state.json", {"streak": 3})
    reply = weigh(tmp_path, "--mark-intervention", "--value", 70, "--tz-offset", 46800)
    assert reply == {"ok": True, "marked": True, "date": "2026-12-26"}
    assert json.loads(state.read_text()) == {"streak": 3, "last_intervention_date": "2026-12-26"}
    assert list(state.parent.iterdir()) == [state]


@pytest.mark.parametrize(
    ("flags", "user", "source", "now"),
    [
        (("--tz-name", "America/Lima", "--tz-offset", 0), "", "arg_tz_name", "25T07:00:00-05:00"),
        (
            ("--tz-name", "Mars/Base", "--tz-offset", 19800),
            "",
            "arg_tz_offset",
            "25T17:30:00+05:30",
        ),
        ((), "Timezone: Asia/Tokyo\nTZ Offset: 46800", "user_md_offset", "26T01:00:00+13:00"),
        ((), "Timezone: Asia/Tokyo\nTZ Offset: soon", "user_md_tzname", "25T21:00:00+09:00"),
        (("--tz-name", ""), "Timezone: —", "server_local", "25T12:00:00+00:00"),
        (("--workspace", "nowhere"), "TZ Offset: 3600", "server_local", "25T12:00:00+00:00"),
    ],
)
def test_now_takes_the_first_usable_zone(tmp_path, flags, user, source, now):
    write(tmp_path / "USER.md", user)
    reply = ok("now", "--workspace", tmp_path, *flags)
    assert (reply["tz_source"], reply["now"]) == (source, f"2026-12-{now}")
    assert reply["date"] == reply["now"][:10]


def test_now_falls_back_on_the_hosts_zone():
    assert ok("now", env={"TZ": "XXX-3"})["now"] == "2026-12-25T15:00:00+03:00"


@pytest.mark.in_process
def test_whoever_finished_the_old_onboarding_is_not_sent_back(tmp_path):
    reply = rounds(workspace(tmp_path))
    assert (reply["onboarding_completed"], reply["fields"]) == (True, {})
    assert reply["next_round"] == "complete" and len(reply["skip_rounds"]) == 8 and reply["summary"]
    for reply in (profile("status", tmp_path), profile("save", tmp_path, {"name": "Wen Li"})):
        assert (reply["next_round"], reply["ask"], reply["introduce"]) == ("done", [], False)


@pytest.mark.in_process
def test_the_rounds_are_read_without_restoring_anything(tmp_path):
    workspace(tmp_path, mark="- **Onboarding Completed:** —\n", plan="\n")
    (tmp_path / "data/weight.json").rename(tmp_path / "data/weight.json.bak")
    before, reply = snapshot(tmp_path), rounds(tmp_path)
    assert [field for field, state in reply["fields"].items() if state != "filled"] == ["plan"]
    assert len(reply["fields"]) == 11 and reply["onboarding_completed"] is False
    assert (reply["next_round"], reply["skip_rounds"][-1]) == ("plan", "diet_preferences")
    assert snapshot(tmp_path) == before and "handoff_detected" not in reply
    write(tmp_path / "PLAN.md", "Eat well")
    assert rounds(tmp_path)["next_round"] == "diet_template"


@pytest.mark.in_process
def test_a_handoff_counts_as_answers_and_the_first_save_keeps_them(tmp_path):
    write(tmp_path / "handoff.json", HANDOFF)
    reply = rounds(tmp_path)
    filled = [field for field, state in reply["fields"].items() if state == "filled"]
    assert filled == ["age", "sex", "weight", "activity_level"]
    assert (reply["handoff_detected"], reply["handoff_source"]) == (True, "tdee_calculator")
    reply = profile("status", tmp_path)
    assert reply["introduce"] and reply["known"] == {"weight_kg": 90.5, "age": 41, "sex": "male"}

    reply = profile("save", tmp_path, {"name": "Bo", "core_motivation": "Sleep", "age": 42})
    assert (reply["next_round"], reply["ask"]) == ("body", ["height"])
    stored = profile("show", tmp_path)["profile"]
    keys = ("age", "weight_kg", "activity_level", "unit_preference")
    assert [stored[key] for key in keys] == [42, 90.5, "sedentary", None]
    profile("save", tmp_path, {"sex": "—", "weight": "195 lb"})
    assert rounds(tmp_path)["fields"]["sex"] == "missing"
    assert len(json.loads((tmp_path / "data/weight.json").read_text())) == 1


@pytest.mark.in_process
def test_a_handoffs_odd_value_is_asked_for(tmp_path):
    write(tmp_path / "handoff.json", {"structured": {"age_years": 400, "sex": "F"}})
    reply = profile("status", tmp_path)
    assert reply["known"] == {"sex": "female"} and "age_years" in reply["warnings"][0]


def test_finalize_names_each_fault_and_records_one_weight(tmp_path):
    flags = ("--workspace", tmp_path, "--weight-value", 140, "--weight-unit", "jin")
    write(tmp_path / "PLAN.md", " \n")
    error = fails("onboarding-finalize", *flags)["error"]
    assert error.count("is missing") == 3 and "PLAN.md is empty" in error
    assert [path.name for path in tmp_path.iterdir()] == ["PLAN.md"]

    workspace(tmp_path, weigh_ins=0)
    first = ok("onboarding-finalize", *flags, "--tz-offset", -36000)
    weight = {"weight_key": "2026-12-25T02:00:00-10:00", "weight_value": 70, "weight_unit": "kg"}
    assert first == {"ok": True, **weight, "already_recorded": False}
    again = ok("onboarding-finalize", *flags, now="2026-12-27T00:00:00Z")
    assert again == {**first, "already_recorded": True}
    assert (tmp_path / ".onboarding-completed").exists()


@pytest.mark.parametrize(
    ("before", "mode", "detected"),
    [
        ("", "inserted", "—"),
        (
            "\n## Automation\n- **Pattern Detection Completed:** 2026-09-01\n",
            "inserted",
            "2026-09-01",
        ),
        ("\n## Automation\n- **Onboarding Completed:** —\n", "updated", "—"),
        ("\n## Automation\n- Onboarding Completed: 2026-01-01\n", "updated", "—"),
    ],
)
def test_the_mark(tmp_path, before, mode, detected):
    workspace(tmp_path, mark=before)
    flags = ("--workspace", tmp_path, "--tz-name", "Pacific/Auckland")
    reply = ok("mark-onboarding-done", *flags)
    assert [*reply.values()] == [True, "2026-12-26", mode, "skipped_unsupported"]
    text = (tmp_path / "health-profile.md").read_text("utf-8")
    head, automation = text.split("## Automation\n")
    assert HEALTH[HEALTH.index("## Activity") :] in head
    assert sorted(automation.splitlines()) == [
        "- **Onboarding Completed:** 2026-12-26",
        f"- **Pattern Detection Completed:** {detected}",
    ]
    assert ok("mark-onboarding-done", *flags)["mode"] == "noop"
    assert (tmp_path / "health-profile.md").read_text("utf-8") == text


def test_there_is_no_mark_without_a_profile(tmp_path):
    assert "health-profile.md" in fails("mark-onboarding-done", "--workspace", tmp_path)["error"]
    assert not list(tmp_path.iterdir())


@pytest.mark.in_process
def test_confirming_sets_the_mark_once(tmp_path):
    assert profile("save", tmp_path, {"name": "Bo"})["onboarding_completed"] is False
    assert profile("save", tmp_path, {"confirmed": True})["onboarding_completed"] is True
    assert rounds(tmp_path)["next_round"] == "complete"
    flags = ("--workspace-dir", tmp_path, "--input", "-")
    later = ok("user-profile", "save", *flags, stdin={"confirmed": True}, now="2027-02-01T00:00Z")
    assert later["changed"] == []


@pytest.mark.parametrize("service", ["wechat", "wecom"])
def test_a_chat_id_in_mixed_case_finds_its_folder(tmp_path, service):
    real = workspace(tmp_path / f"workspace-{service}-dm-accab12")
    given = tmp_path / f"workspace-{service}-dm-accAB12"
    assert len(ok("weight-tracker", "load", "--data-dir", given / "data")) == 1
    assert len(weigh(given, "--value", 71, "--unit", "kg")["context"]["recent_weights"]) == 2
    ok(
        "weight-tracker",
        "set-unit",
        "--health-profile",
        given / "health-profile.md",
        "--unit",
        "lb",
    )
    assert profile("save", given, {"age": 36})["in_their_units"]["weight"] == "156.5 lb"
    assert ok("now", "--workspace", given)["tz_source"] == "user_md_tzname"
    ok("mark-onboarding-done", "--workspace", given)
    ok("planner-calc", "plan", "--workspace-dir", given)
    ok("meal-log", "add", "--workspace-dir", given, "--meal", "lunch", "--calories", 500)
    ok("badge-calc", "check", "--workspace-dir", given)
    assert list(tmp_path.iterdir()) == [real]

    (given / "data").mkdir(parents=True)  # An empty twin is no workspace.
    assert profile("show", given)["profile"]["age"] == 36
    workspace(given, age=50)
    assert profile("show", given)["profile"]["age"] == 50


@pytest.mark.parametrize("skill", ["user-onboarding-profile", "weight-tracking"])
def test_the_commands_in_the_hand_overs_run(tmp_path, skill):
    assert run_shown_commands(f"{skill}/references/hand-overs.md", workspace(tmp_path))[0]["ok"]
