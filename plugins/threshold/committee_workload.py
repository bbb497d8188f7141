"""The workload of the families threshold, signature and coin."""

from typing import ClassVar

from runner.sdk.workload import Bench, Workload

from .committee import SHORT, Committee
from .establishment import keys_for
from .keys import Keys
from .silent.stages import measure_silent_stages
from .stages import Stages


class CommitteeWorkload(Workload):
    committee_type: ClassVar[type[Committee]]
    stages_type: ClassVar[type[Stages]] = Stages

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.committee = self.committee_type(bench, keys_for(bench))

    def _verify(self, keys: Keys) -> None:
        committee = self.committee_type(self.bench, keys)
        committee.result(committee.request("probe", SHORT))

    def measure(self) -> None:
        bench, committee = self.bench, self.committee
        committee.keys.measure(bench, self._verify)
        stages = self.stages_type(bench, committee, bench.params.get("message_size", SHORT))
        stages.measure()
        if bench.has("witness"):
            measure_silent_stages(stages)
        if "network" in bench.params:
            from .network.workload import measure_network  # SimPy loads slower than most rounds run

            measure_network(bench, committee)
