"""The one structure that every format is read into. All text is plain: no markup, no hard wraps."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    text: str
    level: int  # 1 is outermost
    page: int | None = None
    anchor: str | None = None  # the fragment that links to it in a web page
    is_question: bool = False  # with the blocks under it, a written question-answer pair


@dataclass(frozen=True)
class Paragraph:
    text: str
    page: int | None = None  # where it starts
    page_breaks: tuple[int, ...] = ()  # offsets in the text at which each following page starts
    is_code: bool = False  # keeps its lines, and is not split into sentences


@dataclass(frozen=True)
class Item:
    text: str
    marker: str = "-"  # "-" for any bullet, else as the reader sees it: "1.", "(a)", "2.3"
    depth: int = 0
    page: int | None = None


@dataclass(frozen=True)
class ItemList:
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]  # as many as the table has columns
    page: int | None = None


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]  # "" where a column has no name
    rows: tuple[Row, ...]


Block = Heading | Paragraph | ItemList | Table


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]
    title: str | None = None  # only where the file states one
    warnings: tuple[str, ...] = ()  # what could not be read, such as a scanned page
