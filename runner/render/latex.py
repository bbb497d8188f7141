"""Runs as booktabs tables. Every stored word passes through `tex`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from runner.errors import UsageError
from runner.recommendation import recommend_run
from runner.render import paging
from runner.render.tex_text import tex
from runner.results import Results, RunInfo, Selection, fairness_notes
from runner.views.answer import ranking_table
from runner.views.headlines.groups import compare_run
from runner.views.headlines.tables import comparison_tables
from runner.views.legend import Footnotes
from runner.views.predictions import device_tables
from runner.views.run import skips, unfinished
from runner.views.table import Cell, Label, Line, Table
from runner.views.text import sentence

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{booktabs,graphicx}
\makeatletter\setlength{\@fptop}{0pt}\setlength{\@fpsep}{24pt}\makeatother
\begin{document}
"""
_CAVEAT_MARKS = {
    "broken": r"\ddagger",
    "reconstructed": r"\dagger",
    "stand-in": r"\S",
    "unproven": r"\P",
    "repaired": r"\circ",
    "extended": "+",
    "asymmetric": r"\times",
    "trust": r"\diamond",
    "weakened": r"\downarrow",
}
_MOST_FLOATS = 16  # LaTeX holds back only so many
_MOST_NOTES = 6  # of one table's own, such as reasons to skip
_NOTE_LINE = 115  # characters


