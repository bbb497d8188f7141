"""What resolved specs state besides their needs."""

from collections.abc import Collection, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple, Self

from runner.jobs import Job
from runner.results import Row

Specs = Sequence[Mapping[str, Any]]


class Limits(NamedTuple):
    timeout: float = Job.timeout
    memory: float = inf

    @classmethod
    def of(cls, specs: Specs) -> Self:
        """The tightest of them."""
        stated = [spec.get("limits") or {} for spec in specs]
        return cls(
            *(
                min((each.get(name) or default for each in stated), default=default)
                for name, default in cls._field_defaults.items()
            )
        )

    def may_mend(self, failure: Row, then: "Limits") -> bool:
        """Whether the case ran into a limit that is more generous now."""
        return (failure.status == "timeout" and then.timeout < self.timeout) or (
            failure.status == "out_of_memory" and then.memory < self.memory
        )


def grids_of(specs: Specs, schemes: Collection[str]) -> list[dict[str, Any]]:
    """The keys that are set, for each grid that has one of these schemes."""
    grids = ({**spec, **case} for spec in specs for case in spec.get("cases") or [{}])
    return [
        {key: value for key, value in grid.items() if value is not None}
        for grid in grids
        if any(name in schemes for name in grid.get("scheme", ()))
    ]
