"""The weekly check-in: its figures, its message and its picture."""
