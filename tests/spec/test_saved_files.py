"""Every kind of YAML file that users write, saved in every way that editors and papers leave it."""

import re
from pathlib import Path

import pytest

from runner.catalog.card_file import CardContext, CardFile
from runner.catalog.discovery import load_catalog
from runner.catalog.families import read_family
from runner.errors import UsageError
from runner.inputs.models import read_model
from runner.papers.claims.reading import read_paper
from runner.spec.profiles import device, network

# The second line of each is a plain key, and each has a list in brackets and the number 1000.
FILES = {
    "experiment": """\
# été
description: un été
scheme: [paired, picky]
n: 1000
subset: all
""",
    "profile": """\
# été
rounds: 3
defaults: [quick]
samples: 1000
""",
    "card": """\
# été
title: un été
family: cast
curves: [bn254, p256]
parameters:
  n:
    max: 1000
""",
    "family": """\
# été
title: un été
parameters:
  n:
    kind: count
    default: 1000
operations:
  setup: [n]
""",
    "device": """\
# été
title: un été
memory:
  value: 1000
  source: a sheet
power: {value: 2 W, source: a sheet}
link: {value: 1 Mbit/s, source: a sheet}
link_power: {value: 2 W, source: a sheet}
speeds: [{curve: bn254, source: a sheet, times: {g1_mul: 2 ms}}]
""",
    "network": """\
# été
title: un été
bandwidth: 1000 Mbit/s
round_trip:
  rack: [1ms]
""",
    "claims": """\
# été
title: un été
citation: A paper
machine: A laptop
grid: [{scheme: paired}]
conclusion: {says: It is short., rests_on: short}
claims:
  short:
    says: It is short.
    source: Table 1
    tests:
      - value: {scheme: paired, operation: header}
        published: 1000 B
""",
}


@pytest.fixture(params=FILES)
def kind(request):
    return request.param


@pytest.fixture
def read(kind, catalog, plan):
    """Saves a file of that kind, and gives what it means."""
    context = CardContext(catalog.families["cast"], catalog.curves, catalog.vocabulary)

    def card(path):
        read = read_model(CardFile, path, context)
        limit = (
            read.parameters["n"].outside("n", {"n": 1000}),
            read.parameters["n"].outside("n", {"n": 1001}),
        )
        return read.title, read.curves, list(map(bool, limit))

    def family(path):
        read = read_family(path)
        return read.title, read.operations, read.parameters["n"].parse(read.parameters["n"].default)

    def claims(path):
        paper = read_paper(path)
        return paper.title, paper.grid, paper.claims[0].checks[0].stated

    readers = {
        "experiment": lambda path: plan("+experiment=mine").specs,
        "profile": lambda path: plan("scheme=basics", "profile=mine").jobs[0].effort,
        "card": card,
        "family": family,
        "device": device.read,
        "network": network.read,
        "claims": claims,
    }

    def saved_and_read(content):
        path = Path("conf", kind, "mine.yaml").absolute()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return readers[kind](path)

    return saved_and_read


def second_line(edit):
    def edited(text):
        first, second, rest = text.split("\n", 2)
        return f"{first}\n{edit(second)}\n{rest}"

    return edited


def thousand(form):
    return lambda text: re.sub(r"1000(.*)", form, text)


def block_lists(text):
    return re.sub(
        r"(?m)^( *)(\w+): \[([^{}]*)\]$",
        lambda match: (
            f"{match[1]}{match[2]}:"
            + "".join(f"\n{match[1]}  - {item}" for item in match[3].split(", "))
        ),
        text,
    )


