"""Who must and who must not be able to open a message to a path."""

from functools import partial
from math import prod

from runner.sdk.checks import Checks, Point, only_if, sizes_of, staged
from runner.sdk.tampering import changes, expect_exact_length
from runner.sdk.workload import Caller, expect, expect_refusal, unless_refused

from .parties import Holder, Path, System, random_path

CASES: list[Point] = [{"depth": 1}, {"depth": 2, "message_size": 0}, {"depth": 3}]
# From this order on a pairing takes tenths of a second.
_LONG_ORDER_BITS = 2049


def _is_slow(caller: Caller) -> bool:
    return prod(caller.factors()).bit_length() >= _LONG_ORDER_BITS


class Scene:
    """A system, a path, and a message to it. On a composite order, one depth has to do."""

    def __init__(self, caller: Caller) -> None:
        only_if(not caller.factors() or caller.params["depth"] == 1)
        self.caller = caller
        self.is_slow = _is_slow(caller)
        self.system = System.set_up(caller)
        rng = caller.rng("scene")
        self.path = random_path(caller.params["depth"], rng)
        self.message = rng.bytes(caller.params["message_size"])
        self.holder = self.system.keygen(self.path)

    def expect_access(self, holder: Holder, path: Path, otherwise: str) -> None:
        opened = holder.decrypt(path, self.system.encrypt(path, self.message))
        expect(opened == self.message, otherwise)

    def expect_no_access(self, holder: Holder, path: Path, otherwise: str) -> None:
        """Whether the holder admits to the ciphertext's path or claims its own."""
        ciphertext = self.system.encrypt(path, self.message)
        for claimed in (path,) if self.is_slow else (path, holder.path):
            expect_refusal(partial(holder.decrypt, claimed, ciphertext), otherwise)


def holders_decrypt(scene: Scene) -> None:
    scene.expect_access(scene.holder, scene.path, "the key's holder gets another message")
    # The round trip runs many times over. A property, which runs once, delegates on every curve.
    if not scene.is_slow:
        child = [*scene.path, "child"]
        scene.expect_access(scene.holder.delegate(child), child, "a delegated key does not decrypt")


def delegation_goes_down(scene: Scene) -> None:
    parent, path = scene.holder, scene.path
    child = parent.delegate([*path, "child"])
    scene.expect_access(child, child.path, "a delegated key does not decrypt")
    scene.expect_access(parent, child.path, "a parent does not decrypt for its child")
    scene.expect_no_access(child, [*path, "sibling"], "a sibling's key decrypts")
    scene.expect_no_access(child, path, "a child's key decrypts for its parent")
    twin = parent.delegate(child.path, "again")
    first, second = (scene.caller.encode("secret_key", holder.key) for holder in (child, twin))
    expect(first != second, "delegation is not randomised")
    if not scene.is_slow:
        grandchild = child.delegate([*child.path, "grandchild"])
        scene.expect_access(grandchild, grandchild.path, "a key delegated twice does not decrypt")
        adopted = parent.delegate([*path[:-1], "other", "child"])
        scene.expect_no_access(adopted, adopted.path, "a key delegates outside its own branch")


def strangers_fail(scene: Scene) -> None:
    system, holder, path = scene.system, scene.holder, scene.path
    others = {"another name": [*path[:-1], "other"], "its names one level down": ["above", *path]}
    if len(path) > 1:
        others["its names in another order"] = path[::-1]
        others["its names one level up"] = path[1:]
        others["its names cut elsewhere"] = [path[0] + path[1][0], path[1][1:], *path[2:]]
    for what, other in others.items():
        scene.expect_no_access(holder, other, f"a key decrypts for {what}")
    foreign = System.set_up(scene.caller, "foreign").encrypt(path, scene.message)
    expect_refusal(partial(holder.decrypt, path, foreign), "a key from another setup decrypts")
    expect_refusal(partial(system.keygen, []), "the empty path gets a key")
    expect_refusal(partial(system.encrypt, [], b""), "the empty path gets a message")


def changed_ciphertexts_fail(scene: Scene) -> None:
    caller, holder = scene.caller, scene.holder
    data = caller.encode("ciphertext", scene.system.encrypt(scene.path, scene.message))

    def opened(received: bytes) -> bytes:
        return holder.decrypt(scene.path, caller.decode("ciphertext", received))

    expect(unless_refused(partial(opened, data)) is not None, "the unchanged bytes do not decrypt")
    for position, changed in changes(data, len(data) // 2 if caller.factors() else None):
        expect_refusal(partial(opened, changed), f"a change to byte {position} goes unnoticed")
    expect_exact_length(data, opened)


def sizes(caller: Caller) -> dict[str, int]:
    if _is_slow(caller):
        return {}  # they grow as on the card's shorter orders
    system = System.set_up(caller)
    path = random_path(caller.params["depth"], caller.rng("scene"))
    key, sent = system.keygen(path).key, system.encrypt(path, b"")
    found = sizes_of(
        caller, public_key=system.pk, master_key=system.msk, secret_key=key, header=sent
    )
    return found | {"receiver_storage": found["secret_key"]}


CHECKS = Checks(
    cases=CASES,
    round_trip=staged(Scene, holders_decrypt),
    properties={
        "a delegated key decrypts, and a sibling's does not": staged(Scene, delegation_goes_down),
        "another path's key, or another setup's, cannot decrypt": staged(Scene, strangers_fail),
        "a changed or truncated ciphertext is refused": staged(Scene, changed_ciphertexts_fail),
    },
    sizes=sizes,
    growth=[[{"depth": depth} for depth in (1, 3, 9)]],
    constant={"constant_header": "header", "constant_secret_key": "secret_key"},
)
