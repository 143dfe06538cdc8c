"""Keeps tokens out of the log, whichever library writes to it."""

import logging
import re
from collections.abc import Iterable
from urllib.parse import quote


class RedactingFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(message)s")
        spellings = {spelling for secret in secrets if secret for spelling in (secret, quote(secret, safe=""))}
        known = map(re.escape, sorted(spellings, key=len, reverse=True))
        # Slack's socket address carries a ticket of its own.
        self._pattern = re.compile("|".join([*known, r"(?<=[?&]ticket=)[\w-]+"]))

    def format(self, record: logging.LogRecord) -> str:
        return self._pattern.sub("[secret]", super().format(record))


def hide_in_logs(secrets: Iterable[str]) -> None:
    formatter = RedactingFormatter(secrets)
    for handler in logging.getLogger().handlers:
        handler.setFormatter(formatter)
