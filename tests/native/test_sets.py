import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runner.sdk import Refused, Set
from tests.support.plugins import rng


@pytest.mark.parametrize("members", [[0], [11], [3, 3], [5, 2, 5]])
def test_unknown_or_repeated_member_is_refused(members):
    with pytest.raises(Refused):
        Set(10, members)


def test_order_of_members_does_not_matter():
    assert list(Set(10, [7, 1, 10])) == [1, 7, 10]
    assert list(Set(10, [7, 1, 10]).complement()) == [2, 3, 4, 5, 6, 8, 9]


@pytest.mark.parametrize("size", [2, 5, 8])
def test_draws_are_uniform_around_the_fixed_users(size):
    draws = rng()
    sets = [Set.draw(10, size, [4], [9], draws) for _ in range(4000)]
    assert {len(each) for each in sets} == {size}
    tally = Counter(j for each in sets for j in each)
    assert (tally.pop(4), tally[9]) == (4000, 0)
    assert len(tally) == 8
    assert all(abs(count - 4000 * (size - 1) / 8) < 130 for count in tally.values())


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 3000), st.floats(0, 1), st.integers())
def test_encoding_round_trips_and_never_exceeds_a_bitmap(n, share, label):
    members = Set.draw(n, round(share * n), [], [], rng(label))
    data = members.encode()
    assert Set.decode(n, data) == members
    assert len(data) <= 1 + math.ceil(n / 8)


@pytest.mark.parametrize("size", [1000, 100_000, 500_000, 900_000, 999_000])
def test_encoding_is_within_4_percent_of_the_entropy(size):
    n, p = 10**6, size / 10**6
    entropy = -n * (p * math.log2(p) + (1 - p) * math.log2(1 - p)) / 8
    members = Set.draw(n, size, [], [], rng())
    assert 0.99 * entropy < len(members.encode()) < 1.04 * entropy
    assert Set.decode(n, members.encode()) == members


@pytest.mark.parametrize("n", [61, 64, 67])
def test_a_dense_bitmap_has_exactly_the_members_bits(n):
    members = [j for j in range(1, n + 1) if j % 2 or j == 2]
    bitmap = sum(1 << j - 1 for j in members).to_bytes(math.ceil(n / 8), "little")
    assert Set(n, members).encode() == b"\0" + bitmap


def test_everyone_takes_one_byte_and_one_user_a_few():
    assert len(Set.all(10**6).encode()) == 1
    assert len(Set(10**9, [10**9]).encode()) <= 5


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.integers(1, 200), st.binary(max_size=30))
def test_any_bytes_are_refused_or_give_a_set_within_range(n, data):
    try:
        members = list(Set.decode(n, data))
    except Refused:
        return
    assert members == sorted(set(members) & set(range(1, n + 1)))


@pytest.mark.parametrize("absent", [[], [1], [40], [3, 4, 39]])
def test_set_read_from_its_absentees_answers_like_a_listed_one(absent):
    listed = Set(40, [j for j in range(1, 41) if j not in absent])
    read = Set.decode(40, listed.encode())
    assert len(listed.encode()) < 6
    assert (len(read), list(read.complement())) == (len(listed), absent)
    for user in range(43):
        assert (user in read, read.rank(user)) == (user in listed, listed.rank(user))
    assert read == listed != Set(40, absent)
