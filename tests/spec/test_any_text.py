"""Whatever the text, each parser gives a value or our own error, and what we print reads back."""

import csv
import io
import json
import math
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runner import policy
from runner.errors import UsageError
from runner.inputs import quantities
from runner.inputs.costs import CostNames, parse_cost
from runner.inputs.csv_file import read_csv
from runner.inputs.formula import evaluate
from runner.inputs.lists import parse_range
from runner.inputs.needs import read_needs
from runner.inputs.policy import parse_policy, split_policies
from runner.inputs.text import BadValue, Text, spell
from runner.inputs.yaml_file import read_yaml
from runner.papers.claims.reading import read_paper
from runner.papers.published.figures import read_figures
from runner.papers.values import Stated, parse_stated
from runner.spec.overrides import parse_value
from runner.units import format_parameter

pytestmark = pytest.mark.filterwarnings(
    "error::SyntaxWarning", "error::DeprecationWarning:<unknown>"
)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=30)

NUMBERS = "0 1 9 10 000 500 999999999 . , _ e - + ^ ** / % \u0663 \u00b2"
COSTS = CostNames(frozenset({"setup", "keygen"}), frozenset({"header"}), frozenset({"n"}))


def texts(words, longest=8):
    """Fifty texts at a time, strung from the words that the parser looks for and a few others."""
    pieces = [*words.split(" "), " ", " ", "é", "\u00a0", "\\", "'", '"']

    def strung(random):
        return ["".join(random.choices(pieces, k=random.randint(0, longest))) for _ in range(50)]

    return st.randoms(use_true_random=True).map(strung)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("any") / "any"

    def save(text):
        path.write_text(text, encoding="utf-8")
        return path

    return save


def read_or_name_the_file(read, path):
    try:
        return read(path)
    except UsageError as error:
        assert path.name in error.message


@seeded
@given(texts(f"{NUMBERS} k M KiB B ms min bit/s all", longest=5))
def test_quantity_is_finite_and_not_negative(batch):
    parsers = [parse for name, parse in vars(quantities).items() if name.startswith("parse_")]
    for text in batch:
        for parse in parsers:
            try:
                value = parse(text)
            except BadValue as bad:
                assert bad.problem and bad.fix
            else:
                assert 0 <= (value[0] if isinstance(value, tuple) else value) < math.inf


@seeded
@given(st.integers(1, 2**20), st.sampled_from([1, 1000, 1024, 10**6, 2**30]))
def test_printed_count_and_size_read_back(number, factor):
    number *= factor
    assert quantities.parse_count(format_parameter(number)) == number
    assert quantities.parse_count(f"{number:_}".replace("_", " ")) == number
    assert quantities.parse_bytes(format_parameter(number, "bytes")) == number


@seeded
@given(st.integers(1, 10**7), st.integers(1, 10**7) | st.sampled_from([3, 8, 100, 10**7]))
def test_printed_share_reads_back(one, other):
    share = Fraction(*sorted([one, other]))
    assert quantities.parse_share(quantities.format_share(share)) == share


@seeded
@given(texts("a b and AND or of not 2 0 ( ( ) ) , [ ] \u201c \u201d & \u0308 majority"))
def test_any_policy_has_one_spelling_with_the_same_meaning(batch):
    for text in (each for whole in batch for each in split_policies(Text(whole))):
        with suppress(BadValue):
            spelt = parse_policy(text)
            assert policy.canonical(spelt) == spelt
            assert policy.parse(spelt, 3) == policy.parse(text, 3)


def gates(children):
    def gate(members, number):
        return policy.Gate(number % len(members) + 1, tuple(members))

    return st.builds(gate, st.lists(children, min_size=2, max_size=3), st.integers(0, 2))


@seeded
@given(
    st.recursive(st.sampled_from(["a", "R&D", "or", 'a"\\', "x, (y", "東京"]), gates, max_leaves=8)
)
def test_printed_policy_reads_back(tree):
    def printed(node):
        if isinstance(node, str):
            return json.dumps(node, ensure_ascii=False)
        return f"{node.threshold} of ({', '.join(map(printed, node.children))})"

    assert policy.parse(parse_policy(printed(tree))) == tree


@seeded
@given(texts(f"{NUMBERS} n n m * ( ) log( max( KiB if or j x ${{n}} \x00 #", longest=6))
def test_formula_is_finite(batch):
    for text in batch:
        with suppress(BadValue):
            assert math.isfinite(evaluate(text, {"n": 16}))


@seeded
@given(st.tuples(*[st.integers(0, 1000)] * 3))
def test_formula_agrees_with_arithmetic(numbers):
    a, b, n = numbers
    value = evaluate(f"{a} - {b} \u00d7 N\u00b2 + max({a} KiB, ${{n}})", {"n": n})
    assert value == a - b * n**2 + max(a * 1024, n)


