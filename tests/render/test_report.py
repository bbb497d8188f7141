import re
import shutil
from html import unescape

import pytest
from playwright.sync_api import sync_playwright

from tests.dashboard.conftest import QUIET_BROWSER
from tests.support.exports import set_needs, write_hostile
from tests.support.results import job, start, write_run


@pytest.fixture
def without_figures(monkeypatch):
    monkeypatch.setattr("runner.render.report._MOST_FIGURES", 0)


def words(html):
    body = html.partition("<body>")[2]
    return " ".join(unescape(re.sub("<[^>]*>", " ", body)).split())


def test_the_report_opens_with_the_decision(export, swept):
    html, _ = export(swept, "--format", "html")
    assert re.findall("<h2>(.*?)</h2>", html) == [
        *("Decision", "Figures", "Tables", "Failures and skips", "Schemes and their caveats"),
        *("Method", "Host and software", "Repeat it"),
    ]
    decision = words(html.partition("<h2>Figures")[0])
    assert "Winner alpha bn254 100 ms encrypt" in decision
    assert "Runner-up beta p256 400 ms encrypt" in decision
    assert re.findall(r'style="width: ([\d.]+)%', html) == ["10.0", "40.0"]
    assert "90% under max.decrypt=1s" in decision and "What would change the answer" in decision
    assert "Ruled out gamma bn254 broken" in decision
    assert 'class="contender first"' in html and html.count("<picture>") == 4
    assert all(text in words(html) for text in ("pairbench +experiment=demo", "8.00 GiB"))


def test_with_impossible_bounds_it_says_what_to_relax(export, copy, without_figures):
    set_needs(db := copy(), minimize="encrypt", max={"decrypt": "1ms"})
    text = words(export(db, "--format", "html")[0])
    assert "Winner" not in text
    assert "What would change the answer Relax max.decrypt to 100ms" in text


def test_all_runs_follow_the_latest_even_if_it_measured_nothing(export, copy, without_figures):
    write_run(db := copy(), [job("alpha")])
    start(db, [job("alpha")]).finish("interrupted")
    html, _ = export(db, "--format", "html", "--all")
    assert re.findall('<article id="(.*?)"', html) == ["run3", "run2", "run1"]
    for text in ("was interrupted", "no measured value", "no two schemes"):
        assert text in words(html)
    for kind in ("latex", "svg"):
        assert "no measured value" in export(db, "--format", kind, status=2)[1]


def test_a_hostile_file_adds_no_markup_and_nothing_is_fetched(export, tmp_path):
    html, _ = export(write_hostile(tmp_path / "hostile.sqlite"), "--format", "html")
    assert "<script>alert(1)</script>" in words(html) and "{{7*7}}" in words(html)
    assert not re.search("<script|<img src=x|\x1b|url\\(|@import", html)
    addresses = re.findall(' (?:src|srcset|href)="(.*?)"', html)
    assert addresses and all(each.startswith(("data:", "#")) for each in addresses)


@pytest.mark.slow
def test_in_a_browser_it_fits_a_phone_and_follows_the_colour_scheme(export, swept, tmp_path):
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(found), args=QUIET_BROWSER)
        for db in (swept, write_hostile(tmp_path / "hostile.sqlite")):
            export(db, "--output", tmp_path / "report.html")
            seen = set()
            for scheme in ("light", "dark"):
                page = browser.new_page(viewport={"width": 360, "height": 700}, color_scheme=scheme)
                page.on("request", lambda s: s.url.startswith("data:") or faults.append(s.url))
                page.on("console", lambda message: faults.append(message.text))
                page.set_content((tmp_path / "report.html").read_text(encoding="utf-8"))
                assert page.evaluate("document.documentElement.scrollWidth") == 360
                assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
                seen.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
                seen.add(page.evaluate("document.images[0].currentSrc"))
            assert len(seen) == 4
    assert faults == []
