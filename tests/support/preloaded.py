"""What the forks of `tests.support.forked` find done already."""

import gc
from importlib import import_module

from sqlalchemy.orm import configure_mappers

from runner.catalog.discovery import load_catalog
from runner.spec.plan import make_plan

for module in ("run", "measuring", "verbs.show", "verbs.export", "verbs.recommend"):
    import_module(f"runner.cli.{module}")
for module in ("db.migrations", "sqlalchemy.dialects.sqlite", "tests.support.forked"):
    import_module(module)
configure_mappers()
make_plan(["scheme=elgamal", "dry_run=true"], load_catalog())
gc.freeze()
