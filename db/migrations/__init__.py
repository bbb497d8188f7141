"""Brings a results file, or a reader's copy of one, to the current schema."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import StaticPool, create_engine

from db import copies, files
from db.models import Base, Tally

FOLDER = Path(__file__).parent


def alembic_config() -> Config:
    config = Config()
    # Alembic interpolates % in its options.
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


def upgrade(connection: sqlite3.Connection) -> None:
    """Runs the missing migrations in one transaction, and leaves foreign keys off."""
    # A batch ALTER drops the table that it rebuilds, while others still refer to it.
    connection.execute("PRAGMA foreign_keys = OFF")
    engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)
    with engine.begin() as link:
        link.exec_driver_sql("BEGIN IMMEDIATE")
        link.exec_driver_sql(f"PRAGMA application_id = {files.APPLICATION_ID}")
        config = alembic_config()
        config.attributes["connection"] = link
        copies.remove_tallies(connection)
        command.upgrade(config, "head")
        copies.start_tallies(
            connection, sorted(Base.metadata.tables.keys() - {Tally.__tablename__})
        )
