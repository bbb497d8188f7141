"""Export rows as text."""

import csv
import io
import json
from functools import lru_cache
from typing import Any

from runner.catalog.cards import Caveat
from runner.terminal import printable

_BEFORE_PARAMS = ("run", "host", "family", "scheme", "curve")
_AFTER_PARAMS = (
    *("operation", "metric", "unit", "value", "ci_low", "ci_high", "samples", "rounds"),
    *("flags", "status", "reason", "origin", "language", "caveats"),
)
_OF_PUBLISHED = (
    *("source", "citation", "table", "qualifier", "stated", "stated_high", "comparable", "note"),
)
_NESTED = (dict, list, tuple)


def to_json(data: Any) -> str:
    return json.dumps(data, indent=2) + "\n"


def to_csv(rows: list[dict[str, Any]]) -> str:
    """One column for each parameter. One named like a fixed column becomes `params.<name>`."""
    names = list(dict.fromkeys(name for row in rows for name in row["params"]))
    published = any(row["origin"] == "published" for row in rows)
    last = _AFTER_PARAMS + (_OF_PUBLISHED if published else ())
    headers = [f"params.{n}" if n in _BEFORE_PARAMS + last else n for n in names]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, [*_BEFORE_PARAMS, *headers, *last]))
    for row in rows:
        flat = row | {
            "flags": " ".join(row["flags"]),
            "caveats": "; ".join(
                str(Caveat.model_construct(**caveat)) for caveat in row["caveats"]
            ),
        }
        before, after = map(flat.get, _BEFORE_PARAMS), map(flat.get, last)
        writer.writerow(map(_cell, [*before, *map(row["params"].get, names), *after]))
    return text.getvalue()


def flat_csv(records: list[dict[str, Any]]) -> str:
    """Any records. A nested key becomes the column `outer.inner`, and a list of objects JSON."""
    rows = [_flattened(record) for record in records]
    names = list(dict.fromkeys(name for row in rows for name in row))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, names))
    writer.writerows(map(_cell, map(row.get, names)) for row in rows)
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
