"""The database: opening it, migrating it, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from gate.errors import StoreError

MIGRATIONS = Path(__file__).parent / "migrations"
_LOCK_WAIT_SECONDS = 60


class Store:
    def __init__(self, engine: Engine, name: str) -> None:
        self.engine, self.name = engine, name

    @classmethod
    def open(cls, location: str | Path, *, create: bool = False) -> "Store":
        """Open a file path or an SQLAlchemy URL, and bring its schema up to date."""
        is_url = "://" in str(location)
        try:
            url = make_url(str(location)) if is_url else URL.create("sqlite", database=str(location))
            if url.get_backend_name() != "sqlite":
                raise StoreError(f"The store must be SQLite, not {url.get_backend_name()}.")
            path = Path(url.database or "").expanduser()
            if not path.exists() and not create:
                raise StoreError(f"There is no store at {path}. Make one with `askgate index PATH`.")
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(0o600)  # it will hold conversations and the console's token
            engine = create_engine(url.set(database=str(path)), connect_args={"timeout": _LOCK_WAIT_SECONDS})
        except (SQLAlchemyError, OSError, ValueError) as error:
            raise StoreError(f"Cannot open the store: {error}") from error
        event.listen(engine, "connect", _set_up_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
        store = cls(engine, str(path))
        store._migrate()
        return store

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view, whatever is written meanwhile."""
        with self._explained(), self.engine.begin() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._explained(), self.engine.connect() as connection, connection.execution_options(writes=True).begin():
            yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise StoreError(f"Cannot use the store {self.name}: {error.orig}.") from error

    def _migrate(self) -> None:
        known = sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
        with self.reading() as connection:
            tables = inspect(connection).get_table_names()
            if tables and "alembic_version" not in tables:
                raise StoreError(f"{self.name} is a database of another program. Name another store.")
            version = connection.scalar(text("SELECT version_num FROM alembic_version")) if tables else None
        if version == known[-1]:
            return
        if version is not None and version not in known:
            raise StoreError(f"The store {self.name} was written by a newer askgate. Upgrade askgate to open it.")
        from alembic import command, config

        with self.writing() as connection:
            setup = config.Config(attributes={"connection": connection})
            setup.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(setup, "head")


def _set_up_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None  # the driver's own BEGIN leaves reads and schema changes outside
    connection.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
    # The mode is kept in the file, so it is set only on a new one: another program's database stays as it is.
    if connection.execute("PRAGMA page_count").fetchone() == (0,):
        connection.execute("PRAGMA journal_mode=WAL")


def _begin_sqlite(connection: Connection) -> None:
    # A writer takes its lock at once: SQLite does not wait for one that a reading transaction asks for later.
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")
