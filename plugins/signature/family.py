"""Threshold signatures for schemes in Python: the counterpart of family.hpp.

A scheme has what threshold/committee_table.py describes. With two rounds it also has the
dataclasses Nonces and Commitment, and its request has the fields `message`, `signers` and
`commitments`.
"""

from collections.abc import Sequence
from dataclasses import make_dataclass
from types import GenericAlias
from typing import Any

from plugins.threshold.committee_table import committee_plugin, for_member
from runner.sdk import Plugin, require


def _add_first_round(plugin: Plugin, scheme: Any) -> None:
    listed = GenericAlias(list, scheme.Commitment)
    fields = [("message", bytes), ("signers", list[int]), ("commitments", listed)]
    package_type = make_dataclass("SigningPackage", fields)

    def package(message: bytes, signers: Sequence[int], commitments: Sequence[Any]) -> Any:
        require(len(signers) == len(commitments), "there must be one commitment for each member")
        return package_type(message, list(signers), list(commitments))

    plugin.object("nonces", scheme.Nonces)
    plugin.object("commitment", scheme.Commitment)
    plugin.object("signing_package", package_type)
    plugin.operation("commit", for_member(scheme.commit))
    plugin.operation("package", package)


def signature_plugin(scheme: Any) -> Plugin:
    plugin = committee_plugin(scheme)
    plugin.object("signature", scheme.Signature)
    plugin.operation("verify", scheme.verify)
    plugin.methods(scheme, "session")
    if hasattr(scheme, "commit"):
        _add_first_round(plugin, scheme)
    return plugin
