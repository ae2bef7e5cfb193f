#!/usr/bin/env python3
"""Calorie targets, plans, forecasts and re-planning. Weights are kg and heights cm."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace, _ActionsContainer
from collections.abc import Callable
from contextlib import nullcontext
from datetime import date
from functools import partial
from typing import Any

HERE = os.path.dirname(os.path.realpath(__file__))
sys.path[:0] = [HERE, os.path.normpath(f"{HERE}/../../weight-loss-planner/scripts")]
try:
    from coachkit.command import cli
except ImportError:
    problem = "coachkit was not found: put the weight-loss-planner folder beside this skill's."
    print(json.dumps({"ok": False, "error": problem, "code": "missing_skill"}))
    sys.exit(f"error: {problem}")


from coachkit.body import energy, light_days, own_targets
from coachkit.command.errors import CoachError
from coachkit.files import reading
from coachkit.parsing import clock, units, values, vocabulary
from coachkit.records import measures
from coachkit.workspace import Workspace
from planner import calculators, handoff, plans

BODY = "--weight 90 --height 178 --age 35 --sex male"
GOAL = f"{BODY} --activity lightly_active --target-weight 78"
WEIGHT_HELP = "in kg, unless it names a unit"


def body(args: Namespace) -> energy.Body:
    return energy.Body(args.weight, args.height, args.age, args.sex)


def today(args: Namespace) -> date:
    return clock.today(None if args.tz_offset is None else clock.parse_offset(args.tz_offset))


def request(args: Namespace) -> plans.Request:
    return plans.Request(
        body(args),
        energy.daily_burn(body(args), args.activity),
        energy.bmr(body(args)),
        goal_kg=args.target_weight,
        activity=args.activity,
        diet_mode=args.mode,
        meals=args.meals,
        bmi_standard=args.bmi_standard,
    )


def tdee(args: Namespace) -> object:
    total = energy.daily_burn(body(args), args.activity, args.body_fat)
    return calculators.tdee(energy.bmr(body(args), args.body_fat), args.activity, total)


def unit_convert(args: Namespace) -> object:
    names = (units.UNIT_ALIASES.get(name, name) for name in (args.source, args.to))
    result = calculators.convert(args.value, *names)
    return {"input": args.value, "from": args.source, "to": args.to, "result": result}


def plan(args: Namespace) -> object:
    goal = args.goal_weight
    wishes = (
        args.intent,
        args.activity,
        goal and measures.stored_kg(goal),
        args.rate_kg,
        args.deadline,
        args.light_days,
        args.calories,
        args.protein,
        args.higher_days,
        args.extra,
    )
    is_changed = args.write or any(wish is not None for wish in wishes)
    if args.input is not None:
        if is_changed or args.saved:
            raise CoachError("With --input, only --tz-offset may be added.", "usage")
        return handoff.reply(reading.read_input(args.input), today(args))
    if args.saved:
        from coachkit.person.facts import Person
        from planner import saved_plan

        if is_changed:
            raise CoachError("With --saved, only --tz-offset may be added.", "usage")
        return saved_plan.reply(Person(Workspace.existing(args.workspace_dir), args.tz_offset))

    from planner import in_workspace

    if args.rate_kg == 0:
        raise CoachError("--rate-kg must be above 0; or give --intent maintain.", "out_of_range")
    workspace = Workspace.existing(args.workspace_dir)
    if goal:
        measures.check_unit(goal.unit, workspace.language(), "--goal-weight")
    with workspace.locked() if args.write else nullcontext():
        return in_workspace.plan(
            workspace, in_workspace.Wishes(*wishes), args.tz_offset, args.write
        )


def plan_lines(args: Namespace) -> None:
    def planned(line: bytes) -> object:
        return handoff.reply(reading.parse_json(line, "The input", unique_keys=True), today(args))

    for line in sys.stdin.buffer:
        cli.emit(cli.attempt(partial(planned, line)))


def forecast(args: Namespace) -> object:
    from coachkit.person.facts import Person
    from planner import forecast

    given = [f"--{name}" for name in ("weight", "height", "age", "sex") if vars(args)[name]]
    pal = args.pal or energy.MULTIPLIERS.get(args.activity)
    if args.workspace_dir is not None:
        if given or pal:
            message = "With --workspace-dir the body and the activity are the person's own."
            raise CoachError(message, "usage")
        person = Person(Workspace.existing(args.workspace_dir), args.tz_offset)
        return forecast.for_person(person, args.deficit, args.days, args.goal_weight)
    if len(given) < 4 or pal is None or args.deficit is None:
        raise CoachError(
            "Give --workspace-dir; or else --weight, --height, --age, --sex, --deficit, "
            "and --activity or --pal.",
            "usage",
        )
    return forecast.reply(body(args), pal, args.deficit, args.days, args.goal_weight, today(args))


def replan(args: Namespace) -> object:
    from planner.replan import replan

    workspace = Workspace.existing(args.workspace_dir)
    with workspace.locked() if args.write else nullcontext():
        return replan(workspace, args.tz_offset, args.write, args.way_back)


def add(to: _ActionsContainer, flag: str, parse: Callable[[str, str], Any], **options: Any) -> None:
    """Declare a flag whose value is checked by one of coachkit's parsers, which names the flag."""
    to.add_argument(flag, type=lambda value: parse(value, flag), **options)


