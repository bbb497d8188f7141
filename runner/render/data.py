"""Export rows as text."""

import csv
import io
import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from runner.catalog.cards import Caveat
from runner.results import Measurement
from runner.terminal import printable

_COLUMNS = [key for key in Measurement.model_fields if key != "reason"]
_COLUMNS.insert(_COLUMNS.index("status") + 1, "reason")
_NESTED = (dict, list, tuple)


def to_csv(rows: list[dict[str, Any]]) -> str:
    """One column for each parameter. One named like a fixed column becomes `params.<name>`."""
    names = list(dict.fromkeys(name for row in rows for name in row["params"]))
    # A published row has further keys.
    keys = list(dict.fromkeys([*_COLUMNS, *max(rows, key=len, default=())]))
    first, last = keys[: keys.index("params")], keys[keys.index("params") + 1 :]
    headers = [f"params.{n}" if n in first + last else n for n in names]
    lines: list[Iterable[object]] = [[*first, *headers, *last]]
    for row in rows:
        flat = row | {
            "flags": " ".join(row["flags"]),
            "caveats": "; ".join(_caveat_text(**caveat) for caveat in row["caveats"]),
        }
        before, after = map(flat.get, first), map(flat.get, last)
        lines.append([*before, *map(row["params"].get, names), *after])
    return _written(lines)


@lru_cache(maxsize=1024)
def _caveat_text(kind: str, note: str) -> str:
    return str(Caveat.model_construct(kind=kind, note=note))


def flat_csv(records: list[dict[str, Any]]) -> str:
    """Any records. A nested key becomes the column `outer.inner`, and a list of objects JSON."""
    rows = [_flattened(record) for record in records]
    names = list(dict.fromkeys(name for row in rows for name in row))
    return _written([names, *(map(row.get, names) for row in rows)])


def _written(lines: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, line) for line in lines)
    return text.getvalue()


def _flattened(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if not isinstance(value, _NESTED):
            flat[f"{prefix}{key}" if prefix else key] = value
        elif isinstance(value, dict):
            flat |= _flattened(value, f"{prefix}{key}.")
        elif any(isinstance(item, _NESTED) for item in value):
            flat[f"{prefix}{key}"] = json.dumps(value, ensure_ascii=False)
        else:
            flat[f"{prefix}{key}"] = "; ".join(map(str, value))
    return flat


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _text_cell(value)
    return "true" if value is True else "false" if value is False else value


@lru_cache(maxsize=1024)  # a table repeats few texts
def _text_cell(value: str) -> str:
    text = printable(value)
    # A spreadsheet would run these as formulas.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
