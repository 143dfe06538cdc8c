"""The engine: documents in, gated answers out. It knows neither Rasa nor HTTP servers."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

# These libraries read their switches at import, so they are set before any of them loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from gate.answering.gate import Gate
    from gate.errors import AskgateError
    from gate.reply import Reply, Verdict

__all__ = ["AskgateError", "Gate", "Reply", "Verdict"]

_HOMES = {"AskgateError": "errors", "Gate": "answering.gate", "Reply": "reply", "Verdict": "reply"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `askgate --help` loads no model runtime."""
    if name not in _HOMES:
        raise AttributeError(f"module 'gate' has no attribute {name!r}")
    return getattr(import_module(f"gate.{_HOMES[name]}"), name)
