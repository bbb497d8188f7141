"""What `check` tests for this family. It adds seeds, serialization and hidden state itself."""

from runner.sdk.checks import Checks, sizes_of
from runner.sdk.workload import Caller, expect


class Scene:
    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.pk = caller.call("setup", caller.params["length"])
        self.values = caller.rng("values").scalars(caller.params["length"])
        self.commitment, self.opening = caller.call("commit", self.pk, self.values)

    def verifies(self) -> bool:
        return bool(self.caller.call("verify", self.pk, self.commitment, self.values, self.opening))


def round_trip(caller: Caller) -> None:
    expect(Scene(caller).verifies(), "the committed values are refused")


def changed_value_fails(caller: Caller) -> None:
    scene = Scene(caller)
    scene.values[-1] += 1
    expect(not scene.verifies(), "a changed value passes")


def sizes(caller: Caller) -> dict[str, int]:
    scene = Scene(caller)
    return sizes_of(caller, public_key=scene.pk, commitment=scene.commitment)


CHECKS = Checks(
    cases=[{"length": 1}, {"length": 2}, {"length": 7}],
    round_trip=round_trip,
    properties={"a changed value is refused": changed_value_fails},
    sizes=sizes,
    growth=[[{"length": 4}, {"length": 32}, {"length": 256}]],
)
