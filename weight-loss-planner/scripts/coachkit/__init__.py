"""The one copy of what several skills need.

Every module imports with the standard library alone and imports no skill. Scripts start on
every chat message, so a module imports anything slow inside the function that needs it.
"""

from coachkit import old_names

__getattr__ = old_names.kept_by(__name__)
