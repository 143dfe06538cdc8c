import pytest

from gate.documents.preview import preview
from gate.documents.reading import read_document


@pytest.fixture(scope="session")
def shown():
    """A file's preview as its lines, without empty ones and page marks."""

    def show(name, content):
        document = read_document(name, content.encode() if isinstance(content, str) else bytes(content))
        return [line for line in preview(document).split("\n") if line and not line.startswith("[page ")]

    return show
