"""`receiver_storage` is all that a receiver decrypts from, and no more."""

import json

import pytest

from runner.sdk import Set
from tests.support.commands import measure, only, pairbench
from tests.support.plugins import builtin_catalog, caller, check, edit, scaffold

# Elements of G1 and G2 for 100 users, with 10 or all of them receiving. A scalar is as long as G1.
ELEMENTS = {
    "elgamal": (1, 0),
    "bgw05_special": (1 + 100, 1),
    "bgw05_general": (1 + 10, 1),
    "gw09_semistatic": (100, 1),
    "wat09": (105, 2),
    "del07": (9, 1),
    "gw09_ibbe_semistatic": (1, 1 + 9),
    "gw09_ibbe_adaptive": (1, 1 + 2 * 9),
    "gw19": (3 * 100 + 3, 0),
    "gksw09": (0, 1),
    "gksw10": (10, 1),
    "zha20": (4 + 4 * 4, 4 * 5),
    "zha20_risky": (4 + 4 * 99, 4),
}
DECRYPT = "return pair(header.C[S.rank(i)], sk.d)"
# The template's decryption, made to depend on the public key.
READS_PUBLIC_KEY = [(DECRYPT, f"{DECRYPT} * pk.Z"), ("pk.Z**t", "pk.Z**t * pk.Z")]
WITH_EXCERPT = (
    "    def decrypt(",
    """    @dataclass
    class Excerpt:
        n: int
        Z: GT

    def excerpt(self, pk, i):
        return self.Excerpt(pk.n, pk.Z)

    def decrypt(""",
)


def size(rows, scheme, name):
    return only(rows, scheme=scheme, operation=name, metric="size")["value"]


@pytest.mark.parametrize("scheme", ELEMENTS)
def test_a_receiver_stores_its_key_and_the_public_elements_that_it_reads(tmp_path, scheme):
    rows = measure(f"scheme={scheme}", "n=100", "curve=bn254", cwd=tmp_path)
    g1, g2 = ELEMENTS[scheme]
    assert 0 < size(rows, scheme, "receiver_storage") - (32 * g1 + 64 * g2) <= 12


@pytest.mark.parametrize("scheme", ["bgw05_special", "bgw05_general", "gksw10", "zha20_risky"])
def test_every_user_decrypts_from_the_counted_bytes_alone(scheme):
    plugin = caller(scheme, n=7)
    from plugins.broadcast.parties import Population, System

    system = System.set_up(plugin, Population(plugin))
    sizes = set()
    for user in range(1, 8):
        stored = {
            "secret_key": plugin.encode("secret_key", system.keygen(user)),
            "excerpt": plugin.encode("excerpt", system.excerpt(user)),
        }
        sizes.add(sum(map(len, stored.values())))
        device = System(plugin, (None, None))
        receiver = device.holding(user, *(plugin.decode(*each) for each in stored.items()))
        for audience in (Set(7, [user]), Set(7, [user, user % 7 + 1]), Set.all(7)):
            assert device.decrypt(receiver, audience, system.encrypt(audience, b"m", 0)) == b"m"
    assert len(sizes) == 1


def test_an_adapter_may_hand_decrypt_the_whole_public_key():
    plugin = caller("bgw05_special", n=5)
    from plugins.broadcast.parties import Population, System

    system, audience = System.set_up(plugin, Population(plugin)), Set(5, [2, 4])
    receiver = system.holding(4, system.keygen(4), system.pk)
    assert system.decrypt(receiver, audience, system.encrypt(audience, b"m", 0)) == b"m"


def test_every_family_with_a_receiver_shows_its_storage():
    for name in ("broadcast", "ibbe", "tracing", "abe", "group", "hibe"):
        assert "receiver_storage" in builtin_catalog().family(name).headline


@pytest.mark.parametrize(
    ("spec", "same_as"),
    [
        (("scheme=fabeo", "policy=a_long_name_of_an_attribute or b"), "member_storage"),
        (("scheme=boneh_fat", "n=3"), "member_permanent"),
        (("scheme=lewko12", "depth=1"), "secret_key"),
    ],
)
def test_where_decrypt_gets_no_public_key_it_is_what_the_member_holds(tmp_path, spec, same_as):
    rows = measure(*spec, "curve=bn254", cwd=tmp_path)
    scheme = rows[0]["scheme"]
    assert size(rows, scheme, "receiver_storage") == size(rows, scheme, same_as)


