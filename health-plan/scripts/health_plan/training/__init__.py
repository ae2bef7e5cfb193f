"""The training log, and what it says to lift next."""
