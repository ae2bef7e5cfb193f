"""Workspaces for the reward engine's tests and benchmark."""

import json
import shutil
from datetime import date, timedelta
from subprocess import PIPE, Popen

import support

TODAY = date.fromisoformat(support.NOW[:10])
PLAN = "Daily Calorie Range: 1,430 - 1,630\nDaily Calorie Deficit: ~385\nBMR: 1,400\n"


def days_ago(days):
    return TODAY - timedelta(days)


def three_meals(total=1530):
    split = {"breakfast": 300, "lunch": 400, "dinner": round(total - 700, 2)}
    return [
        {"meal_type": meal, "items": [{"name": "food", "calories": calories}]}
        for meal, calories in split.items()
    ]


def copy_of_skills(folder):
    """An install whose assets a test may change. Returns its badge-calc.py."""
    for skill in ("reward-engine", "weight-loss-planner"):
        shutil.copytree(support.ROOT / skill, folder / skill)
    return folder / "reward-engine/scripts/badge-calc.py"


class Home:
    """One person's workspace."""

    def __init__(self, root, plan=PLAN):
        self.root = root
        self.badges = root / "data/badges.json"
        self.write("PLAN.md", plan)

    def write(self, name, content):
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, ensure_ascii=False)
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def eat(self, document=None, day=TODAY):
        return self.write(f"data/meals/{day}.json", three_meals() if document is None else document)

    def seed(self, **section):
        self.write("data/badges.json", {"calorie_target": section})

    def day(self, day=TODAY):
        return json.loads((self.root / f"data/meals/{day}.json").read_bytes())

    def profile(self, **answers):
        support.ok("user-profile", "save", "--workspace-dir", self.root, "--input=-", stdin=answers)

    def log(self, meal, *items, flags=(), **options):
        """Add items, each a dict or a food and its amount."""
        items = [
            each if isinstance(each, dict) else dict(zip(("food", "amount"), each))
            for each in items
        ]
        return self.ok("add", "--meal", meal, "--items=-", *flags, stdin=items, **options)

    def files(self):
        """Every path, with a file's bytes and the time of the last write to it or in it."""
        return {
            path: (path.is_file() and path.read_bytes(), path.stat().st_mtime_ns)
            for path in (self.root, *self.root.rglob("*"))
        }

    def stored(self):
        return json.loads(self.badges.read_bytes())["calorie_target"]

    def arguments(self, command, *flags):
        is_badge = command in ("check", "status", "backfill", "render")
        script = "badge-calc" if is_badge else "meal-log"
        return script, command, "--workspace-dir", self.root, *flags

    def ok(self, *words, **options):
        return support.ok(*self.arguments(*words), **options)

    def fails(self, *words, **options):
        return support.fails(*self.arguments(*words), **options)

    def reasons(self, document=None):
        self.eat(document)
        reply = self.ok("check")
        assert reply["qualified_today"] == ("disqualify_reasons" not in reply)
        return reply.get("disqualify_reasons", [])

    def at_once(self, times, *words):
        """The replies of processes that all start before any is waited for."""
        command, env = support.command(*self.arguments(*words)), support.environment()
        running = [Popen(command, stdout=PIPE, env=env) for _ in range(times)]
        return [json.loads(process.communicate()[0]) for process in running]