SAME = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "leading dashes": lambda text: "---\n" + text,
    "markdown fence": lambda text: f"```yaml\n{text}```\n",
    "package line": lambda text: "\n\n# mine\n# @package _global_\n" + text,
    "upper-case keys": lambda text: re.sub(r"\w+:", lambda key: key[0].upper(), text),
    "block lists": block_lists,
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "tab after a colon": second_line(lambda line: line.replace(": ", ":\t")),
    "anchor and alias": second_line(lambda line: f"<<: [&first {{{line}}}, *first]"),
    "quoted number": thousand(r'"1000\1"'),
    "curly quotes": thousand("\u201c1000\\1\u201d"),
    "comma in thousands": thousand(r"1,000\1"),
    "space in thousands": thousand(r"1 000\1"),
    "power": thousand(r"10^3\1"),
}
REFUSED = {
    "tab": (second_line(lambda line: f"{line}\nlimits:\n\ttimeout: 9"), "a tab indents", 4),
    "twice": (second_line(lambda line: f"{line}\n{line.upper()}"), "given twice", 3),
    "empty": (lambda text: "", "empty", 1),
    "two documents": (second_line(lambda line: f"{line}\n---"), "second document", 3),
    "no space": (second_line(lambda line: line.replace(": ", ":")), "a colon and a space", 2),
    "resolver": (second_line(lambda line: line + " ${oc.env:HOME}"), "read the environment", 2),
    "hydra": (second_line(lambda line: f"hydra: {{job: x}}\n{line}"), "hydra is not", 2),
    "target": (second_line(lambda line: f"_target_: os.getpid\n{line}"), "_target_", 2),
    "tag": (second_line(lambda line: "x: !!python/object/apply:os.mkdir [ran]"), "!!python", 2),
    "misspelt key": (second_line(lambda line: line[0] + line), "Did you mean", 2),
}


def test_file_means_the_same_however_it_was_saved(kind, read):
    clean = read(FILES[kind])
    assert read(FILES[kind].replace("1000", "1001")) != clean
    for way, edit in SAME.items():
        assert read(edit(FILES[kind])) == clean, way


def test_bad_file_is_refused_with_its_line_and_a_fix(kind, read, monkeypatch):
    monkeypatch.setenv("HOME", "/private")
    for way, (edit, cause, line) in REFUSED.items():
        with pytest.raises(UsageError) as caught:
            read(edit(FILES[kind]))
        assert f"(conf/{kind}/mine.yaml, line {line})" in caught.value.message, way
        assert cause in str(caught.value), way
        assert caught.value.fix
        assert "/private" not in str(caught.value)
    assert not Path("ran").exists()


@pytest.mark.parametrize("form", ["010", "1,500"])
def test_doubtful_number_is_never_guessed(kind, read, form):
    try:
        meant = read(thousand(form + r"\1")(FILES[kind]))
    except UsageError as error:
        assert "mine.yaml, line" in error.message
    else:
        assert (form, meant) == ("1,500", read(FILES[kind].replace("1000", "1500")))


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("profile", "samples: 1000", ["samples: ${rounds}", "samples: 3"]),
        ("card", "un été", ["A ${family}", "A cast"]),
        ("card", "max: 1000", ["max: ${n} - 1", "max: n - 1"]),
        (
            "device",
            "{value: 2 W, source: a sheet}\nspeeds",
            ["${power}\nspeeds", "{value: 2 W, source: a sheet}\nspeeds"],
        ),
    ],
)
def test_reference_is_that_keys_value(kind, read, old, new):
    referring, plain = (read(FILES[kind].replace(old, each)) for each in new)
    assert referring == plain


@pytest.mark.parametrize("kind", ["card"])
def test_latex_on_a_card_is_no_reference(read):
    assert read(FILES["card"].replace("un été", r"In ${\cal O}(n)$"))[0] == r"In ${\cal O}(n)$"


@pytest.mark.parametrize("kind", ["card"])
@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("max: 1.000", "1, or 1000?"),
        ("choices: [1,000,10,000]", "starts with a zero"),
        ("max: max(1,000, n)", "starts with a zero"),
        ("max: 10^10^10", "no finite value"),
        ("max: n + 1e999999999", "no finite value"),
    ],
)
def test_bound_on_a_card_is_never_misread(read, line, said):
    with pytest.raises(UsageError, match=r"parameters\.n\..* line 7") as caught:
        read(FILES["card"].replace("max: 1000", line))
    assert said in str(caught.value)


def test_every_file_may_end_in_yml(plan, save, tmp_path, monkeypatch):
    save("scheme: basics\nprofile: mine", "experiment/mine.yml")
    save(FILES["profile"], "profile/mine.yml")
    assert plan("+experiment=mine").jobs[0].effort.rounds == 3

    scheme = tmp_path / "root/cast/mine"
    scheme.mkdir(parents=True)
    (scheme / "scheme.py").touch()
    (scheme / "plugin.yml").write_text(FILES["card"])
    (scheme.parent / "family.yml").write_text(FILES["family"])
    monkeypatch.setattr("runner.catalog.discovery.BUILTIN_PLUGINS", tmp_path / "root")
    assert load_catalog().scheme("mine").card.curves == ["bn254", "p256"]
