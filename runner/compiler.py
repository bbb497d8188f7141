"""Compiles C++ plugins, and finds them again by the hash of all that went into them."""

import errno
import fcntl
import hashlib
import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from runner.errors import PluginError
from runner.paths import cache_folder, native_folder

# The core's symbols are left undefined: it is in the process before any plugin is loaded.
FLAGS = ("-std=c++20", "-O2", "-DNDEBUG", "-fPIC", "-shared", "-pipe")
_WARNINGS = ("-Wall", "-Wextra", "-Wno-unused-parameter")
_MOST_ERROR_LINES = 30


def visible_files(folder: Path, pattern: str) -> list[Path]:
    """Without what editors and file managers leave behind, such as `.#scheme.cpp`."""
    return sorted(f for f in folder.glob(pattern) if f.is_file() and not f.name.startswith("."))


def hash_files(files: Iterable[Path], *extra: str) -> str:
    """Depends on the files' names and contents, but not on where they lie."""
    summary = hashlib.sha256(repr(extra).encode())
    for name, content in sorted((file.name, file.read_bytes()) for file in files):
        summary.update(repr((name, len(content))).encode() + content)
    return summary.hexdigest()[:16]


def compiler_command() -> list[str] | None:
    """`CXX`, or else the first of the usual compilers that exists."""
    chosen = shlex.split(os.environ.get("CXX", ""))
    candidates = [chosen] if chosen else [["c++"], ["g++"], ["clang++"]]
    return next((command for command in candidates if shutil.which(command[0])), None)


def _compiler_identity() -> str:
    """Changes with the flags in `CXX`, and when the compiler is replaced or upgraded."""
    command = compiler_command() or []
    programs = [Path(path).resolve() for path in map(shutil.which, command) if path]
    return hash_files([], *command, *(f"{path} {path.stat().st_mtime}" for path in programs))[:8]


@dataclass(frozen=True)
class CppPlugin:
    folder: Path
    roots: Sequence[Path]  # where `#include "<family>/family.hpp"` is looked up
    include: Path = field(default_factory=lambda: native_folder() / "include")  # the core's headers

    @cached_property
    def _files(self) -> list[Path]:
        """The folder's .cpp files, and every header of ours or the user's that they reach."""
        found = set(visible_files(self.folder, "*.cpp"))
        unread = list(found)
        while unread:
            for header in self._included_by(unread.pop()):
                if header not in found:
                    found.add(header)
                    unread.append(header)
        return sorted(found)

    @property
    def sources(self) -> list[Path]:
        return [file for file in self._files if not file.is_relative_to(self.include.resolve())]

    def _included_by(self, source: Path) -> Iterable[Path]:
        for line in source.read_text(errors="replace").splitlines():
            words = line.replace("#", " # ").replace("<", '"').replace(">", '"').split('"')
            if len(words) >= 3 and words[0].split() == ["#", "include"]:
                folders = (source.parent, self.include, *self.roots)
                places = (folder / words[1] for folder in folders)
                if header := next((place for place in places if place.is_file()), None):
                    yield header.resolve()

    @cached_property
    def library_name(self) -> str:
        """Another interface version has other headers, so its libraries are never found."""
        key = hash_files(self._files, *FLAGS)
        return f"{self.folder.name}-{key}.so"

    @cached_property
    def location(self) -> Path:
        """Of the prebuilt library, or else of the one that the current compiler makes."""
        if (prebuilt := native_folder() / "prebuilt" / self.library_name).exists():
            return prebuilt
        name = Path(self.library_name).stem
        return cache_folder() / "plugins" / f"{name}-{_compiler_identity()}.so"

    def library(self, compiling: Callable[[], object] = lambda: None) -> Path:
        """Its location, once it exists. If it must be compiled, `compiling` is told first."""
        if not self.location.exists():
            compiling()
        return self.build(self.location)

    def build(self, library: Path, extra_flags: Sequence[str] = ()) -> Path:
        """Compiles unless the library is there. Of two at once, one waits."""
        folder = library.parent
        if library.exists():
            return library
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with library.with_suffix(".lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not library.exists():
                    self._compile_whole(library, extra_flags, lock.fileno())
        except OSError as error:
            raise PluginError(
                f"cannot write {self.folder.name}'s library to {folder}: {error.strerror}",
                "Set PAIRBENCH_CACHE to a folder that you can write to, and that has room.",
            ) from error
        return library

    def _compile_whole(self, library: Path, extra_flags: Sequence[str], lock: int) -> None:
        unfinished = library.with_suffix(".partial")
        try:
            self._compile(unfinished, extra_flags, lock)
            with unfinished.open("rb") as written:
                os.fsync(written)  # or a power cut could leave a hollow library under a good name
            unfinished.replace(library)
        finally:
            unfinished.unlink(missing_ok=True)

    def _compile(self, output: Path, extra_flags: Sequence[str], lock: int) -> None:
        compiler = compiler_command()
        if compiler is None:
            raise PluginError(
                f"{self.folder.name} is written in C++, and no compiler was found",
                "Install g++ 12 or later, or set CXX.",
            )
        includes = [f"-I{folder.absolute()}" for folder in (self.include, *self.roots)]
        units = [str(file.absolute()) for file in visible_files(self.folder, "*.cpp")]
        command = [*compiler, *FLAGS, *_WARNINGS, *extra_flags, *includes, *units]
        result = subprocess.run(
            [*command, "-o", str(output)],
            capture_output=True,
            text=True,
            errors="replace",
            pass_fds=[lock],  # a compiler that outlives us keeps the next one from its output
        )
        if result.returncode != 0:
            for code in (errno.ENOSPC, errno.EDQUOT):
                if os.strerror(code) in result.stderr:
                    raise OSError(code, os.strerror(code))
            lines = self._relevant(result.stderr.splitlines())
            raise PluginError(f"{self.folder.name} does not compile:\n" + "\n".join(lines))

    def _relevant(self, lines: list[str]) -> list[str]:
        """Errors and whatever points at the plugin's own files, each with its quoted source."""
        kept, keeping = [], False
        for line in lines:
            if not line.startswith(" "):
                keeping = str(self.folder.absolute()) in line or "error" in line
            if keeping:
                kept.append(line)
        return (kept or lines)[:_MOST_ERROR_LINES]
