"""The arithmetic and the safety rules of a plan. Calculations take the date as an argument."""
