"""The package holds a notice for all that it bundles."""

from importlib.metadata import distribution

import pytest

from runner.paths import native_folder
from scripts.notices import gather


@pytest.fixture(scope="module")
def installed():
    texts = {}
    for file in distribution("pairbench").files:
        if file.parts[1:2] == ("licenses",):
            texts[file.parts[2]] = texts.get(file.parts[2], "") + file.read_text()
    return texts


@pytest.mark.parametrize(
    ("library", "words"),
    [
        ("pybind11", "Wenzel Jakob"),
        ("rust", "Apache"),
        ("curve25519-dalek", "Henry de Valence"),
        ("subtle", "Henry de Valence"),
        ("cfg-if", "Alex Crichton"),
        ("mcl", "MITSUNARI Shigeo"),
        ("mcl", "cybozu/"),
        ("mcl", "secp256k1"),
    ],
)
def test_each_bundled_library_has_its_notice(installed, library, words):
    assert words in installed[library]


def test_a_bundled_mcl_has_its_licence_and_that_of_its_assembler(installed):
    if not (native_folder() / "lib/libmcl.so.3").exists():
        pytest.skip("mcl is the system's")
    assert "Redistributions in binary form" in installed["mcl"]
    assert "xbyak.h" in installed["mcl"]


@pytest.fixture
def gathered(tmp_path):
    """From a toolchain in `tmp_path`, whose crate links one other, with the files given."""

    def gathered(*files):
        for name in ("bin/cargo", "bin/rustc", "COPYRIGHT", "vendor/new/lib.rs", *files):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(name)
        for name, said in (("cargo", "ours v0\nnew v1"), ("rustc", tmp_path)):
            (tmp_path / "bin" / name).write_text(f"#!/bin/sh\necho '{said}'")
            (tmp_path / "bin" / name).chmod(0o755)
        gather(tmp_path / "out", tmp_path / "bin/cargo", tmp_path, [tmp_path / "COPYRIGHT"])
        return lambda name: [file.read_text() for file in (tmp_path / "out" / name).iterdir()]

    return gathered


@pytest.mark.parametrize(
    "notice",
    [
        "share/doc/rust/COPYRIGHT-library.html",
        "share/doc/libstd-rust-web-dev/copyright",
        "share/licenses/rust/LICENSE-MIT",
        "vendor/new/LICENSE-APACHE",
    ],
)
def test_rust_has_its_notice_however_it_was_installed(gathered, notice):
    assert gathered("vendor/new/LICENSE-APACHE", notice)("rust") == [notice]


def test_a_new_crate_gets_its_notice_or_stops_the_build(gathered):
    with pytest.raises(SystemExit, match="the sources of new hold no licence"):
        gathered("share/doc/rust/COPYRIGHT")
    assert gathered("vendor/new/LICENSE")("new") == ["vendor/new/LICENSE"]
