import pytest

from coachkit.drawing.canvas import Canvas


@pytest.fixture
def written(monkeypatch):
    """The text of the latest picture, as PyMuPDF finds it on the page."""
    spans, pixmap = [], Canvas.pixmap

    def noting(self):
        blocks = self.page.get_text("dict")["blocks"]
        spans[:] = [
            span for block in blocks for line in block.get("lines", ()) for span in line["spans"]
        ]
        return pixmap(self)

    monkeypatch.setattr(Canvas, "pixmap", noting)
    return spans
