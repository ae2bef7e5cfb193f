"""The weight log behind weight-tracker.py: storage, import, trend and chart."""

from coachkit import old_names

__getattr__ = old_names.kept_by(__name__)
