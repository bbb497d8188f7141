"""`doctor`: what on this host would spoil a measurement."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from runner import _native
from runner.catalog.discovery import load_catalog
from runner.cli.arguments import VerbParser
from runner.execute.environment import arithmetic_level, compiler_version
from runner.execute.processes.children import heap_shim_problem
from runner.measure import cgroups, host
from runner.render.terminal.view import print_json, print_view
from runner.render.terminal.wrapping import line_width
from runner.units import format_bytes
from runner.views.blocks import Notes
from runner.views.table import Label, tabulate

_UNAVAILABLE = "unavailable"


@dataclass(frozen=True)
class Observation:
    name: str
    value: str
    warning: str | None = None  # the harm, and the remedy


def _observe(name: str, value: object, is_harmful: bool, warning: str) -> Observation:
    if value is None:
        return Observation(name, _UNAVAILABLE)
    return Observation(name, str(value), warning if is_harmful else None)


def _software() -> Iterator[Observation]:
    compiler = compiler_version()
    warning = "Built-in schemes run, but your C++ plugins cannot. Install g++ 12 or later."
    yield _observe("compiler", compiler or "none", compiler is None, warning)
    yield Observation("core built with", _native.BUILT_WITH)
    versions = _native.library_versions().items()
    yield Observation("libraries", ", ".join(f"{name} {version}" for name, version in versions))
    problem = heap_shim_problem()
    yield _observe("heap counter", problem or "on", bool(problem), "`memory` will be null.")
    broken = ", ".join(problem.name for problem in load_catalog().problems)
    yield _observe("broken plugins", broken or "none", bool(broken), "`pairbench list` says why.")


def _processor() -> Iterator[Observation]:
    facts, flags = host.describe(), host.cpu_flags()
    yield Observation("cpu", str(facts["cpu"]))
    yield Observation("cpu model", str(facts["cpu_model"] or _UNAVAILABLE))
    yield Observation("kind of core", str(facts.get("core_kind", "all are alike")))
    lacks_adx = "sse2" in flags and not {"adx", "bmi2"} <= set(flags)
    warning = "Without adx and bmi2, mcl's arithmetic is much slower than on current machines."
    yield _observe("cpu features", " ".join(host.notable_features()) or None, lacks_adx, warning)
    yield Observation("arithmetic", arithmetic_level())
    yield Observation("cores for jobs", f"{host.measuring_slots()} of {facts['cores']} CPUs")
    quota = cgroups.cpu_quota()
    warning = "A quota pauses busy jobs. Give its group whole cores with a cpuset instead."
    yield _observe("cpu quota", quota or "none", quota is not None, warning)
    governor = host.governor()
    warning = "The clock follows the load. Run `sudo cpupower frequency-set -g performance`."
    yield _observe("governor", governor, governor != "performance", warning)
    turbo = host.turbo()
    warning = "The clock follows heat and the number of busy cores. Turn it off, or use workers=1."
    yield _observe(
        "turbo", None if turbo is None else "on" if turbo else "off", bool(turbo), warning
    )
    virtual = "hypervisor" in flags
    warning = "Other guests share the caches and cores. Compare ratios within one run."
    yield _observe(
        "virtual machine", ("yes" if virtual else "no") if flags else None, virtual, warning
    )


def _conditions() -> Iterator[Observation]:
    load = host.load()
    warning = "Other programs are busy and will preempt jobs. Close them."
    yield _observe("load", load, (load or 0) > 0.25 * len(host.measuring_cpus()), warning)
    host.keep_to_measuring_kind()
    loops = sorted(_native.reference_loop() for _ in range(10_000))
    spread = (loops[9000] - loops[1000]) / median(loops)
    warning = "The same work takes varying time here. Expect the flag `noisy`."
    yield _observe("spread of a fixed loop", f"{spread:.1%}", spread > 0.05, warning)
    limit, free = cgroups.memory_limit(), host.available_memory()
    yield Observation("memory limit", "none" if limit is None else format_bytes(limit))
    warning = "A million-user job needs about 1 GiB, so jobs may have to wait for each other."
    yield _observe(
        "free memory", None if free is None else format_bytes(free), (free or 0) < 2 << 30, warning
    )
    swap = host.swap_in_use()
    warning = "Memory has run short, and large jobs may be swapped out. Close other programs."
    yield _observe(
        "swap in use",
        None if swap is None else format_bytes(swap),
        (swap or 0) > 256 << 20,
        warning,
    )
    pages = host.huge_pages()
    warning = "Large keys are slower to read without them. Set transparent_hugepage to madvise."
    yield _observe("huge pages", pages, pages == "never", warning)


def main(arguments: list[str]) -> int:
    parser = VerbParser("doctor", "Reports what on this host would spoil a measurement.")
    parser.add_format("text", "json")
    flags = parser.parse_args(arguments)

    observations = [*_software(), *_processor(), *_conditions()]
    if flags.format == "json":
        print_json(observations)
        return 0
    lines = [(f"{'!' if each.warning else ' '} {each.name}", [each.value]) for each in observations]
    warnings = [f"! {each.name}: {each.warning}" for each in observations if each.warning]
    verdict = Notes("", warnings or ["Nothing here should spoil a measurement."])
    print_view([tabulate("", ["", Label("", prose=True)], lines), verdict], width=line_width())
    return 0
