"""What a cipher must refuse, beyond what every committee must."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from runner.sdk import Refused
from runner.sdk.tampering import changes
from runner.sdk.workload import Caller, expect, expect_refusal

from . import silent_checks
from .agreement import quorums_agree
from .committee import Request
from .decrypters import LABEL, Decrypters
from .member import Member
from .properties import Scene, committee_checks

_BOX_OVERHEAD = 16


def _is_answered(scene: Scene, data: bytes) -> bool:
    try:
        Member(scene.committee, scene.signers[0], scene.request).receive(data)
    except Refused:
        return False
    return True


def _opens(scene: Scene, data: bytes) -> bool:
    """Whether any message comes out, even if the members skip their check."""
    committee = scene.committee
    try:
        changed: Request = replace(
            scene.request, body=committee.read("ciphertext", data), shares={}
        )
        committee.combine(changed, scene.signers, committee.shares(changed, scene.signers))
    except Refused:
        return False
    return True


def changed_ciphertexts_fail(scene: Scene) -> None:
    scene.only_once()
    data = scene.committee.write_request(scene.request)
    expect(_is_answered(scene, data) and _opens(scene, data), "the unchanged bytes do not decrypt")
    covered = len(data) if scene.caller.has("verify_ciphertext") else 0
    if scene.caller.options.get("bind") == "header":
        covered -= len(scene.request.payload) + _BOX_OVERHEAD
    for position, changed in changes(data):
        where = f"byte {position} of {len(data)}"
        if position < covered:
            expect(not _is_answered(scene, changed), f"members answer after a change to {where}")
        else:
            expect(not _opens(scene, changed), f"the box opens after a change to {where}")


def changed_labels_fail(scene: Scene) -> None:
    data = scene.committee.write_request(scene.request)
    expect(LABEL in data, "the ciphertext does not hold its label")
    relabelled = data.replace(LABEL, LABEL.upper())
    expect(not _opens(scene, relabelled), "the box opens under another label")
    if scene.caller.has("verify_ciphertext"):
        expect(not _is_answered(scene, relabelled), "members answer under another label")


def truncated_ciphertexts_fail(scene: Scene) -> None:
    scene.only_once()
    data = scene.committee.write_request(scene.request)
    for length in (0, 1, len(data) // 2, len(data) - _BOX_OVERHEAD, len(data) - 1, len(data) + 1):
        read = partial(scene.committee.read, "ciphertext", (data + b"\0")[:length])
        expect_refusal(read, f"{length} bytes pass for a ciphertext of {len(data)}")


def foreign_ciphertexts_fail(scene: Scene) -> None:
    scene.only_once()
    data = scene.foreign.write_request(scene.foreign.request(0))
    expect(not _opens(scene, data), "a committee opens what was sent to another")
    if scene.caller.has("verify_ciphertext"):
        expect(not _is_answered(scene, data), "members answer what was sent to another committee")


def _features(caller: Caller) -> dict[str, bool]:
    return silent_checks.features(caller) | {"cca": caller.has("verify_ciphertext")}


PROPERTIES: dict[str, Callable[[Scene], None]] = {
    "a changed ciphertext is refused": changed_ciphertexts_fail,
    "a changed label is refused": changed_labels_fail,
    "a truncated ciphertext is refused": truncated_ciphertexts_fail,
    "a ciphertext for another committee is refused": foreign_ciphertexts_fail,
}

CHECKS = committee_checks(
    Decrypters,
    PROPERTIES | silent_checks.PROPERTIES,
    objects=lambda scene: dict.fromkeys(("header", "ciphertext"), scene.request.body),
    constant={"constant_header": "header"},
    features=_features,
    claims={"agreement": quorums_agree},
)
