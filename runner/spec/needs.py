"""The needs that a spec states, checked against the catalog before anything is measured."""

from collections.abc import Iterable

from runner.catalog.families import cost_names
from runner.catalog.index import Catalog
from runner.errors import UsageError
from runner.inputs.needs import Needs, is_need, read_needs
from runner.inputs.text import COMMAND_LINE
from runner.spec.interpolation import resolve
from runner.spec.keys import Entries


def spec_needs(entries: Entries, catalog: Catalog, schemes: Iterable[str] = ()) -> Needs:
    """Costs that were typed must be those of a chosen scheme.

    An experiment's may be any family's, since a command line can replace its schemes.
    """
    fields = {key: resolve(key, entries).value for key in entries if is_need(key)}
    if not fields:
        return Needs()
    terms = catalog.vocabulary.terms
    chosen = {catalog.scheme(name).family.name: catalog.scheme(name).family for name in schemes}
    if typed := {key: fields[key] for key in fields if entries[key].origin == COMMAND_LINE}:
        families = (chosen or catalog.families).values()
        costs = read_needs(typed, cost_names(families), terms).costs
        if not any(all(map(cost_names([family]).has, costs)) for family in families):
            raise UsageError(
                f"no one family has all of the costs {', '.join(map(str, costs))}",
                "Keep those of the family whose schemes are to be ranked.",
            )
    return read_needs(fields, cost_names(catalog.families.values()), terms)
