"""What a format's reader hands over: text as it was found, before the outline is worked out."""

from dataclasses import dataclass

from gate.documents.structure import Heading, Paragraph, Table

PAGE_BREAK = "\f"


@dataclass(frozen=True)
class Prose:
    """Running text that may yet prove to be a heading, a question or a list item."""

    text: str  # "\n" where the author broke a line, PAGE_BREAK where the next page starts
    bold: str = ""  # the start of the text that is set in bold
    marker: str | None = None  # where the format itself says that this is a list item
    depth: int = 0
    continues_item: bool = False  # a further paragraph of the list item before it
    page: int | None = None
    anchor: str | None = None


Piece = Prose | Heading | Paragraph | Table


@dataclass(frozen=True)
class Draft:
    pieces: list[Piece]
    title: str | None = None
    warnings: tuple[str, ...] = ()
