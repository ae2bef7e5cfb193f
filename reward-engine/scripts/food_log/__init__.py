"""The food diary: finding foods, logging and correcting meals, and what is left of a day."""
