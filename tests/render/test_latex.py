import re
import shutil
import subprocess

import pytest

from runner.render.tex_text import tex
from tests.support.exports import write_hostile, write_wide
from tests.support.results import job, write_run


def tables(source):
    found = re.findall(r"\\begin\{table\*?\}.*?\\end\{table\*?\}", source, re.DOTALL)
    return {re.search(r"\\label\{tab:(.*?)\}", table)[1]: table for table in found}


def lines_of(table, scheme):
    return [line for line in table.splitlines() if line.startswith(scheme)]


def test_a_table_has_units_intervals_the_best_and_what_is_unfair(export, swept):
    source, _ = export(swept, "--format", "latex")
    assert "documentclass" not in source
    found = tables(source)
    assert list(found) == ["run1-broadcast-time", "run1-broadcast-size", "run1-ranking"]
    times = found["run1-broadcast-time"]
    assert r"4.00\,ms & \,{\tiny \ensuremath{\pm}1\%}" in lines_of(times, "beta")[0]
    assert "textbf" not in "".join(lines_of(times, "alpha") + lines_of(times, "beta"))
    assert lines_of(times, r"gamma$^{\ddagger}$")[2].count(r"\textbf{\boldmath 10.0\,ms}") == 3
    assert r"$^{\ddagger}$gamma is marked broken: Anyone can decrypt." in times
    assert "Security levels are mixed: 100 bits (bn254); 128 bits (p256)." in times
    assert r"2.00\,KiB" in lines_of(found["run1-broadcast-size"], "alpha")[0]
    assert "1. alpha" in found["run1-ranking"] and "gamma" not in found["run1-ranking"]


def test_another_origin_and_a_flag_are_marked_on_their_cells(export, copy):
    db = copy(
        "UPDATE measurements SET origin = 'simulated' WHERE operation = 'decrypt'",
        """UPDATE measurements SET flags = '["noisy"]' WHERE operation = 'setup'""",
    )
    times = tables(export(db, "--format", "latex")[0])["run1-broadcast-time"]
    cells = lines_of(times, "alpha")[0].split(" & ")[2::2]
    assert [re.findall(r"textsuperscript\{(\w+)", cell) for cell in cells] == [["a"], [], ["S"]]
    assert r"\textsuperscript{S}Simulated, not measured." in times
    assert r"\textsuperscript{a}noisy: " in times


def test_all_runs_get_labels_of_their_own(export, copy):
    db = copy()
    write_run(db, [job("delta")])
    assert "alpha" not in export(db, "--format", "latex")[0]
    labels = tables(export(db, "--format", "latex", "--all")[0])
    assert {"run1-broadcast-time", "run2-broadcast-time"} <= labels.keys()


@pytest.mark.parametrize(("schemes", "operations", "sizes"), [(2, 12, 3), (12, 9, 1)])
def test_a_wide_family_shows_every_figure_once(export, tmp_path, schemes, operations, sizes):
    db = write_wide(tmp_path / "wide.sqlite", schemes, operations, sizes)
    source, _ = export(db, "--format", "latex")
    assert source.count(r"9.95\,ms") == schemes * (operations + sizes)
    assert ("(part 2 of" in source) == (schemes > operations)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a_b 5% #1 & $x$", r"a\_b 5\% \#1 \& \$x\$"),
        (r"\input{x}", r"\textbackslash{}input\textbraceleft{}x\textbraceright{}"),
        ("^^5c", r"\textasciicircum{}\textasciicircum{}5c"),
        ("[1]\n\n--all", "{[}1{]} {-}{-}all"),
        ("Würzburg 日", r"W\"{u}rzburg {[}U+65E5{]}"),
    ],
)
def test_text_stays_text(text, expected):
    assert tex(text) == expected


def test_a_hostile_file_adds_no_command(export, tmp_path):
    source, _ = export(write_hostile(tmp_path / "hostile.sqlite"), "--format", "latex")
    assert source.isascii() and "failed: crashed" in source
    assert not re.search(r"\\input|\\nosuch|\^\^|\x1b", source)
    assert source.count("{") == source.count("}")


FILES = {
    "hostile": write_hostile,
    "wide": lambda path: write_wide(path, 12, 16, 2),
    "long": lambda path: write_wide(path, 3, 1, 24),
}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="run `scripts/system-packages slow`")
@pytest.mark.parametrize("name", ["swept", *FILES])
def test_it_compiles_and_fits_the_page(export, swept, tmp_path, name):
    db = FILES[name](tmp_path / "results.sqlite") if name in FILES else swept
    export(db, "--standalone", "--output", tmp_path / "whole.tex")
    export(db, "--output", tmp_path / "tables.tex")
    for columns in ("onecolumn", "twocolumn"):
        (tmp_path / f"{columns}.tex").write_text(
            rf"\documentclass[{columns}]{{article}}\usepackage{{booktabs,graphicx}}"
            r"\begin{document}Text.\input{tables}\end{document}"
        )
    for document in ("whole", "onecolumn", "twocolumn"):
        command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", document]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout
        assert not re.search("Overfull|Float too large|multiply", done.stdout), done.stdout
