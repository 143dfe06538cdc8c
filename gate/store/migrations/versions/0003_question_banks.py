"""Question banks."""

import sqlalchemy as sa
from alembic import op

from gate.store import bank_tables  # noqa: F401  (adds its table to the metadata)

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "bank",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("set_name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("recipe", sa.Text(), nullable=False),
        sa.Column("item", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("edited", sa.Boolean(), nullable=False),
        sa.Column("dropped", sa.Boolean(), nullable=False),
        sa.Column("detached", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["set_name"], ["sets.name"], name=op.f("fk_bank_set_name")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_bank")),
        sa.UniqueConstraint("set_name", "key", name=op.f("uq_bank_set_name")),
        sqlite_autoincrement=True,
    )
