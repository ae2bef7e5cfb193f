"""Who someone is and what they aim at. Every command asks here, so that all of them agree."""

from __future__ import annotations

from datetime import date, datetime, timedelta
from functools import cached_property

from coachkit import language
from coachkit.body import baseline, conditions, energy, expenditure, protection
from coachkit.body.baseline import Baseline
from coachkit.body.conditions import Condition
from coachkit.body.expenditure import Estimate
from coachkit.command.errors import warn
from coachkit.language.formats import Style
from coachkit.parsing import clock
from coachkit.parsing.vocabulary import Activity, DietMode, Intent, Unit
from coachkit.person import later_handoff
from coachkit.person.assessment import Assessment
from coachkit.person.away import Away
from coachkit.person.logs import Logs
from coachkit.person.targets import Targets
from coachkit.person.timeline import Timeline
from coachkit.records import meals, measures, plan_file, plan_intent
from coachkit.records.onboarding_state import Disputed
from coachkit.records.plan_file import Maintenance, StoredPlan
from coachkit.records.profile_fields import HEALTH, USER
from coachkit.workspace import Workspace

_SAME_GOAL_KG = 0.1
_MOST_BMRS, _MOST_PRIORS = 2.5, 1.3  # Nobody keeps up an expenditure over both for months.
_PAUSING_BADGES = {"pregnant", "eating_disorder", protection.UNNAMED_FLAG}
_WORK_ACTIVITY: dict[str, Activity] = {"sedentary": "sedentary", "active": "moderately_active"}


