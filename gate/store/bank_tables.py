"""The schema of question banks. Every change to it needs a migration."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Table, Text, UniqueConstraint

from gate.store.tables import metadata

# A row for each sentence or section that has been tried. It names its text by a digest, and refers to no document,
# passage or content, so that indexing neither knows of it nor removes it.
bank = Table(
    "bank",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("set_name", ForeignKey("sets.name"), nullable=False),
    Column("key", Text, nullable=False),
    Column("recipe", Text, nullable=False),  # the generator that wrote it
    Column("item", JSON(none_as_null=True)),  # null where no question passed
    Column("edited", Boolean, nullable=False, default=False),
    Column("dropped", Boolean, nullable=False, default=False),
    Column("detached", Boolean, nullable=False, default=False),  # kept by its editor after its text had gone
    UniqueConstraint("set_name", "key"),
    sqlite_autoincrement=True,  # an open page must never edit a new question under an old id
)
