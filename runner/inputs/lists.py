"""Several values in one text: `a, b, c`, or `range(100, 400, 100)`."""

import re
from collections.abc import Iterable

from runner.inputs.quantities import is_one_number, parse_count
from runner.inputs.text import BadValue, Text

MAX_ITEMS = 100_000

_RANGE = re.compile(r"range ?\(([^()=]*)\)", re.IGNORECASE)
_RANGE_FIX = "Write range(start,stop,step) with whole numbers, or list the values: [10%,20%]."


def parse_range(text: str) -> range | None:
    """None for any other text."""
    if not (written := _RANGE.fullmatch(text.strip())):
        return None
    numbers = _range(written[1].split(","))
    check_length(len(numbers[: MAX_ITEMS + 1]))
    return numbers


def split_values(text: Text) -> list[Text]:
    """A comma that groups thousands splits nothing."""
    if "(" in text and (numbers := parse_range(text)) is not None:
        return [Text(str(number), text.origin) for number in numbers]
    if "," not in text:
        return [text]
    return [Text(part, text.origin) for part in split_commas(text)]


def split_commas(text: str) -> list[str]:
    """Where some commas have a space, the others may be part of a number: `1,000, 2,000`."""
    if is_one_number(text):
        return [text]
    check_length(text.count(",") + 1)
    is_spaced = ", " in text
    parts: list[str] = []
    for part in text.split(","):
        if is_spaced and parts and continues_number(parts[-1], part):
            parts[-1] += f",{part.rstrip()}"
        else:
            parts.append(part.strip())
    return parts


def continues_number(before: str, after: str) -> bool:
    """Whether the comma between them could group thousands or mark decimals."""
    return after[:1].isdigit() and is_one_number(f"{before},{after}")


def count_values(text: str) -> int:
    """How many values `split_values` gives."""
    if (numbers := parse_range(text)) is not None:
        return len(numbers)
    return len(split_commas(text))


def split_names(texts: Iterable[str]) -> list[str]:
    """Names given one by one, with commas or as a list."""
    return [name for text in texts for name in re.findall(r"""[^\s,\[\]'"]+""", text)]


def check_length(items: int) -> None:
    if items > MAX_ITEMS:
        raise BadValue(f"has more than {MAX_ITEMS:,} values", "List fewer, or use a larger step.")


def _range(arguments: list[str]) -> range:
    """Whole numbers only: in binary fractions, 0.30000000000000004 of 10 would round up to 4."""
    try:
        if len(arguments) <= 3:
            return range(*map(_integer, arguments))
    except ValueError:  # a step of zero, too
        pass
    raise BadValue("is not a range of plain integers", _RANGE_FIX)


def _integer(text: str) -> int:
    size = parse_count(text.strip().removeprefix("-"), allow_zero=True)
    return -size if text.strip().startswith("-") else size
