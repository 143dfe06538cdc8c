"""Slack's markup, in and out. Replies are rich text, whose elements Slack never parses."""

import html
import re
from itertools import groupby, pairwise
from typing import Any

from bot.chats.chat import THUMBS
from bot.chats.messages import Message, shortened

TEXT_LIMIT = 3000
_LABEL_LIMIT, _VALUE_LIMIT, _BUTTONS_A_BLOCK = 75, 2000, 25
_BRACKETED = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


def plain(text: str, bot_user: str) -> str:
    """A message as its writer saw it, without the bot's own mention."""

    def shown(found: re.Match[str]) -> str:
        target, label = found[1], found[2]
        if target.startswith(("@", "!")):
            return "" if target == f"@{bot_user}" else label or f"@{target[1:]}"
        return label or target.removeprefix("mailto:")

    text = _BRACKETED.sub(shown, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return text.lstrip(" :,").rstrip()


def escaped(text: str) -> str:
    return html.escape(text, quote=False)


def arguments(message: Message) -> dict[str, Any]:
    """For chat.postMessage. `text` is what a notification shows."""
    says = [_button(f"say:{number}", text, text[:_VALUE_LIMIT]) for number, text in enumerate(message.buttons)]
    thumbs = [_button(f"rate:{name}", sign, message.turn) for name, sign in THUMBS.items() if message.turn]
    rows = [says[start : start + _BUTTONS_A_BLOCK] for start in range(0, len(says), _BUTTONS_A_BLOCK)]
    blocks = [_rich_text(message), *({"type": "actions", "elements": row} for row in [*rows, thumbs] if row)]
    quiet = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}
    return {"text": escaped(message.text), "blocks": blocks, **quiet}


def _button(action: str, label: str, value: str) -> dict[str, Any]:
    text = {"type": "plain_text", "text": shortened(label, _LABEL_LIMIT), "emoji": label in THUMBS.values()}
    return {"type": "button", "action_id": action, "text": text, "value": value}


def _rich_text(message: Message) -> dict[str, Any]:
    edges = sorted({0, len(message.text), *(edge for each in message.ranges for edge in (each.start, each.end))})
    runs = [
        (message.text[start:end], {each.style for each in message.ranges if each.start <= start < each.end})
        for start, end in pairwise(edges)
    ]
    sections = []
    for is_quote, group in groupby(runs, lambda run: "quote" in run[1]):
        elements: list[dict[str, Any]] = [
            ({"type": "link", "url": message.url} if "link" in styles else {"type": "text"})
            | ({"style": {"bold": True}} if "bold" in styles else {})
            | {"text": text}
            for text, styles in group
        ]
        # A section begins a line by itself.
        elements[0]["text"] = elements[0]["text"].lstrip("\n")
        elements[-1]["text"] = elements[-1]["text"].rstrip("\n")
        if elements := [element for element in elements if element["text"]]:
            sections.append({"type": "rich_text_quote" if is_quote else "rich_text_section", "elements": elements})
    return {"type": "rich_text", "elements": sections}
