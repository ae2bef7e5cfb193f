"""The messages that the coach sends first. It is not `reminders`, which is the script's name."""