def weight(value: str, flag: str) -> units.Weight:
    return units.parse_weight(value, flag, "kg")


def kilograms(value: str, flag: str) -> float:
    return round(weight(value, flag).kg, 4)


def unit(value: str, flag: str) -> str:
    """The unit as the caller spelt it, since the reply echoes `lbs`."""
    values.choice(value, flag, [*units.KG_PER, *units.CM_PER], units.UNIT_ALIASES)
    return values.slug(value)


def standard(value: str, flag: str) -> str:
    return values.choice(value, flag, energy.BMI_CLASSES)


def own_figure(limits: values.Range, value: str, flag: str) -> int | str:
    return "auto" if values.slug(value) == "auto" else round(limits.parse(value, flag))


def higher_days(value: str, flag: str) -> tuple[int, ...]:
    return () if values.slug(value) == "none" else vocabulary.weekdays(value, flag)


def add_own_targets(command: cli.Parser) -> None:
    calories, protein = own_targets.CALORIES, own_targets.PROTEIN
    add(command, "--calories", partial(own_figure, calories), help="their own kcal a day, or auto")
    add(command, "--protein", partial(own_figure, protein), help="their own grams a day, or auto")
    add(command, "--higher-days", higher_days, help="up to three, such as fri,sat; or none")
    add(command, "--extra", calories.whole, help="kcal over the other days, to 600 (default 300)")


def add_body(command: cli.Parser, weight_flag: str = "--weight", required: bool = True) -> None:
    add(command, weight_flag, kilograms, dest="weight", required=required, help=WEIGHT_HELP)
    add(command, "--height", values.HEIGHT_CM.parse, required=required, help="in cm")
    add(command, "--age", vocabulary.age, required=required, help="in years")
    add(command, "--sex", vocabulary.sex, required=required, help="male, female or other")


def add_activity(to: _ActionsContainer, required: bool = True) -> None:
    levels = ", ".join(vocabulary.ACTIVITY_LEVELS)
    add(to, "--activity", vocabulary.activity, required=required, help=levels)


def add_diet(command: cli.Parser) -> None:
    modes = ", ".join(vocabulary.DIET_MODES)
    add(command, "--mode", vocabulary.diet_mode, default="balanced", help=modes)
    add(command, "--meals", values.Range(2, 3).whole, default=3, help="2 or 3 (default)")


def add_zone(command: cli.Parser) -> None:
    command.add_argument("--tz-offset", help="seconds east of UTC, which sets today's date")


def add_rate(to: _ActionsContainer, required: bool) -> None:
    pace = values.PACE_KG._replace(low=0).parse
    add(to, "--rate-kg", pace, required=required, help="pace in kg a week; capped at 1")


def add_deadline(to: _ActionsContainer, required: bool) -> None:
    meaning = "the day to reach the goal by, as YYYY-MM-DD"
    add(to, "--deadline", clock.parse_date, required=required, help=meaning)


def add_body_calculators(parser: cli.Parser) -> None:
    fat = "body fat in %%; switches to Katch-McArdle"
    command = parser.command(
        "bmi",
        lambda args: calculators.bmi(args.weight, args.height, args.standard, args.age),
        "Body mass index and its class.",
        "--weight 90 --height 178",
    )
    add(command, "--weight", kilograms, required=True, help=WEIGHT_HELP)
    add(command, "--height", values.HEIGHT_CM.parse, required=True, help="in cm")
    add(command, "--age", vocabulary.age, help="in years; under 18 there is no class")
    add(command, "--standard", standard, default="who", help="who (default) or asian")

    command = parser.command(
        "bmr", lambda args: calculators.bmr(body(args), args.body_fat), "Resting expenditure.", BODY
    )
    add_body(command)
    add(command, "--body-fat", values.BODY_FAT.parse, help=fat)

    command = parser.command("tdee", tdee, "Daily expenditure.", f"{BODY} --activity sedentary")
    add_body(command)
    add_activity(command)
    add(command, "--body-fat", values.BODY_FAT.parse, help=fat)

    command = parser.command(
        "maintenance-tdee",
        lambda args: calculators.maintenance_tdee(body(args), args.activity),
        "Daily expenditure at the goal weight.",
        "--goal-weight 78 --height 178 --age 35 --sex male --activity sedentary",
    )
    add_body(command, "--goal-weight")
    add_activity(command)

    summary = "Convert a weight or a length."
    command = parser.command("unit-convert", unit_convert, summary, "--value 180 --from lb --to kg")
    add(command, "--value", values.number, required=True, help="the amount to convert")
    add(command, "--from", unit, dest="source", required=True, help="kg, lb, jin, st, cm or in")
    add(command, "--to", unit, required=True, help="a unit of the same kind")


