"""The SDK's trials, as each family uses them, notice a result that belongs to another setup."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import pytest

from runner.catalog.locate import locate
from runner.measure.bench import MeasuringBench
from runner.measure.loading import family_module, load_table
from runner.measure.order import Order
from runner.measure.sampling import Samples
from runner.sdk import Refused
from runner.sdk.tampering import expect_exact_length
from runner.sdk.workload import Wrong
from runner.spec.plan import make_plan
from tests.support.plugins import builtin_catalog

CODING = ("serialize_ciphertext", "deserialize_ciphertext")
KEYS = ("serialize_secret_key", "deserialize_secret_key")
PREPARED = ("prepare_keygen", "prepare_encrypt", "prepare_decrypt")
OPERATIONS = {
    "wat09 n=2 subset=1": ("setup", *PREPARED[1:], *CODING, *KEYS),
    "del07 n=2 subset=2": PREPARED[:2],
    "waters11 attributes=1": ("setup", *PREPARED, *CODING),
    "lewko12 depth=1": ("setup", *PREPARED, "prepare_delegate", *CODING),
    "boneh_fat n=2": ("setup", "prepare_rekey", "prepare_receive"),
    "freeman10 bits=2": ("setup", "prepare_encrypt", "prepare_decrypt", *CODING),
    "bz03 n=2 threshold=2": ("prepare_encrypt", *CODING),
}


class Swapping(MeasuringBench):
    """Takes two samples of each operation, and may swap one result for another."""

    def _take(self, table, operation, inputs, counted):
        taken, (result,) = super()._take(table, operation, inputs, counted)
        place = operation, len(self.results[operation])
        self.results[operation].append(result)
        if place not in self.swaps:
            return taken, [result]
        foreign = self.swaps[place]
        return taken, [(result[0], foreign[1]) if operation == "setup" else foreign]


@pytest.fixture(autouse=True)
def two_samples(monkeypatch):
    def sample(run, effort, share, most):
        for _ in range(min(2, most or 2)):
            run(1)
        return Samples()

    monkeypatch.setattr("runner.measure.bench.sample", sample)


@cache
def planned(case):
    keys = f"scheme={case} curve=bn254 key_loading=true profile=quick".split()
    catalog = builtin_catalog()
    (job,) = make_plan(keys, catalog).jobs
    return job, locate(catalog.scheme(case.split()[0]), catalog, print)


def measure(case, seed, swaps):
    job, located = planned(case)
    workload = family_module(located, "workload").WORKLOAD
    table = load_table(located, job.curve, options=job.options)
    bench = Swapping(table, Order(replace(job, seed=seed), located, 0, [0]), lambda _: None)
    bench.results, bench.swaps = defaultdict(list), swaps
    workload(bench).measure()
    return bench.results


@pytest.mark.parametrize("case", OPERATIONS)
def test_a_wrong_result_fails_whether_it_is_the_one_that_is_kept_or_a_later_one(case):
    foreign, unnoticed = measure(case, 2, {}), []
    for operation in OPERATIONS[case]:
        for index in (0, 1):
            try:
                measure(case, 1, {(operation, index): foreign[operation][index]})
            except (Wrong, Refused):
                continue
            unnoticed.append((operation, index))
    assert not unnoticed


@pytest.mark.parametrize("length", [1, 15, 16, 100])
def test_a_reader_that_takes_a_byte_too_few_or_too_many_is_caught(length):
    data = b"x" * length
    expect_exact_length(data, lambda read: read if read == data else None)
    for wrong in (length - 1, length + 1):
        with pytest.raises(Wrong, match=f"{wrong} bytes pass in place of {length}"):
            expect_exact_length(data, {(data + b"\0")[:wrong]: b""}.get)
