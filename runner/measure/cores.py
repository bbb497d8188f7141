"""The kinds of core that a CPU has, and the one kind that measures."""

import os
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from runner.measure.probes import fields, number, read

CPUS = "sys/devices/system/cpu"
# Intel's kinds of core, the fastest first.
_INTEL_KINDS = ("cpu_core", "cpu_atom", "cpu_lowpower")
# A favoured core is up to an eighth faster than its like. Kinds are a quarter or more apart.
_ALIKE = 0.85
# What /proc/cpuinfo calls a core's design on x86, ARM, RISC-V and POWER, and our word for it.
_DESIGN = {
    "vendor_id": "",
    "cpu family": "family",
    "model": "model",
    "stepping": "stepping",
    "CPU implementer": "implementer",
    "CPU part": "part",
    "CPU variant": "variant",
    "mvendorid": "vendor",
    "marchid": "architecture",
    "cpu": "",
}


class Kind(NamedTuple):
    name: str | None  # None where all cores are alike
    model: str | None  # tells apart CPUs that share a name, or have none
    cpus: list[int]  # all that the machine has


def allowed_cpus() -> set[int]:
    if hasattr(os, "sched_getaffinity"):
        return os.sched_getaffinity(0)
    return set(range(os.cpu_count() or 1))


def measuring_kind() -> Kind:
    """The fastest that this process may use. Its name does not depend on which those are."""
    allowed = allowed_cpus()
    return next(kind for kind in _kinds(allowed) if allowed.intersection(kind.cpus))


def _kinds(allowed: set[int]) -> list[Kind]:
    """The fastest first."""
    intel = {
        cpu: rank
        for rank, name in enumerate(_INTEL_KINDS)
        for cpu in _listed(f"sys/devices/{name}/cpus")
    }
    cpus = sorted({*allowed, *intel, *_listed(f"{CPUS}/online")})
    models, speeds = _models(cpus), _speeds(cpus)
    designs = defaultdict(list)
    for cpu in sorted(cpus, key=lambda cpu: (intel.get(cpu, len(_INTEL_KINDS)), -speeds[cpu])):
        designs[intel.get(cpu), models[cpu]].append(cpu)
    groups = []
    for design in designs.values():
        groups.append(design[:1])
        for faster, cpu in pairwise(design):
            if speeds[cpu] < _ALIKE * speeds[faster]:
                groups.append([])
            groups[-1].append(cpu)
    return [
        Kind(_name(rank) if len(groups) > 1 else None, models[group[0]], sorted(group))
        for rank, group in enumerate(groups)
    ]


def _name(rank: int) -> str:
    """By rank, as capacities and clocks change with the firmware's settings."""
    return ("performance", "efficiency", f"efficiency {rank}")[min(rank, 2)]


def _listed(path: str) -> list[int]:
    """The CPUs of a list such as `0-3,8`."""
    spans = (span.split("-") for span in (read(path) or "").split(",") if span)
    return [cpu for span in spans for cpu in range(int(span[0]), int(span[-1]) + 1)]


def _models(cpus: list[int]) -> dict[int, str | None]:
    models = {}
    for block in map(fields, (read("proc/cpuinfo") or "").split("\n\n")):
        words = (f"{word} {block[name]}".strip() for name, word in _DESIGN.items() if name in block)
        models[block.get("processor")] = " ".join(words) or None
    # A container's /proc may list only some CPUs, under other numbers.
    first = next(iter(models.values()))
    return {cpu: models.get(str(cpu), first) for cpu in cpus}


def _speeds(cpus: list[int]) -> dict[int, int]:
    """The scheduler's capacities. AMD's compact cores show only in their highest clock."""
    for measure in ("cpu_capacity", "cpufreq/cpuinfo_max_freq"):
        speeds = {cpu: number(f"{CPUS}/cpu{cpu}/{measure}") or 0 for cpu in cpus}
        if all(speeds.values()) and len(set(speeds.values())) > 1:
            return speeds
    return dict.fromkeys(cpus, 1)
