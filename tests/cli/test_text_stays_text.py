"""What a shared file or a folder is called reaches no terminal, formula, query or compiler."""

import csv
import io
import json
import re
import sys

import pytest

from runner.cli.main import main
from runner.compiler import FLAGS, CppPlugin
from runner.results.reading import Selection, open_results
from tests.support.exports import write_hostile, write_sweep
from tests.support.results import HOST, job, write_run

STEERING = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("shared")
    write_hostile(made / "theirs.sqlite")
    write_sweep(made / "mine.sqlite")
    return made


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("runs --db theirs.sqlite", 0),
        ("show --db theirs.sqlite", 0),
        ("floor --db theirs.sqlite", 0),
        ("export --db theirs.sqlite --format csv", 0),
        ("export --db theirs.sqlite --format json", 0),
        ("compare theirs.sqlite theirs.sqlite", 0),
        ("compare theirs.sqlite mine.sqlite", 2),
        ("merge theirs.sqlite --db merged.sqlite", 0),
    ],
)
def test_stored_text_is_printed_and_does_not_steer_the_terminal(
    folder, monkeypatch, capsys, command, status
):
    monkeypatch.chdir(folder)
    monkeypatch.setenv("COLUMNS", "400")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    assert main(command.split()) == status
    printed = "".join(capsys.readouterr())
    assert "nosuch" in printed or command.startswith("merge")
    assert not STEERING.search(printed)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1"])
def test_no_cell_of_an_export_is_a_formula(tmp_path, capsys, text):
    write_run(tmp_path / "r.sqlite", [job(text, options={text: text})], host=HOST | {"name": text})
    assert main(["export", "--db", str(tmp_path / "r.sqlite"), "--format", "csv"]) == 0
    cells = {cell for row in csv.reader(io.StringIO(capsys.readouterr().out)) for cell in row}
    assert any(text.strip() in cell for cell in cells)
    assert not [cell for cell in cells if cell.strip().startswith(("=", "+", "-", "@"))]


def test_a_name_that_reads_as_sql_selects_only_itself(tmp_path):
    names = ["x') OR 1=1; DROP TABLE runs; --", "%", "plain"]
    write_run(tmp_path / "theirs.sqlite", [job(name) for name in names])
    assert main(["merge", str(tmp_path / "theirs.sqlite"), "--db", str(tmp_path / "r.sqlite")]) == 0
    with open_results(tmp_path / "r.sqlite") as results:
        for name in names:
            assert {row.card.name for row in results.rows(Selection(schemes=[name]))} == {name}


def test_no_file_name_becomes_a_flag_or_a_command_of_the_compiler(tmp_path, monkeypatch):
    compiler = tmp_path / "compiler.py"
    compiler.write_text("import json, sys\njson.dump(sys.argv[1:-2], open(sys.argv[-1], 'w'))\n")
    monkeypatch.setenv("CXX", f"{sys.executable} {compiler}")
    monkeypatch.chdir(tmp_path)
    plugin = tmp_path / "-fplugin=x $(touch made); `touch made`"
    plugin.mkdir()
    sources = [plugin / name for name in ("-DX.cpp", "@flags.cpp")]
    for source in sources:
        source.touch()

    relative = plugin.relative_to(tmp_path)
    arguments = json.loads(CppPlugin(relative, [relative]).build(tmp_path / "x.so").read_text())
    assert arguments[-3:] == [f"-I{plugin}", *map(str, sources)]
    assert all(each in FLAGS or each.startswith(("-W", "-I/")) for each in arguments[:-3])
    assert not (tmp_path / "made").exists()
