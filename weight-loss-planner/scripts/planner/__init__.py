"""The arithmetic and the safety rules of a plan. Calculations take the date as an argument."""

from coachkit import old_names

__getattr__ = old_names.kept_by(__name__)
