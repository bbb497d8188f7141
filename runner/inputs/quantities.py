"""Counts, shares, sizes, durations and flags as people write them. Arithmetic is exact."""

import re
from fractions import Fraction
from math import ceil

from runner.inputs.text import BadValue

LARGEST = 2**63 - 1  # what a results file can store

_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}
_BYTES = {
    **dict.fromkeys(("", "b", "byte", "bytes"), 1),
    **{f"{prefix}b": 1000**power for power, prefix in enumerate("kmgt", 1)},
    **{f"{prefix}i{b}": 1024**power for power, prefix in enumerate("kmgt", 1) for b in ("b", "")},
}
_SECONDS: dict[str, int | Fraction] = {
    **dict.fromkeys(("ns", "nanoseconds"), Fraction(1, 10**9)),
    **dict.fromkeys(("us", "\u00b5s", "\u03bcs", "microseconds"), Fraction(1, 10**6)),
    **dict.fromkeys(("ms", "msec", "milliseconds"), Fraction(1, 1000)),
    **dict.fromkeys(("", "s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
}
_FLAGS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}

_NUMBER_AND_UNIT = re.compile(r"(.*[\d.]) ?([^\W\d_]*|%)")
_PLAIN = re.compile("[1-9][0-9]{0,17}")
_SIMPLE = re.compile("([1-9][0-9]{0,17}) ?([A-Za-z]{1,12}|%)")
_DECIMAL = re.compile(r"(\d+\.?\d*|\.\d+)(?:e([+-]?\d+))?")
_POWER = re.compile(r"(\d+) ?(?:\^|\*\*) ?(\d+)")
_TOWER = re.compile(r"\d+( ?(\^|\*\*) ?\d+){2,}")
_RATIO = re.compile(r"(\d{1,18}) ?/ ?(0*[1-9]\d{0,17})")
_BIT_RATE = re.compile(r"(.*?)([kmgt]?)(bits?/s|bps|b/s)", re.IGNORECASE)
_GROUPED = re.compile("[1-9]\\d{0,2}(?:([ ,'\u2019])\\d{3})(?:\\1\\d{3})*(\\.\\d+)?")
_DOT_GROUPED = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_DECIMAL_COMMA = re.compile(r"\d+,\d+ ?([^\W\d_]+|%)")
_LONGEST = 64
_LARGEST_EXPONENT = 99


def is_one_number(text: str, *, sweeping: bool = False) -> bool:
    """Whether the commas in `text` may belong to a number, so that it must not be split at them.

    In a multirun commas sweep, unless a group such as `000` could not stand alone.
    """
    text = _tidy(text)
    match = _NUMBER_AND_UNIT.fullmatch(text) if len(text) <= _LONGEST else None
    if match is None:
        return False
    grouped = _GROUPED.fullmatch(match[1]) is not None
    if sweeping:
        return grouped and ",0" in text
    return grouped or _DECIMAL_COMMA.fullmatch(text) is not None


def parse_count(text: str, *, allow_zero: bool = False) -> int:
    if _PLAIN.fullmatch(text):  # a range brings thousands of these
        return int(text)
    fix = "Write a whole number, such as 1000, 10k or 2^20."
    simple = _SIMPLE.fullmatch(text)
    number, unit = (int(simple[1]), simple[2].lower()) if simple else _split(text, fix)
    if unit not in _MULTIPLES:
        raise BadValue("is not a count", fix)
    return _whole(number * _MULTIPLES[unit], allow_zero, fix)


def parse_rate(text: str, *, allow_zero: bool = False) -> int | float:
    """Events a second. A whole rate is an `int`, so that 5 and 5.0 are one value."""
    fix = "Write how many a second, such as 100, 0.5 or 2k."
    number, unit = _split(_tidy(text).removesuffix("/s"), fix)
    if unit not in _MULTIPLES:
        raise BadValue("is not a rate", fix)
    number *= _MULTIPLES[unit]
    whole = _whole(ceil(number), allow_zero, fix)
    return whole if whole == number else float(number)


def parse_share(text: str, *, allow_zero: bool = False) -> int | Fraction:
    """A count as an `int`, or a part of the whole as a `Fraction`."""
    if _PLAIN.fullmatch(text):
        return int(text)
    fix = "Write a count such as 100, or a share such as 10%, 1/3 or all."
    text = _tidy(text)
    if text == "all":
        return Fraction(1)
    if text == "0" and not allow_zero:  # also what is left of 0,5
        raise BadValue("is zero", "Use 1 or more, or a share such as 10%, or 0.5 with a point.")
    if re.fullmatch(r"1\.0*", text):
        raise BadValue("is ambiguous: one, or all?", "Write 1 for one, or 100% for all.")
    if ratio := _RATIO.fullmatch(text):
        share = Fraction(int(ratio[1]), int(ratio[2]))
    else:
        number, unit = _split(text, fix)
        if unit == "%":
            share = number / 100
        elif not unit and 0 < number < 1:
            share = number
        elif unit in _MULTIPLES:
            return _whole(number * _MULTIPLES[unit], allow_zero, fix)
        else:
            raise BadValue("is neither a count nor a share", fix)
    if share > 1:
        raise BadValue("is more than the whole", "Use a share up to 100%.")
    if share == 0 and not allow_zero:
        raise BadValue("is zero", fix)
    return share


def parse_margin(text: str) -> float:
    """By how much something may grow, as a part of it. A bare number from 2 on is a percentage."""
    fix = "Write it as 10% or 0.1."
    if ratio := _RATIO.fullmatch(_tidy(text)):
        return int(ratio[1]) / int(ratio[2])
    if not re.match(r"\+?\.?\d", text.strip()):
        raise BadValue("is not a share", fix)
    number, unit = _split(text, fix)
    if unit not in ("", "%") or number > LARGEST:
        raise BadValue("is not a share", fix)
    if not unit and 1 <= number < 2:
        percents = f"{float(number):g}% or {float(100 * (number - 1)):g}%"
        raise BadValue("could be a percentage or a factor", f"Write {percents}.")
    return float(number if not unit and number < 1 else number / 100)


def format_share(share: Fraction) -> str:
    """A form that `parse_share` reads back exactly."""
    percent = f"{float(share * 100):g}"
    return f"{percent}%" if Fraction(percent) == share * 100 else str(share)


def parse_bytes(text: str) -> int:
    if _PLAIN.fullmatch(text):
        return int(text)
    fix = "Write a whole number of bytes, such as 32, 1KiB (1024) or 4MB (4,000,000)."
    number, unit = _split(text, fix)
    if unit in ("k", "m", "g", "t"):
        prefix = unit.upper()
        raise BadValue(
            "is ambiguous: powers of 1000, or of 1024?", f"End it in {prefix}B or {prefix}iB."
        )
    if unit not in _BYTES:
        raise BadValue("is not a size", fix)
    return _whole(number * _BYTES[unit], True, fix)


def parse_seconds(text: str, *, allow_zero: bool = False) -> float:
    fix = "Write seconds or a time with its unit, such as 90, 20ms, 1.5min or 2h."
    number, unit = _split(text, fix)
    if unit not in _SECONDS:
        raise BadValue("is not a duration", fix)
    if number == 0 and not allow_zero:
        raise BadValue("is zero", fix)
    if number > LARGEST:
        raise BadValue("is too large", fix)
    return float(number * _SECONDS[unit])


def parse_link_speed(text: str) -> float:
    """In bytes a second. As is usual, a capital B stands for bytes and a small one for bits."""
    fix = "Write it as 100 Mbit/s or 1 Gbit/s."
    match = _BIT_RATE.fullmatch(text.strip())
    if not match or not 0 < (number := _decimal(match[1], fix)) <= LARGEST:
        raise BadValue("is not the speed of a link", fix)
    size = _BYTES[f"{match[2].lower()}b"]
    return float(number * size / (1 if match[3] in ("B/s", "Bps") else 8))


def parse_measure(text: str, unit: str = "") -> tuple[float, str]:
    """A value and its unit: `s` for any time, `B` for any size, and otherwise as written.

    `unit` is for a number that does not carry its own.
    """
    fix = "Write a number and its unit, such as 1.5 ms or 32 KB."
    bare = re.search(r"[\d.]\s*$", text) is not None
    number, own = (_decimal(text, fix), "") if bare else _split(text, fix)
    unit = unit.strip()
    if not bare and own == "k":
        number *= 1000
    elif not bare:
        if unit and _scale(unit) != _scale(own):
            raise BadValue(f"disagrees with the unit {unit}", "Give the unit once.")
        unit = own
    if number > LARGEST:
        raise BadValue("is too large", fix)
    factor, base = _scale(unit)
    return float(number * factor), base


def _scale(unit: str) -> tuple[int | Fraction, str]:
    name = _tidy(unit)
    if name in ("", "1", "count"):
        return 1, ""
    if name in _SECONDS:
        return _SECONDS[name], "s"
    return (_BYTES[name], "B") if name in _BYTES else (1, unit)


def parse_flag(text: str) -> bool:
    if (word := _tidy(text)) not in _FLAGS:
        raise BadValue("is neither true nor false", "Write true or false.")
    return _FLAGS[word]


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())


