"""The plan for a list of cases that some other file holds."""

from dataclasses import replace

from runner.catalog.index import Catalog
from runner.errors import UsageError
from runner.inputs.text import COMMAND_LINE, Node
from runner.jobs import Plan
from runner.spec.invocation import parse_invocation
from runner.spec.keys import Entry
from runner.spec.plan import plan_invocation

_ALLOWED = ("profile", "seed", "executor", "workers", "db", "resume", "dry_run")


def plan_cases(cases: list[Node], settings: list[str], catalog: Catalog) -> Plan:
    """`settings` are `key=value` arguments, which may say how to measure but not what."""
    invocation = parse_invocation(settings, catalog)
    for key in invocation.entries:
        if key not in _ALLOWED and not key.startswith(("limits.", "profile.")):
            fix = f"The cases are fixed. These can be set: {', '.join(_ALLOWED)} and limits."
            raise UsageError(f"{key} cannot be set here", fix)
    entries = invocation.entries | {"cases": Entry(cases, COMMAND_LINE)}
    return plan_invocation(replace(invocation, entries=entries), catalog)
