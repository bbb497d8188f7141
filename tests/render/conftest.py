import sqlite3
from contextlib import closing

import pytest

from runner.cli.main import main
from tests.support.exports import write_sweep


@pytest.fixture(scope="session")
def swept(tmp_path_factory):
    return write_sweep(tmp_path_factory.mktemp("swept") / "results.sqlite")


@pytest.fixture
def copy(swept, tmp_path):
    """Copies that file, and applies SQL statements to the copy."""

    def edited(*statements):
        path = tmp_path / "copy.sqlite"
        with closing(sqlite3.connect(swept)) as source, closing(sqlite3.connect(path)) as target:
            source.backup(target)
            for statement in statements:
                target.execute(statement)
            target.commit()
        return path

    return edited


@pytest.fixture
def export(capsysbinary):
    """Runs the verb, and gives its standard output and standard error."""

    def run(db, *arguments, status=0):
        found = main(["export", "--db", str(db), *map(str, arguments)])
        out, err = capsysbinary.readouterr()
        assert found == status, err
        return out if out.startswith(b"%PDF") else out.decode(), err.decode()

    return run
