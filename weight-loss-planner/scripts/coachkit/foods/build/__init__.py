"""The developer's tool that builds foods.sqlite from USDA's tables and our layer."""
