"""What is timed and what is correct when integers are added and multiplied under encryption."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Any

from runner.sdk.keys import measure_key
from runner.sdk.trials import measure_coding_by_use, measure_once
from runner.sdk.workload import Bench, Trial, Workload, expect, expect_refusal

from .system import LEVELS, PRODUCTS, SUMS, Level, System

_PREPARED = {SUMS: ("encrypt", "decrypt"), PRODUCTS: ("multiply", "decrypt_product")}


class Homomorphic(Workload):
    """Messages are uniform wherever they bear on the time, and elsewhere small: quick to verify."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._base = cache(lambda level: bench.call(level.base, self.system.pk, self.system.sk))
        self._has_refused = False

    @cached_property
    def system(self) -> System:
        return System.set_up(self.bench)

    def measure(self) -> None:
        bench = self.bench
        if bench.params.get("prime_search"):
            bench.time_prime_search()
        arguments = System.setup_arguments(bench)
        measure_once(bench, "setup", arguments, self._verify_setup, keep=self._adopt)
        for level in LEVELS:
            for operation in _PREPARED[level]:
                self._measure_preparation(level, operation)
        bench.time("multiply", self._multiply_trial)
        for level in LEVELS:
            bench.time(level.encrypt, partial(self._encrypt_trial, level))
            bench.time(level.add, partial(self._add_trial, level))
            bench.time(level.project, partial(self._project_trial, level))
            bench.time(level.decrypt, partial(self._decrypt_trial, level))
            measure_coding_by_use(bench, level.kind, partial(self._to_send, level))
            bench.size(level.kind, partial(self._size, level))
        measure_key(bench, "public_key", self.system.pk)
        measure_key(bench, "secret_key", self.system.sk)
        if not self._has_refused:
            self._verify_refusals()

    def _verify_refusals(self) -> None:
        system = self.system
        largest = self._encrypt(SUMS, system.bound(SUMS) - 1, "largest")
        beyond = system.call("add", largest, self._encrypt(SUMS, 1, "one"))
        expect_refusal(lambda: system.call("decrypt", beyond), "a sum out of range decrypts")
        stranger = system.with_foreign_key()
        expect_refusal(lambda: stranger.call("decrypt", largest), "another key decrypts")
        self._has_refused = True

    def _encrypt(self, level: Level, m: int, index: object) -> Any:
        return self.system.call(level.encrypt, m, index=index)

    def _draw(self, level: Level, operation: str, index: int) -> tuple[int, Any]:
        m = self.bench.rng(operation, index).below(self.system.bound(level))
        return m, self._encrypt(level, m, (operation, index))

    def _holds(self, level: Level, m: int, operation: str) -> Callable[[Any], None]:
        def verify(text: Any) -> None:
            opened = self.system.call(level.decrypt, text)
            expect(opened == m, f"the result of {operation} decrypts to {opened}, not {m}")

        return verify

    def _size(self, level: Level) -> int:
        return len(self.bench.encode(level.kind, self._encrypt(level, 1, "size")))

    def _adopt(self, keys: tuple[Any, Any]) -> None:
        self.system = System(self.bench, keys)

    def _verify_setup(self, keys: tuple[Any, Any]) -> None:
        system = System(self.bench, keys)
        opened = system.call("decrypt", system.call("encrypt", 1))
        expect(opened == 1, "a setup's keys do not decrypt")

    def _measure_preparation(self, level: Level, operation: str) -> None:
        def verify(prepared: Any) -> None:
            self.system.keep(operation, prepared)
            self._holds(level, 1, f"prepare for {operation}")(self._encrypt(level, 1, "probe"))

        arguments = self.system.prepare_arguments(operation)
        measure_once(self.bench, f"prepare_{operation}", arguments, verify)

    def _encrypt_trial(self, level: Level, index: int) -> Trial:
        m = self.bench.rng(level.encrypt, index).below(self.system.bound(level))
        return Trial(self.system.arguments(level.encrypt, m), self._projects_to(level, m))

    def _projects_to(self, level: Level, m: int) -> Callable[[Any], None]:
        """As sure as decrypting, and without its search."""

        def verify(text: Any) -> None:
            self._is_power(level, m)(self.bench.call(level.project, self.system.sk, text))

        return verify

    def _is_power(self, level: Level, m: int) -> Callable[[Any], None]:
        return lambda value: expect(
            value == self._base(level) ** m, f"a {level.kind} does not project to its message"
        )

    def _add_trial(self, level: Level, index: int) -> Trial:
        rng, bound = self.bench.rng(level.add, index), self.system.bound(SUMS)
        x = rng.below(bound)
        y = rng.below(bound - x)
        a, b = (self._encrypt(level, m, (level.add, index, i)) for i, m in enumerate((x, y)))
        return Trial(self.system.arguments(level.add, a, b), self._holds(level, x + y, level.add))

    def _multiply_trial(self, index: int) -> Trial:
        rng = self.bench.rng("multiply", index)
        x, y = (rng.below(min(self.system.bound(SUMS), 256)) for _ in range(2))
        a, b = (self._encrypt(SUMS, m, ("multiply", index, i)) for i, m in enumerate((x, y)))
        verify = self._holds(PRODUCTS, x * y, "multiply")
        return Trial(self.system.arguments("multiply", a, b), verify)

    def _project_trial(self, level: Level, index: int) -> Trial:
        m, text = self._draw(level, level.project, index)
        return Trial((self.system.sk, text), self._is_power(level, m))

    def _decrypt_trial(self, level: Level, index: int) -> Trial:
        m, text = self._draw(level, level.decrypt, index)
        return Trial(
            self.system.arguments(level.decrypt, text),
            lambda opened: expect(opened == m, f"{level.decrypt} gives {opened}, not {m}"),
        )

    def _to_send(self, level: Level, index: int) -> tuple[Any, Callable[[Any], None]]:
        m, text = self._draw(level, level.kind, index)
        return text, self._projects_to(level, m)


WORKLOAD = Homomorphic
