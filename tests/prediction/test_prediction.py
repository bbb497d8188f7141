"""Predictions of figures whose true law is known."""

import json
from dataclasses import replace
from math import ceil, isqrt, log2, sqrt

import pytest

from runner.catalog.cards import Card
from runner.catalog.discovery import load_catalog
from runner.cli.supplying import _training_cases
from runner.prediction.growth import extend_exact, extend_steps, extend_time
from runner.prediction.predicting import TooLittleData, predict_from
from runner.prediction.scaling import Scaling
from runner.results.pricing import PriceList, Speed
from runner.results.rows import Row
from tests.support.commands import QUICK, measure, only, pairbench
from tests.support.results import FAMILY, card

SIZES = (1000, 10_000, 100_000)
CHANGES = {
    "parameters": {"n": {"kind": "count"}, "subset": {"kind": "share", "of": "n"}},
    "derived": {"both": ["encrypt", "decrypt"]},
}
CARD = Card.read(card("alpha", family_info=FAMILY | CHANGES))
SPEEDS = {"g1_mul": Speed([(1, 1e-4)]), "g1_sum": Speed([(1000, 1e-3)])}


@pytest.mark.parametrize(
    "law",
    [
        lambda n: 96,
        lambda n: 32 * n + 480,
        lambda n: 32 * (isqrt(n - 1) + 1) + 66,
        lambda n: 64 * log2(n) + 5,
        lambda n: n * log2(n),
        lambda n: 7 + 200 * n**0.5 + n / 16,
        lambda n: n ** (2 / 3),
        lambda n: n * n + 9,
    ],
)
@pytest.mark.parametrize("size", [30_000, 10**6, 190 * 10**6])
def test_exact_figures_are_extended_within_a_hundredth(law, size):
    assert extend_exact({n: law(n) for n in SIZES}, size) == pytest.approx(law(size), rel=0.01)


def test_work_that_has_given_way_to_another_algorithm_stays_away():
    assert extend_exact({10: 10, 100: 100, 1000: 0}, 10**6) == 0
    assert extend_exact({10: 0, 100: 100, 1000: 1000}, 10**6) == pytest.approx(10**6)


def test_a_step_after_a_level_grows_as_the_card_says_and_at_most_in_proportion():
    points = {10**4: 2000, 10**5: 2000, 10**6: 20_000}
    assert extend_exact(points, 10**8, [sqrt]) == pytest.approx(200_000)
    assert extend_exact(points, 10**8) == pytest.approx(2_000_000)


@pytest.mark.parametrize("values", [(248, 248, 252), (1008, 992, 1000), (376, 376, 392)])
def test_a_level_that_wavers_stays_a_level(values):
    assert extend_exact(dict(zip(SIZES, values, strict=True)), 10**8) == values[-1]


def test_a_late_rise_is_taken_for_a_square_only_if_the_early_one_fits_it():
    assert extend_exact({1000: 3290, 10_000: 3320, 100_000: 4670}, 10**7) < 4670 * 100


def test_a_peak_whose_buffers_have_stopped_growing_goes_on_at_its_last_rate():
    peaks = {n: 24 * n + min(130 * n, 260_000) for n in SIZES}
    assert extend_exact(peaks, 10**8, peak=True) == pytest.approx(24e8, rel=0.001)


def test_a_peak_that_looks_like_a_root_goes_on_as_its_card_claims():
    peaks = dict(zip(SIZES, (147_904, 577_936, 2_066_704), strict=True))  # 19.3 MB at a million
    assert extend_exact(peaks, 10**6, [lambda n: n], peak=True) == pytest.approx(19.3e6, rel=0.15)


def test_a_time_keeps_an_unusual_power_only_if_all_sizes_agree_on_it():
    times = {n: n ** (2 / 3) for n in SIZES}
    assert extend_time(times, 10**8) == pytest.approx(1e8 ** (2 / 3))
    assert extend_time(times | {1000: 10}, 10**8) == pytest.approx(times[10**5] * 1000**0.5, 0.2)


