"""Workspaces as the running deployment leaves them: written by models and by other skills."""

import json
from datetime import date, timedelta

TODAY = date(2026, 12, 25)
USER = """# USER.md
- Name: Wen
- Age: {age}
- Sex: female
- Height: 165 cm

## Health Flags
{flags}

## Locale & Timezone
- Timezone: Asia/Shanghai
"""
HEALTH = """# Health Profile

## Activity & Lifestyle
- **Activity Level:** lightly_active

## Diet Config
- **Diet Mode:** 均衡饮食

## Meal Schedule
- **Meals per Day:** 3

## Goals
- **Target Weight:** 62 kg
- **Core Motivation:** Knees
"""
FOODS = ("Rice", "Tofu", "Greens", "Apple")
MARK = "\n## Automation\n- **Onboarding Completed:** 2026-08-02\n"
PLAN = "# My plan\n\n**Daily Calories:** 1,550\n"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, (str, bytes)) else json.dumps(content)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())


def eat(root, days_ago, kcal=1550):
    day = [
        {"name": name, "items": [{"name": food, "calories": kcal * share / 4} for food in FOODS]}
        for name, share in (("breakfast", 0.25), ("lunch", 0.5), ("dinner", 0.25))
    ]
    write(root / f"data/meals/{TODAY - timedelta(days_ago)}.json", day)


def workspace(root, *, age=35, flags="None", plan=PLAN, mark=MARK, kg=72, weigh_ins=1):
    write(root / "USER.md", USER.format(age=age, flags=flags))
    write(root / "health-profile.md", HEALTH + mark)
    write(root / "health-preferences.md", "")
    write(root / "PLAN.md", plan)
    days = (TODAY - timedelta(ago) for ago in range(weigh_ins, 0, -1))
    log = {f"{day}T07:00:00+08:00": {"value": kg, "unit": "kg"} for day in days}
    write(root / "data/weight.json", log)
    return root


def snapshot(root):
    """With the times of the folders, which even a lock that came and went would move."""
    return {
        str(path.relative_to(root)): path.read_bytes()
        if path.is_file()
        else path.stat().st_mtime_ns
        for path in root.rglob("*")
    }
