"""Finds the list items and questions that authors type as plain lines."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gate.documents import cues
from gate.documents.characters import tidy
from gate.documents.drafts import PAGE_BREAK, Piece, Prose
from gate.documents.markers import follows, split_marker


def separate(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Joins each text's lines, except where one starts an item, a question or an answer."""
    for piece in pieces:
        if not isinstance(piece, Prose):
            yield piece
            continue
        for index, lines in enumerate(_group_lines(piece)):
            text = PAGE_BREAK.join(tidy(part) for part in " ".join(lines).split(PAGE_BREAK)).strip()
            if index == 0:
                yield _with_marker(replace(piece, text=text, bold=tidy(piece.bold)[: len(text)]))
            else:
                inside = piece.marker is not None or piece.continues_item
                depth = piece.depth + (piece.marker is not None)
                yield _with_marker(Prose(text, depth=depth, continues_item=inside, page=piece.page))


def _group_lines(prose: Prose) -> list[list[str]]:
    groups: list[list[str]] = []
    markers: list[str] = []  # the latest ones, of which any may be followed
    for line in prose.text.split("\n"):
        if not tidy(line):
            continue
        line = line.strip()
        marker, _ = split_marker(line)
        if not groups or _starts_anew(line, marker, markers, groups[-1], prose.bold):
            groups.append([])
            markers = [*markers[-8:], marker] if marker else markers
        groups[-1].append(line)
    return groups


def _starts_anew(line: str, marker: str | None, markers: list[str], before: list[str], bold: str) -> bool:
    if marker and (cues.ends_sentence(before[-1]) or follows(marker, markers)):
        return True
    if cues.has_question_label(line) or (cues.has_answer_label(line) and cues.has_question_label(before[0])):
        return True
    if len(before) > 1 or line[0].islower():
        return False
    is_bold_line = before[0] == bold.strip()
    return is_bold_line or (cues.ends_question(before[0]) and not cues.ends_question(line))


def _with_marker(prose: Prose) -> Prose:
    if prose.marker is not None or cues.has_question_label(prose.text):
        return prose
    marker, text = split_marker(prose.text)
    if marker is None:
        return prose
    bold = prose.bold[len(prose.text) - len(text) :]
    return replace(prose, text=text, bold=bold, marker=marker, continues_item=False)
