"""What is timed and what is correct when a committee forms without a dealer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from runner.sdk.keys import measure_key
from runner.sdk.trials import FEW_CALLS, measure_coding, measure_once
from runner.sdk.workload import UNBATCHED, Bench, Trial, expect, expect_refusal

from ..keys import Keys, Terms
from .keys import EpochTerms, GivenKeys, UniverseKeys
from .preprocess import Preprocessing
from .users import Universe, Users

# The most terms that `derive` is given where it takes n multi-exponentiations.
_MOST_TERMS = 1 << 17
# Half of all updates leave a leaf and cost nothing, so `update` is the mean of a run of them.
_EPOCHS_AT_ONCE = 64


class SilentSetup:
    """Every result is tried out: a member opens or signs something with it."""

    def __init__(self, bench: Bench, keys: UniverseKeys, verify: Callable[[Keys], None]) -> None:
        self._bench = bench
        self._keys = keys
        self._users = keys.users
        self._verify = verify

    def measure(self) -> None:
        bench, users = self._bench, self._users
        bench.time("setup", self._setup_trial, most=FEW_CALLS)
        self._measure_derivation()
        bench.time("keygen", self._keygen_trial, most=UNBATCHED)
        bench.time("prepare_verify_hint", self._challenge_trial, most=FEW_CALLS)
        bench.time("verify_hint", self._verify_hint_trial, most=UNBATCHED)
        Preprocessing(bench, users, self._keys.universe).measure()
        bench.time("admit", self._admit_trial, most=UNBATCHED)
        bench.time("rekey", self._rekey_trial, most=FEW_CALLS)

        # Decoding a hint costs more than verifying it, so it is always timed.
        measure_coding(bench, "hint", lambda index: users.hint(self._member(index)), UNBATCHED)
        bench.size("hint", lambda: len(bench.encode("hint", users.hint(self._member(0)))))
        measure_key(bench, "crs", users.crs)
        measure_key(bench, "public_key", self._keys.public_key)
        measure_key(bench, "verification_key", self._keys.verification_key)
        if bench.has("advance"):
            self._measure_epochs()
        else:
            measure_key(bench, "secret_key", users.secret_key(self._member(0)))

    def _member(self, index: int) -> int:
        members = self._keys.universe.members
        return members[self._bench.rng("keygen", index).below(len(members))]

    def _try_alone(self, users: Users, universe: Universe, member: int, key: Any) -> None:
        self._verify(GivenKeys(self._bench, users, universe, Terms([member], 1), {member: key}))

    def _try_key(self, users: Users, member: int, made: Sequence[Any]) -> None:
        key, hint = made
        expect(users.accepts(member, hint), "a new hint is refused")
        self._try_alone(users, users.preprocess([member], [hint]), member, key)

    def _setup_trial(self, index: int) -> Trial:
        def verify(made: Sequence[Any]) -> None:
            users = Users(self._bench, ("setup", index), made)
            self._try_key(users, 1, users.keygen(1, "first"))

        return Trial((self._users.n, self._bench.options), verify)

    def _measure_derivation(self) -> None:
        bench, crs = self._bench, self._users.crs
        if not bench.has("derive"):
            return
        if self._users.n**2 > _MOST_TERMS and not bench.call("has_roots", crs):
            bench.skip("derive", "without roots of unity it takes n multi-exponentiations")
            return

        def verify(derived: Any) -> None:
            is_same = bench.encode("crs", derived) == bench.encode("crs", crs)
            expect(is_same, "the powers give another reference string")

        measure_once(bench, "derive", (crs,), verify)

    def _keygen_trial(self, index: int) -> Trial:
        member = self._member(index)
        return Trial((self._users.crs, member), partial(self._try_key, self._users, member))

    def _challenge_trial(self, index: int) -> Trial:
        users, member = self._users, self._member(index)

        def verify(challenge: Any) -> None:
            users.challenge = (challenge,)
            expect(users.accepts(member, users.hint(member)), "a valid hint is refused")

        return Trial((users.crs,), verify)

    def _verify_hint_trial(self, index: int) -> Trial:
        users, member = self._users, self._member(index)
        if index == 0:
            _, foreign = Users(self._bench, "foreign").keygen(member, "first")
            expect(not users.accepts(member, foreign), "a hint from another setup is accepted")
        return Trial(
            (users.crs, *users.challenge, member, users.hint(member)),
            lambda verdict: expect(verdict is True, "a valid hint is refused"),
        )

    def _expect_universe(self, keys: Sequence[Any], otherwise: str) -> None:
        universe = self._keys.universe
        expect(self._users.are_same(Universe(universe.members, *keys), universe), otherwise)

    def _admit_trial(self, index: int) -> Trial:
        users, member = self._users, self._member(index)
        without = users.dismiss(self._keys.universe, member, users.hint(member))
        verify = partial(self._expect_universe, otherwise="a member who returns changes the keys")
        return Trial(users.changing(without, member, users.hint(member)), verify)

    def _rekey_trial(self, index: int) -> Trial:
        users, universe, member = self._users, self._keys.universe, self._member(index)
        key, fresh = users.keygen(member, ("rekey", index))
        return Trial(
            users.changing(universe, member, users.hint(member), fresh),
            lambda keys: self._try_alone(users, Universe(universe.members, *keys), member, key),
        )

    def _measure_epochs(self) -> None:
        bench, users, member = self._bench, self._users, self._member(0)
        depth: int = bench.options["tree_depth"]
        ratchet = bench.prepare("advance", users.crs)
        # A key is at its largest at the first leaf. The epochs before it are the costliest.
        first_leaf = bench.call("advance", *ratchet, users.secret_key(member), depth)
        measure_key(bench, "secret_key", first_leaf)
        epochs = min(_EPOCHS_AT_ONCE, 2 ** (depth + 1) - 2 - depth)

        def verify(key: Any) -> None:
            def use(epoch: int) -> None:
                alone = users.preprocess([member], [users.hint(member)])
                terms = EpochTerms([member], 1, epoch)
                self._verify(GivenKeys(bench, users, alone, terms, {member: key}))

            use(depth + epochs)
            expect_refusal(partial(use, depth + epochs - 1), "a key opens a past epoch")

        def verify_ratchet(made: Any) -> None:
            verify(bench.call("advance", made, first_leaf, epochs))

        measure_once(bench, "prepare_advance", (users.crs,), verify_ratchet)
        advancing = Trial((*ratchet, first_leaf, epochs), verify)
        bench.time("advance", lambda _: advancing, most=UNBATCHED)
        if samples := bench.samples("advance"):
            bench.report("update", "time", "s", [seconds / epochs for seconds in samples])
