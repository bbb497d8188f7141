"""Threshold encryption for schemes in Python: the counterpart of family.hpp.

A scheme has what committee_table.py describes, and a dataclass Ciphertext with the fields `header`,
`label` and `box`.
"""

from typing import Any

from runner.sdk import Plugin, to_bytes

from .committee_table import committee_plugin, for_quorum


def threshold_plugin(scheme: Any) -> Plugin:
    plugin = committee_plugin(scheme)
    plugin.object("ciphertext", scheme.Ciphertext)
    plugin.operation("serialize_header", lambda ciphertext: to_bytes(ciphertext.header))
    plugin.operation("encrypt", scheme.encrypt)
    plugin.methods(scheme, "verify_ciphertext")
    if hasattr(scheme, "combine_optimistic"):
        plugin.operation("combine_optimistic", for_quorum(scheme.combine_optimistic))
    return plugin
