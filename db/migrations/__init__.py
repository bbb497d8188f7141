"""Brings a results file, or a reader's copy of one, to the current schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from db import files

FOLDER = Path(__file__).parent


def alembic_config() -> Config:
    config = Config()
    # Alembic interpolates % in its options.
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


def upgrade(link: Connection) -> None:
    """Runs the missing migrations within the link's transaction. Foreign keys must be off."""
    link.exec_driver_sql(f"PRAGMA application_id = {files.APPLICATION_ID}")
    config = alembic_config()
    config.attributes["connection"] = link
    command.upgrade(config, "head")
