"""What `check` cannot know: each scheme's own sizes, counts and pitfalls."""

import pytest

from runner.sdk import G1, G2, Refused, Set, Wire, pair
from tests.support.commands import measure, only
from tests.support.plugins import caller, check, rng, scaffold

SCHEMES = ["elgamal", "bgw05_special", "bgw05_general", "gw09_semistatic", "wat09"]


def system_of(name, n, **options):
    plugin = caller(name, n=n, options=options)
    from plugins.broadcast.parties import Population, System

    return plugin, System.set_up(plugin, Population(plugin))


@pytest.mark.parametrize(
    ("name", "public_key", "secret_key", "header"),
    [  # G1, G2 and GT elements for n = 100 and 10 recipients; a scalar is as long as a G1
        ("elgamal", (101, 0, 0), (1, 0, 0), (11, 0, 0)),
        ("bgw05_special", (201, 101, 0), (1, 0, 0), (1, 1, 0)),
        ("bgw05_general", (30, 11, 0), (1, 0, 0), (10, 1, 0)),
        ("gw09_semistatic", (101, 1, 1), (100, 1, 0), (1, 1, 0)),
        ("wat09", (106, 6, 1), (105, 2, 0), (3, 6, 0)),
    ],
)
def test_objects_hold_the_papers_elements_and_a_few_length_bytes(
    name, public_key, secret_key, header
):
    plugin, system = system_of(name, 100)
    ciphertext = system.encrypt(Set.draw(100, 10, [], [], rng()), bytes(32), 0)
    for kind, value, (g1, g2, gt) in (
        ("public_key", system.pk, public_key),
        ("secret_key", system.keygen(1), secret_key),
        ("header", ciphertext, header),
    ):
        assert 0 <= len(plugin.encode(kind, value)) - (32 * g1 + 64 * g2 + 384 * gt) <= 8


def test_published_header_sizes(tmp_path):
    (tmp_path / "sizes.yaml").write_text(
        "subset: 10%\ncurve: bn254\ncases:\n"
        "- {scheme: [bgw05_special, gw09_semistatic], n: 1000}\n"
        "- {scheme: bgw05_general, n: 1M}\n"
    )
    rows = measure("+experiment=./sizes.yaml", cwd=tmp_path)

    def size(scheme, name):
        return only(rows, scheme=scheme, operation=name, metric="size")["value"]

    assert size("bgw05_special", "header") == size("gw09_semistatic", "header") == 96
    assert size("bgw05_general", "header") == 32_064 + 2  # the array's length
    for scheme in ("bgw05_special", "bgw05_general"):
        assert size(scheme, "ciphertext") == size(scheme, "header") + 1 + 32 + 16
        assert size(scheme, "on_air") == size(scheme, "ciphertext") + size(scheme, "recipient_set")

    # A recipient decodes one of the thousand rows, and pays for it in decoding, not in decrypting.
    general = [row for row in rows if row["scheme"] == "bgw05_general"]
    decoded = only(general, metric="count_g1_decode")
    assert (decoded["operation"], decoded["value"]) == ("deserialize_ciphertext", 1)
    served = {row["params"]["for"] for row in rows if row["operation"] == "prepare"}
    assert served == {"encrypt", "decrypt"}


@pytest.mark.parametrize(
    ("name", "pairings", "stored"),
    [
        ("elgamal", 0, 0),
        ("bgw05_special", 2, 1),
        ("bgw05_general", 2, 1),
        ("gw09_semistatic", 2, 1),
        ("wat09", 8, 2),
    ],
)
def test_decrypt_is_one_multi_pairing_and_encrypt_has_none(name, pairings, stored):
    plugin, system = system_of(name, 30)
    audience, receiver = Set(30, [2, 3, 17]), system.receiver(2)
    ciphertext = system.encrypt(audience, b"m", 0)
    assert "final_exp" not in plugin.transcript[-1].counts
    assert system.decrypt(receiver, audience, ciphertext) == b"m"
    counts = plugin.transcript[-1].counts
    assert counts.get("pairing", 0) + stored == pairings
    assert (counts.get("pairing_fixed", 0), counts.get("final_exp", 0)) == (
        stored,
        min(pairings, 1),
    )


