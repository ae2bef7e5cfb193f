"""Being a command: the JSON reply, errors, progress, and calling a sibling skill."""
