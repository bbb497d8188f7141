"""Builds the core and the plugins with AddressSanitizer and UBSan, beside the ordinary build."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pybind11

from runner.compiler import compiler_command, hash_files

CHECKOUT = Path(__file__).resolve().parents[2]
ORDINARY = CHECKOUT / "build/native"
# Laid out like an installed core: the module, with lib/, include/ and prebuilt/ beside it.
FOLDER = CHECKOUT / "build/sanitize"
CORE = FOLDER / f"_native{sysconfig.get_config_var('EXT_SUFFIX')}"
CORE_COMPILER = FOLDER / "core-c++"
PLUGIN_COMPILER = FOLDER / "plugin-c++"

FLAGS = (
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_GLIBCXX_SANITIZE_VECTOR",  # a vector's spare capacity would hide an overflow
    "-UNDEBUG",
    "-g1",
    "-w",
)
# A third less compiling. A null pointer still crashes, and plugins cast no pointers to wider types.
PLUGIN_FLAGS = (
    "-O0",
    "-fno-sanitize=vptr,null,alignment",
    "--param=asan-instrumentation-with-call-threshold=0",
)


def compiler(path, *flags):
    """Writes a compiler whose flags come last, so that they beat those of its callers."""
    command = shlex.join(compiler_command())
    text = f'#!/bin/sh\nunset LD_PRELOAD\nexec {command} "$@" {shlex.join((*FLAGS, *flags))}\n'
    if not path.exists() or path.read_text() != text:
        path.write_text(text)
        path.chmod(0o755)
    return path


def link(path, target):
    path.unlink(missing_ok=True)
    path.symlink_to(target)


def reused_libraries():
    """mcl and dalek are not ours to check, and take minutes to build."""
    places = {
        "DALEK_LIBRARY": "dalek/target/release/libpairbench_dalek.a",
        "MCL_INSTALLED_LIBRARY": "mcl/lib/libmcl.so.3",
        "MCL_INSTALLED_HEADERS": "mcl-crate/vendor/mcl_rust/mcl/include",
    }
    return {name: ORDINARY / place for name, place in places.items() if (ORDINARY / place).exists()}


def build_core(jobs):
    tree = FOLDER / "cmake"
    settings = reused_libraries() | {
        "CMAKE_CXX_COMPILER": compiler(CORE_COMPILER),
        "CMAKE_BUILD_TYPE": "Debug",
        "CMAKE_CXX_FLAGS_DEBUG": "-Og",
        "CMAKE_LIBRARY_OUTPUT_DIRECTORY": FOLDER / "lib",
        "Python_EXECUTABLE": sys.executable,
        "pybind11_DIR": pybind11.get_cmake_dir(),
    }
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    configure = ["cmake", "-G", "Ninja", "-S", CHECKOUT / "native", "-B", tree, *definitions]
    subprocess.run(configure, check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["ninja", "-C", tree, f"-j{jobs}", "pairbench", "_native"], check=True)
    link(CORE, FOLDER / "lib" / CORE.name)
    link(FOLDER / "include", CHECKOUT / "native/include")


def build_plugins(jobs):
    """Unoptimised, which compiles fastest: a plugin's time is spent in the core."""
    header, include = FOLDER / "plugin.hpp", CHECKOUT / "native/include"
    precompiled = header.with_suffix(".hpp.gch")
    changed = max(file.stat().st_mtime for file in include.rglob("*.hpp"))
    if not precompiled.exists() or precompiled.stat().st_mtime < changed:
        header.write_text("#include <pairbench/pairbench.hpp>\n")
        command = [CORE_COMPILER, "-std=c++20", "-fPIC", f"-I{include}", header]
        subprocess.run(command, check=True)
    compiler(PLUGIN_COMPILER, *PLUGIN_FLAGS, "-include", str(header))
    subprocess.run(
        [
            sys.executable,
            "-m",
            "runner.catalog.prebuild",
            FOLDER / "prebuilt",
            "--werror",
            f"--jobs={jobs}",
        ],
        check=True,
        cwd=CHECKOUT,
        env=os.environ | {"CXX": shlex.quote(str(PLUGIN_COMPILER))},
    )


def build(jobs):
    """Only what has changed, or everything if FLAGS or the compiler have."""
    recipe = FOLDER / f"recipe-{hash_files([], *FLAGS, *compiler_command())}"
    if not recipe.exists():
        shutil.rmtree(FOLDER, ignore_errors=True)
        FOLDER.mkdir(parents=True)
        recipe.touch()
    build_core(jobs)
    build_plugins(jobs)
