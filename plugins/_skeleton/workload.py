"""What is timed, and what is correct. A trial is one call's fresh input and its result's test."""

from typing import Any

from runner.sdk import Fr, Vector
from runner.sdk.trials import measure_size
from runner.sdk.workload import Trial, Workload, expect


class Commitments(Workload):
    def measure(self) -> None:
        bench = self.bench
        self.length = bench.params["length"]
        self.pk = bench.call("setup", self.length)

        bench.time("setup", self.setup_trial)
        bench.time("commit", self.commit_trial)
        bench.time("verify", self.verify_trial)

        commitment, _ = bench.call("commit", self.pk, self.values(0))
        measure_size(bench, "public_key", self.pk)
        measure_size(bench, "commitment", commitment)

    def values(self, index: int) -> Vector[Fr]:
        return self.bench.rng("commit", index).scalars(self.length)

    def expect_binding(self, pk: Any, values: Vector[Fr], made: tuple[Any, Any]) -> None:
        """The right values pass and wrong ones do not."""
        commitment, opening = made
        expect(self.bench.call("verify", pk, commitment, values, opening), "the values are refused")
        other = values * Fr(2)
        expect(not self.bench.call("verify", pk, commitment, other, opening), "other values pass")

    def setup_trial(self, index: int) -> Trial:
        def verify(pk: Any) -> None:
            values = self.values(index)
            self.expect_binding(pk, values, self.bench.call("commit", pk, values))

        return Trial((self.length,), verify)

    def commit_trial(self, index: int) -> Trial:
        values = self.values(index)
        return Trial((self.pk, values), lambda made: self.expect_binding(self.pk, values, made))

    def verify_trial(self, index: int) -> Trial:
        values = self.values(index)
        commitment, opening = self.bench.call("commit", self.pk, values, index=index)
        arguments = self.pk, commitment, values, opening
        return Trial(arguments, lambda passed: expect(passed, "the values are refused"))


WORKLOAD = Commitments
