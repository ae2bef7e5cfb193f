"""Seven image jobs against one on a loopback API, and the cost of the local posters."""

import base64
import json
import os
import statistics
import time

from benchmarks.harness import BARE_PYTHON, Figure, peak_mib, ratio, seconds
from health_plan_skill import fake_images_api as fake
from support import ROOT, command, environment

EXAMPLES = ROOT / "health-plan/examples"
LATENCY = 2  # Seconds. A slower API would hide more of the client's own work.
IMAGE_BYTES = 2 * 2**20


def _api_figures(scratch):
    image = fake.png(base64.b64encode(os.urandom(IMAGE_BYTES * 3 // 4)).decode())
    reply = fake.answer(json.dumps(fake.holding(image)).encode())

    def slowly(handler):
        time.sleep(LATENCY)
        reply(handler)

    def generate(days, *flags):
        jobs = json.dumps(fake.week(range(1, days + 1)))
        return command("generate_daily_images", "--jobs", jobs, "--allow-partial", *flags)

    with fake.FakeApi() as api:
        api.otherwise, env = slowly, environment(**api.env)
        ratios = [
            seconds(generate(7, f"--out-dir={scratch}/week{n}"), env=env)
            / seconds(generate(1, f"--out-dir={scratch}/day{n}"), env=env)
            for n in range(5)
        ]
        assert len(api.requests) == 5 * 8
        name = f"Seven jobs over one ({LATENCY} s and 2 MiB an image)"
        yield Figure(name, statistics.median(ratios), "times", at_most=1.3)
        api.take_days()
        again = generate(7, f"--out-dir={scratch}/week0")
        yield Figure("A second run of a finished week", seconds(again, env=env), "s")
        yield Figure("Requests in that run", len(api.requests), "requests", at_most=0)
        yield Figure("Seven jobs, peak memory", peak_mib([*again, "--force"], env=env), "MiB")


def measure(scratch):
    yield from _api_figures(scratch)
    for lang, size in (("en", "1536x1024"), ("zh", "1024x1536")):
        flags = ("--jobs", EXAMPLES / f"week-{lang}.json", "--out-dir", scratch / lang)
        local = command("generate_daily_images", "--provider=local", "--size", size, *flags)
        elapsed = statistics.median(seconds(local) for _ in range(3))
        yield Figure(f"Seven local posters ({lang}, {size})", elapsed, "s")
        yield Figure(f"Seven local posters ({lang}, {size}), peak memory", peak_mib(local), "MiB")
        largest = max(path.stat().st_size for path in (scratch / lang).glob("*.png"))
        yield Figure(f"Largest local poster ({lang}, {size})", largest / 1024, "KiB", at_most=600)
    metrics = command("body-metrics", "--input", EXAMPLES / "scale-reading.json")
    yield Figure("body-metrics.py", ratio(metrics, BARE_PYTHON), "bare starts")
