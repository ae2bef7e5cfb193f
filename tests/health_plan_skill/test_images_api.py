"""generate_daily_images.py against a loopback API."""

import json
import signal
import socket
import subprocess
import threading
import time
from functools import partial

import pytest

import support
from health_plan_skill import fake_images_api as fake
from health_plan_skill.fake_images_api import KEY, FakeApi, answer, error, png, week

SCRIPT = "generate_daily_images"
ONCE_EACH = dict.fromkeys(range(1, 8), 1)
SOON = {"retry-after-ms": 1}

pytestmark = pytest.mark.in_process


@pytest.fixture
def api():
    with FakeApi() as server:
        yield server


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def generate(api, out, monkeypatch):
    def call(*flags, jobs=None, how=support.ok, env=()):
        arguments = ("--jobs", "-", "--out-dir", out, *flags)
        if env or not support.in_process:
            return how(SCRIPT, *arguments, stdin=jobs or week(), env={**api.env, **dict(env)})
        with monkeypatch.context() as patch:
            patch.setattr(support, "environment", partial(support.environment, **api.env))
            return how(SCRIPT, *arguments, stdin=jobs or week())

    return call


def column(reply, key):
    return [job.get(key) for job in reply["jobs"]]


def manifest(out):
    return json.loads((out / "manifest.json").read_bytes())


