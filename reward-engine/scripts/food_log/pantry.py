"""The foods that one person can name: their own, those that they ate lately, and the table's."""

from __future__ import annotations

from contextlib import suppress
from datetime import timedelta
from functools import cached_property

from coachkit import foods
from coachkit.command.errors import CoachError
from coachkit.foods import table, text
from coachkit.person.facts import Person
from coachkit.records import meal_figures, meal_items, meals, own_foods
from coachkit.records.meal_items import Item
from coachkit.records.own_foods import OwnFoods, full_name, id_for, key_for
from food_log import sources
from food_log.sources import Source

RECENT_DAYS = 14

_RECENT = "recent"


def _language_of(person: Person | None) -> str:
    """The table has languages that the catalogues may lack."""
    if person is None:
        return table.ENGLISH
    stored = table.language_of(str(person.workspace.language_tag() or ""))
    return person.language if stored == table.ENGLISH else stored


class Pantry:
    def __init__(self, person: Person | None, language: str | None = None) -> None:
        self._person = person
        self.language = language or _language_of(person)

    @cached_property
    def _own(self) -> OwnFoods:
        if self._person is None:
            return OwnFoods({"foods": []})
        workspace = self._person.workspace
        return workspace.read(own_foods.KIND.at(workspace.data))

    @cached_property
    def _recent(self) -> dict[str, object]:
        """The latest stored helping of each food, by name, the latest first."""
        found: dict[str, object] = {}
        if self._person is None:
            return found
        data, today = self._person.workspace.data, self._person.diary_day()
        for ago in range(RECENT_DAYS):
            with suppress(CoachError):  # `list` is where a broken day is reported.
                log = meals.read_day(data, today - timedelta(ago))
                for meal in reversed(log.meals if log else ()):
                    for food in reversed(meal_figures.foods_of(meal.entry) or [meal.entry]):
                        if name := meal_items.text_of(food, "name"):
                            found.setdefault(
                                full_name(name, meal_items.text_of(food, "brand")), food
                            )
        return found

    def _eaten(self, name: str) -> Source | None:
        item = meal_items.read(self._recent[name])
        if item.food_id and item.basis == "table":
            return self.by_id(item.food_id)
        if item.figures.calories is None or meals.names_a_meal(name):
            return None
        if item.food_id and item.food_id.startswith(own_foods.ORIGIN) and self.by_id(item.food_id):
            return self.by_id(item.food_id)
        helping = Item(name, item.figures, item.grams, item.amount, id_for(name, _RECENT))
        helping = helping._replace(basis=item.basis or "estimate", contains=item.contains)
        return sources.of_helping(helping, _RECENT, self.language)

    def _of_own(self, name: str) -> Source:
        return sources.of_helping(self._own.serving(name), own_foods.ORIGIN, self.language)

    def own(self, name: str) -> Source | None:
        key = key_for(name)
        return next(
            (self._of_own(each) for each in self._own.names() if key_for(each) == key), None
        )

    def corrections(self, name: str, food_id: str | None) -> list[Item]:
        return self._own.corrections(name, food_id)

    def by_id(self, food_id: str) -> Source | None:
        origin, _, name = food_id.partition(":")
        if origin == own_foods.ORIGIN:
            names = (each for each in self._own.names() if id_for(each) == id_for(name))
            return next(map(self._of_own, names), None)
        if origin == _RECENT:
            names = (each for each in self._recent if id_for(each) == id_for(name))
            return next(map(self._eaten, names), None)
        food = foods.lookup(food_id, self.language)
        return Source(food) if food else None

    def sure(self, name: str) -> Source | None:
        """The food that has this very name. One of their own wins over the table's."""
        if own := self.own(name):
            return own
        hits = foods.search(name, self.language, 1)
        return Source(hits[0].food) if hits and hits[0].sure else None

    def search(self, query: str, limit: int) -> list[Source]:
        """Their own and recent foods lead, but never push out the food that has this very name."""
        hits = foods.search(query, self.language, limit) if query else []
        exact = next((hit.food.id for hit in hits if hit.sure), None)
        theirs: list[Source] = []
        if (wanted := text.terms(text.split(query))) or not query:

            def fits(name: str) -> bool:
                return wanted <= text.terms(text.split(name))

            own = (name for name in self._own.names() if fits(name))
            theirs += map(self._of_own, own)
            known = {hit.food.name for hit in hits if hit.sure}
            eaten = (name for name in self._recent if name in known or fits(name))
            theirs += filter(None, map(self._eaten, eaten))
        theirs.sort(key=lambda s: key_for(s.food.name) != key_for(query) and s.food.id != exact)
        found = {source.food.id: source for source in theirs}
        if exact and exact not in found and limit > 1:
            found = dict(list(found.items())[: limit - 1])
        for hit in hits:
            found.setdefault(hit.food.id, Source(hit.food))
        return list(found.values())[:limit]
