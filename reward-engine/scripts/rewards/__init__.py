"""Counting the days eaten on target, and the badges that they earn."""
