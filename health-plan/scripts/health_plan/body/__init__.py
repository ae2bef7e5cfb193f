"""Body data: a scale's reading, its cross-checks and its warning signs."""
