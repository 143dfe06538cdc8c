"""The records that every channel shares."""

import hmac
from typing import Self

from bot.desk import keys
from bot.desk.jobs import Jobs
from bot.desk.tickets import Destination, Tickets
from bot.desk.turns import Conversation, TurnLog
from bot.metrics import Metrics
from bot.settings import ServerSettings, reveal
from gate.store.store import Store


class Desk:
    def __init__(self, settings: ServerSettings, store: Store, secret: bytes) -> None:
        self.settings, self.store, self.secret = settings, store, secret
        wanted = {Destination.WEBHOOK: settings.handoff_webhook, Destination.SLACK: settings.handoff_slack_channel}
        self.turns = TurnLog(store)
        self.tickets = Tickets(store, [destination for destination, address in wanted.items() if address])
        self.jobs = Jobs(store)
        self.metrics = Metrics()

    @classmethod
    def open(cls, settings: ServerSettings, *, create: bool) -> Self:
        store = Store.open(settings.store, create=create)
        return cls(settings, store, keys.secret(store, keys.CONVERSATIONS).encode())

    def conversation(self, channel: str, name: str, set_name: str | None = None) -> Conversation:
        """`name` is the channel's own id for it. The set is part of the key, so no history crosses sets."""
        set_name = set_name or self.settings.set
        return Conversation(self.digest(f"{set_name}:{channel}:{name}"), set_name, channel)

    def console_token(self) -> str:
        """Read each time, so that `askgate token --new` takes effect at once."""
        return reveal(self.settings.admin_token) or keys.secret(self.store, keys.CONSOLE)

    def digest(self, text: str) -> str:
        """Stands for an outside id in the store, without giving it away."""
        return hmac.digest(self.secret, text.encode(errors="replace"), "sha256")[:12].hex()