def _whole(number: Fraction | int, allow_zero: bool, fix: str) -> int:
    if number.denominator != 1:
        raise BadValue("is not a whole number", fix)
    whole = number.numerator
    if whole == 0 and not allow_zero:
        raise BadValue("is zero", "Use 1 or more.")
    if whole > LARGEST:
        raise BadValue("is too large", "Use less than 2^63.")
    return whole


def _decimal(text: str, fix: str) -> Fraction:
    """A number whose unit is given elsewhere. As in front of any unit, 1.544 is a decimal."""
    try:
        return _split(f"{text.strip()} x", fix)[0]
    except BadValue as bad:
        raise BadValue(bad.problem, re.sub(r"(?<=\d) x\b", "", bad.fix)) from None


def _split(text: str, fix: str) -> tuple[Fraction, str]:
    """The number that `text` starts with, and its unit in lower case."""
    if simple := _SIMPLE.fullmatch(text):  # a long list is made of these
        return Fraction(int(simple[1])), simple[2].lower()
    text = _tidy(text).removeprefix("+")
    if not text:
        raise BadValue("has no value", fix)
    match = _NUMBER_AND_UNIT.fullmatch(text) if len(text) <= _LONGEST else None
    if match is None:
        raise BadValue("is not a number", fix)
    digits, unit = re.sub(r"(?<=\d)_(?=\d)", "", match[1]), match[2]
    if digits[0] in "-\u2212":
        raise BadValue("is negative", fix)
    if re.fullmatch(r"0\d+", digits):
        raise BadValue(
            "starts with a zero",
            "Drop the zero. In a list, commas separate items: write 1,000 as 1000 or 1k.",
        )
    if not unit and digits.count(".") == 1 and _DOT_GROUPED.fullmatch(digits):
        decimal, thousands = f"{float(digits):g}", digits.replace(".", "")
        raise BadValue(
            f"is ambiguous: {decimal}, or {thousands}?", f"Write {decimal} or {thousands}."
        )
    if "," in digits and is_one_number(text) and not is_one_number(text, sweeping=True):
        one = text.replace(",", "" if _GROUPED.fullmatch(digits) else ".")
        raise BadValue(
            "is ambiguous: one number, or a sweep?",
            f"Write {one} for one number, or where a list fits, [{text}] for several.",
        )
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    elif digits.count(".") > 1 and _DOT_GROUPED.fullmatch(digits):
        digits = digits.replace(".", "")
    return _number(digits, fix), unit


def _number(digits: str, fix: str) -> Fraction:
    """The exponent is looked at first, since 1e999999999 would take minutes to work out."""
    if _TOWER.fullmatch(digits):
        raise BadValue("is a power of a power", "Write one exponent, as in 2^20.")
    if not (match := _POWER.fullmatch(digits) or _DECIMAL.fullmatch(digits)):
        raise BadValue("is not a number", fix)
    if abs(exponent := int(match[2] or 0)) > _LARGEST_EXPONENT:
        raise BadValue(f"is too {'large' if exponent > 0 else 'small'}", fix)
    return Fraction(int(match[1]) ** exponent if match.re is _POWER else digits)
