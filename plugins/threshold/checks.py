"""What a cipher must refuse, beyond what every committee must."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from runner.sdk import Refused
from runner.sdk.tampering import TAG_BYTES, changes, expect_exact_length
from runner.sdk.workload import Caller, expect

from . import silent_checks
from .agreement import quorums_agree
from .committee import Request
from .decrypters import LABEL, Decrypters
from .member import Member
from .properties import Scene, committee_checks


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
        covered -= len(scene.request.payload) + TAG_BYTES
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
    expect_exact_length(data, partial(scene.committee.read, "ciphertext"))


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
