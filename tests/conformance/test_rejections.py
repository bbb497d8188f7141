"""Schemes that `check` must reject, each for its own reason."""

import json

import pytest

from runner.conformance import callers
from tests.support.commands import pairbench
from tests.support.plugins import check, check_here, edit, scaffold

PY_DECRYPT = "return pair(header.C[S.rank(i)], sk.d)"
PY_DRAW = "t = rng.scalar()"
PY_GLOBAL = ("class MineScheme:", "KEPT = {}\n\n\nclass MineScheme:")
CPP_DECRYPT = "return e(header.C[S.rank(i)], sk.d);"
ONE_USER = {"n": 1, "subset": 1, "message_size": 0}
TWO_USERS = {"n": 2, "subset": 1, "message_size": 32}

# The edits, the first property that fails, and the smallest case.
FAULTS = {
    "everyone decrypts": (
        "c++",
        [
            ("Rows<G1> C;", "G1 C;"),
            ("{pow(select(pk.h, S), t)}", "{pow(G1::generator(), t)}"),
            ("msk.alpha / msk.x[i - 1]", "msk.alpha"),
            (CPP_DECRYPT, "return e(header.C, sk.d);"),
        ],
        "a user outside the set cannot decrypt",
        TWO_USERS,
    ),
    "key in a C++ global": (
        "c++",
        [
            ("struct MineScheme {", "std::vector<std::pair<G1, GT>> kept;\nstruct MineScheme {"),
            (
                "return {.header",
                "kept.emplace_back(pow(pk.h[S[0] - 1], t), pow(pk.Z, t));\n    return {.header",
            ),
            (
                CPP_DECRYPT,
                "for (auto& [C, key] : kept) if (C == header.C[0]) return key;\n    return {};",
            ),
        ],
        "nothing is carried over in hidden state",
        ONE_USER,
    ),
    "key in a Python global": (
        "python",
        [
            PY_GLOBAL,
            (PY_DRAW, f"{PY_DRAW}\n        KEPT[pk.h[S[0] - 1] ** t] = pk.Z**t"),
            (PY_DECRYPT, "return KEPT[header.C[0]]"),
        ],
        "nothing is carried over in hidden state",
        ONE_USER,
    ),
    "harmless-looking cache": (
        "python",
        [
            PY_GLOBAL,
            (
                PY_DECRYPT,
                "C = header.C[S.rank(i)]\n"
                "        if (C, sk.d) not in KEPT: KEPT[C, sk.d] = pair(C, sk.d)\n"
                "        return KEPT[C, sk.d]",
            ),
        ],
        "nothing is carried over in hidden state",
        ONE_USER,
    ),
    "deterministic": (
        "python",
        [(PY_DRAW, "t = Fr(7)")],
        "setup and encrypt are randomised",
        ONE_USER,
    ),
    "unseeded": (
        "python",
        [(PY_DRAW, "t = Fr(__import__('secrets').randbits(200))")],
        "a seed repeats",
        ONE_USER,
    ),
    "field left out": (
        "c++",
        [("FIELDS(n, h, Z)", "FIELDS(n, h)")],
        "every object survives serialization",
        ONE_USER,
    ),
    "unused header field": (
        "python",
        [
            ("        C: Rows[G1]", "        unused: bytes\n        C: Rows[G1]"),
            ("self.Header(Rows(", "self.Header(bytes(40), Rows("),
        ],
        "a changed ciphertext is refused",
        ONE_USER,
    ),
    "wrong for later recipients": (
        "python",
        [("S.rank(i)", "0")],
        "the right parties get the right results",
        {"n": 2, "subset": 2, "message_size": 1},
    ),
    "crashes": (
        "python",
        [(PY_DRAW, f"pk.n == 7 and __import__('os')._exit(3)\n        {PY_DRAW}")],
        "the right parties get the right results",
        {"n": 7, "subset": 1, "message_size": 32},
    ),
    "does not load": ("python", [("PLUGIN = ", "OTHER = ")], "the plugin loads", None),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_fault_is_named_with_its_smallest_case(tmp_path, fault):
    language, edits, name, case = FAULTS[fault]
    scaffold(tmp_path, "mine", language, edits=edits)
    first = check("mine", tmp_path).failures[0]
    assert (first.property, first.case) == (name, case), first


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (
            "[public_encryption",
            "[constant_header, public_encryption",
            "the feature constant_header",
        ),
        ("header: O(subset)", "header: O(1)", "header: O(1)"),
        ("public_key: O(n)", "public_key: O(sqrt(n))", "public_key: O(sqrt(n))"),
    ],
)
@pytest.mark.slow
def test_card_that_understates_a_size_is_rejected(tmp_path, old, new, named):
    scaffold(tmp_path, "mine", card=[(old, new)])
    (failure,) = check("mine", tmp_path).failures
    assert failure.property == "sizes grow as the card claims"
    assert named in failure.detail


def test_hang_is_a_failure(tmp_path, monkeypatch):
    monkeypatch.setattr(callers, "CALL_TIMEOUT", 1)
    scaffold(
        tmp_path, "mine", edits=[(PY_DRAW, f"__import__('time').sleep(60)\n        {PY_DRAW}")]
    )
    (failure,) = check_here("mine", tmp_path).failures
    assert "no answer" in failure.detail


@pytest.mark.slow
def test_digest_catches_arithmetic_that_is_wrong_yet_round_trips(tmp_path):
    folder = scaffold(tmp_path, "mine")
    pairbench("check", "mine", "--record", cwd=tmp_path)
    edit(folder / "scheme.py", PY_DRAW, PY_DRAW + " * 2")
    run = pairbench("check", "mine", "--format", "json", cwd=tmp_path, status=1)
    (report,) = json.loads(run.stdout)
    failed = [each for each in report["findings"] if each["outcome"] == "failed"]
    assert [(each["property"], each["case"]) for each in failed] == [
        ("seeded outputs match the stored digest", ONE_USER)
    ]


def test_misspelt_name_or_curve_is_a_usage_error(tmp_path):
    assert "bgw05_special" in pairbench("check", "bgw05_specal", cwd=tmp_path, status=2).stderr
    run = pairbench("check", "wat09", "--curve", "p256", cwd=tmp_path, status=2)
    assert "wat09 runs on none of p256" in run.stderr


def test_card_that_hides_a_trait_of_its_scheme_is_rejected(tmp_path):
    scaffold(tmp_path, "mine", family="tracing", card=[(" revocation,", "")])
    (failure,) = check("mine", tmp_path).failures
    assert failure.detail == "the scheme has revocation, but its card does not"
