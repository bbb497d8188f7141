"""What both engines share: where a committee stands, and what becomes of one request."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any

# A reply's way from the client's first byte back to the client, in order.
STAGES = (
    "deliver",
    "queue",
    "deserialize",
    "verify_ciphertext",
    "share",
    "wait",
    "deserialize_share",
    "verify_share",
    "verify_shares",
    "combine",
    "reply",
)
_STAGE_OF = {
    "deserialize_ciphertext": "deserialize",
    "serialize_share": "share",
    "serialize_signature": "combine",
}


def stage_of(operation: str) -> str:
    """Writing a result belongs to the stage that makes it."""
    return _STAGE_OF.get(operation, operation)


@dataclass(frozen=True)
class Layout:
    """Nodes are numbered from 0. The last ones are faulty, which spreads them over the sites."""

    profile: Mapping[str, Any]
    n: int
    threshold: int
    faulty: int = 0
    bad_shares: bool = False  # otherwise a faulty node is silent

    @property
    def correct(self) -> int:
        return self.n - self.faulty

    @property
    def client(self) -> int:
        return int(self.profile["client"])

    @property
    def sites(self) -> list[int]:
        """The site of each node."""
        placement = self.profile["placement"]
        return [placement[node % len(placement)] for node in range(self.n)]

    @property
    def bandwidth(self) -> float:
        return float(self.profile["bandwidth"])

    def delay(self, site: int, other: int) -> float:
        return float(self.profile["round_trip"][site][other]) / 2

    @property
    def awaited(self) -> dict[str, int]:
        """How many replies each latency waits for, with f the most faults that n = 3f+1 allows."""
        f = (self.n - 1) // 3
        wanted = {"latency_first": f + 1, "latency_quorum": 2 * f + 1, "latency_all": self.correct}
        return {name: count for name, count in wanted.items() if count <= self.correct}


@dataclass
class Service:
    """One correct node's part in one request. Times are seconds on a clock that all share."""

    arrived: float = 0.0  # the request, at the node
    started: float = 0.0
    finished: float = 0.0
    answered: float = 0.0  # the reply, at the client
    work: dict[str, float] = field(default_factory=dict)  # by stage
    checked: int = 0  # foreign shares, bad ones too
    early: int = 0  # shares that came before the request, and were used


@dataclass(frozen=True)
class Outcome:
    sent: float
    services: Sequence[Service]  # of each correct node
    overdue: float = 0.0  # what this host added to the delays of a request and its reply

    def latency(self, replies: int) -> float:
        return sorted(service.answered for service in self.services)[replies - 1] - self.sent

    @property
    def server_latency(self) -> float:
        """From a complete request to its result, at the median node."""
        return median(service.finished - service.arrived for service in self.services)

    def stages(self) -> dict[str, float]:
        """Means over the nodes, so that they add up to the mean latency of a reply."""
        each = [self._stages(service) for service in self.services]
        return {name: _mean(each, name) for name in STAGES if any(name in one for one in each)}

    def _stages(self, service: Service) -> dict[str, float]:
        idle = service.finished - service.started - sum(service.work.values())
        return service.work | {
            "deliver": service.arrived - self.sent,
            "queue": service.started - service.arrived,
            "wait": idle if idle > 1e-9 else 0.0,  # what is less is rounding
            "reply": service.answered - service.finished,
        }


def _mean(records: Iterable[Mapping[str, float]], name: str) -> float:
    return fmean(record.get(name, 0.0) for record in records)