class Person:
    """One workspace's person, for one command. A file is read when a fact first needs it.

    With `lenient`, a damaged weight log is a warning, for a command that can do without it.
    With `now`, they are as they were at that earlier moment.
    """

    def __init__(
        self,
        workspace: Workspace,
        tz_offset: str | None = None,
        *,
        lenient: bool = False,
        now: datetime | None = None,
    ) -> None:
        self.workspace = workspace
        self.zone = workspace.zone(tz_offset)
        self._offset_given = tz_offset is not None
        self.now = now or clock.now(self.zone)
        self.today = self.now.date()
        self.logs = Logs(workspace, self.zone, self.now, lenient)
        self._field = workspace.profile.lenient

    @cached_property
    def plan(self) -> StoredPlan:
        return plan_file.read(self.workspace.root)

    @property
    def has_zone(self) -> bool:
        """False while their days are UTC's only because nobody has said where they live."""
        return self._offset_given or self.workspace.has_zone

    # How they are spoken to.

    @cached_property
    def language(self) -> str:
        return self.workspace.language()

    @cached_property
    def unit(self) -> Unit:
        """As they speak: the profile's unit, else that of the latest weigh-in."""
        unit: Unit | None = self._field("unit_preference")
        if unit is None:
            entries = self.logs.weigh_ins
            return "lb" if entries and entries[-1].unit == "lb" else "kg"
        return "kg" if measures.is_ambiguous(unit, self.language) else unit

    @cached_property
    def style(self) -> Style:
        """Where the profile names no country, pounds stand for the US."""
        country = self._field("country")
        return Style(self.language, self.unit, country == "US" if country else self.unit == "lb")

    def diary_day(self, moment: datetime | None = None) -> date:
        """The day that a meal eaten now, or at `moment`, belongs to.

        Before `day_starts_at` that is the day before, unless this morning's breakfast has already
        begun the new day, as it does on a day off after night shifts.
        """
        moment, start = (moment or self.now).astimezone(self.zone), self._field("day_starts_at")
        if not start or moment.time() >= start:
            return moment.date()
        is_this_morning = moment.date() == self.today and self.now.time() < start
        may_have_begun = is_this_morning and moment.time() >= meals.EARLIEST_NEW_DAY
        if may_have_begun and meals.has_meal(self.logs.day(self.today), ["breakfast"]):
            return self.today
        return moment.date() - timedelta(1)

    # Their body. Someone who came by the plan card may have these in PLAN.md alone.

    @cached_property
    def _disputed(self) -> Disputed:
        """What a later hand-off said. It outranks the profile until they give that fact again."""
        return later_handoff.disputed(self)

    @cached_property
    def disputed_weight(self) -> Disputed | None:
        """That hand-off's weight and height, unless they have been weighed since."""
        if "weight_kg" not in self._disputed:
            return None
        at = clock.parse_moment(self._disputed["weighed_at"], "weighed_at").timestamp()
        return None if any(each.instant >= at for each in self.logs.weigh_ins) else self._disputed

    @cached_property
    def age(self) -> int | None:
        return self._disputed.get("age") or self._field("age") or self.plan.age

    @cached_property
    def sex(self) -> str:
        return self._field("sex") or self.plan.sex or "other"

    @cached_property
    def height_cm(self) -> float | None:
        if self.disputed_weight:
            return self.disputed_weight["height_cm"]
        basis = self.plan.baseline  # It is exact, where the plan shows whole inches.
        return self._field("height_cm") or (basis.body.height_cm if basis else self.plan.height_cm)

    @cached_property
    def weight_kg(self) -> float | None:
        if self.disputed_weight:
            return self.disputed_weight["weight_kg"]
        return self.logs.weight_kg or self.plan.weight_kg

    @cached_property
    def body(self) -> energy.Body | None:
        """What the formulas need, if all of it is known."""
        if not (self.height_cm and self.age and self.weight_kg):
            return None
        return energy.Body(self.weight_kg, self.height_cm, self.age, self.sex, self.flags)

    @cached_property
    def stated_activity(self) -> Activity | None:
        stated: Activity | None = self._field("activity_level")
        return stated

    @cached_property
    def activity(self) -> Activity:
        by_work = _WORK_ACTIVITY.get(self._field("work_type"))
        return self.stated_activity or by_work or self.plan.activity or energy.DEFAULT_ACTIVITY

    @cached_property
    def bmi_standard(self) -> str:
        tag = language.primary_tag(self.workspace.language_tag())
        return energy.bmi_standard(self._field("country") or "", tag)

    # What protects them.

    @cached_property
    def flags(self) -> tuple[str, ...]:
        """The profile's health flags, and whatever only PLAN.md remembers."""
        stored: list[str] = self.workspace.profile.get("health_flags")
        known = protection.tokens(stored)
        flags = (*stored, *(word for word in self.plan.conditions if word not in known))
        explained = conditions.NO_DEFICIT.intersection(protection.named_by(flags))
        if "health_flag" in self.plan.safety and not explained:
            flags = (*flags, protection.UNNAMED_FLAG)
        return tuple(dict.fromkeys(flags))

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        return protection.named_by(self.flags)

    @cached_property
    def protections(self) -> tuple[str, ...]:
        """Why they get no deficit; empty for most people."""
        return protection.reasons(self.age, self.weight_kg, self.height_cm, self.flags)

    @property
    def limits(self) -> tuple[str, ...]:
        """Every protection and condition."""
        return (*self.protections, *self.conditions)

    @property
    def hide_numbers(self) -> bool:
        return "eating_disorder" in self.conditions

    @cached_property
    def avoid_weight_focus(self) -> bool:
        return protection.avoids_weight_focus(self.flags)

    @property
    def badges_paused(self) -> bool:
        return not _PAUSING_BADGES.isdisjoint((*self.conditions, *self.flags))

    @property
    def has_lost_flags(self) -> bool:
        """Whether USER.md once said what protects them, and neither it nor a copy does now."""
        profile, root = self.workspace.profile, self.workspace.root
        is_emptied = (root / USER).exists() and not profile.exists(USER) and profile.exists(HEALTH)
        was_onboarded = (self.workspace.data / "onboarding.json").exists()
        return is_emptied or (was_onboarded and not profile.has_flags_section())

    # What they aim at.

    @cached_property
    def stated_goal_kg(self) -> float | None:
        """The goal as they gave it. Style.weight shows it as they typed it."""
        return self._field("target_weight_kg") or self.plan.goal_weight_kg

    @cached_property
    def lowest_kg(self) -> float:
        """The lowest weight that they are coached to lose to; 0 if their height is unknown."""
        return protection.safe_goal_kg(0, self.height_cm or 0, self._lowest_bmi)

    @property
    def _lowest_bmi(self) -> float:
        return protection.lowest_bmi(self.age, self.bmi_standard)

    @cached_property
    def goal_kg(self) -> float | None:
        """The goal that may be shown and pursued. It stays once it is reached."""
        if self.stated_goal_kg is None or self.intent == "gain":
            return self.stated_goal_kg
        if self.protections:
            return None
        return protection.safe_goal_kg(self.stated_goal_kg, self.height_cm or 0, self._lowest_bmi)

    @cached_property
    def saved_intent(self) -> Intent | None:
        """The saved plan's, even if protection has overtaken it."""
        if self.plan.target is None or self.plan.intent:
            return self.plan.intent
        known = self.baseline
        return plan_intent.intent(
            self.plan, self.stated_goal_kg, self.weight_kg, known and known.tdee
        )

    @cached_property
    def intent(self) -> Intent:
        """The saved plan's. With none, a goal that they have never been above is one to gain to."""
        intent, goal, readings = self.saved_intent, self.stated_goal_kg, self.logs.readings
        if intent is None:
            is_below = goal and readings and all(point.kg < goal for point in readings)
            intent = "gain" if is_below else "lose"
        return "maintain" if self.protections and intent != "gain" else intent

    @cached_property
    def has_pursued_goal(self) -> bool:
        """Whether a saved plan has led towards the goal that they have now."""
        goal, planned = self.goal_kg, self.plan.goal_weight_kg
        if goal and planned:
            return abs(goal - planned) <= _SAME_GOAL_KG
        return bool(goal) and self.saved_intent in ("lose", "gain")

    @cached_property
    def maintenance(self) -> Maintenance | None:
        """When and at what weight they chose to hold steady. Protection is no such choice."""
        plan = self.plan
        if self.saved_intent != "maintain" or self.protections or plan_intent.wish(plan):
            return None
        start_kg = plan.weight_kg
        return plan.maintenance or (Maintenance(plan.made_on, start_kg) if start_kg else None)

    # What they eat and burn.

    @cached_property
    def diet_mode(self) -> DietMode | None:
        """As they chose it. A plan may put a safer one in its place."""
        mode: DietMode | None = self._field("diet_mode")
        return mode

    @cached_property
    def food_restrictions(self) -> tuple[str, ...]:
        """The list to show and to save. Hold a food against `avoided_foods`.

        Until a hand-off has been taken into the profile, only its PLAN.md knows what they avoid.
        """
        listed, taken = self._field("food_restrictions") or (), self._field("handoff")
        is_taken_in = taken and self.handoff and taken.text() == self.handoff.text()
        return tuple(dict.fromkeys((*listed, *(() if is_taken_in else self.plan.avoids))))

    @cached_property
    def avoided_foods(self) -> tuple[str, ...]:
        """Their food restrictions, any allergy among their health flags, and unsafe drinks."""
        from coachkit import foods

        drinks = (
            ["alcohol"] if "pregnant" in self.conditions or protection.is_minor(self.age) else []
        )
        return tuple(
            dict.fromkeys((*self.food_restrictions, *foods.allergies(self.flags), *drinks))
        )

    @cached_property
    def dislikes(self) -> tuple[str, ...]:
        """Foods that they would rather not be offered, in their own words."""
        return tuple(self._field("dislikes") or ())

    @cached_property
    def away(self) -> Away:
        return Away(self.workspace, self.today)

    @cached_property
    def main_meals(self) -> int:
        """How many make a day complete."""
        return meals.expected_main_meals(self.workspace.profile, self.plan)

    @cached_property
    def assessment(self) -> Assessment:
        return Assessment(self)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self)

    @cached_property
    def targets(self) -> Targets:
        return Targets(self)

    @property
    def needs_replan(self) -> bool:
        """Whether the saved plan was made before something that now protects them."""
        is_unaware = any(name not in self.plan.conditions for name in self.conditions)
        is_losing = self.protections and self.saved_intent in ("lose", "recomp")
        return self.plan.target is not None and bool(is_unaware or is_losing)

    @cached_property
    def stored_bmr(self) -> float | None:
        return self.plan.bmr or self._field("bmr")

    @cached_property
    def bmr(self) -> float | None:
        """For their body of today if that is known, and else as it was stored."""
        return self.baseline.bmr if self.baseline else self.stored_bmr

    @cached_property
    def handoff(self) -> Baseline | None:
        """The figures that the SMS service handed over, as they were then."""
        plan, body = self.plan, self.body
        if plan.baseline and not plan.baseline.is_formula:
            return plan.baseline
        stored: Baseline | None = self._field("handoff")
        says_burn = plan.deficit is not None or plan.intent == "maintain"
        is_older_card = not plan.baseline and says_burn and plan.target == plan.anchored_target
        if stored or not (is_older_card and plan.target and body):
            return stored
        then = body._replace(weight_kg=plan.weight_kg or body.weight_kg)
        formula = baseline.by_formula(then, plan.activity or self.activity)
        return formula._replace(tdee=plan.target + (plan.deficit or 0))

    def baseline_at(self, body: energy.Body, activity: Activity) -> Baseline:
        """What they would burn, by the hand-off or else by the formula."""
        known = self.handoff
        return known.at(body, activity) if known else baseline.by_formula(body, activity)

    @cached_property
    def baseline(self) -> Baseline | None:
        return self.body and self.baseline_at(self.body, self.activity)

    def measured(self, activity: Activity | None = None) -> Estimate | None:
        """What the logs show that they burn.

        For someone who gets no deficit it counts only where it is above the prior. Growth or
        recovery reads as a low expenditure, and must not lower their target.
        """
        body, today = self.body, self.diary_day()
        if body is None:
            return None

        def prior(kg: float) -> float:
            return self.baseline_at(body._replace(weight_kg=kg), activity or self.activity).tdee

        weights = {date.fromordinal(day): kg for day, kg in self.logs.readings}
        intake = self.logs.intake(today - timedelta(1), expenditure.LOOK_BACK_DAYS, self.main_meals)
        found = expenditure.estimate(weights, intake, today, prior)
        most = max(_MOST_BMRS * (self.bmr or 0), _MOST_PRIORS * prior(body.weight_kg))
        if found and found.kcal > most:
            warn("The food log is too high for their weight, and was not used. Is it kilojoules?")
            return None
        if found and self.protections:
            needs = protection.needs(round(prior(body.weight_kg)), self.conditions)
            return found if found.kcal > needs else None
        return found
