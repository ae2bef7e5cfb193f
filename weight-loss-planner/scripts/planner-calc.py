#!/usr/bin/env python3
"""Calorie targets, plans, forecasts and re-planning. Weights are kg and heights cm."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext
from datetime import date
from typing import Any

HERE = os.path.dirname(os.path.realpath(__file__))
sys.path[:0] = [HERE, os.path.normpath(f"{HERE}/../../weight-loss-planner/scripts")]
try:
    from coachkit.command import cli
except ImportError:
    problem = "coachkit was not found: put the weight-loss-planner folder beside this skill's."
    print(json.dumps({"ok": False, "error": problem, "code": "missing_skill"}))
    sys.exit(1)

from coachkit.body import energy
from coachkit.command.errors import CoachError
from coachkit.files import reading
from coachkit.parsing import clock, units, values, vocabulary
from planner import calculators, handoff, plans, presenting

Parse = Callable[[str, str], Any]


def one_of(*options: str, aliases: dict[str, str] | None = None) -> Parse:
    return lambda value, flag: values.choice(value, flag, options, aliases)


def weight(value: str, flag: str) -> float:
    return round(units.parse_weight(value, flag, "kg").kg, 4)


def unit(value: str, flag: str) -> str:
    """The unit as the caller spelt it, since the reply echoes `lbs`."""
    values.choice(value, flag, [*units.KG_PER, *units.CM_PER], units.UNIT_ALIASES)
    return values.slug(value)


def as_given(value: str, _: str) -> str:
    return value


# Each flag's parser, help and default. The parsed value replaces the text in the arguments.
FLAGS: dict[str, tuple[Parse, str, str | None]] = {
    "--weight": (weight, "current weight, in kg unless it names a unit", None),
    "--height": (values.HEIGHT_CM.parse, "height in cm", None),
    "--age": (vocabulary.age, "age in years", None),
    "--sex": (vocabulary.sex, "male, female or other", None),
    "--body-fat": (values.BODY_FAT.parse, "body fat in %%; switches to Katch-McArdle", None),
    "--activity": (vocabulary.activity, ", ".join(vocabulary.ACTIVITY_LEVELS), None),
    "--pal": (values.Range(1.1, 2.5).parse, "physical activity level, 1.1 to 2.5", None),
    "--standard": (one_of(*energy.BMI_CLASSES), "BMI classes: who (default) or asian", "who"),
    "--bmi-standard": (one_of(*energy.BMI_CLASSES), "BMI classes: who (default) or asian", "who"),
    "--tdee": (values.TDEE.parse, "daily expenditure in kcal", None),
    "--bmr": (values.BMR.parse, "resting expenditure in kcal", None),
    "--cal": (values.Range(500, 10_000, "kcal").parse, "daily calorie target", None),
    "--deficit": (values.Range(-2000, 3000, "kcal").parse, "kcal a day; negative to gain", None),
    "--rate-kg": (values.PACE_KG._replace(low=0).parse, "pace in kg a week; capped at 1", None),
    "--to-lose-kg": (values.Range(0, 375, "kg").parse, "weight to lose", None),
    "--target-weight": (weight, "goal weight, in kg unless it names a unit", None),
    "--goal-weight": (weight, "goal weight, in kg unless it names a unit", None),
    "--intent": (vocabulary.intent, "lose (default), maintain, recomp or gain", None),
    "--mode": (vocabulary.diet_mode, ", ".join(vocabulary.DIET_MODES), "balanced"),
    "--meals": (values.Range(2, 3).whole, "main meals a day: 2 or 3 (default)", "3"),
    "--deadline": (clock.parse_date, "the day to reach the goal by, as YYYY-MM-DD", None),
    "--days": (values.Range(1, 3650, "days").whole, "days to forecast (default 365)", "365"),
    "--tz-offset": (as_given, "seconds east of UTC, which sets today's date", None),
    "--value": (values.number, "the amount to convert", None),
    "--from": (unit, "kg, lb, lbs, jin, st, cm or in", None),
    "--to": (unit, "a unit of the same kind", None),
    "--input": (as_given, "the plan card's input JSON, or - for stdin", None),
    "--workspace-dir": (as_given, "the person's workspace", None),
}


def person(args: Namespace, weight_kg: float | None = None) -> energy.Person:
    return energy.Person(weight_kg or args.weight, args.height, args.age, args.sex)


def today(args: Namespace) -> date:
    return clock.today(None if args.tz_offset is None else clock.parse_offset(args.tz_offset))


def request(args: Namespace) -> plans.Request:
    resting = energy.bmr(person(args))
    return plans.Request(
        person(args),
        energy.tdee(resting, args.activity),
        resting,
        goal_kg=args.target_weight,
        activity=args.activity,
        diet_mode=args.mode,
        meals=args.meals,
        bmi_standard=args.bmi_standard,
    )


def unit_convert(args: Namespace) -> dict[str, Any]:
    source, target = vars(args)["from"], args.to
    names = (units.UNIT_ALIASES.get(name, name) for name in (source, target))
    result = calculators.convert(args.value, *names)
    return {"input": args.value, "from": source, "to": target, "result": result}


def plan(args: Namespace) -> dict[str, Any]:
    wishes = (args.activity, args.goal_weight, args.rate_kg, args.deadline)
    if args.input is not None:
        if args.write or args.intent or any(wish is not None for wish in wishes):
            raise CoachError("With --input, only --tz-offset may be added.", "usage")
        handed_over, style = handoff.parse(reading.read_input(args.input))
        return presenting.reply(plans.make(handed_over, today(args)), style)

    from coachkit.workspace.folder import Workspace
    from planner import in_workspace

    if args.rate_kg == 0:
        raise CoachError("--rate-kg must be above 0; or give --intent maintain.", "out_of_range")
    workspace = Workspace.existing(args.workspace_dir)
    with workspace.locked() if args.write else nullcontext():
        chosen = in_workspace.Wishes(args.intent or "lose", *wishes)
        return in_workspace.plan(workspace, chosen, args.tz_offset, args.write)


def forecast(args: Namespace) -> dict[str, Any]:
    from planner.forecast import reply

    pal = args.pal or energy.MULTIPLIERS[args.activity]
    return reply(person(args), pal, args.deficit, args.days, args.goal_weight, clock.today())


def replan(args: Namespace) -> dict[str, Any]:
    from coachkit.workspace.folder import Workspace
    from planner.replan import replan

    workspace = Workspace.existing(args.workspace_dir)
    with workspace.locked() if args.write else nullcontext():
        return replan(workspace, args.tz_offset, args.write)


BODY = "--weight 90 --height 178 --age 35 --sex male"
GOAL = f"{BODY} --activity lightly_active --target-weight 78"
PLAN_OPTIONS = "--mode --meals --bmi-standard --tz-offset"

# Each command's summary, handler, example and further flags. The flags in the example are
# required; of flags joined by "|", at most one may be given.
COMMANDS: dict[str, tuple[str, Callable[[Namespace], dict[str, Any]], str, str]] = {
    "bmi": (
        "Body mass index and its class.",
        lambda args: calculators.bmi(args.weight, args.height, args.standard),
        "--weight 90 --height 178",
        "--standard",
    ),
    "bmr": (
        "Resting expenditure.",
        lambda args: calculators.bmr(person(args), args.body_fat),
        BODY,
        "--body-fat",
    ),
    "tdee": (
        "Daily expenditure.",
        lambda args: calculators.tdee(energy.bmr(person(args), args.body_fat), args.activity),
        f"{BODY} --activity sedentary",
        "--body-fat",
    ),
    "calorie-target": (
        "The daily target for a pace.",
        lambda args: calculators.calorie_target(round(args.tdee), args.rate_kg),
        "--tdee 2300 --rate-kg 0.5",
        "",
    ),
    "macro-targets": (
        "Protein, fat, carbohydrate and the split into meals.",
        lambda args: calculators.macro_targets(
            round(args.cal), args.target_weight or args.weight, args.height, args.mode, args.meals
        ),
        "--weight 90 --cal 1900",
        "--mode --meals --target-weight --height",
    ),
    "safety-floor": (
        "The lowest target that a plan may have.",
        lambda args: calculators.safety_floor(args.bmr),
        "--bmr 1650",
        "",
    ),
    "recommend-rate": (
        "The pace table's row for an amount to lose.",
        lambda args: calculators.recommend_rate(args.to_lose_kg),
        "--to-lose-kg 12",
        "",
    ),
    "forward-calc": (
        "A plan and its date, from a goal.",
        lambda args: calculators.forward(request(args), today(args)),
        GOAL,
        PLAN_OPTIONS,
    ),
    "reverse-calc": (
        "The pace that a deadline needs, and whether it is safe.",
        lambda args: calculators.reverse(request(args), args.deadline, today(args)),
        f"{GOAL} --deadline 2030-06-01",
        PLAN_OPTIONS,
    ),
    "maintenance-tdee": (
        "Daily expenditure at the goal weight.",
        lambda args: calculators.maintenance_tdee(person(args, args.goal_weight), args.activity),
        "--goal-weight 78 --height 178 --age 35 --sex male --activity sedentary",
        "",
    ),
    "unit-convert": (
        "Convert a weight or a length.",
        unit_convert,
        "--value 180 --from lb --to kg",
        "",
    ),
    "plan": (
        "A whole plan and its PLAN.md, from the card's input or a workspace.",
        plan,
        "--workspace-dir workspace",
        "--workspace-dir|--input --activity --goal-weight --intent --rate-kg|--deadline "
        "--tz-offset",
    ),
    "forecast": (
        "Weight day by day at a fixed intake (the NIH model).",
        forecast,
        f"{BODY} --activity sedentary --deficit 500",
        "--activity|--pal --days --goal-weight",
    ),
    "replan": (
        "The next target, from the weight and meal logs.",
        replan,
        "--workspace-dir workspace",
        "--tz-offset",
    ),
}


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="planner-calc.py", description=__doc__)
    for name, (summary, handler, example, further) in COMMANDS.items():
        command = parser.command(name, handler, summary, example)
        required = [word for word in example.split() if word in FLAGS]
        for entry in [*(flag for flag in required if flag not in further), *further.split()]:
            flags = entry.split("|")
            needed = flags[0] in required
            group = command.add_mutually_exclusive_group(required=needed) if flags[1:] else command
            for flag in flags:
                _, explanation, default = FLAGS[flag]
                alone = needed and group is command
                group.add_argument(flag, required=alone, default=default, help=explanation)
        if "--workspace-dir" in required:
            command.add_argument("--write", action="store_true", help="save PLAN.md")
    return parser


def main() -> Any:
    args = build_parser().parse_args()
    for flag, (parse, _, _) in FLAGS.items():
        name = flag[2:].replace("-", "_")
        if getattr(args, name, None) is not None:
            setattr(args, name, parse(getattr(args, name), flag))
    return args.handler(args)


if __name__ == "__main__":
    sys.exit(cli.run(main))
