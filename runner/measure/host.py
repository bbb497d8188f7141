"""Every probe of the host. Each gives None, or does nothing, where the system lacks it."""

import os
import platform
import resource
from pathlib import Path

_CPUS = Path("/sys/devices/system/cpu")
# Those that change the speed of field arithmetic, hashing or the payload's cipher.
_NOTABLE_FEATURES = ("adx", "avx2", "avx512f", "avx512ifma", "bmi2", "sha_ni", "asimd", "sha2")


def _read(path: str | Path) -> str | None:
    try:
        return Path(path).read_text().strip()
    except OSError:
        return None


def _field(path: str, *names: str) -> str | None:
    """The value of the first `name: value` line."""
    for line in (_read(path) or "").splitlines():
        name, _, value = line.partition(":")
        if name.strip() in names:
            return value.strip()
    return None


def _kibibytes(path: str, name: str) -> int | None:
    value = _field(path, name)
    return None if value is None else 1024 * int(value.split()[0])


def pin(cpu: int) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {cpu})


def measuring_cpus() -> list[int | None]:
    """One allowed CPU of each physical core, and no more than a container's quota."""
    if not hasattr(os, "sched_getaffinity"):
        return [None] * (os.cpu_count() or 1)
    by_core: dict[str, int | None] = {}
    for cpu in sorted(os.sched_getaffinity(0)):
        by_core.setdefault(
            _read(_CPUS / f"cpu{cpu}/topology/thread_siblings_list") or str(cpu), cpu
        )
    quota = cpu_quota()
    return list(by_core.values())[: None if quota is None else max(1, int(quota))]


def cpu_quota() -> float | None:
    quota, _, period = (_read("/sys/fs/cgroup/cpu.max") or "max").partition(" ")
    return int(quota) / int(period) if quota.isdigit() else None


def peak_memory() -> int | None:
    """Of this process. `ru_maxrss` would include the peak of the one that started it."""
    return _kibibytes("/proc/self/status", "VmHWM")


def sleeps() -> int:
    """How often this process has given up the CPU, as opposed to having it taken away."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw


def available_memory() -> int | None:
    free = _kibibytes("/proc/meminfo", "MemAvailable")
    limit = _read("/sys/fs/cgroup/memory.max") or ""
    return min(free, int(limit)) if free is not None and limit.isdigit() else free


def out_of_memory_kills() -> int | None:
    """How many processes the kernel has killed for want of memory."""
    counters = dict(line.split() for line in (_read("/proc/vmstat") or "").splitlines())
    return int(counters["oom_kill"]) if "oom_kill" in counters else None


def swap_in_use() -> int | None:
    total, free = (_kibibytes("/proc/meminfo", name) for name in ("SwapTotal", "SwapFree"))
    return None if total is None or free is None else total - free


def load() -> float | None:
    return round(os.getloadavg()[0], 2) if hasattr(os, "getloadavg") else None


def governor() -> str | None:
    return _read(_CPUS / "cpu0/cpufreq/scaling_governor")


def turbo() -> bool | None:
    if (disabled := _read(_CPUS / "intel_pstate/no_turbo")) is not None:
        return disabled == "0"
    boost = _read(_CPUS / "cpufreq/boost")
    return None if boost is None else boost == "1"


def huge_pages() -> str | None:
    modes = _read("/sys/kernel/mm/transparent_hugepage/enabled")
    return None if modes is None else modes.partition("[")[2].partition("]")[0]


def cpu_flags() -> list[str]:
    return (_field("/proc/cpuinfo", "flags", "Features") or "").split()


def notable_features() -> list[str]:
    flags = cpu_flags()
    return [feature for feature in _NOTABLE_FEATURES if feature in flags]


def describe() -> dict[str, object]:
    """The facts that tell one host from another."""
    return {
        "name": platform.node(),
        "cpu": _field("/proc/cpuinfo", "model name") or platform.machine(),
        "cpu_features": notable_features(),
        "cores": os.cpu_count(),
        "memory": _kibibytes("/proc/meminfo", "MemTotal"),
        "system": f"{platform.system()} {platform.release()} {platform.machine()}",
        "governor": governor(),
    }
