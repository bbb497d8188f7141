"""The columns of a ranking beside its costs. Every table, the JSON and the CSV have each one."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from runner.recommendation.answer import Contender


class Column(NamedTuple):
    key: str  # in JSON and CSV
    title: str  # in a table
    kind: Any  # the type of its values
    value: Callable[["Contender"], Any]
    text: Callable[[Any], str] = str
    note: str = ""  # below a table


COLUMNS = [
    Column("security", "security", int | None, lambda each: each.security, "{} bits".format),
    Column("notion", "notion", str, lambda each: each.card.notion, lambda n: n or "not stated"),
    Column(
        "pareto",
        "Pareto",
        bool,
        lambda each: each.on_front,
        lambda on_front: "yes" if on_front else "no",
        "no other scheme here is as good in every cost and better in one",
    ),
]