def start(api, out):
    return subprocess.Popen(
        support.command(SCRIPT, "--jobs", json.dumps(week()), "--out-dir", out),
        env=support.environment(**api.env),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell ignores SIGINT for its background jobs, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def wait_until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


@pytest.mark.real_processes
def test_seven_jobs_are_in_flight_together_and_each_day_gets_its_own_image(api, out, generate):
    api.otherwise = fake.after(threading.Barrier(7, timeout=30).wait)
    reply = generate(jobs=week()[::-1])
    assert reply == {
        "ok": True,
        "provider": "openai_gpt_image_2",
        "model": "gpt-image-2",
        "size": "1536x1024",
        "quality": "medium",
        "concurrency": 7,
        "jobs": [
            {
                "day": day,
                "job_id": f"day_{day}",
                "status": "succeeded",
                "image_reference": str(out / f"day_{day}.png"),
                "attempts": 1,
            }
            for day in range(1, 8)
        ],
    }
    assert {"ok": True, **manifest(out)} == reply
    for day in range(1, 8):
        assert (out / f"day_{day}.png").read_bytes() == png(f"Poster for Day {day}")
    assert not any(b"Poster for" in path.read_bytes() for path in out.glob("*.json*"))


def test_concurrency_limits_the_requests_in_flight(api, generate):
    inside, seen, pair = [], [], threading.Barrier(2, timeout=30)

    def meet():
        inside.append(None)
        pair.wait()
        time.sleep(0.05)
        seen.append(len(inside))
        inside.pop()

    api.otherwise = fake.after(meet)
    generate("--concurrency", 2, "--allow-partial", jobs=week(range(1, 7)))
    assert max(seen) == 2 and len(seen) == 6


PASSING = {
    **{str(status): error(status, headers=SOON) for status in (408, 409, 429, 500, 502, 503)},
    "told to": error(400, headers={"x-should-retry": "true", **SOON}),
    "html": answer(b"<h1>Bad gateway</h1>", 502),
    "drop": fake.drop,
    "stall": fake.stall,
    "trickle": fake.trickle,
    "truncated": fake.truncate,
    "empty data": answer({"data": []}),
    "not json": answer(b"<html>"),
    "not an image": answer(fake.holding(b"hello")),
    "half an image": answer(fake.holding(png()[:-9])),
}


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_retries_that_day_alone(api, out, generate, monkeypatch, fault):
    monkeypatch.setattr("health_plan.api.retries.backoff", lambda _: 0)
    api.scripts[3] = [PASSING[fault]]
    reply = generate("--timeout", 2)
    assert api.take_days() == {**ONCE_EACH, 3: 2}
    assert column(reply, "attempts") == [1, 1, 2, 1, 1, 1, 1]
    assert not any(column(reply, "error"))
    assert (out / "day_3.png").read_bytes() == png("Poster for Day 3")


@pytest.mark.parametrize(
    ("play", "said"),
    [
        (error(400, "moderation_blocked"), "moderation_blocked"),
        (error(400, param="size", message="That model no longer has it"), "HTTP 400"),
        (error(401), "HTTP 401"),
        (error(403, message="Verify your organization"), "Verify your organization"),
        (error(429, kind="insufficient_quota", headers={"x-should-retry": "true"}), "quota"),
        (error(500, headers={"x-should-retry": "false"}), "HTTP 500"),
    ],
)
def test_a_lasting_fault_fails_one_day_and_the_next_run_sends_only_it(
    api, out, generate, play, said
):
    api.scripts[5] = [play]
    reply = generate(how=support.fails)
    assert reply["code"] == "generation_failed" and "fallback_required" not in reply
    assert column(reply, "status") == ["succeeded"] * 4 + ["failed"] + ["succeeded"] * 2
    assert said in reply["jobs"][4]["error"] and not (out / "day_5.png").exists()
    assert manifest(out)["jobs"] == reply["jobs"] and api.take_days() == ONCE_EACH
    assert column(generate(), "attempts") == [0, 0, 0, 0, 1, 0, 0]
    assert api.take_days() == {5: 1}


def test_retries_run_out_and_one_days_server_error_is_no_outage(api, generate):
    api.scripts[2] = [error(500, headers=SOON)] * 9
    assert generate(how=support.fails)["jobs"][1]["attempts"] == 3
    reply = generate("--retries", 4, how=support.fails)
    assert (reply["code"], reply["jobs"][1]["attempts"]) == ("generation_failed", 5)


def test_the_wait_that_the_server_asks_for_is_kept(api, generate):
    api.scripts[1] = [error(429, headers={"Retry-After": 1})]
    generate()
    first, second = (request["at"] for request in api.requests if request["day"] == 1)
    assert second - first >= 1


@pytest.mark.parametrize("refills", [True, False])
def test_the_lowest_tier_gives_the_whole_week(api, generate, monkeypatch, refills):
    monkeypatch.setattr("health_plan.api.retries.backoff", lambda _: 0)  # It would be scaled too.
    api.otherwise = fake.five_a_minute(3, refills=refills)
    reply = generate()
    assert set(column(reply, "status")) == {"succeeded"}
    assert 7 < len(api.requests) <= 11


@pytest.mark.parametrize("headers", [{}, {"x-should-retry": "true"}])
def test_a_long_wait_is_reported_and_nothing_is_sent_again(api, generate, headers):
    api.otherwise = error(429, "rate_limit_exceeded", headers={"Retry-After": 300, **headers})
    reply = generate(how=support.fails)
    assert api.take_days() == ONCE_EACH and reply["code"] == "generation_failed"
    assert all("wait of 300 s" in each for each in column(reply, "error"))


@pytest.mark.parametrize(
    "code",
    ["credit_balance_exhausted", "project_spend_limit_exceeded", "billing_hard_limit_reached"],
)
def test_a_billing_code_falls_back_at_once_whatever_its_type(api, generate, code):
    api.otherwise = error(429, code, "requests", headers=SOON)
    assert code in generate()["fallback_reason"] and api.take_days() == ONCE_EACH


def test_states_are_shown_in_the_inputs_language(api, generate):
    api.scripts = {2: [error(503, headers=SOON)], 4: [error(400)]}
    done = generate(jobs={"locale": {"language": "zh_CN"}, "jobs": week()}, how=support.run)

    def states(day):
        lines = done.stderr.splitlines()
        return [line.split("：")[1].split()[0] for line in lines if line.startswith(f"Day {day}")]

    assert states(2) == ["排队中", "生成中", "失败重试", "生成中", "成功"]
    assert states(4) == ["排队中", "生成中", "失败"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_keeps_every_finished_image(api, out, generate, number):
    api.scripts = {3: [fake.stall], 6: [error(429, headers={"Retry-After": 100})]}
    live = ["succeeded"] * 2 + ["generating"] + ["succeeded"] * 2 + ["retrying", "succeeded"]
    with start(api, out) as process:
        try:
            wait_until(lambda: len(api.requests) == 7 and column(manifest(out), "status") == live)
        finally:
            process.send_signal(number)
        output, log = process.communicate(timeout=30)
    if number != signal.SIGKILL:
        reply = json.loads(output)
        assert (process.returncode, reply["code"]) == (1, "interrupted")
        assert column(reply, "status").count("succeeded") == 5 and b"Traceback" not in log
    api.take_days()
    generate()
    assert api.take_days() == {3: 1, 6: 1}


def test_two_runs_at_once_buy_each_image_once(api, out):
    api.otherwise = fake.after(lambda: time.sleep(0.5))
    with start(api, out) as first, start(api, out) as second:
        assert all(json.loads(each.communicate()[0])["ok"] for each in (first, second))
    assert api.take_days() == ONCE_EACH


def test_only_a_changed_request_or_a_lost_file_is_bought_again(api, out, generate):
    generate()
    api.take_days()
    jobs = week()
    jobs[0]["prompt"] += ", brighter"
    (out / "day_2.png").unlink()
    (out / "day_3.png").write_bytes(png()[:30])
    jobs[3]["output_filename"], jobs[4]["output_filename"] = "day_5.png", "day_4.png"
    generate("--timeout", 99, jobs=jobs)
    assert api.take_days() == {1: 1, 2: 1, 3: 1}
    assert (out / "day_5.png").read_bytes() == png("Poster for Day 4")
    assert (out / "day_4.png").read_bytes() == png("Poster for Day 5")
    for flags in (["--force"], ["--quality=high"], ["--size=1024x1024"], ["--model=gpt-image-3"]):
        generate(*flags, jobs=jobs)
        assert api.take_days() == ONCE_EACH


def test_other_runs_and_damage_in_between_lose_no_receipt(api, out, generate):
    generate()
    generate("--allow-partial", jobs=week([2]))
    changed = [{**job, "prompt": job["prompt"] + "!"} for job in week()]
    assert generate(jobs=changed, env={"OPENAI_API_KEY": ""})["fallback_required"]
    (out / "manifest.json").write_text("{")
    (out / ".receipts.json").write_text("[1]")
    assert "restored" in generate()["warnings"][0]
    assert "fallback_required" not in generate(env={"OPENAI_API_KEY": ""})
    assert api.take_days() == ONCE_EACH


def test_local_posters_do_not_replace_paid_ones_unasked(out, generate):
    generate()
    example = (support.ROOT / "health-plan/examples/week-en.json").read_bytes()
    reply = generate("--provider=local", jobs=example, how=support.fails)
    assert reply["code"] == "paid_image_exists"
    assert (out / "day_1.png").read_bytes() == png("Poster for Day 1")


@pytest.mark.parametrize(
    ("play", "code"),
    [
        (error(401, "invalid_api_key"), "key_refused"),
        (error(403, "unsupported_country_region_territory"), "key_refused"),
        (error(429, "insufficient_quota", "insufficient_quota"), "no_quota"),
        (error(404, "model_not_found"), "model_unavailable"),
        (error(503, headers=SOON), "api_outage"),
    ],
)
def test_an_api_that_can_serve_nothing_hands_over_the_prompts(api, generate, play, code):
    api.otherwise = play
    reply = generate()
    assert reply["fallback_required"] == reply["provider"] == "codex_builtin_imagegen"
    assert "HTTP" in reply["fallback_reason"]
    assert column(reply, "prompt") == [job["prompt"] for job in week()]
    reply = generate("--no-fallback", how=support.fails)
    assert reply["code"] == code and not any(column(reply, "prompt"))


def test_a_week_of_blocked_prompts_is_not_handed_to_another_provider(api, generate):
    api.otherwise = error(400, "moderation_blocked")
    assert generate(how=support.fails)["code"] == "generation_failed"


def test_an_unreachable_api_falls_back(generate):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held, and not listening.
        url = f"http://127.0.0.1:{ours.getsockname()[1]}/v1"
        reply = generate("--base-url", url, "--retries=0", "--timeout=2")
    assert "could not be reached" in reply["fallback_reason"]


def test_without_a_key_only_the_missing_days_are_handed_over(api, out, generate):
    no_key = {"OPENAI_API_KEY": " "}
    assert generate("--no-fallback", env=no_key, how=support.fails)["code"] == "missing_api_key"
    assert not out.exists()
    generate("--allow-partial", jobs=week(range(1, 7)))
    for reply in (generate(env=no_key), generate("--provider=codex_builtin_imagegen")):
        assert column(reply, "prompt") == [None] * 6 + ["Poster for Day 7"]
        assert reply["fallback_required"] == manifest(out)["fallback_required"]
    assert 7 not in api.take_days()


@pytest.mark.parametrize(
    "refusal",
    [
        error(404, "model_not_found"),
        error(400, "invalid_value", param="model"),
        error(410, message="The model `gpt-image-2` has been shut down."),
    ],
)
def test_the_retired_default_gives_way_to_its_successor(api, generate, refusal):
    api.retired["gpt-image-2"] = refusal
    reply = generate("--retries=0")
    assert (reply["model"], reply["requested_model"]) == ("gpt-image-2.6-flare", "gpt-image-2")
    assert "retired" in reply["warnings"][0]
    assert sum(request["model"] == "gpt-image-2.6-flare" for request in api.requests) == 7
    api.take_days()
    assert generate()["model"] == "gpt-image-2.6-flare" and not api.requests


def test_a_named_model_is_never_replaced(api, generate):
    api.retired["gpt-image-2"] = error(404, "model_not_found")
    assert generate("--model=gpt-image-2")["fallback_required"]
    assert generate(env={"OPENAI_IMAGE_MODEL": "gpt-image-2"})["fallback_required"]
    assert {request["model"] for request in api.requests} == {"gpt-image-2"}


def test_a_reference_goes_to_edits_and_sets_the_canvas(api, tmp_path, generate):
    reference = tmp_path / "reference.png"
    reference.write_bytes(png("first\r\n--", 1080, 1440))
    jobs = [{**job, "prompt": job["prompt"] + "\n海报"} for job in week()]
    assert generate("--reference", reference, jobs=jobs)["size"] == "1104x1472"
    sent = {(each["path"], each["size"], each["image"]) for each in api.requests}
    assert sent == {("/v1/images/edits", "1104x1472", reference.read_bytes())}
    assert {each["prompt"] for each in api.requests} == {job["prompt"] for job in jobs}
    api.take_days()
    reference.write_bytes(png("second", 1080, 1440))
    generate("--reference", reference, jobs=jobs)
    assert api.take_days() == ONCE_EACH
    reference.write_text("not a picture")
    assert generate("--reference", reference, how=support.fails)["code"] == "invalid_image"


def test_the_key_is_in_no_output(api, out, generate):
    api.otherwise = error(401, message=f"Incorrect key {KEY} (sk-ab***7e2b)\n\x1b[2J")
    for key in (KEY, f"{KEY}\r\n", f"{KEY}\nsecond line"):
        done = generate(env={"OPENAI_API_KEY": key}, how=support.run)
        written = "".join(path.read_text() for path in out.iterdir())
        assert "7e2b" not in done.stdout + done.stderr + written and "\x1b" not in done.stderr
    assert support.reply_of(done)["code"] == "invalid_api_key"


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_the_key_follows_no_redirect(api, generate, status):
    with FakeApi() as elsewhere:
        api.otherwise = answer(b"", status, {"Location": f"{elsewhere.url}/images/generations"})
        assert "redirect" in generate()["fallback_reason"]
        assert not elsewhere.requests


def test_a_dry_run_sends_and_writes_nothing(api, out, generate):
    reply = generate("--dry-run")
    assert column(reply, "prompt") == [job["prompt"] for job in week()]
    assert set(column(reply, "status")) == {"queued"}
    assert not api.requests and not out.exists()


def test_nothing_is_bought_that_could_not_be_saved_in_the_folder(api, out, tmp_path, generate):
    out.write_text("a file")
    assert generate(how=support.fails)["code"] == "write_failed"
    out.unlink()
    out.mkdir()
    (out / "day_4.png").symlink_to(tmp_path / "elsewhere.png")
    assert generate(how=support.fails)["code"] == "write_failed"
    assert not api.requests


def test_a_chinese_file_name_is_kept_under_an_ascii_locale(api, out, generate):
    jobs = [{"day": 1, "prompt": "Day 1 海报", "output_filename": "第一天.png"}]
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for _ in range(2):
        reply = generate("--allow-partial", jobs=jobs, env=ascii_only)
    assert column(reply, "image_reference") == [str(out / "第一天.png")]
    assert (out / "第一天.png").exists() and api.take_days() == {1: 1}
