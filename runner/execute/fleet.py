"""The nodes that a run has: this machine, or those of a cluster."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from runner.catalog.index import Catalog
from runner.catalog.locate import locate
from runner.errors import PluginError
from runner.execute.environment import describe_environment
from runner.execute.executors import Executor, LocalExecutor
from runner.execute.nodes import Node, Site
from runner.execute.processes.signals import leaving_no_process
from runner.execute.seating import count_workers
from runner.jobs import Plan
from runner.measure import host
from runner.measure.order import Located

Tell = Callable[[str], None]


class Fleet:
    """This machine alone. A cluster builds and runs in its own way."""

    def __init__(self, plan: Plan, serving: list[Node], tell: Tell) -> None:
        self._plan = plan
        self._tell = tell
        self.serving = serving  # all of one kind
        self.spare: list[Node] = []
        self.compiled = {job.scheme for job in plan.jobs}  # those that `build` may have compiled
        self.broken: set[str] = set()  # those that `build` could not
        self.former: list[Site] = []  # whose finished cases a resumed run keeps too

    @property
    def workers(self) -> int:
        return count_workers(self._plan, self.serving)

    @property
    def sites(self) -> list[Site]:
        return [node.site for node in self.serving]

    def build(self, catalog: Catalog) -> dict[str, PluginError]:
        """Returns the plugins that do not compile. They stop the run only if none is left."""
        names = sorted({job.scheme for job in self._plan.jobs})
        broken = self._build(names, catalog)
        if len(broken) == len(names):
            raise PluginError("\n".join(map(str, broken.values())))
        self.broken = set(broken)
        for error in broken.values():
            self._tell(f"error: {error}")
        return broken

    def _build(self, names: list[str], catalog: Catalog) -> dict[str, PluginError]:
        self.compiled = set()

        def compiling(name: str) -> None:
            self.compiled.add(name)
            self._tell(f"compiling {name}")

        def attempt(name: str) -> Located | PluginError:
            try:
                return locate(catalog.scheme(name), catalog, lambda: compiling(name))
            except PluginError as error:
                return error

        (node,) = self.serving
        with ThreadPoolExecutor(host.build_slots()) as pool, leaving_no_process():
            outcomes = dict(zip(names, pool.map(attempt, names), strict=True))
        node.schemes = {name: each for name, each in outcomes.items() if isinstance(each, Located)}
        return {name: each for name, each in outcomes.items() if isinstance(each, PluginError)}

    def environment(self) -> dict[str, Any]:
        return describe_environment(self._plan, self.workers)

    def open_executor(self) -> Executor:
        return LocalExecutor()
