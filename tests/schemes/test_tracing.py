"""What `check` leaves open about tracing: whom traces name over many seeds, and what they cost."""

import json
from fractions import Fraction
from math import comb

import pytest

from plugins.broadcast.parties import System
from plugins.tracing.parties import NOBODY, ROUNDS, Subscribers, trace_arguments
from plugins.tracing.pirates import Pirate
from runner.sdk import Refused, Set
from tests.support.commands import QUICK, measure, only, pairbench
from tests.support.plugins import caller, rng, scaffold

SCHEMES = ["gksw09", "gksw10", "zha20", "zha20_risky"]
# With these copies zha20 misses fewer than one user in a million.
SURE = {"gksw09": {}, "gksw10": {}, "zha20": {"a": "1/2", "repeat": 16}}
SAMPLES, CONFIRMATION = 16, 256


class Service:
    """One setup, whose recipients start as everyone."""

    def __init__(self, name, n, seed=0, **options):
        self.caller, self.seed = caller(name, options=options, n=n), seed
        self.population = Subscribers(self.caller)
        self.system = System.set_up(self.caller, self.population, seed)
        self.audience = Set.all(n)

    def pirate(self, users, kind="any_key"):
        traitors = [self.system.receiver(user) for user in users]
        return Pirate(self.system, traitors, self.audience, kind, rng((kind, self.seed)))

    def trace(self, decoder, rounds=ROUNDS):
        arguments = trace_arguments(self.system, self.audience, decoder, rounds)
        return self.caller.call("trace", *arguments, index=self.seed)

    def last_counts(self):
        return self.caller.transcript[-1].counts


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize("name", SURE)
@pytest.mark.parametrize("traitors", [1, 3])
@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 4))])
def test_a_trace_names_the_last_traitor_in_one_round(name, traitors, seed):
    service = Service(name, 4 + 2 * seed, seed, **SURE[name])
    users = service.population.users(traitors, rng((name, seed)))
    # The last key opens most probes, so trying it first saves this test's time.
    pirate = service.pirate(sorted(users, reverse=True))
    assert service.trace(pirate) == max(users)
    most = service.caller.call("trace_queries", service.system.pk, service.audience)
    assert SAMPLES + CONFIRMATION <= pirate.queries <= most


@pytest.mark.parametrize("name", ["gksw09", slow("gksw10"), slow("zha20")])
@pytest.mark.parametrize(("kind", "accused"), [("unanimous", 1), ("half_the_time", 4)])
def test_an_evasive_coalition_is_traced(name, kind, accused):
    service = Service(name, 4, **SURE[name])
    assert service.trace(service.pirate([1, 2, 4], kind)) == accused


@pytest.mark.parametrize(
    ("name", "users"),
    [("gksw09", [2, 4]), slow("gksw10", [1, 2, 4]), slow("zha20", [1, 2, 4])],
)
def test_a_decoder_that_picks_a_random_key_is_traced(name, users):
    service = Service(name, 4, **SURE[name])
    assert service.trace(service.pirate(users, "random_key")) in users


@pytest.mark.slow
@pytest.mark.parametrize("name", ["gksw10", "zha20"])
def test_tracing_and_revoking_kills_the_decoder(name):
    service, caught = Service(name, 4, **SURE[name]), []
    while accused := service.trace(service.pirate([4, 1]), rounds=1):
        caught.append(accused)
        service.audience = Set(4, [user for user in service.audience if user != accused])
    assert caught == [4, 1]


def test_a_revoked_gksw10_user_fails_though_it_shares_a_column_with_a_recipient():
    system = Service("gksw10", 9).system
    diagonal = [1, 5, 9]  # a recipient in every row and every column
    ciphertext = system.encrypt(Set(9, diagonal), b"secret", 0)
    assert system.decrypt(system.receiver(5), Set(9, diagonal), ciphertext) == b"secret"
    for user in set(range(1, 10)) - set(diagonal):
        for claimed in (range(1, 10), [*diagonal, user], [user]):
            with pytest.raises(Refused):
                system.decrypt(system.receiver(user), Set(9, list(claimed)), ciphertext)


