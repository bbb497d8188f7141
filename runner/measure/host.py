"""Every probe of the host. Each gives None, or does nothing, where the system lacks it."""

import os
import platform
import resource
from math import ceil

from runner.measure import cgroups
from runner.measure.cores import CPUS, allowed_cpus, measuring_kind
from runner.measure.probes import fields, read

# Those that change the speed of field arithmetic, hashing or the payload's cipher.
_NOTABLE_FEATURES = ("adx", "avx2", "avx512f", "avx512ifma", "bmi2", "sha_ni", "asimd", "sha2")
_COMPILER_BYTES = 512 << 20


def _kibibytes(path: str, name: str) -> int | None:
    value = fields(read(path)).get(name)
    return None if value is None else 1024 * int(value.split()[0])


def pin(*cpus: int) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, cpus)


def keep_to_measuring_kind() -> None:
    """For a process that is timed, but has no core of its own."""
    pin(*allowed_cpus().intersection(measuring_kind().cpus))


def measuring_cpus() -> list[int | None]:
    """One allowed CPU of each physical core of the measuring kind."""
    if not hasattr(os, "sched_getaffinity"):
        return [None] * len(allowed_cpus())
    by_core: dict[str, int | None] = {}
    for cpu in sorted(allowed_cpus().intersection(measuring_kind().cpus)):
        by_core.setdefault(read(f"{CPUS}/cpu{cpu}/topology/thread_siblings_list") or str(cpu), cpu)
    return list(by_core.values())


def measuring_slots() -> int:
    """How many of those cores may be busy at once, without a quota pausing their jobs."""
    cores = len(measuring_cpus())
    return max(1, min(cores, int(cgroups.cpu_quota() or cores)))


def build_slots() -> int:
    """How many compilers may run at once. They can use any CPU, and do not mind a pause."""
    slots = len(allowed_cpus())
    slots = min(slots, ceil(cgroups.cpu_quota() or slots))
    free = available_memory()
    return slots if free is None else max(1, min(slots, free // _COMPILER_BYTES))


def peak_memory() -> int | None:
    """Of this process. `ru_maxrss` would include the peak of the one that started it."""
    return _kibibytes("proc/self/status", "VmHWM")


def sleeps() -> int:
    """How often this process has given up the CPU, as opposed to having it taken away."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw


def available_memory() -> int | None:
    bounds = _kibibytes("proc/meminfo", "MemAvailable"), cgroups.memory_left()
    return min((bound for bound in bounds if bound is not None), default=None)


def out_of_memory_kills() -> int | None:
    """How many processes the kernel has killed for want of memory."""
    counters = fields(read("proc/vmstat"), " ")
    return int(counters["oom_kill"]) if "oom_kill" in counters else None


def swap_in_use() -> int | None:
    total, free = (_kibibytes("proc/meminfo", name) for name in ("SwapTotal", "SwapFree"))
    return None if total is None or free is None else total - free


def load() -> float | None:
    return round(os.getloadavg()[0], 2) if hasattr(os, "getloadavg") else None


def governor() -> str | None:
    return read(f"{CPUS}/cpu{measuring_kind().cpus[0]}/cpufreq/scaling_governor")


def turbo() -> bool | None:
    if (disabled := read(f"{CPUS}/intel_pstate/no_turbo")) is not None:
        return disabled == "0"
    boost = read(f"{CPUS}/cpufreq/boost")
    return None if boost is None else boost == "1"


def huge_pages() -> str | None:
    modes = read("sys/kernel/mm/transparent_hugepage/enabled")
    return None if modes is None else modes.partition("[")[2].partition("]")[0]


def cpu_flags() -> list[str]:
    cpu = fields(read("proc/cpuinfo"))
    return cpu.get("flags", cpu.get("Features", "")).split()


def notable_features() -> list[str]:
    flags = cpu_flags()
    return [feature for feature in _NOTABLE_FEATURES if feature in flags]


def describe() -> dict[str, object]:
    """The facts that tell one host from another. Limits vary between runs, so none is here."""
    kind = measuring_kind()
    return {
        "name": platform.node(),
        "cpu": fields(read("proc/cpuinfo")).get("model name") or platform.machine(),
        "cpu_model": kind.model,
        **({"core_kind": kind.name} if kind.name else {}),
        "cpu_features": notable_features(),
        "cores": os.cpu_count(),
        "memory": _kibibytes("proc/meminfo", "MemTotal"),
        "system": f"{platform.system()} {platform.release()} {platform.machine()}",
        "governor": governor(),
    }
