"""Reading the history that people bring, from any app, spreadsheet or diary, in one pipeline.

1. `source` opens the file, or the members of an `archive`, and `contents` makes tables of each.
2. `file_parts` chooses among the tables. In each, `extract` finds the text of every weigh-in: by
   `layout` and `series` where there are columns, and by `diary` where there are none.
3. `readings` settles whose they are, their `timing` and their unit.
4. `merge` adds what is new.

What a file leaves open is refused, naming a flag. The words that we know are in words.ini.
"""

from coachkit import old_names

__getattr__ = old_names.kept_by(__name__)