def test_a_rise_of_a_few_cache_misses_is_no_growth():
    assert extend_time({1000: 4e-8, 10_000: 4e-8, 100_000: 2e-7}, 10**8) == 2e-7


def test_a_short_time_at_small_sizes_still_grows():
    times = {n: 2e-7 + n * 1e-9 for n in (10, 100, 500)}
    assert extend_time(times, 50_000) == pytest.approx(5e-5, rel=0.1)


def test_a_rise_to_a_level_is_interpolated():
    assert extend_exact({1000: 100, 10_000: 1000, 100_000: 1000}, 3000) == pytest.approx(300)


def test_steps_never_fall_between_sizes_and_one_alone_gives_no_trend():
    steps = {1000: 4, 10_000: 24, 100_000: 278, 10**6: 524}
    values = [extend_steps(steps, n) for n in range(50_000, 10**6 + 1, 50_000)]
    assert values == sorted(values)
    assert (values[1], values[-1]) == pytest.approx((278, 524))
    assert extend_steps({1000: 0, 10_000: 0, 100_000: 7}, 10**8) == 7


def test_a_jump_in_a_peak_is_no_square():
    peaks = dict(zip(SIZES, (168_552, 252_552, 4_227_240), strict=True))
    assert extend_exact(peaks, 10**7, peak=True) < 1.5 * 100 * peaks[10**5]


def test_noise_in_a_constant_time_is_not_taken_for_growth():
    assert extend_time({1000: 1.0, 10_000: 1.0, 100_000: 1.44}, 10**9) == pytest.approx(1.2)


def measured(n, share=0.1, slowdown=1.0, host=1, bytes_a_term=32):
    subset = ceil(n * share)
    work = 50e-4 + subset * 1e-6
    figures = [
        ("setup", "time", n * 1e-5),
        ("encrypt", "count_g1_mul", 50),
        ("encrypt", "count_g1_sum", subset),
        ("encrypt", "time", 1.5 * work * slowdown),
        ("decrypt", "time", 1e-3),
        ("header", "size", bytes_a_term * subset + 64),
    ]
    return [
        Row(
            1,
            "bench",
            host,
            CARD,
            "bn254",
            {"n": n} | ({} if name == "setup" else {"subset": subset}),
            name,
            metric,
            "s",
            metric != "time",
            value,
            None,
            None,
            60,
            6,
            ["noisy"],
            "ok",
            None,
            "measured",
        )
        for name, metric, value in figures
    ]


def predicted(rows, speeds=SPEEDS, **target):
    scaling = Scaling.through(CARD, {"n": 10**8, "subset": 10**7} | target)
    found = predict_from(rows, scaling, lambda _: speeds and PriceList(speeds)).rows
    return {(row.operation, row.metric): row for row in found}


def test_counts_carry_a_time_whose_growth_has_barely_begun():
    rows = predicted([row for n in SIZES for row in measured(n)])
    assert rows["encrypt", "time"].value == pytest.approx(1.5 * (50e-4 + 10))
    assert rows["setup", "time"].value == pytest.approx(1000)
    assert rows["both", "time"].value == pytest.approx(1.5 * (50e-4 + 10) + 1e-3)
    assert rows["header", "size"].value == 32 * 10**7 + 64
    assert rows["encrypt", "time"].params == {"n": 10**8, "subset": 10**7}
    assert {(row.origin, row.samples, len(row.flags)) for row in rows.values()} == {
        ("predicted", 0, 0)
    }


