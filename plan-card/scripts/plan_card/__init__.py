"""The plan card: a plan from the planner, laid out by WeasyPrint and drawn by PyMuPDF."""

from pathlib import Path

SKILL = Path(__file__).parents[2]
