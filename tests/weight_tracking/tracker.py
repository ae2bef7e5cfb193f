"""Running weight-tracker.py on a data folder."""

import json

import support

SCRIPT = "weight-tracker"


class Tracker:
    def __init__(self, workspace):
        self.workspace = workspace
        self.data = workspace / "data"
        self.file = self.data / "weight.json"

    def command(self, name, *flags):
        return support.command(SCRIPT, name, "--data-dir", self.data, *flags)

    def run(self, name, *flags, **options):
        return support.run(SCRIPT, name, "--data-dir", self.data, *flags, **options)

    def ok(self, name, *flags, **options):
        return support.ok(SCRIPT, name, "--data-dir", self.data, *flags, **options)

    def fails(self, name, *flags, **options):
        return support.fails(SCRIPT, name, "--data-dir", self.data, *flags, **options)

    def save(self, value, unit="kg", *flags, **options):
        return self.ok("save", "--value", value, "--unit", unit, *flags, **options)

    def values(self, *flags):
        return [row["value"] for row in self.ok("load", "--display-unit", "kg", *flags)]

    def holds(self, document):
        self.data.mkdir(parents=True, exist_ok=True)
        self.file.write_text(json.dumps(document), "utf-8")

    def stored(self):
        return json.loads(self.file.read_bytes())

    def write(self, name, content):
        path = self.workspace / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path
