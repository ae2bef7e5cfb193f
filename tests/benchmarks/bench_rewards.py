"""The check that runs after every meal, a level-up, and a backfill of ten years."""

from benchmarks.harness import BARE_PYTHON, CARD_BASELINE, Figure, peak_mib, ratio, seconds
from reward_engine.reward_fixtures import Home, days_ago
from support import command

TEN_YEARS = 3652


def timed_check(home, baseline, **section):
    check = command(*home.arguments("check", "--tz-offset", 0))
    return ratio(check, baseline, before=lambda: home.seed(**section))


def measure(scratch):
    new, old = Home(scratch / "new"), Home(scratch / "old")
    new.eat()
    for days in range(TEN_YEARS):
        old.eat(day=days_ago(days))
    history = [str(days_ago(days)) for days in range(TEN_YEARS - 1, 0, -1)]

    for name, home, dates in (("one day", new, []), ("ten years", old, history)):
        times = timed_check(home, BARE_PYTHON, qualified_dates=dates)
        yield Figure(f"check that counts a day, {name} of meals", times, "x python", at_most=6)

    card = Home(scratch / "card", "Daily calorie target: 1,530\nCurrent weight: 70 kg")
    card.write("USER.md", "Age: 30\nSex: female\nHeight: 165 cm")
    card.eat()
    times = timed_check(card, BARE_PYTHON)
    yield Figure("check that counts a day, no stored BMR", times, "x python", at_most=6)
    estimate = card.root / "data/.bmr-estimate.json"
    times = ratio(command(*card.arguments("check")), BARE_PYTHON, before=estimate.unlink)
    yield Figure("check that must first estimate the BMR afresh", times, "x python")

    for language, name, count in (("en", "Maya", 13), ("zh", "小满", 89), ("en", "محمد", 89)):
        new.write("USER.md", f"Name: {name}\nLanguage: {language}")
        times = timed_check(new, CARD_BASELINE, current_count=count)
        label = f"level-up at {count + 1} days, {language}, named {name}"
        yield Figure(label, times, "x baseline", at_most=0.6)
    largest = max(path.stat().st_size for path in (new.root / "data/badges").iterdir())
    yield Figure("largest of those images", largest / 1000, "KB", at_most=300)
    new.seed(current_count=89)
    yield Figure("level-up, peak memory", peak_mib(command(*new.arguments("check"))), "MiB")

    old.seed()
    yield Figure("backfill of ten years", seconds(command(*old.arguments("backfill"))), "s")
