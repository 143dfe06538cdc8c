"""What a Word paragraph inherits from its style, and the number that Word shows in front of it."""

import re
from collections.abc import Iterator

from lxml.etree import _Element as Element

from gate.documents.markers import BULLET, spell_count

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_COUNT_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_BODY_LEVEL = 9  # Word's outline level for text that is no heading


def value(element: Element | None, *path: str) -> str | None:
    """The value of a nested property; "true" for one that is present without a value."""
    for name in path:
        element = None if element is None else next(element.iterchildren(W + name), None)
    return None if element is None else element.get(f"{W}val", "true")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


class Styles:
    def __init__(self, styles: Element) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in styles.iterchildren(f"{W}style")}

    def name(self, paragraph: Element) -> str:
        style = value(paragraph, "pPr", "pStyle")
        return (value(self._by_id.get(style), "name") or style or "").lower()

    def heading_level(self, paragraph: Element) -> int | None:
        if named := re.fullmatch(r"heading ?([1-9])", self.name(paragraph)):
            return int(named[1])
        level = int(self.of_paragraph(paragraph, "outlineLvl") or _BODY_LEVEL)
        return level + 1 if 0 <= level < _BODY_LEVEL else None

    def of_paragraph(self, paragraph: Element, *path: str) -> str | None:
        sources = (paragraph, *self._lineage(value(paragraph, "pPr", "pStyle")))
        return next(filter(None, (value(source, "pPr", *path) for source in sources)), None)

    def is_bold(self, run: Element, paragraph_style: str | None) -> bool:
        sources = (run, *self._lineage(value(run, "rPr", "rStyle")), *self._lineage(paragraph_style))
        return is_on(next(filter(None, (value(source, "rPr", "b") for source in sources)), None))

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        seen = set()
        while style_id and style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = value(self._by_id[style_id], "basedOn")


class Numbering:
    """Word stores no list numbers, only how to count them."""

    def __init__(self, numbering: Element) -> None:
        schemes = {scheme.get(f"{W}abstractNumId"): scheme for scheme in numbering.iterchildren(f"{W}abstractNum")}
        self._scheme_of: dict[str, str] = {}
        self._levels: dict[tuple[str, int], Element] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str, dict[int, int]] = {}  # lists of one scheme count on from each other
        for listing in numbering.iterchildren(f"{W}num"):
            list_id = listing.get(f"{W}numId", "")
            scheme = self._scheme_of[list_id] = value(listing, "abstractNumId") or ""
            for level in (*schemes.get(scheme, listing).iter(f"{W}lvl"), *listing.iter(f"{W}lvl")):
                self._levels[list_id, int(level.get(f"{W}ilvl", "0"))] = level
            for override in listing.iterchildren(f"{W}lvlOverride"):
                if start := value(override, "startOverride"):
                    self._restarts[list_id, int(override.get(f"{W}ilvl", "0"))] = int(start)

    def next_marker(self, list_id: str, depth: int) -> str | None:
        level = self._levels.get((list_id, depth))
        if level is None or value(level, "numFmt") == "none":
            return None
        scheme = self._scheme_of[list_id]
        counts = {outer: count for outer, count in self._counts.get(scheme, {}).items() if outer <= depth}
        following = counts[depth] + 1 if depth in counts else int(value(level, "start") or 1)
        counts[depth] = self._restarts.pop((list_id, depth), following)
        self._counts[scheme] = counts
        if value(level, "numFmt") == "bullet":
            return BULLET

        def spell(found: re.Match[str]) -> str:
            outer = int(found[1]) - 1
            style = value(self._levels.get((list_id, outer)), "numFmt") or ""
            return spell_count(counts.get(outer, 1), _COUNT_STYLES.get(style, "1"))

        return re.sub(r"%([1-9])", spell, value(level, "lvlText") or "").strip() or None
