"""Drawings of the movements: one figure, posed from movements.json."""
