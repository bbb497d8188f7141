"""A question to the advisor as the keys of an address, which are those of a spec."""

import shlex
from collections.abc import Mapping

from dashboard.components import Query, address, chosen
from runner.catalog.parameters import UNDECLARED, Parameter
from runner.errors import UsageError
from runner.inputs.needs import is_need
from runner.jobs import Params
from runner.recommendation import Recommendation, needs_of, recommend
from runner.results import Results
from runner.units import format_parameter

_FIELD = ("family", "scheme", "curve")  # who competes
MOST_TERMS = 48  # each is priced for every scheme at a dozen sizes


def ask(results: Results, question: Query) -> Recommendation:
    key = "question", frozenset(question.items())
    return results.remembered(key, lambda: [_answer(results, question)])[0]


def _answer(results: Results, question: Query) -> Recommendation:
    stated = {k: text.strip() for k, text in question.items() if is_need(k) or k == "security"}
    workload = {key: text for key, text in question.items() if key not in (*stated, *_FIELD)}
    needs = needs_of(results, stated)
    if sum(len(cost.parts) for cost in needs.costs) > MOST_TERMS:
        fix = "Leave some out, or ask `pairbench recommend`."
        raise UsageError(f"the costs have over {MOST_TERMS} terms in all", fix)
    return recommend(
        results,
        {key: text.strip() for key, text in workload.items()},
        needs,
        chosen(question, "scheme") or chosen(question, "family"),
        chosen(question, "curve"),
    )


def workload_fields(workload: Params, declared: Mapping[str, Parameter]) -> dict[str, str]:
    """A share stays one where that is exact, so that it follows when its whole is edited."""
    fields = {}
    for name, value in workload.items():
        entry = declared.get(name, UNDECLARED)
        whole = workload.get(entry.of or "")
        fields[name] = format_parameter(value, entry.kind)
        if isinstance(value, int) and isinstance(whole, int) and whole >= 100:
            percent, rest = divmod(100 * value, whole)
            fields[name] = fields[name] if rest or not percent else f"{percent}%"
    return fields


def advisor_address(answer: Recommendation, changes: Query | None = None) -> str:
    """The form, filled in with this answer's question."""
    declared = {name: entry for card in answer.cards for name, entry in card.parameters.items()}
    field = {
        "scheme": ",".join(sorted(card.name for card in answer.cards)),
        "curve": ",".join(answer.curves),
    }
    fields = workload_fields(answer.workload, declared) | answer.needs.fields()
    return address("/advisor", {**field, **fields, **(changes or {})})


def command_line(results: Results, answer: Recommendation) -> str:
    return f"{answer.command} {shlex.join(['--db', str(results.path), '--no-measure'])}"
