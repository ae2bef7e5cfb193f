"""Bringing a food diary from another app: its rows, then its days, then the commands."""
