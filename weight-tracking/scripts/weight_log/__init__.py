"""The weight log behind weight-tracker.py: storage, import, trend and chart."""
