"""Pirate decoders, made of traitors' keys and the plugin's own Decrypt."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from plugins.broadcast.parties import Receiver, System
from runner.sdk import Rng
from runner.sdk.workload import unless_refused

# The payload, or None for silence.
Answer: TypeAlias = bytes | None


class Pirate:
    """Calling it is one query. It sees a ciphertext for `audience`, and nothing of the tracer."""

    def __init__(
        self, system: System, traitors: Sequence[Receiver], audience: Any, kind: str, rng: Rng
    ) -> None:
        self._system = system
        self._traitors = traitors
        self._audience = audience
        self._rng = rng
        kinds: dict[str, Callable[[Any], Answer]] = {
            "any_key": self._any_key,
            "unanimous": self._unanimous,
            "half_the_time": self._half_the_time,
            "random_key": self._random_key,
        }
        self._answer = kinds[kind]
        self.queries = 0

    def __call__(self, ciphertext: Any) -> Answer:
        self.queries += 1
        return self._answer(ciphertext)

    def _open(self, traitor: Receiver, ciphertext: Any) -> Answer:
        return unless_refused(lambda: self._system.decrypt(traitor, self._audience, ciphertext))

    def _attempts(self, ciphertext: Any) -> Iterator[Answer]:
        return (self._open(traitor, ciphertext) for traitor in self._traitors)

    def _any_key(self, ciphertext: Any) -> Answer:
        return next((answer for answer in self._attempts(ciphertext) if answer is not None), None)

    def _unanimous(self, ciphertext: Any) -> Answer:
        """Suspects a probe when its keys disagree, and stays silent."""
        attempts = self._attempts(ciphertext)
        first = next(attempts)
        return first if first is not None and all(other == first for other in attempts) else None

    def _half_the_time(self, ciphertext: Any) -> Answer:
        return self._any_key(ciphertext) if self._rng.below(2) else None

    def _random_key(self, ciphertext: Any) -> Answer:
        return self._open(self._traitors[self._rng.below(len(self._traitors))], ciphertext)
