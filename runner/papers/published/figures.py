"""Reads the files of conf/published/."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from runner.errors import UsageError
from runner.inputs.csv_file import Table, read_csv, with_decimal_points
from runner.inputs.quantities import parse_flag
from runner.inputs.text import BadValue, Text, display_path, fold
from runner.papers.files import files_in, once_if_builtin
from runner.papers.matching import Quantity
from runner.papers.values import Stated, parse_stated
from runner.paths import BUILTIN_CONF

BUILTIN_FOLDER = BUILTIN_CONF / "published"

_REQUIRED = ("scheme", "operation", "value")
_OPTIONAL = ("curve", "params", "metric", "unit", "comparable", "table")
_OF_THE_SOURCE = ("source", "citation", "hardware")
_COLUMNS = (*_REQUIRED, *_OPTIONAL, *_OF_THE_SOURCE, "note")
_NOT_GIVEN = ("", "-", "\u2013", "\u2014", "n/a", "na")
_NEXT_PARAMETER = re.compile(r"[;,\s]+(?=[^\W\d][\w-]*\s*=)")


@dataclass(frozen=True)
class Source:
    name: str
    citation: str
    hardware: str
    note: str


@dataclass(frozen=True, eq=False)
class Figure:
    """One published number. Its case stays as written until a scheme's card says how to read it."""

    source: Source
    table: str
    scheme: Text  # empty if the figure is about no scheme
    curve: Text
    params: dict[str, Text]
    other_columns: dict[str, Text]  # parameters too, where the scheme has one of that name
    operation: Text
    stated: Stated
    comparable: bool  # false if it is not what we measure under that name
    notes: list[str]

    @property
    def note(self) -> str:
        return " ".join(self.notes)

    @property
    def quantity(self) -> Quantity:
        return Quantity(fold(self.scheme), fold(self.operation), self.stated.metric)


def published_files(cwd: Path) -> list[Path]:
    return list(files_in(cwd, "published", (".csv", ".tsv")).values())


@once_if_builtin
def read_figures(path: Path) -> list[Figure]:
    table = read_csv(path, _REQUIRED)
    records = [record for record in table.records if not _is_gap(record)]
    if not records:
        message = f"no figure follows the header ({display_path(path)})"
        raise UsageError(message, "Add a line for each figure.")
    values = with_decimal_points([record["value"] for record in records], table.delimiter)
    return _join_ranges([_figure(path, table, *each) for each in zip(records, values, strict=True)])


def _is_gap(record: dict[str, Text]) -> bool:
    """A dash where a paper has no figure. An empty cell may be a slip, and is an error."""
    return bool(record["value"]) and record["value"].lower() in _NOT_GIVEN


def _figure(path: Path, table: Table, record: dict[str, Text], value: str) -> Figure:
    origin = record["value"].origin

    def cell(column: str) -> Text:
        given = record.get(column, Text("", origin))
        if given.lower() not in _NOT_GIVEN:
            return given
        return table.properties.get(column, Text("", origin))

    try:
        stated = parse_stated(value, cell("unit") or table.units.get("value", ""), cell("metric"))
    except BadValue as bad:
        raise bad.at("value", record["value"], origin) from None
    try:
        comparable = parse_flag(cell("comparable") or "yes")
    except BadValue as bad:
        raise bad.at("comparable", cell("comparable"), cell("comparable").origin) from None
    if not cell("operation"):
        raise UsageError(f"the operation is missing ({origin})", "Name one, such as encrypt.")
    name = cell("source") or path.stem
    return Figure(
        source=Source(
            name,
            cell("citation") or name,
            cell("hardware") or "hardware that is not stated",
            table.properties.get("note", ""),
        ),
        table=cell("table"),
        scheme=cell("scheme"),
        curve=cell("curve"),
        params=_params(cell("params")),
        other_columns={
            column: Text(f"{text} {table.units.get(column, '')}".strip(), origin)
            for column, text in record.items()
            if column not in _COLUMNS and text.lower() not in _NOT_GIVEN
        },
        operation=cell("operation"),
        stated=stated,
        comparable=comparable,
        notes=_notes(record.get("note", ""), table),
    )


def _params(text: Text) -> dict[str, Text]:
    params = {}
    for item in filter(None, _NEXT_PARAMETER.split(text.strip(";, "))):
        name, _, value = (part.strip() for part in item.partition("="))
        if not value or fold(name) in params:
            bad = BadValue("does not give each parameter one value", "Write n=1k subset=10%.")
            raise bad.at("params", text, text.origin)
        params[fold(name)] = Text(value, text.origin)
    return params


def _notes(text: str, table: Table) -> list[str]:
    """The cell's own text, unless it lists labels that `note <label>:` lines explain."""
    keys = [f"note {fold(label)}" for label in text.split()]
    if all(key in table.properties for key in keys):
        return [table.properties[key] for key in keys]
    return [text]


def _join_ranges(figures: list[Figure]) -> list[Figure]:
    """A lower bound that is followed by the same quantity's upper bound is one range."""
    joined = figures[:1]
    for figure in figures[1:]:
        last = joined[-1]
        as_lower = replace(figure.stated, qualifier="at_least", number=last.stated.number)
        if figure.stated.qualifier == "at_most" and vars(last) == vars(figure) | {
            "stated": as_lower
        }:
            stated = replace(last.stated, qualifier="range", high=figure.stated.number)
            joined[-1] = replace(last, stated=stated)
        else:
            joined.append(figure)
    return joined