def test_the_interval_comes_from_the_held_out_error_and_grows_with_the_distance():
    def spread(slowdown, n):
        training = [*measured(1000), *measured(10_000), *measured(100_000, slowdown=slowdown)]
        row = predicted(training, n=n, subset=n // 10)["encrypt", "time"]
        assert row.ci_high / row.value == pytest.approx(row.value / row.ci_low)
        return row.ci_high / row.value

    assert spread(1.0, 10**6) == pytest.approx(1)
    assert spread(1.2, 10**6) == pytest.approx(1.2)
    assert spread(1.2, 10**9) == pytest.approx(1.2**2)


@pytest.mark.parametrize(("bytes_a_term", "least", "most"), [(2048, 1.1, 2), (32, 1, 1.03)])
def test_data_that_leaves_the_cache_costs_more_if_its_terms_lie_apart(bytes_a_term, least, most):
    training = [row for n in SIZES for row in measured(n, bytes_a_term=bytes_a_term)]
    slow_memory = SPEEDS | {"g1_sum_scattered": Speed([(1000, 2e-3)])}
    plain, far = (
        predicted(training, speeds)["encrypt", "time"] for speeds in (SPEEDS, slow_memory)
    )
    assert least < far.value / plain.value < most


def test_a_fixed_cost_in_the_price_of_a_short_sum_is_not_carried_to_a_long_one():
    dearer = SPEEDS | {"g1_sum": Speed([(1000, 3e-3)])}
    training = [row for n in SIZES for row in measured(n)]
    assert predicted(training, dearer)["encrypt", "time"].value == pytest.approx(15, rel=0.06)


def test_one_slow_round_bends_a_prediction_less_than_six_do():
    def excess(rounds):
        slow = [replace(row, rounds=rounds) for row in measured(100_000, slowdown=1.3)]
        return predicted([*measured(1000), *measured(10_000), *slow])["encrypt", "time"].value / 15

    assert 1 < excess(1) < excess(6) < 1.45  # the slope between the last two sizes gives 1.5


def test_a_table_stops_growing_at_its_limit_in_time_and_in_memory():
    def case(n):
        setup, *others = measured(n)
        entries = n // 5
        figures = {
            "time": 1e-2 + entries * 1e-6,
            "memory": 3e6 + 64 * entries,
            "count_g1_mul": 100,
            "count_g1_table_entries": entries,
            "count_g1_table_bytes": 64 * entries,
            "count_g1_table_limit": 130_000,
        }
        return [*(replace(setup, metric=k, value=v) for k, v in figures.items()), *others]

    training = [row for n in SIZES for row in case(n)]
    for n, entries in (400_000, 80_000), (10**8, 130_000):
        rows = predicted(training, n=n, subset=n // 10)
        assert rows["setup", "count_g1_table_entries"].value == entries
        assert rows["setup", "time"].value == pytest.approx(1e-2 + entries * 1e-6)
        assert rows["setup", "memory"].value == 3e6 + 64 * entries


def test_a_fixed_base_gets_no_cheaper_by_the_term_once_its_table_is_the_widest():
    prices = PriceList({"g1_fixed_batch": Speed([(2**10, 2**10)])})
    each = [prices.price({"g1_fixed_batch": 2**k}).seconds / 2**k for k in (13, 16, 24)]
    assert each == pytest.approx([10 / 13, 10 / 16, 10 / 16])


def test_a_larger_multi_scalar_multiplication_is_cheaper_by_the_term():
    prices = PriceList({"g1_msm": Speed([(2**10, 1.0)])})
    assert prices.price({"g1_msm": 1, "g1_msm_terms": 2**20}).seconds == pytest.approx(2**10 / 2)


@pytest.mark.parametrize(
    "rows",
    [
        [],
        [*measured(1000), *measured(100_000)],
        [*measured(1000), *measured(2000), *measured(3000)],
        [row for n in SIZES for row in measured(n, share=0.5)],
        [row for host, n in enumerate(SIZES) for row in measured(n, host=host)],
    ],
    ids=["nothing", "two sizes", "too close", "another share", "three hosts"],
)
def test_it_refuses_to_guess(rows):
    with pytest.raises(TooLittleData, match="3 measured values of n"):
        predicted(rows)


def test_a_side_operation_with_as_many_parameters_does_not_stand_for_the_case():
    elsewhere = [row for n in SIZES for row in measured(n, share=0.5)]
    # As where a card lets its `decrypt` depend on less than the family's does.
    narrow = [
        replace(row, params={"n": row.params["n"]}) if row.operation == "decrypt" else row
        for row in elsewhere
    ]
    with pytest.raises(TooLittleData, match="3 measured values of n"):
        predicted(narrow)


def test_a_case_that_a_held_count_fills_is_not_extrapolated_from():
    def case(n):
        rows = measured(n, share=1024 / n)
        # Nothing need be said of a set that holds everyone.
        return [replace(r, value=1) if r.operation == "header" and n == 1024 else r for r in rows]

    rows = [row for n in (1024, 2**13, 2**17) for row in case(n)]
    with pytest.raises(TooLittleData):
        predicted(rows, subset=1024)
    header = predicted([*rows, *case(2**15)], subset=1024)["header", "size"]
    assert header.ci_low == header.ci_high == 32 * 1024 + 64


@pytest.mark.parametrize(
    ("subset", "sizes"),
    [(19_000_000, [100, 1000, 10_000, 100_000]), (1000, [6250, 25_000, 100_000])],
)
def test_the_sizes_that_it_measures_leave_room_for_a_held_count(subset, sizes):
    scheme = load_catalog().scheme("bgw05_general")
    target = {"n": 190_000_000, "subset": subset, "message_size": 32}
    training = _training_cases(scheme, Scaling.through(scheme.snapshot(), target))
    assert [params["n"] for params in training] == sizes


@pytest.mark.parametrize(
    ("peaks", "expected"),
    [((558_304, 559_000, 630_000), 630_000 * sqrt(1000)), ((1e6, 1e8, 1e10), 1e16)],
    ids=["a step of a table", "steeper than the claim"],
)
def test_memory_outgrows_the_cards_claim_only_if_it_has_been_seen_to(peaks, expected):
    claiming = Card.read(card("alpha", family_info=FAMILY | CHANGES, costs={"setup": "O(sqrt(n))"}))
    rows = [row for n in SIZES for row in measured(n)]
    setups = (row for row in rows if row.operation == "setup")
    rows += [replace(r, metric="memory", value=v) for r, v in zip(setups, peaks, strict=True)]
    scaling = Scaling.through(claiming, {"n": 10**8, "subset": 10**7})
    found = predict_from(rows, scaling, lambda _: PriceList(SPEEDS)).rows
    assert [r.value for r in found if r.metric == "memory"] == [pytest.approx(expected)]


def test_it_refuses_without_primitives():
    with pytest.raises(TooLittleData, match="no primitives"):
        predicted([row for n in SIZES for row in measured(n)], speeds=None)


def test_the_verb_refuses_when_it_may_not_measure(tmp_path):
    said = pairbench("predict", "scheme=elgamal", "n=1M", "--no-measure", cwd=tmp_path, status=2)
    assert "3 measured values of n" in said.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_the_verb_measures_what_is_missing_once(tmp_path):
    spec = ("predict", "scheme=bgw05_general", "n=1M", "subset=5%", "device=esp32", *QUICK)
    rows = json.loads(pairbench(*spec, "--format", "json", cwd=tmp_path).stdout)
    assert {row["origin"] for row in rows} == {"predicted"}
    assert only(rows, operation="receive", metric="energy")["value"] > 0
    again = pairbench(*spec, cwd=tmp_path)
    assert "measuring" not in again.stderr
    assert "not measured" in again.stdout

    real = measure("scheme=bgw05_general", "n=1M", "subset=5%", cwd=tmp_path)
    for name in ("header", "public_key", "on_air"):
        guess, size = (only(each, operation=name, metric="size")["value"] for each in (rows, real))
        assert guess == pytest.approx(size, rel=0.01)