@seeded
@given(texts("setup Setup keygen header n n* + + . .size .memory *", longest=4))
def test_printed_cost_reads_back(batch):
    for text in batch:
        with suppress(BadValue):
            cost = parse_cost(text, COSTS)
            assert parse_cost(str(cost), COSTS) == cost


@seeded
@given(texts(f"{NUMBERS} 1 5 ms KB M J setup header tracing [ ]", longest=4))
def test_printed_needs_read_back(batch):
    for text in batch:
        for key in ("require", "security", "minimize", "max.setup", "max.header", f"max.{text}"):
            try:
                needs = read_needs({key: text}, COSTS, ["tracing"])
            except UsageError:
                continue
            assert read_needs(needs.fields(), COSTS, ["tracing"]) == needs


@settings(seeded, max_examples=8)
@given(texts("a 1 000 , , [ ] { } : ( ) range( glob( choice( * ${n} = null -"), st.booleans())
def test_argument_gives_a_value_or_a_stated_problem(batch, sweeping):
    for text in batch:
        for is_text in (False, True):
            with suppress(BadValue):
                spell(parse_value(text, is_text=is_text, sweeping=sweeping, options=["a"]))


WORDS = st.sampled_from(["a", "1k", "010", "1.0", "1e3", "2^20", "10 %", "no", "é", "${n}"])
TREES = st.recursive(
    WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("nm"), inner),
    max_leaves=6,
)


@seeded
@given(TREES)
def test_printed_value_reads_back_as_an_argument_and_from_a_file(saved, tree):
    assert parse_value(spell(tree), is_text=False, sweeping=True) == tree
    assert read_yaml(saved(json.dumps({"key": tree}))) == {"key": tree}


@seeded
@given(st.tuples(*[st.integers(-50, 50)] * 3).filter(lambda numbers: numbers[2]))
def test_printed_range_reads_back(numbers):
    assert parse_range(str(range(*numbers))) == range(*numbers)


@settings(seeded, max_examples=8)
@given(texts("a: n: : - [ ] { } , &a *a ! ? | > # % << --- ${a} \n \n \n\t \u2028 1", longest=10))
def test_yaml_gives_a_mapping_or_names_the_file(saved, batch):
    for text in batch:
        assert isinstance(read_or_name_the_file(read_yaml, saved(text)), dict | None)


@settings(seeded, max_examples=8)
@given(texts(f"{NUMBERS} , ; \n # ms KB < to n= a,b, a,b,1 a,b,5"), st.sampled_from(",;"))
def test_csv_gives_figures_or_names_the_file(saved, batch, delimiter):
    for text in batch:
        lines = f"scheme,operation,value (ms),params\na,b,{text}".replace(",", delimiter, 5)
        for figure in read_or_name_the_file(read_figures, saved(lines)) or []:
            assert 0 <= figure.stated.number < math.inf


CELLS = st.sampled_from(["a", "1,5", "x;y", 'say "so"', "é|", "two words"])


@seeded
@given(st.lists(st.tuples(CELLS, CELLS), max_size=4), st.sampled_from(",;\t|"))
def test_written_csv_reads_back(saved, rows, delimiter):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows([("x", "y"), *rows])
    records = read_csv(saved(text.getvalue()), ["x", "y"]).records
    assert [(record["x"], record["y"]) for record in records] == rows


@seeded
@given(st.floats(1e-9, 1e5), st.sampled_from(["exact", "below", "at_least", "about"]))
def test_printed_figure_reads_back_to_its_three_digits(seconds, qualifier):
    read = parse_stated(str(Stated("time", "s", qualifier, seconds)), "", "")
    assert (read.qualifier, read.number) == (qualifier, pytest.approx(seconds, rel=0.006))


ROWS = [{"n": "1"}, {"n": ["1", "2"]}, {"scheme": ["a", "b"]}, {"n": ["1", None]}, {}, "n", None]
FIGURES = ["1", "0", "2 ms", ">2", "1 to 2", "rank 1", "5%", "3x", "", ["1", "2"], [[]], {}, None]


@settings(seeded, max_examples=6)
@given(st.randoms(use_true_random=True))
def test_claim_gives_checks_or_names_the_file(saved, random):
    for _ in range(50):
        test = {random.choice(["value", "ratio", "order", "growth"]): random.choice(ROWS)}
        test["published"] = random.choice(FIGURES)
        test |= random.choice(
            [{}, {"each": random.choice(ROWS)}, {"within": random.choice(FIGURES)}]
        )
        paper = dict.fromkeys(["title", "citation", "machine"], "some") | {
            "grid": [{"scheme": "a"}],
            "at": {"scheme": "a", "operation": "b"},
            "conclusion": {"says": "so", "rests_on": "it"},
            "claims": {"it": {"says": "so", "source": "there", "tests": [test]}},
        }
        read = read_or_name_the_file(read_paper, saved(json.dumps(paper)))
        assert read is None or read.claims[0].checks
