"""Gathers the notices of all that a wheel bundles, from the sources that it is built from."""

import argparse
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

_NOTICE = re.compile("licen[cs]e|copyright|notice", re.IGNORECASE)
# Below the toolchain's root, as rustup, Debian, and Fedora or Arch lay them out.
_RUST_NOTICES = (
    "share/doc/rust/COPYRIGHT-library.html",
    "share/doc/rust/COPYRIGHT",
    "share/doc/rust/LICENSE-*",
    "share/doc/rust/licenses/Apache-2.0.txt",
    "share/doc/rust/licenses/MIT.txt",
    "share/doc/libstd-rust*-dev/copyright",
    "share/licenses/rust/*",
)


def _output(*command: str | Path, folder: Path) -> str:
    return subprocess.check_output(command, cwd=folder, text=True).strip()


def _notices_among(files: Iterable[Path]) -> list[Path]:
    return sorted(file for file in files if _NOTICE.match(file.name) and file.is_file())


def _linked_crates(cargo: Path, crate: Path) -> set[str]:
    """Without macros and build scripts, of which no code is linked."""
    tree = ["tree", "--color=never", "--edges=normal,no-proc-macro", "--prefix=none"]
    _, *dependencies = _output(cargo, *tree, folder=crate).splitlines()
    return {line.split()[0] for line in dependencies}


def _heading_notices(folders: Iterable[Path]) -> Iterator[str]:
    """Code that mcl took from other projects, such as Xbyak, is credited only atop its file."""
    for folder in folders:
        for file in sorted([*folder.rglob("*.h"), *folder.rglob("*.[hc]pp")]):
            heading = re.search(r"/\*.*?\*/", file.read_text(errors="replace"), re.DOTALL)
            if heading and _NOTICE.search(heading[0]):
                yield f"{file.relative_to(folder.parent)}\n{heading[0]}\n"


def gather(output: Path, cargo: Path, crate: Path, mcl: list[Path]) -> None:
    rustc = shutil.which("rustc", path=cargo.parent) or "rustc"
    toolchain = Path(_output(rustc, "--print", "sysroot", folder=crate))
    pybind11 = distribution("pybind11").files or []
    notices = {
        "pybind11": _notices_among(Path(file.locate()) for file in pybind11),
        "mcl": _notices_among(mcl),
        # A toolchain without its notices may use the Apache licence, whose text names no owner.
        "rust": [
            file for place in _RUST_NOTICES for file in toolchain.glob(place) if file.is_file()
        ]
        or sorted(crate.glob("vendor/*/LICENSE-APACHE"))[:1],
    }
    for name in _linked_crates(cargo, crate):
        notices[name] = _notices_among((crate / "vendor" / name).iterdir())

    shutil.rmtree(output, ignore_errors=True)
    for name, files in notices.items():
        (output / name).mkdir(parents=True)
        for file in files:
            shutil.copyfile(file, output / name / file.name)
    if headings := "\n".join(_heading_notices(filter(Path.is_dir, mcl))):
        (output / "mcl" / "NOTICES").write_text(headings, encoding="utf-8")
    if lacking := [name for name in notices if not any((output / name).iterdir())]:
        raise SystemExit(f"error: the sources of {', '.join(lacking)} hold no licence to bundle")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="gets a folder for each library")
    parser.add_argument("--cargo", type=Path, required=True)
    parser.add_argument("--crate", type=Path, required=True, help="built, with `vendor/` in it")
    parser.add_argument("--mcl", type=Path, nargs="+", required=True, help="its notice and folders")
    gather(**vars(parser.parse_args()))