def test_an_adapted_member_stores_only_its_excerpt(tmp_path):
    spec = "scheme=[bgw05_special,group:bgw05_special]", "n=[20,21]", "curve=bn254"
    rows = measure(*spec, cwd=tmp_path)
    alone, member = (
        only(rows, scheme=scheme, operation="receiver_storage", n=n)["value"]
        for scheme, n in (("bgw05_special", 21), ("group:bgw05_special", 20))
    )
    assert member == alone + 32 + 8  # the group key and its epoch


@pytest.mark.parametrize(
    ("edits", "card", "is_counted"),
    [
        ([], [], False),
        (READS_PUBLIC_KEY, [], True),
        ([], [("requirements: [", "requirements: [decrypt_needs_public_key, ")], True),
    ],
    ids=["unread", "read, though the card does not say so", "on the card"],
)
def test_without_an_excerpt_the_public_key_counts_unless_shown_unread(
    tmp_path, edits, card, is_counted
):
    scaffold(tmp_path, "mine", edits=edits, card=card)
    rows = measure("scheme=[mine,group:mine]", "n=9", "curve=bn254", cwd=tmp_path)
    for scheme, state in (("mine", 0 if is_counted else 1), ("group:mine", 40)):
        public = size(rows, scheme, "public_key") if is_counted else 0
        assert size(rows, scheme, "receiver_storage") == 64 + public + state


def test_a_python_plugin_can_name_its_excerpt(tmp_path):
    scaffold(tmp_path, "mine", edits=[*READS_PUBLIC_KEY, WITH_EXCERPT])
    rows = measure("scheme=mine", "n=9", "curve=bn254", cwd=tmp_path)
    assert size(rows, "mine", "receiver_storage") == 64 + 1 + 384


def test_an_excerpt_that_computes_is_wrong(tmp_path):
    computes = ("self.Excerpt(pk.n, pk.Z)", "self.Excerpt(pk.n, pk.Z * pk.Z / pk.Z)")
    scaffold(tmp_path, "mine", edits=[*READS_PUBLIC_KEY, WITH_EXCERPT, computes])
    (row,) = measure("scheme=mine", "n=9", cwd=tmp_path, status=1)
    assert "excerpt may only copy" in row["reason"]


@pytest.mark.slow
def test_an_excerpt_that_holds_more_than_its_bytes_fails_check(tmp_path):
    smuggles = [
        ("        n: int\n        Z: GT\n", "        n: int\n"),
        ("return self.Excerpt(pk.n, pk.Z)", "own = self.Excerpt(pk.n); own.Z = pk.Z; return own"),
    ]
    scaffold(tmp_path, "mine", edits=[*READS_PUBLIC_KEY, WITH_EXCERPT, *smuggles])
    assert check("mine", tmp_path).failures[0].property == "every object survives serialization"


@pytest.mark.parametrize("requirement", ["", "decrypt_needs_public_key"])
def test_a_family_that_lists_what_is_stored_gets_the_sum(tmp_path, requirement):
    pairbench("new-family", "vault", "--language", "python", cwd=tmp_path)
    folder = tmp_path / "plugins" / "vault"
    edit(folder / "family.yaml", "parameters:\n", "parameters:\n  device: {kind: profile}\n")
    with (folder / "family.yaml").open("a") as family:
        family.write(
            "receiver:\n  operations: {verify: []}\n  stores: [commitment]\n"
            "  stores_if: {decrypt_needs_public_key: [public_key]}\n"
        )
    with (folder / "vault_example" / "plugin.yaml").open("a") as card:
        card.write(f"requirements: [{requirement}]\n")
    rows = measure("scheme=vault_example", "length=4", "device=esp32", cwd=tmp_path)
    stored, own, public = (
        size(rows, "vault_example", name)
        for name in ("receiver_storage", "commitment", "public_key")
    )
    assert stored == own + (public if requirement else 0)
    assert only(rows, device="esp32", metric="memory")["value"] >= stored


@pytest.mark.slow
def test_storage_at_a_million_users_is_predicted_from_small_runs(tmp_path):
    schemes = "scheme=[elgamal,bgw05_special,bgw05_general,gw09_semistatic]"
    measure(schemes, "n=[400,1600,6400]", "curve=bn254", cwd=tmp_path)
    measure("scheme=primitives", "curve=bn254", cwd=tmp_path)
    arguments = schemes, "n=1M", "curve=bn254", "--no-measure", "--format", "json"
    rows = json.loads(pairbench("predict", *arguments, cwd=tmp_path).stdout)
    for scheme, expected in (
        ("elgamal", 35),
        ("bgw05_special", 32_000_102),
        ("bgw05_general", 32_103),
        ("gw09_semistatic", 32_000_070),
    ):
        assert size(rows, scheme, "receiver_storage") == pytest.approx(expected, rel=0.01, abs=1)
