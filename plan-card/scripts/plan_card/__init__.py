"""The plan card: a plan from the planner, laid out by WeasyPrint and drawn by PyMuPDF."""

from pathlib import Path

from coachkit import old_names

SKILL = Path(__file__).parents[2]
__getattr__ = old_names.kept_by(__name__)
