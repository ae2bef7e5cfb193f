"""`./run demo`: the example cards, then three weeks with one person."""

import shutil
from datetime import date, datetime, timedelta, timezone

from journeys.journey import live
from reminding import sample_days
from support import ROOT, ok
from training.gym import Gym, three_weeks

OUTPUT = ROOT / ".demo"
shutil.rmtree(OUTPUT, ignore_errors=True)

print("Plan cards")
for example in sorted(ROOT.glob("plan-card/examples/*.json")):
    picture = OUTPUT / f"{example.stem.replace('sample-input', 'card')}.png"
    now = datetime.now(timezone.utc).isoformat()
    reply = ok("plan-to-image", "--input", example, "--output", picture, now=now)
    print(f"  {reply['png']}  ({reply['plan']['daily_cal']:,} kcal, {reply['bytes'] // 1024} KB)")

print("\nThree weeks with a simulated person, through the scripts alone", flush=True)
told = live(OUTPUT / "workspace", "en", date.today(), 21)
print("  Plan     {daily_cal:,} kcal a day, until {estimated_completion}".format(**told.plan))
for check in told.badges:
    print("  Badge    {badge_image}  (day {current_count})".format(**check))
print("  Trend    {trend_weight} {unit}, {weekly_rate:+} a week: {status}".format(**told.trend))
print(f"  Chart    {told.chart['png']}")
print(f"  Week     {told.week['png']}\n           {told.week['message']}")
print(f"  Re-plan  {told.replan['why']}")
print(f"  Card     {told.new_card['png']}")
print(f"  Posters  {OUTPUT / 'workspace' / 'posters'}")

print("\nA week of reminders, for someone who forgets now and then", flush=True)
for line in sample_days.messages(OUTPUT / "reminded", "en", date.today(), 7):
    print(f"  {line}", flush=True)

print("\nThree weeks of training", flush=True)
strength = three_weeks(Gym(OUTPUT / "training", unit="lb", first=date.today() - timedelta(20)))
for lift in strength["exercises"]:
    print("  {name}: {change[amount]:+} {unit}, {change[verdict]}".format(**lift))
print(f"  Picture  {strength['png']}")
print(f"\nEverything is in {OUTPUT}")
