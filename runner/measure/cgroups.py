"""The limits of this process's control groups, of either version, and of the groups above them."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from runner.measure.probes import exists, fields, number, read

# Beyond `memory.high` the kernel throttles a group, which would spoil its times.
_MEMORY_LIMITS = ("memory.max", "memory.high", "memory.limit_in_bytes")
# For each version, all that is charged, and the caches in it that the kernel frees before it kills.
_USAGE = {
    "memory.current": ("active_file", "inactive_file", "slab_reclaimable"),
    "memory.usage_in_bytes": ("total_active_file", "total_inactive_file"),
}
# Version 1 writes "no limit" as a number just under 2^63.
_UNLIMITED = 1 << 62
_USUAL = Path("sys/fs/cgroup")


class _Mount(NamedTuple):
    top: str  # the group that its folder shows
    folder: Path
    controllers: set[str]  # version 2 names none


def cpu_quota() -> float | None:
    """The CPUs' worth of time that the strictest group allows."""
    quotas = []
    for group in _groups("cpu"):
        version_1 = f"{read(group / 'cpu.cfs_quota_us')} {read(group / 'cpu.cfs_period_us')}"
        quota, _, period = (read(group / "cpu.max") or version_1).partition(" ")
        if quota.isdigit() and period.isdigit():
            quotas.append(int(quota) / int(period))
    return min(quotas, default=None)


def memory_limit() -> int | None:
    return min((limit for limit, _ in _memory_limits()), default=None)


def memory_left() -> int | None:
    """In the group that has least. A parent's other children use up its limit too."""
    return min((max(limit - used, 0) for limit, used in _memory_limits()), default=None)


def _memory_limits() -> Iterator[tuple[int, int]]:
    """Each limit, and how much of it is in use."""
    for group in _groups("memory"):
        counts = {k: int(v) for k, v in fields(read(group / "memory.stat"), " ").items()}
        limits = [number(group / name) for name in _MEMORY_LIMITS]
        # Version 1 also tells the least limit of all parents, even of those that a container hides.
        limits.append(counts.get("hierarchical_memory_limit"))
        used = max(_in_use(group, counts), 0)
        yield from ((limit, used) for limit in limits if limit is not None and limit < _UNLIMITED)


def _in_use(group: Path, counts: dict[str, int]) -> int:
    for usage, reclaimable in _USAGE.items():
        if (charged := number(group / usage)) is not None:
            return charged - sum(counts.get(name, 0) for name in reclaimable)
    return 0


def _groups(controller: str) -> list[Path]:
    """The folders of this process's group and of its parents, as far up as they are mounted."""
    # For a sandbox whose list of mounts is missing, or is not that of what it shows.
    usual = [_Mount("/", _USUAL, set()), _Mount("/", _USUAL / controller, {controller})]
    return list(_folders(controller, _mounts())) or list(_folders(controller, usual))


def _folders(controller: str, mounts: Iterable[_Mount]) -> Iterator[Path]:
    memberships = [line.split(":", 2) for line in (read("proc/self/cgroup") or "").splitlines()]
    for mount, (_, names, group) in product(mounts, memberships):
        is_version_2 = not names and not mount.controllers
        applies = is_version_2 or controller in mount.controllers.intersection(names.split(","))
        # Without a namespace, a container mounts its own group but reads the host's path to it.
        if applies and Path(group).is_relative_to(mount.top) and ".." not in Path(group).parts:
            below = Path(group).relative_to(mount.top)
            yield from filter(exists, (mount.folder / each for each in (below, *below.parents)))


def _mounts() -> Iterator[_Mount]:
    for line in (read("proc/self/mountinfo") or "").splitlines():
        mount, _, system = (part.split(" ") for part in line.partition(" - "))
        if system[0] in ("cgroup", "cgroup2"):
            top, folder = map(_unescaped, mount[3:5])
            controllers = set(system[2].split(",")) if system[0] == "cgroup" else set()
            yield _Mount(top, Path(folder.lstrip("/")), controllers)


def _unescaped(path: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), path)
