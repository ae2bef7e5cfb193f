"""Who someone is, what each of their days aims at, and how they are doing."""
