"""A sample day fitted to a plan: real meals in household portions, free of what is avoided."""
