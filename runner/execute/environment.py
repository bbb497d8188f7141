"""What a run records of the machine and the software that made it."""

import os
import platform
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from runner import _native
from runner.catalog.locate import instrument_hash
from runner.compiler import FLAGS, compiler_command
from runner.errors import UsageError
from runner.execute.commits import describe_checkout, output_of
from runner.jobs import Plan
from runner.measure import host
from runner.paths import BUILTIN_PLUGINS


def compiler_version() -> str | None:
    """Of the compiler that builds plugins on demand."""
    command = compiler_command()
    if command is None or (said := output_of(*command, "--version")) is None:
        return None
    return " ".join([said.partition("\n")[0], *command[1:]])


def arithmetic_level(wanted: str = "auto") -> str:
    """The level that measuring processes get on this machine."""
    if wanted == "auto":
        try:
            return _native.arithmetic()
        except ValueError as error:
            raise UsageError(str(error), "Change that variable, or unset it.") from None
    if wanted not in (available := _native.available_arithmetic()):
        levels = ", ".join(level for level in available if level != "ifma_emulated")
        raise UsageError(
            f"arithmetic={wanted} needs instructions that the CPU lacks", f"Use auto, {levels}."
        )
    return wanted


def describe_host(arithmetic: str) -> dict[str, Any]:
    """With its level of arithmetic, so that the times of two levels never mix."""
    facts = host.describe() | {"arithmetic": arithmetic_level(arithmetic)}
    return facts | {"name": os.environ.get("PAIRBENCH_HOST_NAME") or facts["name"]}


def machine_id() -> str:
    """Equal for containers that share a kernel, and so its numbering of CPUs."""
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return platform.node()


def describe_software() -> dict[str, Any]:
    return {
        "python": platform.python_version(),
        "compiler": _native.BUILT_WITH,
        "plugin_compiler": compiler_version(),
        "flags": " ".join(FLAGS),
        "libraries": _native.library_versions() | {"ray": version("ray")},
        "build": instrument_hash(),
    }


def describe_environment(plan: Plan, workers: int) -> dict[str, Any]:
    return {
        "version": version("pairbench"),
        "commit": describe_checkout(BUILTIN_PLUGINS.parent),
        **describe_software(),
        "executor": plan.executor,
        "workers": workers,
        "load": host.load(),
    } | ({"devices": plan.devices} if plan.devices else {})
