"""Alembic's entry point. The store hands it an open transaction, so a killed migration leaves no trace."""

from alembic import context

from gate.store import desk_tables  # noqa: F401  (adds its tables to the metadata)
from gate.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
