"""A document as its owner can check it: what was read, and as what."""

import textwrap

from gate.documents.structure import Block, Document, Heading, ItemList, Paragraph, Table


def preview(document: Document) -> str:
    parts = [f"Title: {document.title}"] if document.title else []
    parts += [f"Warning: {warning}" for warning in document.warnings]
    page = None
    for block in document.blocks:
        if _first_page(block) not in (None, page):
            page = _first_page(block)
            parts.append(f"[page {page}]")
        parts.append(_show(block))
    return "\n\n".join(parts)


def _first_page(block: Block) -> int | None:
    if isinstance(block, ItemList):
        return block.items[0].page
    return block.rows[0].page if isinstance(block, Table) else block.page


def _show(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {'Q: ' if block.is_question else ''}{block.text}"
        case Paragraph():
            return textwrap.indent(block.text, "    ") if block.is_code else block.text
        case ItemList():
            return "\n".join(f"{'  ' * item.depth}{item.marker} {item.text}" for item in block.items)
        case Table():
            return "\n".join(_show_row(block.columns, row.cells) for row in block.rows)


def _show_row(columns: tuple[str, ...], cells: tuple[str, ...]) -> str:
    named = (f"{column}: {cell}" if column else cell for column, cell in zip(columns, cells, strict=True) if cell)
    return f"| {' | '.join(named)}"
