"""One kind of core measures, and the host's record tells kinds and models apart."""

import pytest

from runner.measure import host
from tests.support.machines import ARM, EPYC, Machine

A55, A76, X1 = map(ARM.format, ("0xd05", "0xd0b", "0xd44"))


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)


def measuring():
    return host.describe().get("core_kind"), host.measuring_cpus()


@pytest.mark.parametrize(
    ("allowed", "expected"),
    [
        (range(16), ("performance", [0, 2, 4, 6])),
        (range(5, 16), ("performance", [5, 6])),
        (range(12, 16), ("efficiency", [12, 13, 14, 15])),
    ],
)
def test_the_fastest_kind_that_is_allowed_measures(machine, allowed, expected):
    machine.is_hybrid()
    machine.allow(allowed)
    assert measuring() == expected


@pytest.mark.parametrize("measure", ["cpu_capacity", "cpufreq/cpuinfo_max_freq"])
@pytest.mark.parametrize(
    ("speeds", "expected"),
    [
        ([446, 446, 1024, 1024], ("performance", [2, 3])),
        ([1024, 1024, 1024, 1024], (None, [0, 1, 2, 3])),
        ([971, 1024, 971, 896], (None, [0, 1, 2, 3])),
        ([1024, 980, 660, 660], ("performance", [0, 1])),
    ],
)
def test_a_gap_in_speed_makes_a_kind_and_a_favoured_core_does_not(
    machine, measure, speeds, expected
):
    machine.has_cpus([EPYC.format(26, 36)] * 4)
    machine.each_cpu("cpu_capacity", [1024] * 4)
    machine.each_cpu(measure, speeds)
    assert measuring() == expected


def test_low_power_cores_that_intel_lists_as_efficiency_cores_are_a_third_kind(machine):
    machine.is_hybrid()
    machine.each_cpu("cpu_capacity", [1024] * 2 + [981] * 6 + [620] * 6 + [410] * 2)
    assert measuring() == ("performance", [0, 2, 4, 6])
    machine.allow(range(12, 16))
    assert measuring() == ("efficiency", [12, 13])
    machine.allow([14, 15])
    assert measuring() == ("efficiency 2", [14, 15])


def test_arm_parts_of_like_capacity_are_two_kinds_and_the_measuring_one_is_recorded(machine):
    machine.has_cpus([A55, A55, A76, A76, X1, X1])
    machine.each_cpu("cpu_capacity", [300, 300, 950, 950, 1024, 1024])
    machine.each_cpu("cpufreq/scaling_governor", ["powersave"] * 4 + ["performance"] * 2)
    assert measuring() == ("performance", [4, 5])
    assert host.describe()["cpu_model"] == "implementer 0x41 part 0xd44 variant 0x1"
    assert host.describe()["governor"] == "performance"


def test_a_hosts_record_is_the_same_on_any_cores_of_a_kind_and_under_any_limit(machine):
    machine.is_hybrid()
    whole = host.describe()
    machine.allow([6])
    machine.is_in_group(2, "/")
    machine.limit(2, "", cpus=1, memory=2**30)
    assert host.describe() == whole


def test_a_party_without_a_core_of_its_own_keeps_to_the_measuring_kind(machine):
    machine.is_hybrid()
    machine.allow(range(3, 12))
    host.keep_to_measuring_kind()
    assert machine.allowed == {3, 4, 5, 6, 7}
