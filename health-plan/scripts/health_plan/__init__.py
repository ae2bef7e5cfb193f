"""Smart-scale checks, and the week's seven training posters."""
