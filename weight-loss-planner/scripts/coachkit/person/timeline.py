"""Which plan was in force on which day: the saved history, and what PLAN.md adds to it."""

from __future__ import annotations

from contextlib import suppress
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from coachkit.body.own_targets import OwnTargets
from coachkit.command.errors import CoachError, warn, without_warnings
from coachkit.files import reading, writing
from coachkit.records import other_skills, plan_file, plan_history, plan_text
from coachkit.records.plan_file import StoredPlan
from coachkit.records.plan_history import DatedPlan, PlanHistory

if TYPE_CHECKING:
    from coachkit.person.facts import Person

_ONE_COPY_SECONDS = 600


def _dated(plan: StoredPlan, since: date) -> DatedPlan:
    """Once someone has edited our target, the figures that we wrote beside it are stale."""
    kcal = plan.daily_kcal
    assert kcal
    if plan.is_edited:
        own = OwnTargets(protein_g=plan.own.protein_g)
        plan = plan._replace(deficit=None, light_days=None, own=own)
    return DatedPlan(
        since, kcal, plan.intent, plan.deficit, plan.calorie_range, plan.light_days, plan.own
    )


class Timeline:
    def __init__(self, person: Person) -> None:
        self._person, self._workspace = person, person.workspace
        self._store = plan_history.KIND.at(person.workspace.data)

    @cached_property
    def history(self) -> PlanHistory:
        try:
            return self._workspace.read(self._store)
        except CoachError as error:
            warn(f"Earlier plans were left out. {error}")
            return PlanHistory({"plans": []})

    @cached_property
    def plans(self) -> list[DatedPlan]:
        """Oldest first: the history, and then whatever only PLAN.md and its copy know."""
        saved, plan, today = self.history.plans, self._person.plan, self._person.diary_day()
        plans = [*saved] or self._from_the_copy()
        if plan.daily_kcal is None or (saved and _dated(plan, saved[-1].since) == saved[-1]):
            return plans
        plans += self._missed_by_the_history() if saved else []
        earliest = plans[-1].since if saved else date.min
        if plan.made_on and plan.made_on >= earliest:
            as_we_wrote_it = plan._replace(target=plan.anchored_target or plan.target)
            if not plans or plans[-1].kcal != as_we_wrote_it.daily_kcal or not plan.is_edited:
                plans.append(_dated(as_we_wrote_it, min(plan.made_on, today)))
            if not plan.is_edited:
                return plans
        is_a_change = bool(saved) or plan.is_edited
        since = self._written_on() or (self._modified_on(self._path) if is_a_change else date.min)
        return [*plans, _dated(plan, min(max(since, earliest), today))]

    def on(self, day: date) -> DatedPlan | None:
        """None before the first plan, and from today on if PLAN.md has no target."""
        if day >= self._person.diary_day():
            return self.plans[-1] if self._person.plan.daily_kcal else None
        return next((plan for plan in reversed(self.plans) if plan.since <= day), None)

    def _from_the_copy(self) -> list[DatedPlan]:
        with suppress(CoachError):
            earlier = plan_file.read_previous(self._workspace.root)
            if earlier.daily_kcal and self._person.plan.daily_kcal:
                return [_dated(earlier, earlier.made_on or date.min)]
        return []

    def _missed_by_the_history(self) -> list[DatedPlan]:
        """The plan in PLAN.md.bak, if someone else wrote it after our last."""
        last = self.history.plans[-1]
        with suppress(CoachError):
            earlier = plan_file.read_previous(self._workspace.root)
            if earlier.daily_kcal not in (None, last.kcal):
                stated = None if earlier.is_edited else earlier.made_on
                since = stated or self._modified_on(reading.copy_of(self._path))
                if last.since < since < self._person.diary_day():
                    return [_dated(earlier, since)]
        return []

    # Saving. The caller holds the workspace's lock.

    def save(self, plan: StoredPlan, files: dict[Path, bytes]) -> None:
        """Write `files`, which hold this plan, together with a history that ends with it."""
        with self._store.editing() as history:
            history.add([*self.unsaved(), _dated(plan, self._person.diary_day())])
            old, new = reading.read_text(self._path), files[self._path].decode()
            history.keep_replaced(plan_text.dropped_lines(old, new))
            writing.replace_files({**self._store.files(history.document), **files})

    def unsaved(self) -> list[DatedPlan]:
        """What the history must gain, for every day so far to keep the target that it had."""
        plans = self.plans[len(self.history.plans) :]
        with without_warnings():  # They are of the profile, and for whatever shows the target.
            return [*plans, *self._person.targets.departures_from_the_plan()]

    def keep_the_past(self, unsaved: list[DatedPlan]) -> None:
        """After a change to the profile, which may have changed today's target but no earlier one.

        `unsaved` is from before that change.
        """
        try:
            if self._person.plan.daily_kcal and unsaved != self.unsaved():
                with self._store.editing() as history:
                    history.add([*unsaved, _dated(self._person.plan, self._person.diary_day())])
                    self._store.write(history.document)
        except CoachError as error:
            warn(f"The profile is saved, but earlier days may be judged by it too. {error}")

    # Dating a target that someone else wrote.

    @property
    def _path(self) -> Path:
        return self._workspace.root / plan_file.NAME

    def _modified_on(self, path: Path) -> date:
        return datetime.fromtimestamp(path.stat().st_mtime, self._person.zone).date()

    def _came_with_the_folder(self, path: Path) -> bool:
        """Whether a file is as old as the oldest beside it, as all are once a folder is copied."""
        root, data = self._workspace.root, self._workspace.data
        first_meal = sorted(data.glob("meals/*.json"))[:1]
        others = {*root.glob("*.md"), *data.glob("*.json"), *first_meal} - {path}
        times = [other.stat().st_mtime for other in others if other.exists()]
        return not times or abs(path.stat().st_mtime - min(times)) < _ONE_COPY_SECONDS

    def _written_on(self) -> date | None:
        plan, summary = self._person.plan, self._workspace.data / other_skills.RECALC_SUMMARY
        days = other_skills.recalc_days(self._workspace.data)
        if days == [] and not self._came_with_the_folder(summary):
            days = [self._modified_on(summary)]
        days = days or []
        if plan.is_edited or not (plan.made_on or self._came_with_the_folder(self._path)):
            days.append(self._modified_on(self._path))
        return max((day for day in days if day <= self._person.today), default=None)

    def changed_on(self) -> date | None:
        """The last day on which anyone changed PLAN.md's target, as far as can be told.

        Our own plans carry their date, and periodic-recalc leaves a summary. Otherwise there is
        only the file's modification time. That counts where the target differs from our anchor,
        since then a change is certain. For a plan that we did not write, it counts only if the
        file did not come with the folder. A day after today is a wrong clock, and is left out.
        """
        return max(filter(None, (self._written_on(), self._person.plan.made_on)), default=None)
