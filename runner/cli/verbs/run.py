"""A run: from spec keys to a plan. Nothing heavy is imported until the plan is sound."""

from runner.catalog.discovery import load_catalog
from runner.cli.arguments import VerbParser
from runner.cli.verbs import VERBS
from runner.render.terminal.wrapping import wrapped
from runner.spec.describe import config_text, help_text, wants_help
from runner.spec.plan import make_plan
from runner.terminal import tell

_USAGE = """\
usage: pairbench [-m] [+experiment=NAME] [KEY=VALUE ...]
       pairbench VERB [--help]

Benchmarks encryption schemes for a workload. `python -m runner` is the same program.

Examples:
  pairbench +experiment=NAME              see `pairbench list --experiments`
  pairbench scheme=NAME 'n=[1k,1M]'       see `pairbench list`
"""
_FORMAT_HELP = f"  {'--format json':<17} end with the export rows in place of the comparison"


def main(arguments: list[str]) -> int:
    catalog = load_catalog()
    if wants_help(arguments):
        verbs = "".join(f"  {verb:<16}  {text}\n" for verb, text in VERBS.items())
        print(wrapped(f"{_USAGE}\nVerbs:\n{verbs}\n{help_text(catalog)}{_FORMAT_HELP}"))
        return 0

    parser = VerbParser("", "")
    parser.add_format("table", "json")
    flags, keys = parser.parse_with_keys(arguments)
    if (config := config_text(keys, catalog)) is not None:
        print(config, end="")
        return 0
    plan = make_plan(keys, catalog)
    for note in plan.notes:
        tell(f"note: {note}")

    from runner.cli.measuring import carry_out

    return carry_out(plan, catalog, arguments, as_json=flags.format == "json")
