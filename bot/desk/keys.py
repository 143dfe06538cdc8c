"""Secrets that are made at first use and kept in the store, so that they outlive a restart."""

import secrets

from sqlalchemy import delete, insert, select

from gate.store.desk_tables import server_secrets
from gate.store.store import Store

CONSOLE = "console"
CONVERSATIONS = "conversations"


def secret(store: Store, name: str, *, renew: bool = False) -> str:
    named = server_secrets.c.name == name
    stored = select(server_secrets.c.value).where(named)
    with store.reading() as connection:
        if not renew and (value := connection.scalar(stored)):
            return str(value)
    with store.writing() as connection:
        if renew:
            connection.execute(delete(server_secrets).where(named))
        if not connection.scalar(stored):
            connection.execute(insert(server_secrets).values(name=name, value=secrets.token_hex(24)))
        return str(connection.scalar(stored))
