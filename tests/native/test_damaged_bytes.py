"""Whatever the bytes, a reader refuses them or gives the value whose one encoding they are."""

from contextlib import suppress
from functools import partial
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runner.catalog.locate import locate
from runner.conformance.callers import LiveCaller, Sent
from runner.conformance.cases import resolve
from runner.measure.loading import family_module, load_table
from runner.sdk import G1, Fr, Refused, Rows, Set, Vector, from_bytes, use_curve
from runner.sdk.checks import NotApplicable
from tests.support.damage import (
    DAMAGE,
    LENGTHS,
    Damage,
    assert_refused_or_canonical,
    little_memory,
    number,
    seeded,
)
from tests.support.plugins import builtin_catalog, quick_curve, rng


def test_a_large_allocation_would_be_noticed():
    with pytest.raises(MemoryError), little_memory():
        bytes(2**27)


@seeded(100)
@given(st.integers(0, 2**64 - 1), st.integers(0, 63), DAMAGE)
def test_numbers(bits, dropped, damage):
    data = number(value := bits >> dropped)
    assert (from_bytes(int, data), len(data)) == (value, max(1, -(-value.bit_length() // 7)))
    assert_refused_or_canonical(damage(data), partial(from_bytes, int), number)


@pytest.mark.parametrize("kind", [bytes, str, list[bool], list[list[G1]], Vector[Fr], Rows[G1]])
@pytest.mark.parametrize("length", LENGTHS, ids=bytes.hex)
def test_a_length_that_the_bytes_cannot_hold(kind, length):
    use_curve("bn254")
    with pytest.raises(Refused), little_memory():
        from_bytes(kind, length + bytes(32))


def test_scalars(curve):
    size, order = len(bytes(Fr(1))), Fr.order()

    @seeded(20)
    @given(st.integers(0, 256**size - 1) | st.integers(order - 3, min(order + 3, 256**size - 1)))
    def test(value):
        data = value.to_bytes(size, "little")
        if value < order:
            assert (int(Fr.from_bytes(data)), bytes(Fr(value))) == (value, data)
        else:
            with pytest.raises(Refused):
                Fr.from_bytes(data)

    test()


def test_elements(group):
    g = group.generator()
    valid = [bytes(element) for element in (group.identity(), g, g ** rng().scalar())]

    def member(data):
        element = group.from_bytes(data)
        half = Fr.order() // 2
        assert ((element**half) ** 2 * element).is_identity()
        return element

    @seeded(30)
    @given(st.sampled_from(valid), DAMAGE)
    def test(data, damage):
        assert_refused_or_canonical(damage(data), member, bytes)

    test()


@seeded(150)
@given(
    st.sampled_from([1, 8, 9, 100, 10**6, 2**40, 2**62]), st.integers(0, 40), st.booleans(), DAMAGE
)
def test_sets(n, size, absent, damage):
    """A set has several codes, since a reader takes any form and Rice parameter."""
    listed = Set(n, list({1 + rng(i).below(n) for i in range(size)}))
    members = listed.complement() if absent else listed
    assert Set.decode(n, members.encode()) == members
    data = damage(members.encode())
    try:
        with little_memory():
            read = Set.decode(n, data)
    except Refused:
        return
    few = list(min(read, read.complement(), key=len))
    assert few == sorted(set(few)) and all(1 <= j <= n for j in few)
    assert Set.decode(n, read.encode()) == read


def after_smallest_round_trip(scheme):
    located = locate(scheme, builtin_catalog(), print)
    checks = family_module(located, "checks").CHECKS
    for params in filter(None, (resolve(scheme, case) for case in [*checks.cases, {}])):
        options = {key: params[key] for key in scheme.card.options if key in params}
        table = load_table(located, quick_curve(scheme.card.curves), options=options)
        with suppress(NotApplicable):
            checks.round_trip(party := LiveCaller(table, params, options))
            return party
    pytest.fail("the scheme serves no case")


def sent_objects(results):
    for result in results:
        if isinstance(result, Sent):
            yield result.kind, result.data
        elif isinstance(result, tuple):
            yield from sent_objects(result)


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, scheme in builtin_catalog().schemes.items()
        if scheme.family.name != "primitives"
    ],
)
def test_every_kind_of_object_of_a_scheme(name):
    party = after_smallest_round_trip(builtin_catalog().scheme(name))
    objects = dict(sent_objects(entry.result for entry in party.transcript))
    assert objects

    @seeded(5 * len(objects))
    @given(st.sampled_from(sorted(objects)), DAMAGE)
    def test(kind, damage):
        data = damage(objects[kind])
        assert_refused_or_canonical(data, partial(party.decode, kind), partial(party.encode, kind))

    test()


def test_a_set_within_an_object_has_one_code():
    party = after_smallest_round_trip(builtin_catalog().scheme("ste_broadcast"))
    objects = dict(sent_objects(entry.result for entry in party.transcript))
    read, write = (partial(each, "verification_key") for each in (party.decode, party.encode))
    for place, bit in product(range(4), range(8)):
        data = Damage("flip", place, bit, b"")(objects["verification_key"])
        assert_refused_or_canonical(data, read, write)
