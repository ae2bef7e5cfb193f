"""Reading the history that people bring, from any app, spreadsheet or diary, with one reader.

`source` opens the file, and `apple`, `tables` or `workbook` turns it into rows. `layout` finds the
columns and `extract` the text of each weigh-in, `readings` settles whose they are, their dates and
their unit, and `merge` adds what is new. What a file leaves open is refused, naming a flag.
"""
