"""Reading the history that people bring, from any app, spreadsheet or diary, in one pipeline.

1. `source` has `coachkit.tables` open the file and make tables of it.
2. `file_parts` chooses among the tables. In each, `extract` finds the text of every weigh-in: by
   `layout` and `series` where there are columns, and by `diary` where there are none.
3. `readings` settles whose they are, their dates and their unit.
4. `merge` adds what is new.

What a file leaves open is refused, naming a flag.
"""

from coachkit import old_names

__getattr__ = old_names.kept_by(__name__)