@pytest.mark.parametrize("name", ["gksw09", *map(slow, SCHEMES[1:])])
def test_a_decoder_without_a_working_key_gets_nobody_accused(name):
    service = Service(name, 2)
    foreign = service.system.receiver(2, Service(name, 2, seed=1).system.keygen(2))
    pirate = Pirate(service.system, [foreign], service.audience, "any_key", rng())
    assert service.trace(pirate, rounds=2) == NOBODY


@pytest.mark.parametrize("name", ["gksw09", *map(slow, SCHEMES[1:])])
@pytest.mark.parametrize("answers", [20, *map(slow, (40, 150))])
def test_a_decoder_that_falls_silent_frames_nobody(name, answers):
    service = Service(name, 4, **SURE.get(name, {}))
    pirate = service.pirate([4])
    accused = service.trace(lambda probe: pirate(probe) if pirate.queries < answers else None, 1)
    assert accused in (NOBODY, 4)


def test_the_tracer_accuses_only_on_a_lead_that_chance_gives_once_in_2_to_the_40():
    def accuses(hits):
        """The decoder opens so many probes of the confirmation, all of them the suspect's."""
        service, opened = Service("gksw09", 1), []
        pirate = service.pirate([1])

        def decoder(probe):
            if len(opened) < SAMPLES + hits and (answer := pirate(probe)):
                opened.append(answer)
                return answer
            return None

        return service.trace(decoder, rounds=1) == 1

    assert not accuses(55)
    assert accuses(56)
    for hits in (56, 256, 2048):
        convincing = [up for up in range(hits // 2, hits + 1) if (2 * up - hits) ** 2 >= 56 * hits]
        assert Fraction(sum(comb(hits, up) for up in convincing), 2**hits) <= Fraction(1, 2**40)


def traced_alone(name, n, seed, **options):
    """The users whose single-key decoders are caught."""
    service = Service(name, n, seed, **options)
    verdicts = {user: service.trace(service.pirate([user])) for user in range(1, n + 1)}
    assert all(accused in (NOBODY, user) for user, accused in verdicts.items())
    return [user for user, accused in verdicts.items() if accused == user]


@pytest.mark.slow
def test_the_user_that_zha20_risky_catches_varies_with_the_setup():
    caught = [traced_alone("zha20_risky", 2, seed) for seed in range(5)]
    assert {tuple(users) for users in caught} == {(1,), (2,)}


@pytest.mark.slow
def test_zha20_risky_catches_a_coalition_only_through_its_marked_user():
    (marked,) = traced_alone("zha20_risky", 4, 0)
    service = Service("zha20_risky", 4)
    for users in ([4, 2, 1], [3, 2, 1]):
        for kind, exposed in (("any_key", max(users)), ("unanimous", min(users))):
            expected = exposed if exposed == marked else NOBODY
            assert service.trace(service.pirate(users, kind)) == expected


def test_zha20_risky_catches_exactly_one_user_and_gives_up_on_the_other_in_one_round():
    service = Service("zha20_risky", 2)
    pirates = [service.pirate([user]) for user in (1, 2)]
    assert [service.trace(pirate) for pirate in pirates] in ([1, NOBODY], [NOBODY, 2])
    assert [pirate.queries for pirate in pirates] == [CONFIRMATION, CONFIRMATION]


@pytest.mark.parametrize(("setups", "tolerance"), [(1, 0.3), slow(6, 0.15)])
def test_zha20_as_published_misses_about_a_third_of_the_users(setups, tolerance):
    B = 4
    caught = sum(len(traced_alone("zha20", B, seed, a="0")) for seed in range(setups))
    assert 1 - caught / (setups * B) == pytest.approx((1 - 1 / B) ** B, abs=tolerance)


@pytest.mark.parametrize("a", ["0", "1/4", "1/3", "1/2", "2/3", "3/4", "1"])
def test_zha20_decrypts_with_any_number_of_blocks(a):
    system, users = Service("zha20", 20, a=a).system, [1, 7, 8, 20]
    ciphertext = system.encrypt(Set(20, users), b"secret", 0)
    for user in users:
        assert system.decrypt(system.receiver(user), Set(20, users), ciphertext) == b"secret"


def bn254_bytes(g1=0, g2=0, gt=0):
    return 32 * g1 + 64 * g2 + 384 * gt


def expected_sizes(name, n, m, T, B):
    """Of public key, secret key and header, without length prefixes."""
    size = bn254_bytes
    return {
        "gksw09": [size(m + 1, m + 1, m), size(g2=1), size(5 * m, 4 * m, m)],
        "gksw10": [size(2 * m + 1, m + 1, m), size(m, 1), size(5 * m, 5 * m, m)],
        "zha20_risky": [size(8 * n + 12, 4, 1), size(g2=4), size(4, 4)],
        "zha20": [size(8 * B + 12, 4, 1), size(g2=4 * B), T * (size(4, 4) + 32)],
    }[name]


@pytest.mark.parametrize(
    ("name", "n", "m", "T", "B"),
    [
        *((name, 27, 6, 9, 3) for name in SCHEMES),
        *(slow(name, 10**6, 1000, 10_000, 100) for name in SCHEMES[:3]),
    ],
)
def test_sizes_are_the_papers_element_counts(name, n, m, T, B):
    service = Service(name, n)
    system, audience = service.system, service.population.reaching([n])
    receiver, ciphertext = system.receiver(n), system.encrypt(audience, b"last", 0)
    assert system.decrypt(receiver, audience, ciphertext) == b"last"
    objects = {"public_key": system.pk, "secret_key": receiver.key, "header": ciphertext}
    for (kind, value), size in zip(objects.items(), expected_sizes(name, n, m, T, B), strict=True):
        assert size <= len(service.caller.encode(kind, value)) <= size + 24, kind


def exponentiations(counts):
    """In G1, G2 and GT, by whichever method, and the pairings."""
    plain = {"g1": "mul", "g2": "mul", "gt": "pow"}
    return *(
        sum(
            counts.get(f"{group}_{method}", 0)
            for method in (one, f"{one}_batch", "fixed", "fixed_batch", "msm_terms")
        )
        for group, one in plain.items()
    ), counts.get("pairing", 0) + counts.get("pairing_fixed", 0)


@pytest.mark.parametrize("name", SCHEMES)
def test_operation_counts_are_the_papers(name):
    n, m, T, B = 27, 6, 9, 3
    expected = {  # KeyGen, Encrypt, Decrypt
        "gksw09": [(0, 1, 0, 0), (5 * m, 6 * m, m + 1, 0), (0, 0, 0, 5)],
        "gksw10": [(m, 1, 0, 0), (5 * m, 7 * m, m + 1, 0), (0, 0, 0, 6)],
        "zha20_risky": [(0, 4, 0, 0), (4 * (n + 1), 4, 1, 0), (4 * (n - 1), 0, 0, 8)],
        "zha20": [(0, 4 * B, 0, 0), (4 * (n + T), 4 * T, T, 0), (4 * (B - 1), 0, 0, 8)],
    }[name]
    service = Service(name, n)
    system, counted = service.system, []
    key = system.keygen(2)
    counted.append(service.last_counts())
    receiver = system.receiver(2, key)
    ciphertext = system.encrypt(service.audience, b"", 0)
    counted.append(service.last_counts())
    system.decrypt(receiver, service.audience, ciphertext)
    counted.append(service.last_counts())
    assert list(map(exponentiations, counted)) == expected


def test_a_trace_is_reported_without_the_decoders_work(tmp_path):
    rows = measure("scheme=gksw09", "n=4", "traitors=2", cwd=tmp_path)
    queries = only(rows, operation="trace", metric="queries")
    assert queries["params"] == {"n": 4, "subset": 4, "traitors": 2, "decoder": "any_key"}
    assert queries["value"] == 3 * SAMPLES + CONFIRMATION
    counts = {row["metric"]: row["value"] for row in rows if row["operation"] == "trace"}
    assert "count_pairing" not in counts
    assert counts["count_g2_fixed_batch"] == 12 * queries["value"]


def test_a_slow_decoder_adds_nothing_to_a_python_schemes_trace(tmp_path):
    decrypt = "        return header.z["
    pause = (decrypt, f"        __import__('time').sleep(0.004)\n{decrypt}")
    scaffold(tmp_path, "sleepy", family="tracing", edits=[pause])
    rows = measure("scheme=sleepy", "n=2", "traitors=1", cwd=tmp_path)
    queries = only(rows, operation="trace", metric="queries")["value"]
    assert queries == 2 * SAMPLES + CONFIRMATION
    assert only(rows, operation="trace", metric="time")["value"] < 0.004 * queries


@pytest.mark.parametrize(
    ("suspect", "reason"),
    [
        ("found._replace(user=found.user % pk.n + 1)", "who is innocent"),
        slow("None", "names nobody"),
    ],
)
def test_naming_an_innocent_user_or_nobody_is_wrong(tmp_path, suspect, reason):
    search = "tracer.bisect_users(S, lambda start: self.probe(pk, S, start, rng))"
    edit = (f"return {search}", f"found = {search}\n        return {suspect}")
    scaffold(tmp_path, "careless", family="tracing", edits=[edit])
    rows = measure("scheme=careless", "n=2", "traitors=1", cwd=tmp_path, status=1)
    assert reason in only(rows, operation="trace", status="wrong")["reason"]


@pytest.mark.slow
def test_without_traitors_the_decoder_makes_no_rows(tmp_path):
    rows = measure("scheme=gksw09", "n=4", "decoder=[any_key,unanimous]", cwd=tmp_path)
    assert only(rows, operation="encrypt", metric="time")["status"] == "ok"
    assert not [row for row in rows if "decoder" in row["params"] or row["operation"] == "trace"]


@pytest.mark.slow
def test_a_trace_beyond_the_time_limit_is_skipped_with_its_queries(tmp_path):
    rows = measure("scheme=gksw09", "n=30k", "traitors=1", "limits.timeout=15", cwd=tmp_path)
    skipped = only(rows, operation="trace")
    assert skipped["status"] == "skipped"
    assert "512 queries" in skipped["reason"]
    assert "limits.timeout=15s" in skipped["reason"]
    assert all(row["status"] == "ok" for row in rows if row is not skipped)


@pytest.mark.slow
def test_comparison_shows_a_traces_queries_and_ranks_no_trace(tmp_path):
    keys = "scheme=gksw09,zha20_risky", "n=2", "traitors=1"
    shown = pairbench(*QUICK, *keys, cwd=tmp_path).stdout
    assert "queries" in shown
    (table,) = json.loads(pairbench("show", "--format", "json", cwd=tmp_path).stdout)["tables"]
    traces = [row for row in table["rows"] if row["operation"] == "trace"]
    assert {row["metric"] for row in traces} == {"time", "queries", "caught"}
    assert not any(row["best"] for row in traces)


def test_without_traitors_a_list_of_decoders_multiplies_no_skip(tmp_path):
    keys = "scheme=gksw09", "n=4", "subset=[2,4]", "decoder=[any_key,unanimous]", "dry_run=true"
    plan = json.loads(pairbench(*keys, "--format", "json", cwd=tmp_path).stdout)
    assert [case["params"] for case in plan["skipped"]] == [
        {"n": 4, "subset": 2, "message_size": 32}
    ]


@pytest.mark.slow
def test_unused_decoder_does_not_keep_tracing_out_of_the_broadcast_table(tmp_path):
    measure("scheme=gksw10,bgw05_special", "n=4", "subset=2", cwd=tmp_path)
    (table,) = json.loads(pairbench("show", "--format", "json", cwd=tmp_path).stdout)["tables"]
    assert table["families"] == ["broadcast", "tracing"]
