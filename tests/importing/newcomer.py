"""Someone who brings files from other apps. The layouts are the apps'; the values are invented."""

import json
from datetime import date, timedelta

import support

TODAY = date.fromisoformat(support.NOW[:10])
SCRIPTS = {"food": "meal-log", "workouts": "workout-log", "weights": "weight-tracker"}
MFP = "Date,Meal,Calories,Fat (g),Polyunsaturated Fat,Carbohydrates (g),Protein (g),Note"


def mfp_days(count, kcal=2000, meals=("Morning", "Midday", "Evening", "Late")):
    """A MyFitnessPal file of the days before today."""
    days = (TODAY - timedelta(ago) for ago in range(count, 0, -1))
    rows = (f"{day},{meal},{kcal / len(meals)},20,1,50,25," for day in days for meal in meals)
    return "\n".join([MFP, *rows]) + "\n"


class Newcomer:
    def __init__(self, root):
        self.root = root / "workspace"
        self.root.mkdir()
        self.file = root / "export"

    def words(self, kind, command, *flags):
        home = ["--data-dir", self.root / "data"] if kind == "weights" else []
        return SCRIPTS[kind], command, *(home or ["--workspace-dir", self.root]), *flags

    def given(self, content):
        """In text, a slash with spaces ends a line."""
        data = content if isinstance(content, bytes) else content.replace(" / ", "\n").encode()
        self.file.write_bytes(data)
        return "--file", self.file

    def ok(self, kind, command, *flags, **options):
        return support.ok(*self.words(kind, command, *flags), **options)

    def fails(self, kind, command, *flags):
        return support.fails(*self.words(kind, command, *flags))

    def brings(self, kind, content, *flags):
        return self.ok(kind, "import", *self.given(content), *flags)

    def is_refused(self, kind, content, *flags):
        before = self.files()
        reply = self.fails(kind, "import", *self.given(content), *flags)
        assert self.files() == before
        return reply

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def meals(self):
        paths = sorted(self.root.glob("data/meals/*.json"))
        return {path.stem: json.loads(path.read_bytes()) for path in paths}

    def totals(self, key="calories"):
        """By month and day, added up as the published skills do."""
        return {day[5:]: sum(meal[key] for meal in meals) for day, meals in self.meals().items()}
