"""Numbers, measures, choices, dates and zones, as people and models type them."""
