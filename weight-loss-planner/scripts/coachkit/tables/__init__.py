"""Reading the files that people bring from other apps, for all three imports.

`export_file` opens a file or the members of an `archive`, and `contents` makes rows of each.
`known_layouts` finds the columns of food and of workouts, and `timing` settles the dates.
What a file leaves open is refused, naming a flag.
"""
