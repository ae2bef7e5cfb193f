"""The diary and the check that run on every meal, a level-up, and a backfill of ten years."""

from benchmarks.harness import BARE_PYTHON, CARD_BASELINE, Figure, peak_mib, ratio, seconds
from reward_engine.reward_fixtures import Home, days_ago
from support import command, ok

TEN_YEARS = 3652
LUNCH = [
    {"food": "chicken breast", "amount": "6 oz", "calories": 280},
    {"food": "brown rice", "amount": "1 cup", "calories": 220},
    {
        "food": "latte",
        "brand": "Beanery",
        "amount": "1 grande",
        "calories": 190,
        "contains": "milk",
    },
]


def timed_check(home, baseline, **section):
    check = command(*home.arguments("check", "--tz-offset", 0))
    return ratio(check, baseline, before=lambda: home.seed(**section))


def ten_years_of_everything(home):
    """Daily weigh-ins, a plan with no BMR, a restriction, own foods and many corrections."""
    home.write("PLAN.md", "Daily calorie target: 1,530\nDaily calorie deficit: ~385")
    body = {"age": 30, "sex": "female", "height": "165 cm", "target_weight": "62 kg"}
    home.profile(**body, food_restrictions=["peanuts"], timezone="Europe/London")
    weights = {
        f"{days_ago(days)}T07:30:00+00:00": {"value": 70 + days * 7 % 10 / 10, "unit": "kg"}
        for days in range(TEN_YEARS - 1, -1, -1)
    }
    home.write("data/weight.json", weights)
    own = [{"name": f"recipe {number}", "calories": 300} for number in range(50)]
    learned = [
        {"name": f"snack {number}", "brand": "Acme", "calories": 90} for number in range(500)
    ]
    home.write("data/my-foods.json", {"foods": own, "corrections": learned})
    return home


def diary(home):
    """With a plan as the planner writes it, and nine foods on each of the last 60 days."""
    seen = {f"message-{number}": str(days_ago(1)) for number in range(1000)}
    items = home.write("items.json", LUNCH)
    ok("planner-calc", "plan", "--workspace-dir", home.root, "--write")
    day = home.eat([])
    for meal in ("breakfast", "lunch", "dinner"):
        home.log(meal, *LUNCH)
    for days in range(1, 61):
        home.eat(day.read_bytes(), days_ago(days))
    so_far = home.day()[:2]

    def reset():
        home.eat(so_far)
        home.write("data/meal-messages.json", seen)

    dinner = ("add", "--meal=dinner", "--items", items)
    for label, words in {
        "search": ("search", "--query=grilled chicken thigh"),
        "meal of three foods": dinner,
        "the same with a message id and its badge": (*dinner, "--message-id=m", "--check-badge"),
        "bare calories": ("add", "--meal=snack", "--calories=90"),
        "what is left today": ("list",),
        "what to eat": ("suggest",),
    }.items():
        times = ratio(command(*home.arguments(*words)), BARE_PYTHON, rounds=45, before=reset)
        yield Figure(f"{label}, ten years of meals and weigh-ins", times, "x python", at_most=15)


def measure(scratch):
    new, old = Home(scratch / "new"), Home(scratch / "old")
    new.eat()
    for days in range(TEN_YEARS):
        old.eat(day=days_ago(days))
    history = [str(days_ago(days)) for days in range(TEN_YEARS - 1, 0, -1)]

    for name, home, dates in (("one day", new, []), ("ten years", old, history)):
        times = timed_check(home, BARE_PYTHON, qualified_dates=dates)
        yield Figure(f"check that counts a day, {name} of meals", times, "x python", at_most=15)

    lived = ten_years_of_everything(old)
    times = timed_check(lived, BARE_PYTHON, qualified_dates=history)
    label = "check that estimates the BMR from ten years of weigh-ins"
    yield Figure(label, times, "x python", at_most=15)
    assert lived.stored()["current_count"] == TEN_YEARS
    yield from diary(lived)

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
