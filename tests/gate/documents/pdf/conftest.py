import pytest
from fpdf import FPDF


class Typesetter(FPDF):
    """Letter pages, in points, with text placed line by line."""

    def __init__(self):
        super().__init__(unit="pt", format="letter")
        self.set_font("helvetica", size=10)
        self.add_page()

    def put(self, x, y, *lines, size=10, style=""):
        """Returns where the last line ends."""
        self.set_font("helvetica", style, size)
        for index, line in enumerate(lines):
            self.text(x, y + index * 1.2 * size, line)
        return x + self.get_string_width(lines[-1])


@pytest.fixture
def pdf():
    return Typesetter()
