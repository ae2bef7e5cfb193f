"""Counting the days eaten on target, and the badges that they earn."""

from coachkit import old_names

__getattr__ = old_names.kept_by(__name__)
