"""Asks a node what it is, and whether it has the driver's pairbench."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import runner
from db.digests import digest
from runner.compiler import hash_files, visible_files
from runner.errors import UsageError
from runner.execute.environment import describe_host, describe_software, machine_id
from runner.execute.nodes import Node, Site
from runner.measure import host
from runner.paths import native_folder

Answer = dict[str, Any]  # plain data, which every version can read

_SAME_EVERYWHERE = "Install the driver's pairbench on every node, and restart Ray there."


def sources_hash() -> str:
    """Of the package's Python and headers. Plugins and profiles travel with the run."""
    package = Path(runner.__file__).parent
    python = visible_files(package, "**/*.py")
    own = [file for file in python if "_bundled" not in file.relative_to(package).parts]
    return hash_files([*own, *visible_files(native_folder() / "include", "**/*")])


def question(arithmetic: str) -> Callable[[], Answer]:
    """A closure, since Ray sends its code along: it also runs where pairbench is missing."""
    sources = sources_hash()

    def ask() -> Any:
        import os
        import platform
        import sys
        from importlib import import_module, metadata

        name = os.environ.get("PAIRBENCH_HOST_NAME") or platform.node()
        answer: dict[str, object] = {"name": name, "python": sys.executable}
        try:
            answer["version"] = metadata.version("pairbench")
            import_module("runner")
            answer["installed"] = True
            survey = import_module("runner.execute.ray.survey")
            answer["same_sources"] = survey.sources_hash() == sources
            return answer | (survey.describe(arithmetic) if answer["same_sources"] else {})
        except Exception as error:
            return answer | {"error": str(error)}

    return ask


def describe(arithmetic: str) -> Answer:
    """Runs on the node."""
    try:
        facts = describe_host(arithmetic)
    except UsageError as error:
        return {"unfit": error.message}
    return {
        "host": facts,
        "software": describe_software(),
        "machine": machine_id(),
        "cpus": host.measuring_cpus(),
        "slots": host.measuring_slots(),
        "memory": host.available_memory(),
        "load": host.load(),
    }


def check_package(answer: Answer, address: str) -> None:
    node, ours = f"the node {answer['name']} ({address})", version("pairbench")
    if not answer.get("installed"):
        problem = f"lacks pairbench in {answer['python']}"
    elif answer["version"] != ours:
        problem = f"has pairbench {answer['version']}, but this is {ours}"
    elif "error" in answer:
        problem = f"cannot load its pairbench: {answer['error']}"
    elif not answer["same_sources"]:
        problem = f"has pairbench {ours} from other sources than this one"
    else:
        return
    raise UsageError(f"{node} {problem}", _SAME_EVERYWHERE)


def to_node(answer: Answer, ray_id: str, ray_cpus: int, own_software: dict[str, Any]) -> Node:
    software = answer["software"]
    return Node(
        Site(answer["host"], "" if software == own_software else digest(software)),
        answer["cpus"],
        min(ray_cpus, answer["slots"]),
        answer["memory"],
        ray_id,
        answer["machine"],
        software,
        answer["load"],
    )
