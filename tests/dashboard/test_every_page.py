"""What must hold on every page that is registered, and on the frame around them."""

import pytest
from playwright.sync_api import expect

from dashboard.routes import PAGES, resolve
from runner.views.palette import COLORS
from tests.support.networks import network_job, write_network_run
from tests.support.results import FAMILY, card, job, write_run

UNNAMED = """() => [...document.querySelectorAll('a, button, input:not([type=hidden])')]
  .filter(each => each.checkVisibility() && !each.closest('[aria-hidden=true], #grid'))
  .filter(each => !(each.textContent.trim() || each.ariaLabel || each.labels?.length))
  .map(each => each.outerHTML)"""
# The darkest channel of each panel's ground, and the lightest of its text.
SHADES = """() => [...document.querySelectorAll('.panel, .ag-root-wrapper')].map(each => {
  const style = getComputedStyle(each), level = (color) => Number(color.match(/\\d+/)[0]);
  return level(style.backgroundColor) < level(style.color) ? 'dark' : 'light';
})"""


def write_results(path):
    write_network_run(path, [network_job(n=4, rates=(0, 10, 100))])
    jobs = [job(name, n, (n // 10,)) for name in ("alpha", "beta") for n in (100, 1000, 10_000)]
    parameters = FAMILY["parameters"] | {"subset": {"kind": "share", "of": "n"}}
    write_run(
        path,
        jobs,
        seconds=lambda job: job.cases[0].params["n"] * len(job.scheme) * 1e-6,
        cards=[card(n, family_info=FAMILY | {"parameters": parameters}) for n in ("alpha", "beta")],
    )


def follow(link):
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def check_view(page, client):
    expect(page.get_by_role("heading", level=1)).to_have_count(1)
    expect(page.get_by_text("This cannot be shown")).to_have_count(0)
    for shade, width in (("dark", 390), ("light", 1280)):
        page.emulate_media(color_scheme=shade)
        page.set_viewport_size({"width": width, "height": 800})
        expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", shade)
        page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
        assert set(page.evaluate(SHADES)) == {shade}, page.url
    assert page.evaluate(UNNAMED) == [], page.url
    downloads = page.eval_on_selector_all("a[download]", "links => links.map(link => link.href)")
    assert {client.get(address).status_code for address in downloads} == {200}, page.url


def test_every_page_suits_both_themes_and_widths_and_offers_its_data(page, site, client):
    write_results(site.db)
    page.goto("/schemes/alpha")
    check_view(page, client)
    for each in PAGES.values():
        link = page.get_by_role("navigation").get_by_role("link", name=each.title, exact=True)
        follow(link)
        check_view(page, client)


def test_every_page_can_be_shown_before_there_are_results(page):
    page.goto("/nowhere")
    expect(page.get_by_role("alert")).to_contain_text("no such page")
    for each in PAGES.values():
        link = page.get_by_role("navigation").get_by_role("link", name=each.title, exact=True)
        follow(link)
        expect(page.get_by_role("heading", level=1)).to_have_count(1)


def test_the_keyboard_skips_the_navigation_and_switches_charts_to_dark(page, site):
    write_results(site.db)
    page.goto("/compare")
    line = page.locator("#chart .scatterlayer .js-line").first
    light = line.evaluate("line => getComputedStyle(line).stroke")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()
    page.get_by_role("button", name="Switch between light and dark").press("Enter")
    twins = {written(color): written(dark) for color, dark in COLORS}
    try:
        expect(line).to_have_css("stroke", twins[light])
    finally:
        page.evaluate("localStorage.clear()")  # the browser is shared


def written(color):
    return "rgb({}, {}, {})".format(*bytes.fromhex(color[1:]))


@pytest.mark.parametrize(
    ("pathname", "query", "route"),
    [
        ("/", {}, "/"),
        ("/schemes/group%3Afame/", {"family": "group"}, "/schemes"),
    ],
)
def test_an_address_leads_to_its_page(pathname, query, route):
    assert resolve(pathname, query)[0].route == route
