from fractions import Fraction

import pytest

from runner.inputs.quantities import (
    parse_bytes,
    parse_count,
    parse_link_speed,
    parse_seconds,
    parse_share,
)
from runner.inputs.text import BadValue


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *((text, 1000) for text in ("1000", "1e3", "1_000", "1k", "1K", "1000.0", "10^3", "10**3")),
        *((text, 1000) for text in ("1 000", "1\u00a0000", "1\u202f000", "1'000", "1,000", "1 k")),
        *((text, 10**6) for text in ("1,000,000", "1 000 000", "1.000.000", "1M", "1E+6")),
        ("1.5M", 1_500_000),
        ("1,500,000", 1_500_000),
        ("2^10", 1024),
    ],
)
def test_count_is_read_in_each_form(text, count):
    assert parse_count(text) == count


@pytest.mark.parametrize(
    "text",
    ["0", "-5", "2.5", "ten", "true", ".nan", "inf", "", "010", "0x10", "10%", "1e99", "9^9^9"],
)
def test_what_is_no_count_is_refused(text):
    with pytest.raises(BadValue):
        parse_count(text)


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_count, "1.000"),
        (parse_count, "1,500"),
        (parse_count, "1,5M"),
        (parse_share, "1.0"),
        (parse_share, "12,5%"),
        (parse_bytes, "4G"),
    ],
)
def test_ambiguous_number_is_refused_as_ambiguous(parse, text):
    with pytest.raises(BadValue, match="ambiguous"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "share"),
    [
        *((text, Fraction(1, 10)) for text in ("10%", "10 %", "0.1", ".1", "1/10", "1e-1")),
        *((text, Fraction(1)) for text in ("100%", "all", "ALL", "1/1")),
        ("1", 1),
        ("2k", 2000),
    ],
)
def test_share_is_a_fraction_and_a_count_is_an_integer(text, share):
    parsed = parse_share(text)
    assert (parsed, type(parsed)) == (share, type(share))


@pytest.mark.parametrize("text", ["0", "0%", "150%", "3/2", "1/0", "2.5", "-1%", "half"])
def test_what_is_no_share_is_refused(text):
    with pytest.raises(BadValue):
        parse_share(text)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        *((text, 1024) for text in ("1KiB", "1 KiB", "1kib", "1024B", "1024", "1,024")),
        *((text, 1000) for text in ("1KB", "1kB")),
        ("0", 0),
        ("1.5GiB", 3 * 2**29),
    ],
)
def test_size_is_read_in_each_form(text, size):
    assert parse_bytes(text) == size


@pytest.mark.parametrize("text", ["90", "90s", "1.5min", "90000ms", "0.025 h"])
def test_duration_is_read_in_each_form(text):
    assert parse_seconds(text) == 90


@pytest.mark.parametrize(
    "text", ["1 Gbit/s", "1GBit/s", "1,000 Mbps", "1 000 mbit/s", "1e9 b/s", "125 MB/s"]
)
def test_link_speed_is_read_in_each_form(text):
    assert parse_link_speed(text) == 125e6


def test_decimal_comma_in_a_link_speed_gets_a_fix_that_can_be_typed():
    with pytest.raises(BadValue) as refusal:
        parse_link_speed("2,5 Gbit/s")
    assert refusal.value.fix.startswith("Write 2.5 for one number")
