"""Onboarding: what a person has told the coach, what to ask next, and saving it safely."""

from coachkit import old_names

__getattr__ = old_names.kept_by(__name__)
