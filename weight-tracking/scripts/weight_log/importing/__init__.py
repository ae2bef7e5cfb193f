"""Reading the history that people bring, from any app or spreadsheet, with one reader.

`source` opens the file, `apple` or `tables` turns it into rows, `layout` finds the columns,
`readings` settles whose rows they are and their date order and unit, and `merge` adds what is new.
"""
