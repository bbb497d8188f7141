"""Plugins in this process, and scratch plugins made from the templates."""

import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from functools import cache
from multiprocessing import get_context
from unittest.mock import patch

from runner.catalog.discovery import load_catalog
from runner.catalog.locate import locate
from runner.catalog.moduli import named_modulus
from runner.catalog.scaffold import new_plugin
from runner.conformance.callers import LiveCaller
from runner.conformance.suite import check_scheme
from runner.measure.loading import family_module, load_table
from runner.paths import BUILTIN_PLUGINS
from runner.sdk import Rng, digest


@cache
def builtin_catalog():
    return load_catalog(BUILTIN_PLUGINS.parent)


def quick_curve(curves):
    """The default, unless that has a modulus and the card lists a shorter one."""
    if not curves or not named_modulus(curves[0]):
        return next(iter(curves), None)
    return min(filter(named_modulus, curves), key=lambda curve: named_modulus(curve).bits)


def rng(label=""):
    return Rng(digest("test", str(label).encode()))


def caller(name, curve="bn254", options=None, **params):
    """A built-in scheme. Afterwards its family's modules can be imported from `plugins`."""
    catalog = builtin_catalog()
    located = locate(catalog.scheme(name), catalog, print)
    family_module(located, "workload")
    table = load_table(located, curve, options=options)
    return LiveCaller(table, {"message_size": 32} | params, options or {})


@cache
def _small_process():
    pool = ProcessPoolExecutor(1, mp_context=get_context("spawn"))
    with chdir(BUILTIN_PLUGINS.parent):  # in a test's folder it would pass for a stray process
        pool.submit(int).result()
    return pool


def check(*arguments, **keywords):
    """In a small process: `check` forks for every call, which is slow in one as large as this."""
    return _small_process().submit(check_here, *arguments, **keywords).result()


def check_here(name, cwd=None, curve=None, **keywords):
    catalog = load_catalog(cwd) if cwd else builtin_catalog()
    scheme = catalog.scheme(name)
    located = locate(scheme, catalog, print)
    curve = curve or next(iter(scheme.card.curves), None)
    # Sanitized, the wide multipliers outlast check's patience. tests/native covers them.
    is_slow = "PAIRBENCH_SANITIZED_CORE" in os.environ and str(curve).startswith("composite")
    with patch.dict(os.environ, {"PAIRBENCH_ARITHMETIC": "portable"} if is_slow else {}):
        return check_scheme(scheme, located, curve, **keywords)


def edit(path, old, new):
    text = path.read_text()
    assert old in text, f"{old!r} is not in {path}"
    path.write_text(text.replace(old, new))


def scaffold(cwd, name, language="python", family="broadcast", edits=(), card=()):
    """A plugin from its family's template, with (old, new) replacements in source and card."""
    folder = new_plugin(name, family, language, load_catalog(cwd))
    for old, new in edits:
        edit(folder / ("scheme.py" if language == "python" else "scheme.cpp"), old, new)
    for old, new in card:
        edit(folder / "plugin.yaml", old, new)
    return folder
