"""`check` on every built-in scheme and on every family's templates."""

import pytest

from runner.catalog.discovery import load_catalog
from runner.catalog.scaffold import new_family
from tests.support.plugins import builtin_catalog, check, quick_curve, scaffold

SCHEMES = [
    pytest.param(name, curve, marks=[] if curve == quick_curve(curves) else [pytest.mark.slow])
    for name, scheme in builtin_catalog().schemes.items()
    for curves in [scheme.card.curves]
    for curve in curves or [None]
]
FAMILIES = list(builtin_catalog().families)
LANGUAGES = ["c++", "python"]


def test_no_built_in_card_is_broken():
    assert builtin_catalog().problems == []


@pytest.mark.parametrize(("name", "curve"), SCHEMES)
def test_scheme_conforms_and_matches_its_digest(name, curve):
    report = check(name, curve=curve)
    assert report.failures == []
    outcomes = {finding.property: finding.outcome for finding in report.findings}
    assert outcomes["seeded outputs match the stored digest"] == "passed"


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("family", FAMILIES)
def test_template_conforms_as_it_is(tmp_path, family, language):
    scaffold(tmp_path, "mine", language, family)
    assert check("mine", tmp_path).failures == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "model", [None, *(pytest.param(name, marks=pytest.mark.slow) for name in FAMILIES)]
)
def test_new_family_conforms_as_it_is(tmp_path, model, language):
    _, example = new_family("ours", model, language, load_catalog(tmp_path))
    assert load_catalog(tmp_path).scheme(example).family.name == "ours"
    assert check(example, tmp_path).failures == []


@pytest.mark.slow
def test_one_scheme_gives_the_same_bytes_in_both_languages(tmp_path):
    scaffold(tmp_path, "mine", "c++")
    scaffold(tmp_path, "twin", "python")
    digests = check("mine", tmp_path).digests
    assert digests
    assert check("twin", tmp_path).digests == digests
