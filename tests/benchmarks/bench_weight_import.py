"""Importing a 500 MB Apple Health export, as XML and as its zip."""

import shutil
import statistics
import zipfile
from datetime import date, timedelta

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
