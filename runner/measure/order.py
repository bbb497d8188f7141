"""What a measuring process is told."""

import zlib
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from runner.jobs import Case, Job, Params


def checksum(file: Path) -> int | None:
    return zlib.crc32(file.read_bytes()) if file.is_file() else None


@dataclass(frozen=True)
class Located:
    """A scheme that is ready to load."""

    name: str
    family: str
    roots: list[str]  # the folders that make up the package `plugins`
    library: str | None  # of a C++ plugin
    depends: dict[str, list[str]]  # the parameters of each operation and object
    python: dict[str, int | None]  # the checksum of each file that a round reads anew
    # From the card: its features and requirements, and the parameters that it allows one value.
    terms: list[str] = field(default_factory=list)
    pinned: list[str] = field(default_factory=list)
    stores: list[str] = field(default_factory=list)  # the objects that a receiver keeps
    wraps: "Located | None" = None  # the scheme of another family that this one adapts

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        nested: dict[str, Any] = {"wraps": data["wraps"] and cls.from_json(data["wraps"])}
        return cls(**data | nested)


@dataclass(frozen=True)
class Order:
    """One round of some of a job's cases."""

    job: Job
    scheme: Located
    round: int
    cases: list[int]
    cpu: int | None = None
    failed: list[int] = field(default_factory=list)  # the job's cases that have failed
    arithmetic: str | None = None  # the level that its host was recorded with

    def cases_to_measure(self, failed: Container[int]) -> Iterator[tuple[int, Case]]:
        """Each also reports what a failed case would have, if it is the first sound one that can.

        `failed` may gain each case before the next is asked for.
        """
        wanted = set(self.cases)
        # By the names of the parameters that they depend on, and then by those values.
        orphans: dict[tuple[str, ...], dict[tuple[object, ...], dict[str, Params]]] = {}
        for index, case in enumerate(self.job.cases):
            reports: dict[str, Params] = {}
            for names, by_values in orphans.items():
                reports |= by_values.pop(tuple(map(case.params.get, names)), {})
            reports |= case.reports
            if index in wanted:
                yield index, Case(case.params, reports)
            if index in failed:
                for name, params in reports.items():
                    by_values = orphans.setdefault(tuple(params), {})
                    by_values.setdefault(tuple(params.values()), {})[name] = params

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        nested: dict[str, Any] = {
            "job": Job.from_json(data["job"]),
            "scheme": Located.from_json(data["scheme"]),
        }
        return cls(**data | nested)
