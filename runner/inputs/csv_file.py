"""The one reader of CSV files, as editors and spreadsheets save them."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from runner.errors import UsageError
from runner.inputs.text import BadValue, Text, display_path, fold, quotation
from runner.inputs.text_file import read_text

MAX_LINES = 20_000
MAX_LINE_LENGTH = 5000
MAX_ABOVE_HEADER = 500

_DELIMITERS = ",;\t|"
_PROPERTY = re.compile(r"#*\s*(\w[\w -]*?)\s*[:=,;\t][\s,;]*(\S.*)")
_TITLE_AND_UNIT = re.compile(r"(.*?)\s*[(\[](.+)[)\]]")
_NUMBER = re.compile(r"\d[\d.,]*\d")
_MAY_BE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Table:
    properties: dict[str, Text]  # the `key: value` lines above the header
    units: dict[str, str]  # of the columns that are headed like `value (ms)`
    records: list[dict[str, Text]]  # by column, in lower case
    delimiter: str


def read_csv(path: Path, required: Collection[str]) -> Table:
    """The header is the first line that names the `required` columns."""
    name = display_path(path)
    lines = read_text(path).split("\n")
    _check_size(lines, name)
    start, delimiter = _find_header(lines[: MAX_ABOVE_HEADER + 1], required, name)
    (origin, titles), *rows = _rows(lines, start, delimiter, name)
    columns, units = _columns(titles)
    for column in filter(None, columns):
        if columns.count(column) > 1:
            message = f"the column {quotation(column)} is given twice ({origin})"
            raise UsageError(message, "Keep one of them.")
    records = []
    for origin, cells in rows:
        if any(cells[len(columns) :]):
            raise UsageError(
                f"the line has {len(cells)} cells under a header of {len(columns)} ({origin})",
                f"Put quotes around a cell that holds `{quotation(delimiter)}`.",
            )
        if cells != titles:
            padded = zip(columns, cells + [""] * len(columns), strict=False)
            records.append({column: Text(cell, origin) for column, cell in padded if column})
    return Table(_properties(lines[:start], delimiter, name), units, records, delimiter)


def with_decimal_points(cells: Sequence[Text], delimiter: str) -> list[str]:
    """A column's numbers without grouping. Its other numbers tell what `1,234` means."""
    marks = {_decimal_mark(number) for cell in cells for number in _NUMBER.findall(cell)} - {None}

    def plain(match: re.Match[str]) -> str:
        number = match[0]
        if not _MAY_BE_THOUSANDS.fullmatch(number):
            mark = _decimal_mark(number)
        elif len(marks) == 1:
            (mark,) = marks
        elif not marks and (delimiter == "," or "." in number):
            mark = "."
        else:
            decimal, thousands = number.replace(",", "."), re.sub("[.,]", "", number)
            fix = f"Write {decimal}0 or {thousands}."
            raise BadValue(f"is ambiguous: {decimal}, or {thousands}?", fix)
        whole, _, fraction = number.partition(mark or " ")
        if not re.fullmatch(r"\d+|\d{1,3}([.,]\d{3})+", whole):
            raise BadValue("is not a number", "Write one such as 1234.5.")
        return re.sub("[.,]", "", whole) + (f".{fraction}" if fraction else "")

    converted = []
    for cell in cells:
        try:
            converted.append(_NUMBER.sub(plain, cell))
        except BadValue as bad:
            raise bad.at("value", cell, cell.origin) from None
    return converted


def _check_size(lines: list[str], name: str) -> None:
    if len(lines) - (not lines[-1]) > MAX_LINES:
        raise UsageError(f"{name} has more than {MAX_LINES:,} lines", "Split it into several.")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            message = (
                f"the line has more than {MAX_LINE_LENGTH:,} characters ({name}, line {number})"
            )
            raise UsageError(message, "Shorten it.")


def _decimal_mark(number: str) -> str | None:
    """None where the number does not show it."""
    marks: list[str] = re.findall("[.,]", number)
    if not marks or _MAY_BE_THOUSANDS.fullmatch(number):
        return None
    if marks.count(marks[-1]) > 1:  # only a mark of thousands repeats
        return "," if marks[-1] == "." else "."
    return marks[-1]


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []


def _columns(titles: list[str]) -> tuple[list[str], dict[str, str]]:
    columns, units = [], {}
    for title in titles:
        match = _TITLE_AND_UNIT.fullmatch(title.strip())
        columns.append(fold(match[1] if match else title).replace(" ", "_"))
        if match:
            units[columns[-1]] = match[2]
    return columns, units


def _find_header(lines: list[str], required: Collection[str], name: str) -> tuple[int, str]:
    nearest = (0, list(required))
    for number, line in enumerate(lines):
        for delimiter in _DELIMITERS:
            columns, _ = _columns(_cells(line, delimiter))
            missing = [column for column in required if column not in columns]
            if not missing:
                return number, delimiter
            if len(missing) < len(nearest[1]):
                nearest = number, missing
    raise UsageError(
        f"the header has no column {' or '.join(nearest[1])} ({name}, line {nearest[0] + 1})",
        f"A line near the top must name the columns, with at least {', '.join(required)}.",
    )


def _rows(
    lines: list[str], start: int, delimiter: str, name: str
) -> Iterator[tuple[str, list[str]]]:
    """Each with the line that it starts on. Empty rows and comments are left out."""
    # Strict parsing refuses an unclosed quote, which would swallow the lines below it.
    padding = re.compile(rf'(?<=") +(?={re.escape(delimiter)}|$)')
    kept = [lines[start], *("" if line.startswith("#") else line for line in lines[start + 1 :])]
    text = (padding.sub("", line) + "\n" for line in kept)
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        origin = f"{name}, line {start + reader.line_num + 1}"
        try:
            cells = [" ".join(cell.split()) for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            raise UsageError(f"not valid CSV: {error} ({origin})", "Check the quotes.") from None
        if any(cells) and (reader.line_num == 1 or not cells[0].startswith("#")):
            yield origin, cells


def _properties(lines: list[str], delimiter: str, name: str) -> dict[str, Text]:
    properties = {}
    for number, line in enumerate(lines, 1):
        # A spreadsheet splits such a line into cells, quotes some, and pads it with empty ones.
        cells = _cells(line, delimiter) if re.search(rf'(^|[{delimiter}])"', line) else [line]
        text = f"{delimiter} ".join(cells).strip(f"{delimiter} ")
        if match := _PROPERTY.fullmatch(text):
            properties[fold(match[1])] = Text(match[2], f"{name}, line {number}")
    return properties
