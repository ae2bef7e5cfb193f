"""One person's folder: a module for each stored format, and `person`, which joins them."""

from coachkit import old_names

__getattr__ = old_names.kept_by(__name__)
