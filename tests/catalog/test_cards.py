import json

import pytest

from runner.catalog.discovery import load_catalog


def test_snapshot_explains_itself_as_json(add_scheme):
    add_scheme(
        "plugins/toys/mine",
        """\
        Curves: P-256, BN254
        features: Pairing-Free
        requirements:
        security: {notion: IND-CPA, status: Broken}
        caveats: [{kind: stand-in, note: Not the paper's algebra.}]
        options: {width: {kind: count, default: 4}}
        """,
    )
    snapshot = load_catalog().scheme("mine").snapshot().model_dump(exclude_unset=True)
    assert json.loads(json.dumps(snapshot)) == snapshot
    assert snapshot["curve_security"] == {"p256": 128, "bn254": 100}
    assert (snapshot["features"], snapshot["requirements"]) == (["pairing_free"], [])
    assert [caveat["kind"] for caveat in snapshot["caveats"]] == ["stand_in", "broken"]
    assert snapshot["options"]["width"]["kind"] == "count"
    assert snapshot["family_info"]["parameters"]["n"]["title"] == "users"
    assert snapshot["family_info"]["headline"] == ["encrypt", "header"]


def test_card_overrides_what_an_object_and_its_codecs_depend_on(add_scheme):
    add_scheme("plugins/toys/mine", "depends: {header: [], setup: [n, subset]}")
    assert load_catalog().scheme("mine").depends == {
        "setup": ["n", "subset"],
        "encrypt": ["n", "subset"],
        "header": [],
        "serialize_header": [],
        "deserialize_header": [],
    }


@pytest.mark.parametrize(
    ("constraint", "refusal"),
    [
        ("subset: {min: n / 2 + 1}", "needs subset to be at least n / 2 + 1=6, not 5"),
        ("n: {choices: [7, 2^4]}", "needs n to be 7 or 2^4, not 10"),
        ("n: {choices: [7, 10], min: 10, max: 10}", None),
    ],
)
def test_constraint_refuses_only_points_outside_it(add_scheme, constraint, refusal):
    add_scheme("plugins/toys/mine", f"parameters: {{{constraint}}}")
    assert load_catalog().scheme("mine").refusal({"n": 10, "subset": 5}) == refusal


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("featurs: []", "Did you mean features?"),
        ("features: [adaptiv]", "features=adaptiv is not a feature"),
        ("requirements: [adaptive]", "is not a requirement"),
        ("curves: [bn245]", "curves=bn245 is not a known curve"),
        ("security: {status: fine}", "security.status=fine must be 'proven'"),
        ("security: strong", "must hold `key: value` lines"),
        ("security: {level: 0}", "security.level=0"),
        ("security: {powers: [n, 2 * m]}", "uses m"),
        ("caveats: [{kind: broken}]", "caveats.note is missing"),
        ("costs: {encrpt: O(1)}", "Did you mean encrypt?"),
        ("costs: {encrypt: n}", "is not an asymptotic cost"),
        ("costs: {encrypt: O(m)}", "uses m"),
        ("costs: {encrypt: O(n log n)}", "n * log(n)"),
        ("memory: __import__('os')", "is not a formula"),
        ("parameters: {m: {min: 1}}", "is not a parameter of the family"),
        ("parameters: {n: {max: lots}}", "parameters.n.max=lots uses lots"),
        ("depends: {setup: [m]}", "depends.setup=m"),
        ("options: {n: {kind: count}}", "already a parameter"),
        ("options: {seed: {kind: count}}", "spec's own keys"),
        ("options: {a b: {kind: count}}", "not a usable name"),
        ("options: {w: {kind: count, default: ten}}", "options.w.default=ten is not a number"),
        ("options: {w: {kind: choice}}", "options.w.choices is missing"),
    ],
)
def test_mistake_on_a_card_is_named_with_its_line(add_scheme, line, said):
    add_scheme("plugins/toys/mine", line)
    (problem,) = load_catalog().problems
    assert said in problem.message
    assert "(plugins/toys/mine/plugin.yaml, line 3)" in problem.message


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("parameters: {curve: {kind: text}}", "spec's own keys"),
        ("parameters: {t: {kind: share, of: n}}", "parameters.t.of=n is not a count"),
        ("parameters: {t: {kind: float}}", "parameters.t.kind=float"),
        ("parameters: {t: {kind: text, min: 1}}", "cannot bound a text"),
        ("objects: {key: [n]}", "objects.key=n is not a parameter"),
        ("headline: [pik]", "Did you mean pick?"),
        ("derived: {both: [pick, shut]}", "derived.both=shut"),
        ("randomised: [shut]", "is not an operation"),
    ],
)
def test_mistake_in_a_family_is_named_with_its_line(write, line, said):
    write("plugins/locks/family.yaml", f"title: Locks\noperations: {{pick: []}}\n{line}")
    (problem,) = load_catalog().problems
    assert said in problem.message
    assert "(plugins/locks/family.yaml, line 3)" in problem.message


@pytest.mark.parametrize(
    ("bound", "fix"),
    [("min: 1/3", "ceil(n * 1/3)"), ("max: 50%", "ceil(n * 1/2)"), ("equals: all", "n")],
)
def test_share_as_a_bound_is_refused_with_the_formula_to_write(add_scheme, bound, fix):
    add_scheme("plugins/toys/mine", f"parameters: {{subset: {{{bound}}}}}")
    (problem,) = load_catalog().problems
    assert problem.message.endswith(f"Write {fix}.")


def test_a_status_holds_under_every_option(add_scheme):
    add_scheme(
        "plugins/toys/mine",
        """\
        options: {mode: {kind: choice, choices: [fast, slow]}}
        security: {status: broken}
        caveats: [{kind: broken, when: {mode: fast}, note: More so.}]
        """,
    )
    caveats = load_catalog().scheme("mine").caveats
    assert [(each.kind, bool(each.when)) for each in caveats] == [
        ("broken", True),
        ("broken", False),
    ]