def to_latex(results: Results, runs: Sequence[RunInfo], *, standalone: bool = False) -> str:
    floats = []
    labels: Counter[str] = Counter()
    for run in runs:
        for table in _tables(results, run):
            pieces = paging.pieces(table, lambda t: len(_notes(t)) // _NOTE_LINE + 1)
            for number, piece in enumerate(pieces, 1):
                part = f" (part {number} of {len(pieces)})" if len(pieces) > 1 else ""
                label = f"tab:run{run.id}-{table.key}"
                labels[label] += 1
                label += f"-{labels[label]}" if labels[label] > 1 else ""
                of_run = f"Run {run.id} on" if len(runs) > 1 else "On"
                caption = f"{tex(table.title, 300)}{part}. {of_run} {tex(run.machine, 120)}."
                floats.append(_float(piece, caption, label))
    if not floats:
        raise UsageError("there is no measured value to tabulate", "`pairbench show` says why.")
    sources = [
        f"% Run {run.id}, {run.started_at:%Y-%m-%d}: {tex(run.experiment or 'no experiment', 80)}"
        for run in runs
    ]
    batches = (floats[at : at + _MOST_FLOATS] for at in range(0, len(floats), _MOST_FLOATS))
    body = "\n".join([*sources, "", "\n\\clearpage\n\n".join(map("\n".join, batches))])
    if standalone:
        return f"{_PREAMBLE}{body}\\end{{document}}\n"
    return f"% Written by pairbench. Needs \\usepackage{{booktabs,graphicx}}.\n{body}"


def _tables(results: Results, run: RunInfo) -> Iterator[Table]:
    comparison = compare_run(results, run.id)
    for compared in comparison.cohorts:
        own = [case for case in comparison.problems if case.card.family in compared.cohort.families]
        skipped = [sentence(f"Skipped: {text}") for text in skips(own).items]
        for index, table in enumerate(comparison_tables(compared)):
            yield replace(table, notes=unfinished(run) + table.notes + ([] if index else skipped))
    yield from device_tables(results.predictions(Selection(run.id)))
    if (answer := recommend_run(results, run.id)) and answer.ranking:
        table, needs = ranking_table(answer), " ".join(answer.needs.words())
        title = table.title + f", at {answer.workload_text}" * bool(answer.workload)
        yield replace(table, title=title, notes=table.notes + [f"Needs: {needs}."] * bool(needs))


def _float(table: Table, caption: str, label: str) -> str:
    name = "table*" if paging.width(table) > paging.COLUMN_WIDTH else "table"
    lines = [
        f"\\begin{{{name}}}[tp]",
        f"\\caption{{{caption}}}",
        f"\\label{{{label}}}",
        r"\centering\footnotesize\setlength{\tabcolsep}{4pt}\smallskip",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        *_tabular(table),
        r"\end{tabular}}\par\smallskip",
        f"\\parbox{{\\linewidth}}{{\\scriptsize\\raggedright\n{_notes(table)}\\par}}",
        f"\\end{{{name}}}",
    ]
    return "\n".join(lines) + "\n"


def _tabular(table: Table) -> Iterator[str]:
    """A figure takes two columns, so that values align whatever follows them."""
    legend, count = Footnotes(table), len(table.headings)
    yield r"\begin{tabular}{@{}l" + "r@{}l" * count + "@{}}"
    yield r"\toprule"
    yield " & ".join([tex(table.corner), *map(_heading, table.headings)]) + r" \\"
    for section in table.sections:
        yield r"\midrule"
        if section.label.text:
            title = tex(section.label, 120)
            yield f"\\multicolumn{{{2 * count + 1}}}{{@{{}}l}}{{\\textit{{{title}}}}} \\\\"
        yield from (_line(line, legend) for line in section.lines)
    yield r"\bottomrule"


def _heading(label: Label) -> str:
    lines = [tex(line, paging.LONGEST_LABEL) for line in paging.heading_lines(label)]
    lines[0] += _caveat_marks(label)
    text = r"\\".join(lines)
    if len(lines) > 1:
        text = r"\begin{tabular}[b]{@{}c@{}}" + text + r"\end{tabular}"
    return f"\\multicolumn{{2}}{{c}}{{{text}}}"


def _line(line: Line, legend: Footnotes) -> str:
    label = tex(line.label.text, paging.LONGEST_LABEL) + _caveat_marks(line.label)
    if line.label.detail:
        label += f" {{\\scriptsize {tex(line.label.detail, 2 * paging.LONGEST_LABEL)}}}"
    cells = [_cell(cell, legend) for cell in line.cells]
    if line.failure:
        cells = [f"\\multicolumn{{{2 * len(cells)}}}{{c}}{{\\textit{{{tex(line.failure)}}}}}"]
    return " & ".join([label, *cells]) + r" \\"


def _cell(cell: Cell, legend: Footnotes) -> str:
    value = tex(cell.text, paging.LONGEST_LABEL).replace(" ", r"\,") or "--"
    after = f"\\,{{\\tiny {tex(cell.spread)}}}" if cell.spread else ""
    after += _superscript(legend.marks(cell))
    return (f"\\textbf{{\\boldmath {value}}}" if cell.best else value) + f" & {after}"


def _superscript(marks: str) -> str:
    return f"\\textsuperscript{{{marks}}}" if marks else ""


def _caveat_mark(kind: str) -> str:
    return _CAVEAT_MARKS.get(kind, r"\ast")


def _caveat_marks(label: Label) -> str:
    marks = " ".join(dict.fromkeys(map(_caveat_mark, label.caveats)))
    return f"$^{{{marks}}}$" if marks else ""


def _notes(table: Table) -> str:
    notes = [_superscript(mark) + tex(text) for mark, text in Footnotes(table).entries()]
    notes += map(tex, table.notes[:_MOST_NOTES])
    if len(table.notes) > _MOST_NOTES:
        notes.append(f"The HTML report has {len(table.notes) - _MOST_NOTES} more such notes.")
    labels = [*table.headings, *(line.label for line in table.lines)]
    kinds = {(label.scheme, kind) for label in labels for kind in label.caveats}
    for note in fairness_notes(table.rows):
        marked = (kind for name, kind in kinds if note.startswith(f"{name} is marked {kind}"))
        mark = "".join(f"$^{{{_caveat_mark(kind)}}}$" for kind in marked)
        notes.append(mark + tex(sentence(note)))
    return "\n".join(notes)
