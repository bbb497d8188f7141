"""Counts priced by hand."""

import pytest

from runner.results.pricing import PriceList, Speed, Unpriced, without_precomputation

PRICES = PriceList(
    {
        "g1_add": Speed([(1, 1)]),
        "g1_mul": Speed([(1, 100)]),
        "g1_hash": Speed([(1, 50)], assumed=True),
        "g1_msm": Speed([(2, 160), (32, 640)]),
        "g2_mul": Speed([(1, 200)]),
        "final_exp": Speed([(1, 400)]),
        "multi_pairing": Speed([(1, 900), (4, 1800)]),
        "box": Speed([(1, 3), (1000, 3)]),
    }
)


@pytest.mark.parametrize(
    ("counts", "seconds"),
    [
        ({}, 0),
        ({"g1_add": 7, "g1_mul": 2}, 207),
        ({"g1_sum": 7, "g1_fixed_batch": 2}, 207),
        ({"g1_table_entries": 7, "g1_table_bytes": 448, "g1_table_limit": 99}, 7),
        ({"g1_msm": 3, "g1_msm_terms": 24}, 3 * 320),
        ({"g1_msm": 1, "g1_msm_terms": 64}, 1280),
        ({"g2_msm": 2, "g2_msm_terms": 5}, 1000),
        ({"pairing": 1, "final_exp": 1}, 900),
        ({"pairing": 8, "final_exp": 2}, 2 * 1800),
        ({"pairing": 8, "final_exp": 1}, 2 * 1400 + 400),
        ({"pairing_fixed": 4, "final_exp": 1}, 1800),
        ({"box": 2, "box_bytes": 4000}, 12),
        ({"box": 1}, 3),
    ],
)
def test_price(counts, seconds):
    cost = PRICES.price(counts)
    assert (cost.seconds, cost.assumed) == (pytest.approx(seconds), False)


def test_a_lone_pairing_keeps_its_loop_if_only_a_long_product_was_timed():
    prices = PriceList({"multi_pairing": Speed([(8, 2000)]), "final_exp": Speed([(1, 400)])})
    assert prices.price({"pairing": 1, "final_exp": 1}).seconds == pytest.approx(200 + 400)


def test_one_assumed_figure_marks_the_sum():
    assert PRICES.price({"g1_mul": 1, "g1_hash": 1}).assumed


def test_work_without_a_price_is_not_free():
    with pytest.raises(Unpriced, match="gt_pow"):
        PRICES.price({"gt_fixed": 1})


def test_without_precomputation():
    counts = {"pairing": 1, "pairing_fixed": 2, "g1_fixed_batch": 3, "gt_fixed": 4, "g1_sum": 5}
    assert without_precomputation(counts) == {"pairing": 3, "g1_mul": 3, "gt_pow": 4, "g1_sum": 5}
