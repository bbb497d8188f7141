import pytest

from runner.units import format_parameter, format_value


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (0, "s", "0 s"),
        (4e-10, "s", "0.4 ns"),
        (44e-6, "s", "44.0 µs"),
        (0.9994, "s", "999 ms"),
        (0.9997, "s", "1.00 s"),
        (9.999, "s", "10.0 s"),
        (90, "s", "1.50 min"),
        (4 * 3600, "s", "4.00 h"),
        (96, "B", "96 B"),
        (1023, "B", "1023 B"),
        (32064, "B", "31.3 KiB"),
        (2**20 - 1, "B", "1.00 MiB"),
        (1234567, "count", "1,234,567"),
        (2.5, "req/s", "2.50 req/s"),
    ],
)
def test_values_have_three_digits_in_a_fitting_unit(value, unit, text):
    assert format_value(value, unit) == text


@pytest.mark.parametrize(
    ("value", "kind", "text"),
    [
        (10**6, "count", "1M"),
        (1001, "count", "1001"),
        (1024, "bytes", "1KiB"),
        (1000, "bytes", "1KB"),
        (1025, "bytes", "1025B"),
        (0, "bytes", "0"),
        (True, None, "true"),
    ],
)
def test_parameters_are_never_rounded(value, kind, text):
    assert format_parameter(value, kind) == text


@pytest.mark.parametrize(
    ("joules", "text"), [(4.68e-5, "46.8 µJ"), (0.186, "186 mJ"), (12, "12.0 J")]
)
def test_energy_has_human_units(joules, text):
    assert format_value(joules, "J") == text