def add_target_calculators(parser: cli.Parser) -> None:
    command = parser.command(
        "calorie-target",
        lambda args: calculators.calorie_target(round(args.tdee), args.rate_kg),
        "The daily target for a pace.",
        "--tdee 2300 --rate-kg 0.5",
    )
    add(command, "--tdee", values.TDEE.parse, required=True, help="daily expenditure in kcal")
    add_rate(command, required=True)

    command = parser.command(
        "macro-targets",
        lambda args: calculators.macro_targets(
            round(args.cal), args.target_weight or args.weight, args.height, args.mode, args.meals
        ),
        "Protein, fat, carbohydrate and the split into meals.",
        "--weight 90 --cal 1900",
    )
    add(command, "--weight", kilograms, required=True, help=WEIGHT_HELP)
    add(command, "--cal", values.Range(500, 10_000, "kcal").parse, required=True, help="a day")
    add(command, "--target-weight", kilograms, help=WEIGHT_HELP)
    add(command, "--height", values.HEIGHT_CM.parse, help="in cm")
    add_diet(command)

    command = parser.command(
        "safety-floor",
        lambda args: calculators.safety_floor(args.bmr),
        "The lowest target that a plan may have.",
        "--bmr 1650",
    )
    add(command, "--bmr", values.BMR.parse, required=True, help="resting expenditure in kcal")

    command = parser.command(
        "recommend-rate",
        lambda args: calculators.recommend_rate(args.to_lose_kg),
        "The pace table's row for an amount to lose.",
        "--to-lose-kg 12",
    )
    add(command, "--to-lose-kg", values.Range(0, 375, "kg").parse, required=True, help="in kg")

    forward = parser.command(
        "forward-calc",
        lambda args: calculators.forward(request(args), today(args)),
        "A plan and its date, from a goal.",
        GOAL,
    )
    reverse = parser.command(
        "reverse-calc",
        lambda args: calculators.reverse(request(args), args.deadline, today(args)),
        "The pace that a deadline needs, and whether it is safe.",
        f"{GOAL} --deadline 2030-06-01",
    )
    add_deadline(reverse, required=True)
    for command in (forward, reverse):
        add_body(command)
        add_activity(command)
        add(command, "--target-weight", kilograms, required=True, help=WEIGHT_HELP)
        add_diet(command)
        add(command, "--bmi-standard", standard, default="who", help="who (default) or asian")
        add_zone(command)


def add_planning(parser: cli.Parser) -> None:
    where, whose = "--workspace-dir workspace", "the person's workspace"
    summary = "A whole plan and its PLAN.md, from the card's input or a workspace."
    command = parser.command("plan", plan, summary, where)
    source = command.add_mutually_exclusive_group(required=True)
    source.add_argument("--workspace-dir", help=whose)
    source.add_argument("--input", help="the plan card's input JSON, or - for stdin")
    add_activity(command, required=False)
    add(command, "--goal-weight", weight, help=WEIGHT_HELP)
    add(command, "--intent", vocabulary.intent, help="lose, maintain, recomp or gain")
    speed = command.add_mutually_exclusive_group()
    add_rate(speed, required=False)
    add_deadline(speed, required=False)
    add(command, "--light-days", light_days.parse_weekdays, help="for if_5_2 (default: mon,thu)")
    add_own_targets(command)
    add_zone(command)
    command.add_argument("--write", action="store_true", help="save PLAN.md")
    command.add_argument("--saved", action="store_true", help="give PLAN.md's plan, not a new one")

    summary = "`plan --input` for each line of stdin, with a reply line for each."
    add_zone(parser.command("plan-lines", plan_lines, summary, "< inputs.jsonl"))

    summary = "Weight day by day at a fixed intake (the NIH model)."
    command = parser.command("forecast", forecast, summary, where)
    command.add_argument("--workspace-dir", help=f"{whose}, in place of a body and an activity")
    add_body(command, required=False)
    moving = command.add_mutually_exclusive_group()
    add_activity(moving, required=False)
    add(moving, "--pal", values.Range(1.1, 2.5).parse, help="physical activity level, 1.1 to 2.5")
    deficit = values.Range(-2000, 3000, "kcal").parse
    add(command, "--deficit", deficit, help="kcal a day; negative to gain")
    add(command, "--days", values.Range(1, 3650, "days").whole, default=365, help="(default 365)")
    add(command, "--goal-weight", kilograms, help=WEIGHT_HELP)
    add_zone(command)

    summary = "The next target, from the weight and meal logs."
    command = parser.command("replan", replan, summary, where)
    command.add_argument("--workspace-dir", required=True, help=whose)
    add_zone(command)
    command.add_argument("--way-back", action="store_true", help="after a regain, take way_back")
    command.add_argument("--write", action="store_true", help="save PLAN.md")


def build_parser() -> cli.Parser:
    parser = cli.Parser(prog="planner-calc.py", description=__doc__)
    add_planning(parser)
    add_body_calculators(parser)
    add_target_calculators(parser)
    return parser


if __name__ == "__main__":
    sys.exit(cli.run(lambda: build_parser().dispatch()))
