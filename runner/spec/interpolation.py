"""References between the keys of a spec."""

from runner.inputs.references import References, has_reference
from runner.spec.keys import Entries, Entry


def resolve(key: str, entries: Entries) -> Entry:
    """The entry of `key`, with its references replaced."""
    entry = entries[key]
    if not has_reference(entry.value):
        return entry
    # A name with a slash comes from a profile's file, and is no key of the spec.
    values = {name: e.value for name, e in entries.items() if name != "cases" and "/" not in name}
    return Entry(References(values).resolved(key, entry.value), entry.origin)
