"""Turns any format's draft into a document, by the same rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from gate.documents.characters import normalise, tidy
from gate.documents.contents import drop_contents
from gate.documents.drafts import PAGE_BREAK, Draft, Piece, Prose
from gate.documents.headings import find_headings
from gate.documents.markers import implied_depths
from gate.documents.structure import Block, Document, Heading, Item, ItemList, Paragraph, Table
from gate.documents.typed_lists import separate


def outline(draft: Draft) -> Document:
    pieces = list(find_headings(list(separate(draft.pieces))))
    pieces = drop_contents([piece for piece in pieces if _has_text(piece)])
    return Document(tuple(_blocks(_without_skipped_levels(pieces))), tidy(draft.title or "") or None, draft.warnings)


def _has_text(piece: Piece) -> bool:
    if isinstance(piece, Paragraph):
        return bool(tidy(piece.text))
    return isinstance(piece, Table) or any(map(str.isalnum, piece.text))


def _without_skipped_levels(pieces: list[Piece]) -> Iterator[Piece]:
    open_levels: list[int] = []
    for piece in pieces:
        if isinstance(piece, Heading):
            open_levels = [*(level for level in open_levels if level < piece.level), piece.level]
            piece = replace(piece, level=len(open_levels))
        yield piece


def _blocks(pieces: Iterator[Piece]) -> Iterator[Block]:
    items: list[list[Prose]] = []  # each with its further paragraphs
    for piece in pieces:
        if isinstance(piece, Prose) and piece.marker is not None:
            items.append([piece])
        elif isinstance(piece, Prose) and piece.continues_item and items:
            items[-1].append(piece)
        else:
            if items:
                yield _item_list(items)
                items = []
            if isinstance(piece, Paragraph):
                yield replace(piece, text=normalise(piece.text).strip("\n").rstrip())
            else:
                yield _paragraph(piece) if isinstance(piece, Prose) else piece
    if items:
        yield _item_list(items)


def _item_list(items: list[list[Prose]]) -> ItemList:
    markers = [parts[0].marker or "" for parts in items]
    depths = [parts[0].depth for parts in items]
    if len(set(depths)) == 1:
        depths = implied_depths(markers)
    outermost = min(depths)
    return ItemList(
        tuple(
            Item(tidy(" ".join(part.text for part in parts)), marker, depth - outermost, parts[0].page)
            for parts, marker, depth in zip(items, markers, depths, strict=True)
        )
    )


def _paragraph(prose: Prose) -> Paragraph:
    pages = prose.text.split(PAGE_BREAK)
    breaks = tuple(accumulate(len(page) + 1 for page in pages[:-1])) if prose.page else ()
    return Paragraph(" ".join(pages), prose.page, breaks)
