import codecs

import pytest

from runner.errors import UsageError
from runner.inputs.text_file import MAX_BYTES
from runner.inputs.yaml_file import read_yaml

CLEAN = "# @package _global_\ndescription: été\nscheme: [a, b]\nn: 100\n"
READ = {"description": "été", "scheme": ["a", "b"], "n": "100"}
LAUGHS = "a0: &a0 [x, x]\n" + "".join(
    f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n" for i in range(12)
)


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def saved_and_read(content):
        path = tmp_path / "spec.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_yaml(path)

    return saved_and_read


SAME = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "leading dashes": "---\n" + CLEAN,
    "closing dashes": CLEAN + "---\n",
    "comments on top": "\n\n# mine\n" + CLEAN,
    "letter case": CLEAN.replace("scheme", "Scheme").replace("\nn:", "\nN:"),
    "quoted number": CLEAN.replace("100", '"100"'),
    "block list": CLEAN.replace(" [a, b]", "\n  - a\n  - b"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "curly quotes": CLEAN.replace("100", "\u201c100\u201d").replace("[a", "[\u2018a\u2019"),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_file_reads_as_the_clean_one(read, content):
    assert read(content) == READ


def test_scalars_stay_as_written_and_know_their_line(read):
    document = read("a: 010\nb: no\nc: 1e6\nd: 1:30\ne: null\n")
    assert document == {"a": "010", "b": "no", "c": "1e6", "d": "1:30", "e": None}
    assert document["c"].origin == "spec.yaml, line 3"


def test_aliases_and_merges_are_followed(read):
    document = read("a: &base {n: 1, m: 2}\nb: {m: 3, <<: *base}\nc: *base\n")
    assert document["b"] == {"n": "1", "m": "3"}
    assert document["c"] == document["a"]
    assert read("a: &x 1\nb: &x 2\nc: *x\n")["c"] == "2"


def test_commas_without_a_space_group_thousands_only_beside_commas_with_one(read):
    assert read("a: [1,500, 2,500]\nb: [100,200]") == {"a": ["1,500", "2,500"], "b": ["100", "200"]}


REFUSED = {
    "tab": ("limits:\n\ttimeout: 9\n", "tab", "line 2"),
    "twice": ("n: 1\nseed: 2\nN: 3\n", "twice", "line 3"),
    "empty": ("", "empty", "line 1"),
    "only comments": ("# nothing\n", "empty", "line 1"),
    "two documents": ("n: 1\n---\nn: 2\n", "second document", "line 2"),
    "no space, alone": ("n:100\n", "`n: 100`", "line 1"),
    "no space, first": ("n:100\nseed: 1\n", "`n: 100`", "line 1"),
    "no space, last": ("seed: 1\nn:100\n", "`n: 100`", "line 2"),
    "equals sign": ("seed: 1\nn=100\ndb: x\n", "`n: 100`", "line 2"),
    "open bracket": ("seed: 1\nn: [1, 2\n", "not valid YAML", "2"),
    "bare reference": ("seed: 1\nn: [${seed}, 2]\n", "'${key}'", "line 2"),
    "list": ("- a\n", "no keys", "line 1"),
    "python tag": ("n: !!python/object/apply:os.getpid []\n", "!!python", "line 1"),
    "escape code": ('n: 1\ndescription: "\\e[2J"\n', "control character", "line 2"),
    "raw escape code": ("n: 1\n# \x1b[2J\n", "control character", "line 2"),
    "deep": ("n: " + "[" * 50 + "]" * 50, "deeper", "line 1"),
    "alias bomb": (LAUGHS, "counting aliases", "line"),
    "alias cycle": ("a: &a [*a]\n", "deeper", "line 1"),
    "unknown alias": ("a: 1\nb: *c\n", "undefined alias", "line 2"),
    "very deep": ("n: " + "[" * 500_000, "deeper", "line 1"),
    "large": ("#" * (MAX_BYTES + 1), "larger than", "spec.yaml"),
    "not text": (b"n: \x81\x8d", "Windows-1252", "spec.yaml"),
}


@pytest.mark.parametrize(("content", "cause", "place"), REFUSED.values(), ids=REFUSED)
def test_bad_file_is_refused_with_its_cause_and_line(read, content, cause, place):
    with pytest.raises(UsageError) as caught:
        read(content)
    assert cause in str(caught.value)
    assert place in caught.value.message
    assert "\x1b" not in str(caught.value)


def test_pasted_spaces_are_plain_and_invisible_marks_are_dropped(read):
    assert read("\u200ea:\u2003pro\u00adfile\nb:\u30002") == {"a": "profile", "b": "2"}


def test_missing_space_inside_braces_is_named(read):
    with pytest.raises(UsageError, match=r"`n:100` is not a key and a value .*line 2"):
        read("a: 1\nb: [{n:100}]")


@pytest.mark.parametrize("text", ["≥7", "≤2 ≈ ∞", "½ → ✓", "日本語"])
def test_valid_utf8_is_read_as_that_whatever_signs_it_holds(read, text):
    assert read(f"a: {text}\n") == {"a": text}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["é", "5 µs ± 3 n²", "Größe", "5 € für Genève", "coding=cp1252 é"])
def test_a_short_text_with_accents_is_not_garbled(read, text, encoding):
    assert read(f"a: {text}\n".encode(encoding)) == {"a": text}
