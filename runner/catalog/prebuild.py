"""Compiles the built-in plugins while the package is built, so that a wheel needs no compiler."""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from runner.compiler import FLAGS, CppPlugin, compiler_command
from runner.errors import PluginError
from runner.measure.host import build_slots

_INCLUDE = Path("native/include")


def _precompile_headers(folder: Path, flags: list[str]) -> list[str]:
    """The flags that spare a plugin the parsing of the core's headers. Its code stays the same."""
    if (compiler := compiler_command()) is None:
        return []
    header = folder / "core.hpp"
    header.write_text("#include <pairbench/pairbench.hpp>\n")
    command = [*compiler, *(flag for flag in FLAGS if flag != "-shared"), *flags]
    command += [f"-I{_INCLUDE.absolute()}", "-x", "c++-header", str(header), "-o", f"{header}.gch"]
    failed = subprocess.run(command, capture_output=True).returncode
    return [] if failed else ["-include", str(header)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--werror", action="store_true")
    parser.add_argument("--families", default="", help="joined by +; default: all")
    parser.add_argument("--jobs", type=int, default=build_slots())
    arguments = parser.parse_args()

    root = Path("plugins").resolve()
    # Schemes, and families that have C++ of their own for their Python to call.
    folders = {
        file.parent for pattern in ("*/[a-z]*/*.cpp", "*/*.cpp") for file in root.glob(pattern)
    }
    if arguments.families:
        families = arguments.families.split("+")
        folders = {folder for folder in folders if folder.relative_to(root).parts[0] in families}
    plugins = [CppPlugin(folder, [root], _INCLUDE) for folder in sorted(folders)]
    flags = ["-Werror"] if arguments.werror else []
    arguments.output.mkdir(parents=True, exist_ok=True)

    def build(plugin: CppPlugin) -> Path | None:
        try:
            return plugin.build(arguments.output / plugin.library_name, flags)
        except PluginError as error:
            print(f"error: {error}", file=sys.stderr)
            return None

    missing = sum(not (arguments.output / plugin.library_name).exists() for plugin in plugins)
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(arguments.jobs) as pool:
        if missing > arguments.jobs:
            flags += _precompile_headers(Path(scratch), flags)
        current = set(pool.map(build, plugins))
    # Otherwise a broken plugin stops no other, and its error shows again when it is used.
    if arguments.werror and None in current:
        sys.exit(1)
    for file in set(arguments.output.iterdir()) - current:
        file.unlink()


if __name__ == "__main__":
    main()
