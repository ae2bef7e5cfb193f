"""Smart-scale checks, and the week's seven training posters."""

from coachkit import old_names

__getattr__ = old_names.kept_by(__name__)
