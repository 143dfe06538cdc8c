"""Conversation ids that only this server can issue."""

import hmac
import secrets


class ConversationIds:
    """An id carries its own signature, so none has to be remembered."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def issue(self) -> str:
        return self._sign(secrets.token_hex(16))

    def is_ours(self, claimed: str) -> bool:
        return claimed.isascii() and hmac.compare_digest(claimed, self._sign(claimed.partition(".")[0]))

    def _sign(self, name: str) -> str:
        return f"{name}.{hmac.digest(self._secret, name.encode(), 'sha256')[:16].hex()}"
