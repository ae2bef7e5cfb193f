"""Bringing workouts from another app into the exercise log."""
