"""Every verb that prints, in a narrow terminal without colour, a bare locale and a closed pipe."""

import io
import os
import re
import subprocess
import sys
from unittest.mock import Mock

import pytest

from runner.cli.main import main
from tests.support.commands import measure, pairbench
from tests.support.exports import write_sweep

TABLES = [
    "--help",
    "list",
    "list --experiments",
    "runs",
    "show",
    "show --published",
    "compare 1 1 --all",
    "curves",
    "curves --moduli",
    "doctor",
]
ON_REAL_RESULTS = [
    "show",
    "predict scheme=elgamal n=1M",
    "recommend scheme=elgamal n=100 minimize=header --no-measure",
    "reproduce chtv22 --no-measure",
]
PIPED = [
    "--help",
    "list",
    "runs",
    "export --format csv",
    "merge results.sqlite --db other.sqlite",
    "check primitives",
    "scheme=elgamal dry_run=true",
]
COLOUR = re.compile(r"\x1b\[(\d+;)*([349]\d|10\d)[;m]")

# It is there to be copied, so it stays on one line, however long the interpreter's path is.
DASHBOARD_COMMAND = re.compile(r"  (.+ -m|pairbench) dashboard --db results\.sqlite")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_sweep(tmp_path_factory.mktemp("terminals") / "results.sqlite").parent


@pytest.fixture
def shown(monkeypatch):
    def on_a_terminal(line, cwd, **environment):
        with monkeypatch.context() as patch:
            patch.chdir(cwd)
            patch.delenv("NO_COLOR", raising=False)
            for name, value in ({"COLUMNS": "60", "TERM": "xterm"} | environment).items():
                patch.setenv(name, value)
            patch.setattr(sys, "stdout", terminal := Terminal())
            assert main(line.split()) == 0
        return terminal.getvalue()

    return on_a_terminal


def assert_fits_without_colour(text):
    assert not COLOUR.search(text)
    lines = re.sub(r"\x1b\[[\d;]*m", "", text).splitlines()
    assert lines
    wrapped = [line for line in lines if not DASHBOARD_COMMAND.fullmatch(line)]
    assert [line for line in wrapped if len(line) > 60 or "\u2026" in line] == []


@pytest.mark.parametrize("line", TABLES)
def test_table_fits_60_columns_and_heeds_no_color(shown, folder, line):
    assert_fits_without_colour(shown(line, folder, NO_COLOR="1"))


def test_command_to_copy_stays_on_one_line(shown, folder, monkeypatch):
    python = f"/{'long' * 20}/bin/python"
    monkeypatch.setattr(sys, "executable", python)
    text = shown("show", folder, NO_COLOR="1")
    assert f"{python} -m dashboard --db results.sqlite" in text
    assert_fits_without_colour(text)


def test_terminal_gets_colour_unless_it_is_refused(shown, folder):
    assert COLOUR.search(shown("show", folder))


@pytest.mark.slow
def test_advice_fits_60_columns_and_heeds_no_color(shown, tmp_path):
    measure("scheme=elgamal", "n=100,1k,10k", cwd=tmp_path)
    for line in ON_REAL_RESULTS:
        assert_fits_without_colour(
            shown(f"{line} profile=quick" if "n=" in line else line, tmp_path, NO_COLOR="1")
        )


@pytest.mark.slow
@pytest.mark.parametrize("line", PIPED)
def test_reader_that_leaves_early_gets_no_traceback(folder, line):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "runner", *line.split()]
    done = subprocess.run(command, cwd=folder, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode in (0, 141)
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("line", "status"),
    [("list", 0), ("LIST", 0), ("n=4", 141), ("check", 141), ("device", 141), ("Reproduce", 141)],
)
def test_work_that_a_closed_pipe_cuts_short_is_no_success(line, status, monkeypatch):
    monkeypatch.setattr("runner.cli.main._dispatch", Mock(side_effect=BrokenPipeError))
    monkeypatch.setattr("runner.cli.main.discard", Mock())
    assert main([line]) == status


def test_bare_locale_keeps_accents_in_paths_and_output(folder):
    bare = {
        name: text
        for name, text in os.environ.items()
        if not name.startswith(("LC_", "PYTHONUTF8", "PYTHONIO"))
    }
    (folder / "été.yaml").write_text("description: été\nscheme: elgamal", encoding="utf-8")
    keys = "+experiment=été.yaml", "db=Zürich.sqlite", "--cfg", "job"
    printed = pairbench(*keys, cwd=folder, env=bare | {"LANG": "C"}, encoding="utf-8").stdout
    assert {"description: été", "db: Zürich.sqlite"} <= set(printed.splitlines())
