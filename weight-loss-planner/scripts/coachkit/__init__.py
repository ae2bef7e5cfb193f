"""The one copy of what several skills need.

Every module imports with the standard library alone and imports no skill. A third-party
library is loaded by the function that needs it.
"""

from coachkit import old_names

__getattr__ = old_names.kept_by(__name__)
