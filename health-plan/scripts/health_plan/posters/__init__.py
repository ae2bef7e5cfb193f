"""A training week's content, and the posters drawn from it."""
