"""The rows of one set's bank."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Row, delete, exists, insert, select, update

from gate.exams.items import Difficulty, Item, Kind, Status
from gate.reply import Source
from gate.store.bank_tables import bank
from gate.store.store import Store

_COLUMNS_OF_THEIR_OWN = ("id", "status", "edited")


@dataclass(frozen=True)
class Entry:
    key: str
    item: Item
    detached: bool


class Shelf:
    def __init__(self, store: Store, set_name: str) -> None:
        self._store, self._set_name = store, set_name
        self._own = bank.c.set_name == set_name
        self._untouched = ~bank.c.edited & ~bank.c.dropped

    def entries(self, only: int | None = None) -> list[Entry]:
        query = select(bank).where(self._own, bank.c.item.is_not(None)).order_by(bank.c.id)
        with self._store.reading() as connection:
            rows = connection.execute(query if only is None else query.where(bank.c.id == only))
            return [Entry(row.key, _item(row), row.detached) for row in rows]

    def keys(self) -> set[str]:
        with self._store.reading() as connection:
            return set(connection.scalars(select(bank.c.key).where(self._own)))

    def untouched(self) -> dict[str, str]:
        """The recipe of each row that nobody has edited or dropped, by key."""
        query = select(bank.c.key, bank.c.recipe).where(self._own, self._untouched)
        with self._store.reading() as connection:
            return {row.key: row.recipe for row in connection.execute(query)}

    def forget(self, keys: Collection[str]) -> None:
        """A row that someone has edited or dropped stays."""
        with self._store.writing() as connection:
            for key in keys:
                connection.execute(delete(bank).where(self._own, self._untouched, bank.c.key == key))

    def add(self, written: Mapping[str, Item | None], recipe: str) -> None:
        """What another process has stored meanwhile stays."""
        with self._store.writing() as connection:
            for key, item in written.items():
                if not connection.scalar(select(exists().where(self._own, bank.c.key == key))):
                    row = {"set_name": self._set_name, "key": key, "recipe": recipe, "item": item and _fields(item)}
                    connection.execute(insert(bank), row)

    def save(self, item: Item, detached: bool) -> None:
        self._update(item.id, item=_fields(item), edited=True, detached=detached)

    def set_dropped(self, id: int, dropped: bool) -> None:
        self._update(id, dropped=dropped)

    def _update(self, id: int, **values: object) -> None:
        with self._store.writing() as connection:
            connection.execute(update(bank).where(self._own, bank.c.id == id).values(values))


def _fields(item: Item) -> dict[str, Any]:
    return {name: value for name, value in asdict(item).items() if name not in _COLUMNS_OF_THEIR_OWN}


def _item(row: Row[Any]) -> Item:
    fields = row.item
    return Item(
        Kind(fields["kind"]),
        fields["question"],
        fields["answer"],
        fields["quote"],
        Source(**fields["source"]),
        tuple(fields["distractors"]),
        Difficulty(fields["difficulty"]),
        tuple(fields["signals"]),
        row.id,
        Status.DROPPED if row.dropped else Status.READY,
        row.edited,
    )
