"""Answers that are kept for as long as a results file stays as it is."""

from collections.abc import Callable, Hashable, Sized
from typing import Any, TypeVar

Answer = TypeVar("Answer", bound=Sized)

_MOST_ITEMS = 500_000  # rows, in the main: about 200 MB


class Memo:
    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}
        self._items = 0

    def get(self, question: Hashable, find: Callable[[], Answer]) -> Answer:
        answer: Answer | None = self._answers.get(question)
        if answer is None:
            answer = find()
            if self._items + len(answer) > _MOST_ITEMS:
                self._answers, self._items = {}, 0
            self._answers[question] = answer
            self._items += len(answer) + 1
        return answer


_latest: dict[Hashable, Memo] = {}


def memo_for(state: Hashable | None) -> Memo:
    """Shared by the readers of one state of one file. None is a state that cannot be trusted."""
    if state is None:
        return Memo()
    if (memo := _latest.get(state)) is None:
        _latest.clear()
        memo = _latest[state] = Memo()
    return memo
