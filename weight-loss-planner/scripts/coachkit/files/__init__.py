"""Reading within limits, safe writing, JSON stores and Markdown."""
