"""The limits of a container, a Slurm job or a systemd unit bound the cores and the memory."""

import pytest

from runner.measure import cgroups, host
from tests.support.machines import GIB, Machine

both_versions = pytest.mark.parametrize("version", [1, 2])


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)


def room():
    return host.measuring_slots(), host.available_memory() / GIB


@both_versions
@pytest.mark.parametrize(
    ("path", "top", "limited"),
    [
        pytest.param("/job", "/", "job", id="own group"),
        pytest.param("/slurm/job_7/step_0/task_0", "/", "slurm/job_7", id="parent"),
        pytest.param("/user.slice/a:b.scope", "/", "user.slice", id="colon"),
        pytest.param("/", "/", "", id="container with a namespace"),
        pytest.param("/docker/1f", "/docker/1f", "", id="container without one"),
        pytest.param("/docker/1f/unit", "/docker/1f", "unit", id="unit in such a container"),
    ],
)
def test_a_run_gets_the_limit_less_what_is_in_use(machine, version, path, top, limited):
    machine.is_in_group(version, path, top)
    machine.limit(version, path.removeprefix(top).strip("/"))
    machine.limit(version, limited, cpus=2, memory=4 * GIB, used=GIB, cached=2 * GIB)
    assert room() == (2, 3)
    assert host.build_slots() == 2


@both_versions
def test_without_a_limit_a_run_gets_the_machine(machine, version):
    assert room() == (64, 247)
    machine.is_in_group(version, "/ours")
    machine.limit(version, "ours", used=GIB)
    machine.limit(version, "theirs", cpus=2, memory=GIB)
    assert room() == (64, 247)
    assert (cgroups.cpu_quota(), cgroups.memory_limit()) == (None, None)


@both_versions
def test_the_group_with_least_left_counts_though_its_limit_is_higher(machine, version):
    machine.is_in_group(version, "/pod/ours")
    machine.limit(version, "pod", cpus=8, memory=16 * GIB, used=15 * GIB)
    machine.limit(version, "pod/ours", cpus=3, memory=4 * GIB, used=GIB)
    assert room() == (3, 1)


@pytest.mark.parametrize(
    ("limits", "expected", "compilers"),
    [
        ({"cpus": 0.5}, (1, 247), 1),
        ({"cpus": 2.5}, (2, 247), 3),
        ({"cpus": 100, "memory": 999 * GIB}, (64, 247), 64),
        ({"memory": 2 * GIB}, (64, 2), 4),
        ({"memory": GIB, "used": 2 * GIB}, (64, 0), 1),
    ],
)
def test_odd_limits_give_whole_cores_that_exist(machine, limits, expected, compilers):
    machine.is_in_group(2, "/")
    machine.limit(2, "", **limits)
    assert (room(), host.build_slots()) == (expected, compilers)


def test_the_limit_at_which_the_kernel_throttles_counts(machine):
    machine.is_in_group(2, "/unit")
    machine.limit(2, "unit", memory=8 * GIB, used=GIB)
    machine.write("sys/fs/cgroup/unit", {"memory.high": 3 * GIB})
    assert room() == (64, 2)


def test_version_1_tells_the_memory_limit_of_a_hidden_parent(machine):
    machine.is_in_group(1, "/task/ours", top="/task/ours")
    machine.limit(1, "", used=GIB)
    machine.write("sys/fs/cgroup/memory", {"memory.stat": f"hierarchical_memory_limit {4 * GIB}"})
    assert room() == (64, 3)


@both_versions
def test_groups_are_found_wherever_they_are_mounted(machine, version):
    machine.is_in_group(version, "/job", at=r"/my\040groups")
    machine.limit(version, "job", cpus=2, memory=4 * GIB, at="my groups")
    assert room() == (2, 4)


def test_groups_are_found_in_a_sandbox_that_lists_no_mounts(machine):
    machine.write("proc/self", cgroup="0::/hidden/job")
    machine.limit(2, "", cpus=2, memory=4 * GIB)
    assert room() == (2, 4)
