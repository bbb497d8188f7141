"""A run and its cases as every view sees them."""

import shlex
import socket
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

import psutil
from pydantic import PlainSerializer

from db.reading import StoredCommit, StoredRun
from runner.catalog.cards import Card
from runner.exporting import Export, at
from runner.jobs import Params
from runner.results.pools import Facts, listed_nodes

FAILURES = ("wrong", "timeout", "out_of_memory", "crashed")

# A driver on another machine cannot be asked, so it is believed for twice the default timeout.
_LONGEST_SILENCE = timedelta(hours=2)
_MOST_NAMES = 4
_Moment = Annotated[datetime, PlainSerializer(lambda at: at.isoformat(timespec="seconds"), str)]


@dataclass(frozen=True)
class Commit:
    """Of the repository that holds a plugin."""

    hash: str
    dirty: bool  # the folder of plugins differed from it
    committed_at: _Moment
    subject: str

    def __str__(self) -> str:
        return self.hash[:12] + "-dirty" * self.dirty


class RunInfo(Export):
    id: int
    state: str  # running, finished, interrupted, or died
    started_at: _Moment
    seconds: float  # until its last write
    experiment: str | None
    description: str
    command: list[str]  # the arguments, without the program
    host: dict[str, Any]
    environment: dict[str, Any]
    specs: list[dict[str, Any]]
    schemes: list[str]
    commits: dict[str, Commit]  # by scheme, of those that a repository held
    planned_cases: int
    complete_cases: int
    cases: dict[str, int]  # by status

    @property
    def command_line(self) -> str:
        return shlex.join(["pairbench", *self.command])

    @property
    def machine(self) -> str:
        """`ash, birch (Some CPU, avx512 arithmetic)`, for each kind of node."""
        return "; ".join(map(_describe_alike, self._hosts_by_kind()))

    @property
    def commit_summary(self) -> str:
        """One commit that covers every scheme, or else each with its schemes."""
        schemes: dict[str, list[str]] = {}
        for scheme, commit in self.commits.items():
            schemes.setdefault(str(commit), []).append(scheme)
        if len(schemes) == 1 and self.commits.keys() >= {*self.schemes}:
            return next(iter(schemes))
        return ", ".join(f"{commit} ({_some(names)})" for commit, names in schemes.items())

    def hosts_like(self, name: str) -> list[Facts]:
        """The host of that name, with the run's other nodes of its kind."""
        kinds = self._hosts_by_kind()
        return next((k for k in kinds if any(host.get("name") == name for host in k)), kinds[0])

    def _hosts_by_kind(self) -> list[list[Facts]]:
        kinds: dict[str, list[Facts]] = {}
        for node in listed_nodes(self.environment):
            kinds.setdefault(str(node.get("kind")), []).append(node["host"])
        return list(kinds.values()) or [[self.host]]

    @property
    def shown_environment(self) -> dict[str, Any]:
        """Without the devices, and with the commits and a cluster's nodes in words."""
        shown = {"plugin_commit": self.commit_summary} if self.commits else {}
        for key, value in self.environment.items():
            if key != "devices":
                shown["pairbench_commit" if key == "commit" else key] = value
        if nodes := listed_nodes(self.environment):
            shown["nodes"] = self.machine
            if dead := [str(node["host"].get("name")) for node in nodes if node.get("died")]:
                shown["nodes_that_died"] = ", ".join(dead)
        return shown

    @property
    def case_summary(self) -> str:
        """`18 ok, 1 timeout, 2 not started`."""
        counts = self.cases | {"not started": self.planned_cases - sum(self.cases.values())}
        parts = [f"{count} {status.replace('_', ' ')}" for status, count in counts.items() if count]
        return ", ".join(parts) or "none"


@dataclass(frozen=True)
class CaseInfo:
    card: Card
    curve: str | None
    params: Params
    status: str
    reason: str | None
    operation: str | None  # the one under way when it failed


class Problem(Export):
    """A case or an operation that failed or was skipped."""

    scheme: str = at("card.name")
    curve: str | None
    params: Params
    status: str
    operation: str | None
    reason: str | None


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def _describe_alike(hosts: list[Facts]) -> str:
    names = list(dict.fromkeys(str(host.get("name")) for host in hosts))
    level = f", {hosts[0]['arithmetic']} arithmetic" if "arithmetic" in hosts[0] else ""
    kind = f", {hosts[0]['core_kind']} cores" if "core_kind" in hosts[0] else ""
    return f"{_some(names)} ({hosts[0].get('cpu') or 'unknown CPU'}{kind}{level})"


def read_commits(stored: list[StoredCommit]) -> dict[str, Commit]:
    return {
        str(each.scheme): Commit(
            str(each.hash), each.dirty, each.committed_at.replace(tzinfo=UTC), str(each.subject)
        )
        for each in stored
    }


def current_state(run: StoredRun) -> str:
    """The stored state, except that a run is not running once its driver is gone."""
    return "died" if run.state == "running" and not _driver_lives(run) else run.state


def _driver_lives(run: StoredRun) -> bool:
    if run.driver_machine != socket.gethostname():
        return datetime.now(UTC) - run.updated_at.replace(tzinfo=UTC) < _LONGEST_SILENCE
    try:
        driver = psutil.Process(run.driver_pid)
        # Start times derive from the boot time, which moves a little as the clock is adjusted.
        same_process = abs(driver.create_time() - run.driver_started) < 5
        return same_process and driver.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
