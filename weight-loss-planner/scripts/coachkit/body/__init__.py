"""What a body burns, where its weight is heading, and who must be protected. All pure."""