def test_elgamal_pays_a_variable_base_multiplication_for_each_recipient():
    plugin, system = system_of("elgamal", 500)
    system.encrypt(Set.draw(500, 200, [], [], rng()), b"", 0)
    assert plugin.transcript[-1].counts["g1_mul_batch"] == 200


@pytest.mark.parametrize("name", SCHEMES)
@pytest.mark.parametrize("size", [1, 150, 151, 300])
def test_sets_large_enough_for_the_batched_paths(name, size):
    plugin, system = system_of(name, 301)
    audience = Set.draw(301, size, [301], [1], rng())
    ciphertext = system.encrypt(audience, b"m", 0)
    assert system.decrypt(system.receiver(301), audience, ciphertext) == b"m"
    with pytest.raises(Refused):
        system.decrypt(system.receiver(1), Set(301, [1, *audience]), ciphertext)
    if name != "elgamal":
        plugin.call("encrypt", *system.encrypt_arguments(audience, b""))
        assert plugin.transcript[-1].counts["g1_sum"] <= 150


@pytest.mark.parametrize("name", ["bgw05_special", "gw09_semistatic", "wat09"])
def test_wrong_set_fails_where_every_member_counts(name):
    _, system = system_of(name, 9)
    ciphertext = system.encrypt(Set(9, [1, 2, 7]), b"m", 0)
    for claimed in ([2, 7], [1, 2, 8]):
        with pytest.raises(Refused):
            system.decrypt(system.receiver(2), Set(9, claimed), ciphertext)


def test_bgw_public_key_lacks_the_power_that_opens_every_header():
    plugin, system = system_of("bgw05_special", 4)
    data = plugin.encode("public_key", system.pk)

    n, omitted, sent = data[:3]
    assert (n, omitted, sent) == (4, 5, 8)
    g = [G1.from_bytes(data[3 + 32 * j : 35 + 32 * j]) for j in range(sent)]
    q0, q1 = (G2.from_bytes(data[261 + 64 * j : 325 + 64 * j]) for j in range(2))
    assert pair(g[4], q0) == pair(g[3], q1)
    assert all(pair(point, q0) != pair(g[4], q1) for point in g)


def test_set_for_another_system_is_refused():
    plugin, system = system_of("bgw05_general", 10)
    with pytest.raises(Refused):
        system.encrypt(Set(12, [11]), b"", 0)  # the grid has a cell 11, but no such user
    with pytest.raises(Refused):
        plugin.call("deserialize_recipient_set", system.pk, Wire(Set(12, [11]).encode()))


@pytest.mark.parametrize("row_length", [1, 2, pytest.param(7, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_bgw_general_conforms_with_any_row_length(row_length):
    report = check("bgw05_general", options={"row_length": row_length})
    # The card's sizes are those of the default row length.
    assert {failure.property for failure in report.failures} <= {"sizes grow as the card claims"}
    assert len(report.findings) > 8


@pytest.mark.slow
def test_key_loading_is_timed_only_on_request(tmp_path):
    def timed(*keys):
        rows = measure("scheme=bgw05_special", "n=20", *keys, cwd=tmp_path)
        return {row["operation"] for row in rows if row["metric"] == "time"}

    assert timed("key_loading=true") - timed() == {
        f"{verb}_{key}"
        for verb in ("serialize", "deserialize")
        for key in ("public_key", "secret_key")
    }


@pytest.mark.slow
def test_family_never_copies_a_public_key(tmp_path):
    no_copy = (
        "struct NoCopy { NoCopy() = default; NoCopy(NoCopy&&) = default;\n"
        'NoCopy(const NoCopy&) { refuse("the key was copied"); } };\n'
    )
    edits = [
        ("struct MineScheme {", no_copy + "struct MineScheme {"),
        ("    GT Z;\n", "    GT Z;\n    NoCopy guard{};\n"),
        ("std::move(msk)}", "{msk.alpha, msk.x}}"),
    ]
    scaffold(tmp_path, "mine", "c++", edits=edits)
    assert {row["status"] for row in measure("scheme=mine", "n=2", cwd=tmp_path)} == {"ok"}
