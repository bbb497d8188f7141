"""The work that the planner hands to measuring processes."""

from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

Value: TypeAlias = int | float | str | bool
Params: TypeAlias = dict[str, Value]
Profiles: TypeAlias = dict[str, dict[str, dict[str, Any]]]  # files as JSON, by parameter and name

RECEIVER_STORAGE = "receiver_storage"  # the size of all that one receiver keeps, in any family


def named_profiles(profiles: Profiles, points: list[Params]) -> Profiles:
    """Those of `profiles` that some point names."""
    named = {
        parameter: {name: files[name] for at in points if (name := str(at.get(parameter))) in files}
        for parameter, files in profiles.items()
    }
    return {parameter: files for parameter, files in named.items() if files}


@dataclass(frozen=True)
class Effort:
    """A sampling profile. Times are in seconds."""

    name: str
    rounds: int
    warm_up: float
    shortest_sample: float
    samples: int
    budget: float  # per operation, split among the rounds
    exclusive: bool = False  # one job at a time on a host


@dataclass(frozen=True)
class Case:
    """One value for each parameter of a job's scheme."""

    # The family's parameters, the card's options that are set, and any setting that a multirun
    # sweeps, such as the seed.
    params: Params
    # The operations and objects that this case reports, each with the parameters that it depends
    # on. What several cases share is reported by the first of them.
    reports: dict[str, Params]


@dataclass(frozen=True)
class Job:
    """The cases of one scheme and curve that share a setup."""

    scheme: str
    family: str
    curve: str | None
    cases: list[Case]
    effort: Effort
    seed: int = 1
    key_loading: bool = False
    options: Params = field(default_factory=dict)  # the card's options that are set
    timeout: float = 3600.0  # seconds, for each round
    memory_limit: int | None = None  # bytes
    expected_seconds: float = 0.0  # of one round, roughly: it orders jobs
    expected_memory: int = 0  # bytes
    profiles: Profiles = field(default_factory=dict)  # those that its cases name
    nodes: int = 0  # the most processes that one of its cases starts, to exchange messages

    @property
    def exclusive(self) -> bool:
        """Whether it must have the host to itself."""
        return self.effort.exclusive or self.nodes > 0

    def profiles_of(self, params: Params) -> Profiles:
        return named_profiles(self.profiles, [params])

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        nested: dict[str, Any] = {
            "cases": [Case(**case) for case in data["cases"]],
            "effort": Effort(**data["effort"]),
        }
        return cls(**data | nested)


@dataclass(frozen=True)
class Skipped:
    """A grid point that its scheme cannot serve."""

    scheme: str
    curve: str | None
    params: Params
    reason: str


@dataclass(frozen=True)
class Plan:
    """Everything that one invocation asks for."""

    jobs: list[Job]  # longest first
    skipped: list[Skipped]
    specs: list[dict[str, Any]]  # resolved, as JSON; more than one only in a multirun
    experiment: str | None
    description: str
    notes: list[str]  # for standard error, such as a key that no chosen scheme uses
    db: str
    executor: str  # "ray" or "local"
    workers: int | None
    resume: bool
    dry_run: bool
    devices: dict[str, dict[str, Any]] = field(default_factory=dict)  # profiles to predict for
    address: str | None = None  # of an existing Ray cluster, as host:port
    arithmetic: str = "auto"
    config_dirs: list[str] = field(default_factory=list)  # those of --config-dir

    @property
    def scheme_names(self) -> set[str]:
        return {job.scheme for job in self.jobs} | {case.scheme for case in self.skipped}
