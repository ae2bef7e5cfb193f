"""Importing a 500 MB Apple Health export, as XML and as its zip, and awkward tables."""

import json
import shutil
import statistics
import time
import zipfile
from datetime import date, datetime, timedelta

from benchmarks.harness import Figure, peak_mib, seconds
from weight_tracking.tracker import Tracker

RECORD = (
    ' <Record type="HKQuantityTypeIdentifier{kind}" sourceName="Watch" sourceVersion="11.2" '
    'unit="{unit}" creationDate="{day} 07:00:00 -0800" startDate="{day} 07:00:00 -0800" '
    'endDate="{day} 07:00:00 -0800" value="{value}"/>\n'
)


def write_export(path, megabytes):
    """Ten days to the megabyte: each has a weigh-in, a BMI and some hundreds of heart rates."""
    with path.open("w") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_US">\n')
        for number in range(10 * megabytes):
            day = date(2026, 12, 1) - timedelta(number)
            file.write(RECORD.format(kind="BodyMass", unit="lb", day=day, value=180 + number % 5))
            file.write(RECORD.format(kind="BodyMassIndex", unit="count", day=day, value=26))
            pulse = RECORD.format(kind="HeartRate", unit="count/min", day=day, value=61)
            file.write(pulse * (100_000 // len(pulse)))
        file.write("</HealthData>\n")
    return path


def weigh_ins(count):
    return (f"{datetime(2026, 12, 1) - timedelta(hours=n)},{80 + n % 5}\n" for n in range(count))


def measure(scratch):
    tracker = Tracker(scratch)

    def afresh(measuring, path, days):
        shutil.rmtree(tracker.data, ignore_errors=True)
        result = measuring(tracker.command("import", "--file", path))
        assert len(tracker.stored()) == days
        return result

    small, large = (write_export(scratch / f"{size}.xml", size) for size in (50, 500))
    rounds = [(afresh(seconds, small, 500), afresh(seconds, large, 5000)) for _ in range(5)]
    short, long = map(statistics.median, zip(*rounds))
    yield Figure("500 MB of XML", long, "s")
    yield Figure("its time over that of 50 MB", long / short, "x", at_most=11)
    yield Figure("500 MB of XML, peak memory", afresh(peak_mib, large, 5000), "MiB", at_most=80)
    archive = scratch / "export.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.write(large, "apple_health_export/export.xml")
    yield Figure("the same zipped", afresh(seconds, archive, 5000), "s")
    yield Figure("the same zipped, peak memory", afresh(peak_mib, archive, 5000), "MiB", at_most=80)

    def table(name, rows):
        path = scratch / f"{name}.csv"
        path.write_text("Date,Weight (kg)\n" + "".join(rows))
        return path

    def median_seconds(path, added):
        return statistics.median(afresh(seconds, path, added) for _ in range(3))

    plain = table("plain", weigh_ins(100))
    padded = table("padded", [*weigh_ins(100), ",,,\n" * 1_048_000])
    slowdown = median_seconds(padded, 100) / median_seconds(plain, 100)
    yield Figure("100 rows and 1,048,000 empty ones, over the 100 alone", slowdown, "x", at_most=2)
    yield Figure("the same, peak memory", afresh(peak_mib, padded, 100), "MiB", at_most=80)
    few, many = (
        median_seconds(
            table(rows, (f"2026-03-14,{30 + n * 0.06:.2f}\n" for n in range(rows))), rows
        )
        for rows in (1000, 4000)
    )
    yield Figure("4,000 rows on one date, over 1,000", many / few, "x", at_most=4)
    yield Figure("10,000 rows", median_seconds(table("long", weigh_ins(10_000)), 10_000), "s")

    too_many, start = table("too many", weigh_ins(400_000)), time.perf_counter()
    assert tracker.fails("import", "--file", too_many)["code"] == "too_large"
    yield Figure("refusing 400,000 rows", time.perf_counter() - start, "s", at_most=3)

    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.write(plain, "weight.csv")
        pulses = json.dumps([{"dateTime": "03/14/26 07:00:00", "value": {"bpm": 61}}] * 2000)
        for number in range(2000):
            file.writestr(f"heart_rate-{number}.json", pulses)
    yield Figure("100 rows in a zip with 2,000 other files", median_seconds(archive, 100), "s")
